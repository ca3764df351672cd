package crowd

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// MaxRange bounds the range of an order.
const MaxRange = 16384

// Order sends units to a target.
type Order struct {
	Target Target
	// Range is how near is near enough, from the unit's edge to the target's, walls or no walls.
	// With none, a unit goes until it touches a unit or a building, or stands on a point.
	Range fixmath.Num
	// Queue puts the order after those that the unit has, instead of replacing them.
	Queue bool
	// Interrupt suspends the unit's orders, as Suspend does, and carries out this one meanwhile.
	Interrupt bool

	// InSight asks for a line of fire too: the target must be in view, as navmesh.Query.Sees
	// says for the profile Sight and the unit's keys. It needs a Range, a unit or a building.
	// What is closed to that profile blocks the view, so give one for which water is open.
	InSight bool              `json:",omitzero"`
	Sight   navmesh.ProfileID `json:",omitzero"`

	// Wait keeps the unit at the end of this order, arrived or blocked, until the game calls Proceed
	// or the target is lost.
	Wait bool `json:",omitzero"`
	// Repeat puts the order at the back of the queue when it ends, if another is queued and its
	// target is not lost. Two or more such orders are a patrol.
	Repeat bool `json:",omitzero"`
	// Together makes the group go at the pace of its slowest member. A formation always does.
	Together bool `json:",omitzero"`
	// Face makes the units turn to Facing when they have arrived, and a formation stand that way.
	// Without it, Facing is ignored, and a formation faces the way that it came.
	Face   bool          `json:",omitzero"`
	Facing fixmath.Angle `json:",omitzero"`

	// Formation is the shape in which the group marches and stands. It needs a Point and no Range.
	Formation Formation `json:",omitzero"`
	// Width, unless zero, is that of a built-in formation's ranks, up to MaxSlotOffset.
	// One member's Width and Facing count for the group, so give all the same.
	Width fixmath.Num `json:",omitzero"`
	// Precedence decides who gets the first slots, which in a built-in formation are those in front: the lowest.
	// Units of equal precedence take theirs so that their paths do not cross.
	Precedence uint16 `json:",omitzero"`

	// Tag is the game's own. The order's events carry it.
	Tag uint64 `json:",omitzero"`
}

// Order gives one order to any number of units. They start on the next step. Units whose orders differ
// at most in Sight, Facing, Width, Precedence and Tag are a group, whether they were told in one call or in many.
// An order that a unit is already carrying out, or has last in its queue, changes nothing,
// except that one with Repeat and without Queue always begins a new round.
//
// A bad order is an error and changes nothing. Dead handles are reported by a *DeadError,
// after the living have been told. A unit in a garrison starts when it is back on the map.
func (w *World) Order(order Order, ids ...UnitID) error {
	if err := cmp.Or(w.checkTarget(order.Target), checkAmount("range", order.Range, MaxRange), w.checkFormation(&order),
		w.query.CheckAgent(navmesh.Agent{Profile: order.Sight})); err != nil {
		return fmt.Errorf("crowd: order: %w", err)
	}
	stored := order.stored()
	switch {
	case order.Queue && order.Interrupt:
		return errors.New("crowd: order: Queue and Interrupt exclude each other")
	case order.InSight && !stored.Order.HasReach():
		return errors.New("crowd: order: InSight needs a range, a unit or a building")
	case order.Sight != 0 && !order.InSight:
		return errors.New("crowd: order: Sight needs InSight")
	case order.Facing != 0 && !order.Face:
		return errors.New("crowd: order: Facing needs Face")
	}
	return w.forEach(ids, func(u unit.Row) {
		switch {
		case order.Queue:
			w.enqueue(u, stored)
		case order.Interrupt:
			w.suspend(u)
			w.switchTo(u, stored)
		case w.units.Current(u.Index) != stored:
			w.forgetLater(u)
			w.units.Begin(u, stored)
		case order.Repeat: // the rest of the round is about to be queued again
			w.forgetLater(u)
		}
	})
}

