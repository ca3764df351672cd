package unit

import "math"

// This file takes a unit through its orders:
//
//	Begin → SetOut → the planner → Adopt → the rules → Settle → BeginNext
//	           ↑                                          |
//	           └──────────────── SendBack ←───────────────┘

// Detail returns the detail of a unit that is Detailed.
func (c *Columns) Detail(i int32) *Detail { return &c.Details.At(int(i))[0] }

// DetailOf returns a copy of any unit's detail.
func (c *Columns) DetailOf(i int32) Detail {
	if c.Status[i].Flags.Has(Detailed) {
		return *c.Detail(i)
	}
	return Detail{}
}

// IsOnLink reports whether a unit is in transit.
func (c *Columns) IsOnLink(i int32) bool {
	return c.Status[i].Flags&(Detailed|Present) == Detailed && c.Detail(i).Transit.Link != 0
}

// SetDetail replaces a unit's detail. A zero one is not stored, unless the order has a formation.
func (c *Columns) SetDetail(u Row, detail Detail) {
	switch {
	case detail != Detail{} || u.Order.Formation != 0:
		c.Details.Set(int(u.Index), []Detail{detail})
		u.Flags |= Detailed
	case u.Flags.Has(Detailed):
		c.Details.Set(int(u.Index), nil)
		u.Flags &^= Detailed
	}
}

// Current returns the order that a unit is carrying out. One that only goes back to its post has none.
func (c *Columns) Current(i int32) (o FullOrder) {
	if c.Order[i].Kind != ToPost {
		o.Order = c.Order[i]
	}
	if c.Status[i].Flags.Has(Detailed) {
		o.Extras = c.Detail(i).Extras
	}
	return o
}

// Begin makes o the unit's current order, from scratch.
func (c *Columns) Begin(u Row, o FullOrder) {
	carries, before := u.carriesOn(&o.Order), *u.Progress
	if !o.Order.Kind.Surrounds() || !u.Order.Kind.Surrounds() { // a new enemy is behind the same front
		u.Flags &^= Skirting | Clockwise
	}
	*u.Order, *u.Progress, u.Returns = o.Order, Progress{Aim: *u.Position}, 0
	u.State, u.Flags = o.Order.Kind.FirstState(), u.Flags&^(Asking|Waiting)|Awake
	old := c.DetailOf(u.Index)
	if u.State == Moving {
		old.Gaze = Order{}
	}
	c.SetDetail(u, Detail{Extras: o.Extras, Gaze: old.Gaze, Transit: old.Transit})
	if o.Order.Kind.Travels() {
		u.SetOut()
	}
	if carries {
		u.carry(&before, Carried)
		u.Queued = before.Queued
	}
}

// carriesOn reports whether the unit is on its way to much the same place as a new order names.
func (u *Row) carriesOn(next *Order) bool {
	if u.State != Moving || u.Order.Kind != ToPoint || next.Kind != ToPoint || u.Flies() || !u.Marks.Has(Planned|Carried) {
		return false
	}
	goal := next.Target.Point()
	return goal.Sub(u.Order.Target.Point()).LengthSq() < goal.Sub(u.At()).LengthSq()/64
}

func (u *Row) carry(before *Progress, marks Marks) {
	u.Aim, u.Beyond, u.Route, u.Lane, u.Marks = before.Aim, before.Beyond, before.Route, before.Lane, u.Marks|marks
}

// SetOut makes a unit ask for a way to its target. It stands until it has one.
func (u *Row) SetOut() {
	u.State, u.Flags = Moving, u.Flags&^(Asking|Waiting)|Awake|Ordered
	*u.Progress = Progress{Aim: *u.Position, Best: math.MaxInt32, Marks: u.Marks & (Returning | WasBlocked | Rivalled | Placed | LeftOut)}
}

// SendBack sets a settled unit going again, without a new order.
func (u *Row) SendBack() {
	u.CountReturns(1)
	u.Marks = u.Marks&^WasBlocked | Returning
	if u.State == Blocked {
		u.Marks |= WasBlocked
	}
	u.SetOut()
}

// Pursue sends an arrived unit straight after a target that has got out of range. Catching up is no news.
func (u *Row) Pursue() {
	u.State, u.Flags = Moving, u.Flags|Awake
	*u.Progress = Progress{Aim: *u.Position, Best: math.MaxInt32, Marks: Planned | Direct | Returning}
}

// Reconsider makes a unit find its way anew, because it is not where or what it was.
func (u *Row) Reconsider() {
	switch {
	case u.Order.Kind == ToPost || u.Order.Kind == NoOrder:
		u.TakePost()
	case u.Order.Kind.Travels() && u.State != Arrived:
		u.SetOut()
	}
}

// TakePost leaves a unit idle where it is.
func (u *Row) TakePost() {
	*u.Order, *u.Progress = Order{}, Progress{Aim: *u.Position}
	u.State, u.Flags = Idle, u.Flags&^Asking
}

// Adopt sets a unit going on a new plan, whose Aim, Beyond and Route the caller sets.
func (u *Row) Adopt(plan Marks) {
	if u.State == Blocked {
		u.Marks = u.Marks&(Placed|LeftOut) | Returning | WasBlocked
		u.Best, u.Queued = math.MaxInt32, 0
	}
	u.State, u.Flags = Moving, u.Flags&^(Asking|Waiting)|Awake
	u.Marks = u.Marks&^(Carried|Passing|Direct|Partial|Outdated) | Planned | plan
}

// Settle brings a unit to rest where it is, with so much way left, and reports whether that is news to the game.
func (u *Row) Settle(state State, left int64) bool {
	news := !u.Marks.Has(Returning) || u.Marks.Has(WasBlocked) != (state == Blocked)
	u.State, u.Flags = state, u.Flags&^(Asking|Skirting|Backing)
	*u.Progress = Progress{Aim: *u.Position, Beyond: Coarse(left), Marks: u.Marks & (Rivalled | Placed | LeftOut | Outdated)}
	return news
}

// HasNext reports whether another order waits that is not suspended.
func (c *Columns) HasNext(u *Row) bool {
	return !u.Flags.Has(Suspended) && len(c.Later.At(int(u.Index))) > 0
}

// GoesOn reports whether another order starts by itself when the current one ends.
func (c *Columns) GoesOn(u *Row) bool { return c.GoesOnAt(u.Index) }

// GoesOnAt is GoesOn for the unit in a row.
func (c *Columns) GoesOnAt(i int32) bool {
	return len(c.Later.At(int(i))) > 0 && !c.Status[i].Flags.Has(Suspended) && !c.Order[i].Options.Has(Waits)
}

// BeginNext starts the first of the later orders. Without one, the unit is idle.
func (c *Columns) BeginNext(u Row) {
	var next FullOrder
	if c.HasNext(&u) {
		next = c.Later.At(int(u.Index))[0]
		c.Later.Drop(int(u.Index), 1)
	}
	c.Begin(u, next)
}

// Complete ends the current order, and starts the next. One that repeats goes to the back of the queue.
func (c *Columns) Complete(u Row) {
	if u.Order.Options.Has(Repeats) && c.HasNext(&u) {
		c.Later.Append(int(u.Index), c.Current(u.Index))
	}
	c.BeginNext(u)
}

// Pass is Complete for a unit that has come to the end of its route. It keeps its lane for the next.
func (c *Columns) Pass(u Row) {
	before := *u.Progress
	if c.Complete(u); before.Route != 0 && u.Flags.Has(Ordered) && u.Order.Formation == 0 {
		u.carry(&before, Passing)
	}
}
