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
	// Returns counts the times that the unit has set out again under this order.
	Returns uint8
}

// CountReturns adds to Returns, unless the sum would wrap round.
func (s *Status) CountReturns(count uint8) { s.Returns = max(s.Returns+count, s.Returns) }

// MostReturns is how often a unit sets out again under one order, unless its target moves or the ground changes.
const MostReturns = 64

// Flags are facts about a unit.
type Flags uint16

// The flags.
const (
	Present   Flags = 1 << iota // on the map: alive, and not in a garrison
	Alive                       // the row is not vacant
	Awake                       // the step must move it, or find that it may sleep
	Jumping                     // was put somewhere since the last step
	Jumped                      // was put somewhere before the last step
	Suspended                   // its later orders wait for Resume
	Buried                      // under a building, with no room anywhere else
	Stacked                     // overlapped another when it last looked
	Backing                     // steps back out of a jam
	Skirting                    // goes round units that it cannot shove
	Clockwise                   // the way that it skirts, or backs off
	Detailed                    // has a Detail
	Ordered                     // waits for the first plan of its order
	Replans                     // waits for another plan
	HeldUp                      // waits for a way round units that stand in its own
	Waiting                     // rests as blocked because of units, and not of walls

	Asking = Ordered | Replans | HeldUp // waits for the planner
)

// Has reports whether any of some is set.
func (f Flags) Has(some Flags) bool { return f&some != 0 }

// MaxSpeed is crowd.MaxSpeed.
const MaxSpeed = 1024

// Traits is a checked UnitDef, but for its tag.
type Traits struct {
	// Speed, Acceleration and TurnRate are a second's, as they were given.
	Radius, Speed, Acceleration, TurnRate int32 `state:"num"`
	Ignores, Resists                      uint16
	Layer, Priority                       uint8
	// Flying is 0 or 1.
	Flying, Profile uint8
	Keys            uint32
}

// LastRank is the Rank of a unit that wants to go nowhere.
const LastRank = 1<<64 - 1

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
	// Aim is the point that the unit heads for. For one at rest, it is its post.
	Aim Spot
	// Beyond is the length of the way from Aim on, Queued the way left by the rule of queues,
	// and Best the least way that it has had left. They are in coarse units.
	// A Queued of zero makes the unit look on the next step.
	Beyond, Queued, Best int32
	// Route is the row of the route that it follows, plus one. Without one, its way ends at Aim.
	Route int32
	Marks Marks
	// Way is the upper half of the angle that a unit with a turn rate turns to until its next look.
	Way uint16
	// Stall grows on each tick without headway, and shrinks on the others.
	Stall uint16
	// Lane is its place across the route, from -MaxLane on the right to MaxLane on the left.
	Lane int16
	// Vain counts the seconds that have begun since Best improved.
	Vain uint8
	// Around is how many units stood in the way of a Waiting one when it last looked.
	Around uint8
}

// Advances reports whether the unit has got nearer to its goal in the last second.
func (p *Progress) Advances() bool { return p.Vain <= 1 }

// ComesBack reports whether the unit only returns to where it has been, and so must not count as getting on.
// One that had to wait on its way goes on like any other, the first few times.
func (p *Progress) ComesBack(returns uint8) bool {
	return p.Marks.Has(Returning) && (p.Marks&(WasBlocked|Partial) != WasBlocked || returns > 2)
}

// Hopeless is the Vain of a unit that the planner has told to give up.
const Hopeless = 255

// BearingLength is the length of a Bearing.
const BearingLength = 127

// MaxLane is the lane at the left edge of a route.
const MaxLane = 1024

// CoarseShift turns raw lengths into those of 1/128 world unit, so that any way fits 32 bits.
const CoarseShift = 9

// Coarse converts a raw length.
func Coarse(length int64) int32 { return int32(min(length>>CoarseShift, 1<<31-1)) }

// WayBeyond returns Beyond as a raw length.
func (p *Progress) WayBeyond() int64 { return int64(p.Beyond) << CoarseShift }

// Marks are facts about a unit's order.
type Marks uint32

// The marks.
const (
	Planned    Marks = 1 << iota // the way left is known
	Carried                      // the way is that of its last order, which will do until it has a plan
	Passing                      // and that order ended at a waypoint, where the next route begins
	Direct                       // heads straight for the target, wherever it is now
	Partial                      // the way ends short of the target
	Placed                       // heads for its own place in a formation
	Promoted                     // was pushed back too far
	Displaced                    // is idle and has been pushed since it took its post, or has arrived and is making way
	Returning                    // had settled, and sets out again without a new order
	WasBlocked                   // and it had settled as blocked
	Rivalled                     // has met a unit whose goal is too near to its own for both
	Pressing                     // touches its pack, but is too far out to settle
	Wedging                      // shoves its mates along their target, to make a place
	Cruising                     // has nothing near to brake for or to catch, so it need not look on every tick
	Jostled                      // was pushed when it last looked
	Outdated                     // has no way to its target, which has moved since it last looked
	Straggling                   // lags too far for its group to wait
	LeftOut                      // cannot get where the rest of its formation goes
)

// Has reports whether any of some is set.
func (m Marks) Has(some Marks) bool { return m&some != 0 }

// Bearing is a heading as others see it.
type Bearing struct{ X, Y int8 }

// BearingOf shortens a heading.
func BearingOf(d geom.Direction) Bearing {
	v := d.Times(BearingLength)
	return Bearing{int8(v.X), int8(v.Y)}
}

// Point unpacks it.
func (b Bearing) Point() geom.Point { return geom.Point{X: int64(b.X), Y: int64(b.Y)} }

// Along returns the component of v along b, to within a part in a hundred.
func (b Bearing) Along(v geom.Point) int64 { return b.Point().Dot(v) >> 7 }

// InWorld reports whether a spot is a legal position.
func (s Spot) InWorld() bool { return s.Within(geom.Limit - 1) }

// Within reports whether both coordinates are within ±limit.
func (s Spot) Within(limit int32) bool {
	return uint32(s.X+limit) <= uint32(2*limit) && uint32(s.Y+limit) <= uint32(2*limit)
}

// IntoWorld returns the legal position nearest to p.
func IntoWorld(p geom.Point) geom.Point {
	const edge = geom.Limit - 1
	return geom.Point{X: max(-edge, min(p.X, edge)), Y: max(-edge, min(p.Y, edge))}
}
