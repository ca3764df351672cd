package unit

import "github.com/fixnav/fixnav/fixmath"

// Kind is what a unit has been told to do.
type Kind uint8

// The values.
const (
	NoOrder Kind = iota
	Hold
	Steer
	ToPoint
	ToField
	ToUnit
	ToBuilding
	// ToPost takes an idle unit back to where it stood. The game sees no order.
	ToPost
)

// kinds says what each kind of order implies.
var kinds = [8]struct {
	state                        State
	travels, isHandle, surrounds bool
}{
	NoOrder:    {state: Idle},
	Hold:       {state: Holding},
	Steer:      {state: Moving},
	ToPoint:    {state: Moving, travels: true},
	ToField:    {state: Moving, travels: true, isHandle: true},
	ToUnit:     {state: Moving, travels: true, isHandle: true, surrounds: true},
	ToBuilding: {state: Moving, travels: true, isHandle: true, surrounds: true},
	ToPost:     {state: Moving, travels: true},
}

// FirstState returns the state in which an order begins.
func (k Kind) FirstState() State { return kinds[k&7].state }

// Travels reports whether the order has a target.
func (k Kind) Travels() bool { return kinds[k&7].travels }

// IsGiven reports whether the order is one that the game gave, and can read back.
func (k Kind) IsGiven() bool { return k.Travels() && k != ToPost }

// IsHandle reports whether the target is something that can vanish.
func (k Kind) IsHandle() bool { return kinds[k&7].isHandle }

// Surrounds reports whether the target has a body, round which there are only so many places.
func (k Kind) Surrounds() bool { return kinds[k&7].surrounds }

// Order is a crowd.Order or a command, as it is stored. Units whose Orders are equal are a group.
type Order struct {
	// Target is a point, a velocity, or the low and high halves of a handle.
	Target  Spot
	Range   int32 `state:"num"`
	Kind    Kind
	Options Options
	// Formation is a crowd.Formation.
	Formation uint16
}

// Options are the switches of a crowd.Order.
type Options uint8

// The options.
const (
	Faces Options = 1 << iota
	Together
	Repeats
	Waits
	InSight
)

// Has reports whether any of some is set.
func (o Options) Has(some Options) bool { return o&some != 0 }

// HasReach reports whether the order ends by where the unit's edge is, and not its centre.
func (o *Order) HasReach() bool { return o.Range != 0 || o.Kind.Surrounds() }

// KeepsPace reports whether a group with this order goes at the speed of its slowest.
func (o *Order) KeepsPace() bool { return o.Formation != 0 || o.Options.Has(Together) }

// Extras are the parts of an order that are seldom set.
type Extras struct {
	Tag        uint64
	Facing     fixmath.Angle
	Width      int32 `state:"num"`
	Precedence uint16
	Sight      uint8
}

// FullOrder is all that the game said.
type FullOrder struct {
	Order  Order
	Extras Extras
}

// Detail is the state that only a few units have.
type Detail struct {
	// Extras are those of the current order.
	Extras Extras
	// Slot is the unit's offset in its formation, forwards and to the left, and Place where it is to stand if it is Placed.
	Slot, Place Spot
	// Among is how many members the formation had when the unit got its slot, and Heading where it faced.
	Among   int32
	Heading fixmath.Angle
	// Gaze is what the unit turns to while it stands. It may be NoOrder.
	Gaze    Order
	Transit Transit
}

// Transit is a unit's passage over a link, during which it is not Present. It outlasts orders.
type Transit struct {
	// Link is zero if there is no passage.
	Link uint64
	To   Spot
	// Ticks are those that it still takes.
	Ticks int64
}

// Handle returns the target as a handle.
func (o *Order) Handle() uint64 { return uint64(uint32(o.Target.Y))<<32 | uint64(uint32(o.Target.X)) }

// State is a crowd.State.
type State uint8

// The states.
const (
	Idle State = iota
	Moving
	Arrived
	Blocked
	Holding
)

// Settled reports whether the unit rests at the end of its way.
func (s State) Settled() bool { return s == Arrived || s == Blocked }

// Mode is how a unit moves.
type Mode uint8

// The modes.
const (
	Resting Mode = iota // only when it is pushed
	Walking             // to its target
	Steered             // at the velocity that the game gave
	Knocked             // against its will
)

// IsKnocked reports whether the mode is Knocked.
func (m *Motion) IsKnocked() bool { return m.KnockTicks > 0 }

// Mode returns how the unit moves now.
func (u *Row) Mode() Mode {
	switch {
	case u.IsKnocked():
		return Knocked
	case u.State != Moving:
		return Resting
	case u.Order.Kind == Steer:
		return Steered
	}
	return Walking
}
