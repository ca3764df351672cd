package crowd

import (
	"errors"
	"fmt"
	"iter"
	"math"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/navmesh"
)

// MaxUnits is the most units that a world holds at once.
const MaxUnits = 1 << 24

// ErrNoUnit is a handle that is zero, or whose unit has been removed.
var ErrNoUnit = errors.New("no such unit")

// UnitID is the handle of a unit. Zero names none. A handle is the same number on every machine
// that made the same calls, so a game may store and send it, and it never names the unit that
// takes its place. A handle from a tick that was then rolled back may come to name another unit.
type UnitID uint64

// Index returns a small number that no other living unit has, for indexing the game's own slices.
func (id UnitID) Index() int { return int(id & (1<<31 - 1)) }

// String returns the handle's index and generation, as in "3v1".
func (id UnitID) String() string { return fmt.Sprintf("%dv%d", uint32(id), uint32(id>>32)) }

// State is what a unit is doing.
type State uint8

// The states of a unit.
const (
	// Idle is a unit without an order. It makes way for others, and then goes back to where it stood.
	Idle State = iota
	// Moving is a unit on its way, even if it is held up for a while.
	Moving
	// Arrived is a unit at rest at its target, or in the pack round it. If it is shoved away
	// or its target leaves, it moves again.
	Arrived
	// Blocked is a unit at rest as near to its target as it can get, or that others have long held up.
	// It goes on when the way opens or a place comes free.
	Blocked
	// Holding is a unit that nobody can shove.
	Holding
	// Garrisoned is a unit that is off the map.
	Garrisoned
)

// String returns the state's name in lower case.
func (s State) String() string {
	if s > Garrisoned {
		return fmt.Sprintf("State(%d)", uint8(s))
	}
	return [...]string{"idle", "moving", "arrived", "blocked", "holding", "garrisoned"}[s]
}

// Unit is a copy of what a game needs to know of a unit on each tick.
type Unit struct {
	ID       UnitID
	Position fixmath.Vec2
	// Previous is where it was before the last step, or before its jump.
	Previous fixmath.Vec2
	// Velocity is that of the last step, in world units a second.
	Velocity fixmath.Vec2
	Radius   fixmath.Num
	Tag      uint64
	Facing   fixmath.Angle
	Layer    uint8
	State    State
	// Jumped says that it did not walk from Previous, but was teleported or ejected or left a link,
	// so that a drawing should not glide. It lasts until the second step after the jump.
	Jumped bool
	// Suspended says that orders wait for Resume.
	Suspended bool
	Flying    bool `json:",omitzero"`
	// Link, unless zero, is the one that it is on. Meanwhile no other unit and no search meets it.
	Link navmesh.LinkID `json:",omitzero"`
}

// Add puts a new, idle unit in the world. If it does not fit at its position, it goes
// to the nearest where it does. Units may be added on top of each other, and then separate.
func (w *World) Add(def UnitDef) (UnitID, error) {
	if err := w.checkDef(&def); err != nil {
		return 0, fmt.Errorf("crowd: add: %w", err)
	}
	if len(w.units.Vacant) == 0 && len(w.units.Status) == MaxUnits {
		return 0, fmt.Errorf("crowd: add: more than %d units is %w", MaxUnits, navmesh.ErrOutOfRange)
	}
	traits := def.traits()
	at, err := w.placeFor(&traits, geom.FromVec(def.Position))
	if err != nil {
		return 0, fmt.Errorf("crowd: add: %w", err)
	}
	u := w.units.Row(w.units.TakeRow())
	*u.Status = unit.Status{Generation: u.Generation + 1, Flags: unit.Alive | unit.Present | unit.Awake}
	*u.Position, *u.Traits, w.units.Tag[u.Index] = unit.SpotOf(at), traits, def.Tag
	*u.Motion = unit.Motion{Rank: unit.LastRank, Previous: unit.SpotOf(at), Facing: def.Facing}
	u.TakePost()
	w.finder.Note(&w.units, u.Index)
	w.reserveCaches(cap(w.units.Status))
	return UnitID(u.ID()), nil
}

