package fixmath

import (
	"github.com/fixnav/fixnav/internal/base/wide"
)

// Angle is a direction, anticlockwise from +X, in 2^32 parts of a turn. Sums and differences
// wrap as directions do, so use the ordinary operators: a+HalfTurn, a-b, -a, 3*a.
type Angle uint32

// Exact angles.
const (
	QuarterTurn Angle = 1 << 30
	HalfTurn    Angle = 1 << 31
)

const (
	turnsPerRadian = 0x28be60db9391054a // 2^64/2π, rounded
	radiansPerTurn = 0x6487ed5110b4611a // 2^60·2π, rounded
)

// Degrees returns the angle nearest to so many degrees. Any number of turns is allowed.
func Degrees(degrees Num) Angle { return Angle(wide.MulDiv(degrees.raw%(360*one), one, 360)) }

// Radians returns the angle of so many radians, to within a step for up to 2^31 of them.
func Radians(radians Num) Angle {
	product := wide.Mul(radians.raw, turnsPerRadian).Add(wide.From(1 << 47))
	return Angle(uint64(product.Hi)<<16 | product.Lo>>48)
}

// Degrees returns a in degrees, from −180 to 180, rounded to nearest.
func (a Angle) Degrees() Num { return Num{wide.MulDiv(a.signed(), 360, one)} }

// Radians returns a in radians, from −π to π, rounded to nearest.
func (a Angle) Radians() Num {
	return Num{(wide.Mul(a.signed(), radiansPerTurn).Hi + 1<<11) >> 12}
}

// signed returns a in the range (−HalfTurn, HalfTurn].
func (a Angle) signed() int64 { return -int64(int32(-a)) }

// Distance returns the size of the shorter turn from a to b, which is at most [HalfTurn].
func (a Angle) Distance(b Angle) Angle { return min(a-b, b-a) }

// TurnTowards returns a turned the shorter way towards target, by at most step. It lands
// exactly on a target that is within reach, and turns left to one that is exactly behind.
func (a Angle) TurnTowards(target, step Angle) Angle {
	left := target - a
	if left <= HalfTurn {
		return a + min(left, step)
	}
	return a - min(-left, step)
}

// Lerp returns a turned by the fraction t of the shorter way to another angle.
func (a Angle) Lerp(to Angle, t Num) Angle {
	return a + Angle(Num{(to - a).signed()}.Mul(t).raw)
}

// String returns a in degrees, as "-22.5°".
func (a Angle) String() string { return a.Degrees().String() + "°" }