func (w *World) enqueue(u unit.Row, o unit.FullOrder) {
	later := w.units.Later.At(int(u.Index))
	waits := len(later) > 0 || u.Flags.Has(unit.Suspended)
	switch {
	case len(later) > 0 && later[len(later)-1] == o, !waits && w.units.Current(u.Index) == o:
	case waits || u.Order.Kind.IsGiven() && (u.State == unit.Moving || u.Order.Options.Has(unit.Waits)):
		w.units.Later.Append(int(u.Index), o)
	case u.Order.Options.Has(unit.Repeats):
		w.units.Later.Append(int(u.Index), o)
		w.units.Complete(u)
	default:
		w.units.Begin(u, o)
	}
}

func (w *World) forgetLater(u unit.Row) {
	u.Flags &^= unit.Suspended
	w.units.Later.Set(int(u.Index), nil)
}

func (w *World) switchTo(u unit.Row, o unit.FullOrder) {
	if w.units.Current(u.Index) != o {
		w.units.Begin(u, o)
	}
}

// CurrentOrder returns the order that a unit is carrying out, or has come to the end of, if there is one.
func (w *World) CurrentOrder(id UnitID) (Order, bool) {
	index, ok := w.indexOf(id)
	if !ok || !w.units.Order[index].Kind.IsGiven() {
		return Order{}, false
	}
	current := w.units.Current(index)
	order := public(&current)
	order.Interrupt = w.units.Status[index].Flags.Has(unit.Suspended)
	return order, true
}

// AppendOrders appends a unit's orders to dst: the current one, then those that wait, which have
// Queue set. An order that runs while the others are suspended has Interrupt set. The order of an
// arrived or blocked unit is still current. Hold and Steer are not orders.
func (w *World) AppendOrders(dst []Order, id UnitID) []Order {
	index, ok := w.indexOf(id)
	if !ok {
		return dst
	}
	if order, has := w.CurrentOrder(id); has {
		dst = append(dst, order)
	}
	for _, later := range w.units.Later.At(int(index)) {
		if later.Order.Kind.IsGiven() {
			order := public(&later)
			order.Queue = true
			dst = append(dst, order)
		}
	}
	return dst
}

// Suspend sets the units' orders aside and leaves them idle, as an attack-move does when an enemy
// is in range. Meanwhile they may hold, steer or take orders with Interrupt; queued orders join
// those set aside. Stop, or an order that replaces them, discards them.
func (w *World) Suspend(ids ...UnitID) error {
	return w.forEach(ids, func(u unit.Row) {
		w.suspend(u)
		w.switchTo(u, unit.FullOrder{})
	})
}

func (w *World) suspend(u unit.Row) {
	if u.Flags.Has(unit.Suspended) {
		return
	}
	u.Flags |= unit.Suspended
	if current := w.units.Current(u.Index); current.Order.Kind != unit.NoOrder {
		w.units.Later.Append(int(u.Index), unit.FullOrder{})
		later := w.units.Later.At(int(u.Index))
		copy(later[1:], later)
		later[0] = current
	}
}

// Resume ends whatever suspended units are doing, and takes up the orders that they set aside.
// It changes nothing for the others.
func (w *World) Resume(ids ...UnitID) error {
	return w.forEach(ids, func(u unit.Row) {
		if !u.Flags.Has(unit.Suspended) {
			return
		}
		u.Flags &^= unit.Suspended
		w.units.BeginNext(u)
		if !u.Order.Kind.Travels() && w.units.HasNext(&u) { // a queued order does not wait for a hold to end
			w.units.BeginNext(u)
		}
	})
}

// Proceed ends the units' current orders as if they had been carried out, and starts the next. It is how
// the game says that the work of an order with Wait is done. A unit with nothing queued becomes idle.
// It raises no event, and leaves suspended orders alone.
func (w *World) Proceed(ids ...UnitID) error {
	return w.forEach(ids, func(u unit.Row) {
		if u.Order.Kind.IsGiven() {
			w.units.Complete(u)
		}
	})
}
