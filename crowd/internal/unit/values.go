package unit

import (
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
)

// Spot is a packed geom.Point.
type Spot struct {
	X, Y int32 `state:"num"`
}

// SpotOf packs a point.
func SpotOf(p geom.Point) Spot { return Spot{int32(p.X), int32(p.Y)} }

// Point unpacks it.
func (s Spot) Point() geom.Point { return geom.Point{X: int64(s.X), Y: int64(s.Y)} }

// Status is all that a step reads of a unit that sleeps far from any other.
type Status struct {
	Generation uint32
	Flags      Flags
	State      State
	// Patience counts the times that the unit was shoved off its goal under this order,
	// and the seconds for which it has pressed on its pack.
	Patience uint8
}

// Flags are facts about a unit.
type Flags uint16

// The values.
const (
	Present   Flags = 1 << iota // on the map: alive, and not in a garrison
	Alive                       // the row is not vacant
	Awake                       // the step must move it, or find that it may sleep
	Jumping                     // was put somewhere since the last step
	Jumped                      // was put somewhere before the last step
	Suspended                   // its later orders wait for Resume
	Buried                      // under a building, with no room anywhere else
	Bursting                    // overlapped another when it last looked
	Backing                     // steps back out of a jam
	NeedsPlan                   // waits for the planner
	OnField                     // takes its waypoints from a shared field

	Ordered = NeedsPlan | OnField // the flags that belong to an order
)

// Has reports whether any of some is set.
func (f Flags) Has(some Flags) bool { return f&some != 0 }

// Traits is a checked UnitDef.
type Traits struct {
	Tag uint64
	// Speed, Acceleration and TurnRate are a second's, as they were given.
	Radius, Speed, Acceleration, TurnRate int32 `state:"num"`
	Ignores, Resists                      uint16
	Layer, Priority                       uint8
	// Flying is 0 or 1, in two bytes so that the struct has no padding.
	Flying uint16
}

// Motion is how a unit last moved.
type Motion struct {
	// Rank is the unit's own, or a better one that it inherited on the last step.
	Rank     uint64
	Previous Spot
	Velocity Spot
	// Intent is the velocity it would take if nobody were in the way but those it yields to.
	Intent Spot
	// Course is the velocity that it picked at its last look, or that of its knock.
	Course     Spot
	KnockTicks uint16
	// Bearing is the heading of its way on the last step.
	Bearing Bearing
	Facing  fixmath.Angle
}

// Progress is how far a unit has got with its order.
type Progress struct {
	// Aim is the next waypoint. For a settled unit it is where it came to rest.
	Aim Spot
	// Beyond is the length of the way from Aim on, in coarse units.
	Beyond int32
	// Queued is the way left by the rule of queues, in coarse units. Zero makes the unit look on the next step.
	Queued int32
	// Setback is how far the unit has been pushed back, less what it has regained.
	Setback int32 `state:"num"`
	// Stall grows on each tick without headway, and shrinks on the others.
	Stall uint16
	Marks Marks
}

// CoarseShift turns raw lengths into those of 1/128 world unit, so that any way fits 32 bits.
const CoarseShift = 9

// Coarse converts a raw length.
func Coarse(length int64) int32 { return int32(min(length>>CoarseShift, 1<<31-1)) }

// WayBeyond returns Beyond as a raw length.
func (p *Progress) WayBeyond() int64 { return int64(p.Beyond) << CoarseShift }

// Marks are facts about its order.
type Marks uint16

// The values.
const (
	Planned    Marks = 1 << iota // the way left is known and no longer a guess; or the holder is terrain
	Direct                       // heads straight for the target, wherever it is now
	Whole                        // the last stored waypoint ends the way
	Partial                      // the way ends short of the target
	Detour                       // a holder is in the way, so the next plan must see holders
	Detoured                     // the plan was made because of a holder
	Promoted                     // was pushed back too far
	Returning                    // had settled, and was shoved away
	WasBlocked                   // and it had settled as blocked
	Rivalled                     // has met a unit whose goal is too near to its own for both
	Pressing                     // touches its pack, but is too far out to settle
	Skirting                     // goes round units that it cannot shove
	Circling                     // goes round its target, looking for a place
	Clockwise                    // the way that it skirts, or backs off
	Wedging                      // has been round, and now shoves its mates
	Crowded                      // found no place at its target
)

// Has reports whether any of some is set.
func (m Marks) Has(some Marks) bool { return m&some != 0 }

// Bearing is a heading as others see it, 127 long.
type Bearing struct{ X, Y int8 }

// BearingOf shortens a heading.
func BearingOf(d geom.Direction) Bearing {
	v := d.Times(127)
	return Bearing{int8(v.X), int8(v.Y)}
}

// Point unpacks it.
func (b Bearing) Point() geom.Point { return geom.Point{X: int64(b.X), Y: int64(b.Y)} }

// Along returns the component of v along b, to within a part in a hundred.
func (b Bearing) Along(v geom.Point) int64 { return b.Point().Dot(v) >> 7 }
