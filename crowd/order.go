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
}

// Order gives one order to any number of units. They start on the next step. Units with the same
// target and range are a group, whether they were told in one call or in many. An order that a
// unit is already carrying out, or has last in its queue, changes nothing.
//
// A bad order is an error and changes nothing. Dead handles are reported by a *DeadError,
// after the living have been told. A unit in a garrison starts when it is back on the map.
func (w *World) Order(order Order, ids ...UnitID) error {
	if err := cmp.Or(w.checkTarget(order.Target), checkAmount("range", order.Range, MaxRange)); err != nil {
		return fmt.Errorf("crowd: order: %w", err)
	}
	if order.Queue && order.Interrupt {
		return errors.New("crowd: order: Queue and Interrupt exclude each other")
	}
	stored := order.stored()
	return w.forEach(ids, func(u unit.Row) {
		switch {
		case order.Queue:
			w.enqueue(u, stored)
		case order.Interrupt:
			w.suspend(u)
			w.switchTo(u, stored)
		case *u.Order != stored:
			w.forgetLater(u)
			w.begin(u, stored)
		}
	})
}

func (w *World) enqueue(u unit.Row, o unit.Order) {
	later := w.units.Later.At(int(u.Index))
	waits := len(later) > 0 || u.Flags.Has(unit.Suspended)
	switch {
	case len(later) > 0 && later[len(later)-1] == o, !waits && *u.Order == o:
	case waits || u.Order.Kind.Travels() && u.State == unit.Moving:
		w.units.Later.Append(int(u.Index), o)
	default:
		w.begin(u, o)
	}
}

func (w *World) forgetLater(u unit.Row) {
	u.Flags &^= unit.Suspended
	w.units.Later.Set(int(u.Index), nil)
}

func (w *World) switchTo(u unit.Row, o unit.Order) {
	if *u.Order != o {
		w.begin(u, o)
	}
}

// begin makes o the unit's current order, from scratch.
func (w *World) begin(u unit.Row, o unit.Order) {
	*u.Order, *u.Progress, u.Patience = o, unit.Progress{}, 0
	u.Flags = u.Flags&^unit.Ordered | unit.Awake
	w.units.Route.Drop(int(u.Index), routeWindow)
	if u.State = o.Kind.FirstState(); o.Kind.Travels() {
		w.setOut(u)
	}
}

// setOut starts a unit straight towards its target, until the planner knows better.
func (w *World) setOut(u unit.Row) {
	w.units.Route.Drop(int(u.Index), routeWindow)
	u.State, u.Flags = unit.Moving, u.Flags&^unit.Ordered|unit.Awake
	u.Queued = 0
	u.Marks = u.Marks&(unit.Returning|unit.WasBlocked|unit.Rivalled) | unit.Direct
	if u.Flies() {
		u.Marks |= unit.Planned
	} else {
		u.Flags |= unit.NeedsPlan
	}
}

// reconsider makes a unit find its way anew, because it is not where or what it was.
func (w *World) reconsider(u unit.Row) {
	if u.Order.Kind.Travels() && u.State != unit.Arrived {
		w.setOut(u)
	}
}

// hasNext reports whether another order starts when the current one ends.
func (w *World) hasNext(u *unit.Row) bool {
	return !u.Flags.Has(unit.Suspended) && len(w.units.Later.At(int(u.Index))) > 0
}

// beginNext starts the first of the later orders. Without one, the unit is idle.
func (w *World) beginNext(u unit.Row) {
	var next unit.Order
	if w.hasNext(&u) {
		next = w.units.Later.At(int(u.Index))[0]
		w.units.Later.Drop(int(u.Index), 1)
	}
	w.begin(u, next)
}

// AppendOrders appends a unit's orders to dst: the current one, then those that wait, which have
// Queue set. An order that runs while the others are suspended has Interrupt set. The order of an
// arrived or blocked unit is still current. Hold and Steer are not orders.
func (w *World) AppendOrders(dst []Order, id UnitID) []Order {
	index, ok := w.indexOf(id)
	if !ok {
		return dst
	}
	if current := &w.units.Order[index]; current.Kind.Travels() {
		order := public(current)
		order.Interrupt = w.units.Status[index].Flags.Has(unit.Suspended)
		dst = append(dst, order)
	}
	for _, later := range w.units.Later.At(int(index)) {
		if later.Kind.Travels() {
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
		w.switchTo(u, unit.Order{})
	})
}

func (w *World) suspend(u unit.Row) {
	if u.Flags.Has(unit.Suspended) {
		return
	}
	u.Flags |= unit.Suspended
	if u.Order.Kind != unit.NoOrder {
		w.units.Later.Append(int(u.Index), unit.Order{})
		later := w.units.Later.At(int(u.Index))
		copy(later[1:], later)
		later[0] = *u.Order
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
		w.beginNext(u)
		if !u.Order.Kind.Travels() && w.hasNext(&u) { // a queued order does not wait for a hold to end
			w.beginNext(u)
		}
	})
}

func agent(u *unit.Row) navmesh.Agent { return navmesh.Agent{Radius: fixmath.FromRaw(u.Size())} }
