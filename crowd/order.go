package crowd

import (
	"cmp"
	"errors"
	"fmt"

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
	return w.forEach(ids, func(u row) {
		switch {
		case order.Queue:
			w.enqueue(u, stored)
		case order.Interrupt:
			w.suspend(u)
			w.switchTo(u, stored)
		case *u.order != stored:
			w.forgetLater(u)
			w.begin(u, stored)
		}
	})
}

func (w *World) enqueue(u row, o order) {
	later := w.later.At(int(u.index))
	waits := len(later) > 0 || u.Flags.has(suspended)
	switch {
	case len(later) > 0 && later[len(later)-1] == o, !waits && *u.order == o:
	case waits || u.order.Kind.travels() && u.State == Moving:
		w.later.Append(int(u.index), o)
	default:
		w.begin(u, o)
	}
}

func (w *World) forgetLater(u row) {
	u.Flags &^= suspended
	w.later.Set(int(u.index), nil)
}

func (w *World) switchTo(u row, o order) {
	if *u.order != o {
		w.begin(u, o)
	}
}

// begin makes o the unit's current order, from scratch.
func (w *World) begin(u row, o order) {
	*u.order, *u.progress, u.Patience = o, progress{}, 0
	u.Flags = u.Flags&^ordered | awake
	w.route.Drop(int(u.index), routeWindow)
	switch o.Kind {
	case noOrder:
		u.State = Idle
	case holding:
		u.State = Holding
	case steering:
		u.State = Moving
	default:
		w.setOut(u)
	}
}

// setOut starts a unit straight towards its target, until the planner knows better.
func (w *World) setOut(u row) {
	w.route.Drop(int(u.index), routeWindow)
	u.State, u.Flags = Moving, u.Flags&^ordered|awake
	u.Queued = 0
	u.Marks = u.Marks&(returning|wasBlocked|rivalled) | direct
	if u.flies() {
		u.Marks |= planned
	} else {
		u.Flags |= needsPlan
	}
}

// reconsider makes a unit find its way anew, because it is not where or what it was.
func (w *World) reconsider(u row) {
	if u.order.Kind.travels() && u.State != Arrived {
		w.setOut(u)
	}
}

// hasNext reports whether another order starts when the current one ends.
func (w *World) hasNext(u *row) bool {
	return !u.Flags.has(suspended) && len(w.later.At(int(u.index))) > 0
}

// beginNext starts the first of the later orders. Without one, the unit is idle.
func (w *World) beginNext(u row) {
	var next order
	if w.hasNext(&u) {
		next = w.later.At(int(u.index))[0]
		w.later.Drop(int(u.index), 1)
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
	if current := &w.order[index]; current.Kind.travels() {
		order := current.public()
		order.Interrupt = w.status[index].Flags.has(suspended)
		dst = append(dst, order)
	}
	for _, later := range w.later.At(int(index)) {
		if later.Kind.travels() {
			order := later.public()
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
	return w.forEach(ids, func(u row) {
		w.suspend(u)
		w.switchTo(u, order{})
	})
}

func (w *World) suspend(u row) {
	if u.Flags.has(suspended) {
		return
	}
	u.Flags |= suspended
	if u.order.Kind != noOrder {
		w.later.Append(int(u.index), order{})
		later := w.later.At(int(u.index))
		copy(later[1:], later)
		later[0] = *u.order
	}
}

// Resume ends whatever suspended units are doing, and takes up the orders that they set aside.
// It changes nothing for the others.
func (w *World) Resume(ids ...UnitID) error {
	return w.forEach(ids, func(u row) {
		if !u.Flags.has(suspended) {
			return
		}
		u.Flags &^= suspended
		w.beginNext(u)
		if !u.order.Kind.travels() && w.hasNext(&u) { // a queued order does not wait for a hold to end
			w.beginNext(u)
		}
	})
}

func (u *row) agent() navmesh.Agent { return navmesh.Agent{Radius: fixmath.FromRaw(u.radius())} }
