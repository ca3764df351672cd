package unit

// Kind is what a unit has been told to do.
type Kind uint32

// The values.
const (
	NoOrder Kind = iota
	Hold
	Steer
	ToPoint
	ToField
	ToUnit
	ToBuilding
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
}

// FirstState returns the state in which an order begins.
func (k Kind) FirstState() State { return kinds[k&7].state }

// Travels reports whether the order has a target.
func (k Kind) Travels() bool { return kinds[k&7].travels }

// IsHandle reports whether the target is something that can vanish.
func (k Kind) IsHandle() bool { return kinds[k&7].isHandle }

// Surrounds reports whether the target has a body, round which there are only so many places.
func (k Kind) Surrounds() bool { return kinds[k&7].surrounds }

// Order is an Order or a command, as it is stored.
type Order struct {
	// Target is a point, a velocity, or the low and high halves of a handle.
	Target Spot
	Range  int32 `state:"num"`
	Kind   Kind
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
