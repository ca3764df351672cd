package crowd

import (
	"errors"
	"fmt"
	"iter"
	"math"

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
	// Idle is a unit without an order. It makes way for others, and stays where that leaves it.
	Idle State = iota
	// Moving is a unit on its way, however long it is held up.
	Moving
	// Arrived is a unit at rest at its target, or in the pack round it. If it is shoved away
	// or its target leaves, it moves again.
	Arrived
	// Blocked is a unit at rest as near to its target as it can get. It goes on when the way opens.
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

func (s State) settled() bool { return s == Arrived || s == Blocked }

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
	// Jumped says that it did not walk from Previous, but was teleported or ejected,
	// so that a drawing should not glide. It lasts until the second step after the jump.
	Jumped bool
	// Suspended says that orders wait for Resume.
	Suspended bool
}

// Add puts a new, idle unit in the world. If it does not fit at its position, it goes
// to the nearest where it does. Units may be added on top of each other, and then separate.
func (w *World) Add(def UnitDef) (UnitID, error) {
	if err := def.check(); err != nil {
		return 0, fmt.Errorf("crowd: add: %w", err)
	}
	if len(w.vacant) == 0 && len(w.status) == MaxUnits {
		return 0, fmt.Errorf("crowd: add: more than %d units is %w", MaxUnits, navmesh.ErrOutOfRange)
	}
	traits := def.traits()
	at, err := w.placeFor(&traits, geom.FromVec(def.Position))
	if err != nil {
		return 0, fmt.Errorf("crowd: add: %w", err)
	}
	u := w.row(w.takeRow())
	*u.status = status{Generation: u.Generation + 1, Flags: alive | present | awake}
	*u.position, *u.traits = spotOf(at), traits
	*u.motion = motion{Rank: lastRank, Previous: spotOf(at), Facing: def.Facing}
	w.finder.stale = true
	w.reserveCaches(cap(w.status))
	return u.id(), nil
}

func (c *columns) takeRow() int32 {
	if len(c.vacant) == 0 {
		return c.grow()
	}
	index := c.vacant[len(c.vacant)-1]
	c.vacant = c.vacant[:len(c.vacant)-1]
	return index
}

// Remove takes a unit out of the world for good. Those sent to it get a TargetLost event.
func (w *World) Remove(id UnitID) error {
	u, err := w.living(id)
	if err != nil {
		return err
	}
	*u.status = status{Generation: u.Generation % math.MaxUint32} // the next is never zero
	*u.position, *u.traits, *u.motion, *u.order, *u.progress = spot{}, traits{}, motion{}, order{}, progress{}
	w.route.Set(int(u.index), nil)
	w.later.Set(int(u.index), nil)
	w.vacant = append(w.vacant, u.index)
	w.finder.stale = true
	return nil
}

// indexOf returns the row of a living unit.
func (c *columns) indexOf(id UnitID) (int32, bool) {
	if uint32(id) >= uint32(len(c.status)) {
		return 0, false
	}
	status := c.status[uint32(id)]
	return int32(id), status.Flags.has(alive) && status.Generation == uint32(id>>32)
}

func (c *columns) living(id UnitID) (row, error) {
	index, ok := c.indexOf(id)
	if !ok {
		return row{}, &DeadError{[]UnitID{id}}
	}
	return c.row(index), nil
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
func (c *columns) forEach(ids []UnitID, apply func(row)) error {
	var dead []UnitID
	for _, id := range ids {
		if index, ok := c.indexOf(id); ok {
			apply(c.row(index))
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
func (w *World) Len() int { return len(w.status) - len(w.vacant) }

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
		for i := 0; i < len(w.status); i++ { //nolint:intrange // the loop may add rows, or restore fewer
			if w.status[i].Flags.has(alive) && !yield(w.view(int32(i))) {
				return
			}
		}
	}
}

func (w *World) view(index int32) Unit {
	var u row
	w.point(&u, index)
	unit := Unit{
		ID: u.id(), Position: u.at().Vec(), Previous: u.Previous.point().Vec(), Velocity: w.perSecond(u.Velocity),
		Radius: fixmath.FromRaw(u.radius()), Tag: u.Tag, Facing: u.Facing, Layer: u.Layer, State: u.State,
		Jumped: u.Flags.has(jumping | jumped), Suspended: u.Flags.has(suspended),
	}
	if !u.Flags.has(present) {
		unit.State = Garrisoned
	}
	return unit
}

func (c clock) perSecond(velocity spot) fixmath.Vec2 {
	return geom.Point{X: int64(velocity.X) * c.rate, Y: int64(velocity.Y) * c.rate}.Vec()
}

func (c clock) perTick(velocity fixmath.Vec2) spot {
	return spotOf(geom.FromVec(velocity).Scale(1, c.rate))
}
