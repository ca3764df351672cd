package geom

import (
	"math/bits"

	"github.com/fixnav/fixnav/internal/base/wide"
)

// Fine is the number of fraction bits in a Direction. With the 16 of a position,
// nearly parallel constraints would cross far from where they should.
const Fine = 30

// Direction is a unit vector with Fine fraction bits.
type Direction struct{ X, Y int64 }

// Polar splits v into its direction and its length, which may be up to one part
// in 2^20 short. The zero vector points east.
func Polar(v Point) (Direction, int64) {
	size := wide.Abs(v.X) | wide.Abs(v.Y)
	if size == 0 {
		return Direction{X: 1 << Fine}, 0
	}
	v, spare := enlarge(v, size)
	return divide(v, wide.SqrtBelow(uint64(v.LengthSq())), spare)
}

// QuickPolar is Polar without a division, for a vector shorter than 2^31. Both results may be a part in 2^19 short.
func QuickPolar(v Point) (Direction, int64) {
	lengthSq := uint64(v.LengthSq())
	if lengthSq == 0 {
		return Direction{X: 1 << Fine}, 0
	}
	spare := uint(bits.LeadingZeros64(lengthSq)) / 2 & 31
	lengthSq <<= 2 * spare
	inverse := int64(wide.InverseSqrt(lengthSq))
	return Direction{v.X << spare * inverse >> 31, v.Y << spare * inverse >> 31}, (int64(lengthSq>>32)*inverse>>28>>spare + 1) >> 1
}

// ExactPolar is Polar with all Fine bits right, for a second division.
func ExactPolar(v Point) (Direction, int64) {
	size := wide.Abs(v.X) | wide.Abs(v.Y)
	if size == 0 {
		return Direction{X: 1 << Fine}, 0
	}
	v, spare := enlarge(v, size)
	return divide(v, wide.SqrtFloor(uint64(v.LengthSq())), spare)
}

// enlarge scales v by 2^(spare−32), so that its larger coordinate has 31 bits.
func enlarge(v Point, size uint64) (scaled Point, spare uint) {
	spare = uint(bits.LeadingZeros64(size)-1) & 63
	return Point{X: v.X << spare >> 32, Y: v.Y << spare >> 32}, spare
}

// divide finishes Polar for an enlarged vector of the given length.
func divide(v Point, length uint64, spare uint) (Direction, int64) {
	inverse := int64(1 << 62 / length)
	return Direction{v.X * inverse >> 32, v.Y * inverse >> 32}, int64((length<<32 + 1<<spare>>1) >> spare)
}

// Neg returns the opposite direction.
func (d Direction) Neg() Direction { return Direction{-d.X, -d.Y} }

// Left returns d turned a quarter turn to the left.
func (d Direction) Left() Direction { return Direction{-d.Y, d.X} }

// Dot returns the component of v along d, with Fine more fraction bits than v.
func (d Direction) Dot(v Point) int64 { return d.X*v.X + d.Y*v.Y }

// Along returns the component of v along d, rounded to nearest.
func (d Direction) Along(v Point) int64 { return coarse(d.Dot(v)) }

// Cos returns the cosine of the angle between d and e, with Fine fraction bits.
func (d Direction) Cos(e Direction) int64 { return coarse(d.X*e.X + d.Y*e.Y) }

// Times returns the vector of the given length along d, rounded to nearest.
func (d Direction) Times(length int64) Point {
	return Point{X: coarse(d.X * length), Y: coarse(d.Y * length)}
}

// coarse rounds Fine fraction bits away.
func coarse(fine int64) int64 { return (fine + 1<<(Fine-1)) >> Fine }

// QuickShorten is Shorten by QuickPolar.
func QuickShorten(v Point, length int64) Point {
	if v.LengthSq() <= length*length {
		return v
	}
	direction, _ := QuickPolar(v)
	return direction.Times(length)
}

// Shorten returns v, shortened to the given length if it is longer.
func Shorten(v Point, length int64) Point {
	if v.LengthSq() <= length*length {
		return v
	}
	direction, _ := Polar(v)
	return direction.Times(length)
}