// Remove takes a unit out of the world for good. Those sent to it get a TargetLost event.
func (w *World) Remove(id UnitID) error {
	u, err := w.living(id)
	if err != nil {
		return err
	}
	*u.Status = unit.Status{Generation: u.Generation % math.MaxUint32} // the next is never zero
	*u.Position, *u.Traits, *u.Motion, *u.Order, *u.Progress = unit.Spot{}, unit.Traits{}, unit.Motion{}, unit.Order{}, unit.Progress{}
	w.units.Tag[u.Index] = 0
	w.units.Details.Set(int(u.Index), nil)
	w.units.Later.Set(int(u.Index), nil)
	w.units.Vacant = append(w.units.Vacant, u.Index)
	w.finder.Note(&w.units, u.Index)
	return nil
}

func (w *World) indexOf(id UnitID) (int32, bool) { return w.units.IndexOf(uint64(id)) }

func (w *World) living(id UnitID) (unit.Row, error) {
	index, ok := w.indexOf(id)
	if !ok {
		return unit.Row{}, &DeadError{[]UnitID{id}}
	}
	return w.units.Row(index), nil
}

// DeadError lists the handles in a call that name no unit. The call has been applied to
// all the others. It wraps ErrNoUnit.
type DeadError struct{ Units []UnitID }

// Error names the first few handles.
func (e *DeadError) Error() string {
	const shown = 8
	if len(e.Units) > shown {
		return fmt.Sprintf("crowd: %v: %v and %d more", ErrNoUnit, e.Units[:shown], len(e.Units)-shown)
	}
	return fmt.Sprintf("crowd: %v: %v", ErrNoUnit, e.Units)
}

// Unwrap returns ErrNoUnit.
func (*DeadError) Unwrap() error { return ErrNoUnit }

// forEach applies a command to the living units, and reports the rest.
func (w *World) forEach(ids []UnitID, apply func(unit.Row)) error {
	var dead []UnitID
	for _, id := range ids {
		if index, ok := w.indexOf(id); ok {
			apply(w.units.Row(index))
		} else {
			dead = append(dead, id)
		}
	}
	if dead != nil {
		return &DeadError{dead}
	}
	return nil
}

// Len returns the number of units, those in garrisons included.
func (w *World) Len() int { return len(w.units.Status) - len(w.units.Vacant) }

// Unit returns a unit, and whether the handle names one.
func (w *World) Unit(id UnitID) (Unit, bool) {
	index, ok := w.indexOf(id)
	if !ok {
		return Unit{}, false
	}
	return w.view(index), true
}

// Units yields all units in the order of their indices. The loop may add and remove units.
func (w *World) Units() iter.Seq[Unit] {
	return func(yield func(Unit) bool) {
		for i := 0; i < len(w.units.Status); i++ { //nolint:intrange // the loop may add rows, or restore fewer
			if w.units.Status[i].Flags.Has(unit.Alive) && !yield(w.view(int32(i))) {
				return
			}
		}
	}
}

func (w *World) view(index int32) (view Unit) {
	w.fillView(&view, index)
	return view
}

// fillView sets each field in place. A literal would be built aside and then copied, which takes as long again.
func (w *World) fillView(view *Unit, index int32) {
	c := &w.units
	status, traits, motion := c.Status[index], &c.Traits[index], &c.Motion[index]
	view.Facing, view.Layer, view.State, view.Flying, view.Link = motion.Facing, traits.Layer, State(status.State), traits.Flies(), 0
	view.Jumped, view.Suspended = status.Flags.Has(unit.Jumping|unit.Jumped), status.Flags.Has(unit.Suspended)
	switch {
	case status.Flags.Has(unit.Detailed) && c.IsOnLink(index):
		view.State, view.Link = Moving, navmesh.LinkID(c.Detail(index).Transit.Link)
	case !status.Flags.Has(unit.Present):
		view.State = Garrisoned
	case c.Order[index].Kind == unit.ToPost:
		view.State = Idle
	}
	view.ID, view.Radius, view.Tag = UnitID(status.IDAt(index)), fixmath.FromRaw(int64(traits.Radius)), c.Tag[index]
	view.Position, view.Previous = c.Position[index].Point().Vec(), motion.Previous.Point().Vec()
	view.Velocity = w.clock.PerSecond(motion.Velocity)
}
