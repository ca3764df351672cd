package fixmath

import (
	"math/bits"

	"github.com/fixnav/fixnav/internal/base/wide"
)

//go:generate go run ../internal/tool/gentables -o tables.go

// The tables are interpolated linearly. A chord of width h misses a curve by at most h²/8 times
// its second derivative: 0.08/65536 for the sine, and 8e-8 radians for the arctangent.
const (
	sineBits    = 11 // 2^11 chords to a turn
	sineOne     = 30 // binary places of a sine
	sineBetween = 32 - sineBits

	arctangentBits    = 10 // 2^10 chords for slopes from 0 to 1
	arctangentBetween = 31 - arctangentBits
)

// Sin returns the sine of a to within 0.6/65536. It is exact at quarter turns, and odd: (-a).Sin() is a.Sin().Neg().
func (a Angle) Sin() Num {
	const extra = sineOne + sineBetween - FractionBits
	index := a >> sineBetween
	low := int64(sines[index])
	sine := low<<sineBetween + (int64(sines[index+1])-low)*int64(a&(1<<sineBetween-1))
	return Num{(sine + sine>>63 + 1<<(extra-1)) >> extra}
}

// Cos returns the cosine of a, which is exactly the sine of a+QuarterTurn.
func (a Angle) Cos() Num { return (a + QuarterTurn).Sin() }

// Vec returns the vector of length 1 in the direction a.
func (a Angle) Vec() Vec2 { return Vec2{a.Cos(), a.Sin()} }

// Atan2 returns the direction of the vector (x, y), to within 1e-7 radians. It is exact
// along the axes and the diagonals, and 0 for the zero vector.
func Atan2(y, x Num) Angle {
	width, height := wide.Abs(x.raw), wide.Abs(y.raw)
	rise, run := min(width, height), max(width, height)
	excess := uint(bits.Len64(run>>32)) & 63
	slope := rise >> excess << 31 / max(run>>excess, 1)

	index := min(slope>>arctangentBetween, 1<<arctangentBits-1)
	low, between := arctangents[index], slope-index<<arctangentBetween
	angle := Angle(low) + Angle((uint64(arctangents[index+1]-low)*between+1<<(arctangentBetween-1))>>arctangentBetween)

	// Unfold the first octant, with masks because branches on a direction are unpredictable.
	_, steep := bits.Sub64(width, height, 0)
	angle = mirror(angle, QuarterTurn, -Angle(steep))
	angle = mirror(angle, HalfTurn, Angle(x.raw>>63))
	return mirror(angle, 0, Angle(y.raw>>63))
}

// mirror returns sum−a if mask is all ones, and a if it is zero.
func mirror(a, sum, mask Angle) Angle { return (a ^ mask) - mask + sum&mask }

// Angle returns the direction of v, as [Atan2] does.
func (v Vec2) Angle() Angle { return Atan2(v.Y, v.X) }

// Rotate returns v turned anticlockwise by a. It is exact for quarter turns. For others, each
// coordinate is within 2/65536 of exact if v is at most 16,384 long. Overflow saturates.
func (v Vec2) Rotate(a Angle) Vec2 {
	sine, cosine := a.preciseSinCos()
	combine := func(sum wide.Int) Num {
		const extra = preciseOne - FractionBits
		// Dropping places rounds towards zero, so that narrow's rounding stays symmetric.
		sum = sum.Add(wide.From(sum.Hi >> 63 & (1<<extra - 1)))
		return narrow(wide.Int{Hi: sum.Hi >> extra, Lo: uint64(sum.Hi)<<(64-extra) | sum.Lo>>extra})
	}
	return Vec2{
		combine(wide.Mul(v.X.raw, cosine).Sub(wide.Mul(v.Y.raw, sine))),
		combine(wide.Mul(v.X.raw, sine).Add(wide.Mul(v.Y.raw, cosine))),
	}
}

// preciseOne is the number of binary places that preciseSinCos returns.
const preciseOne = 62

// preciseSinCos is good to the table's 30 places, where Sin's 16 would move the end of a long
// vector visibly. It turns the nearest entry through the small angle δ that is left, using
// sin δ ≈ δ − δ³/6 and cos δ ≈ 1 − δ²/2.
func (a Angle) preciseSinCos() (sine, cosine int64) {
	const places = preciseOne - sineOne
	nearest := (a + 1<<(sineBetween-1)) &^ (1<<sineBetween - 1)
	sine, cosine = int64(sines[nearest>>sineBetween]), int64(sines[(nearest+QuarterTurn)>>sineBetween])

	delta := int64(int32(a-nearest)) * (radiansPerTurn >> 28) / (1 << places)
	halfSquare := delta * delta >> (places + 1)
	sinDelta, cosDelta := delta-delta*halfSquare/(3<<places), 1<<places-halfSquare
	return sine*cosDelta + cosine*sinDelta, cosine*cosDelta - sine*sinDelta
}
