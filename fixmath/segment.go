package fixmath

import (
	"math/bits"

	"github.com/fixnav/fixnav/internal/base/wide"
)

// Segment is the straight line from A to B.
type Segment struct{ A, B Vec2 }

// Length returns the distance from A to B.
func (s Segment) Length() Num { return s.A.Distance(s.B) }

// Nearest returns the point of s that is nearest to p. For coordinates within ±16,384,
// each coordinate of the result is rounded to nearest.
func (s Segment) Nearest(p Vec2) Vec2 {
	along := s.B.Sub(s.A)
	reach, whole := projection(p.Sub(s.A), along)
	switch {
	case reach.raw <= 0:
		return s.A
	case reach.raw >= whole.raw:
		return s.B
	}
	return s.A.Add(Vec2{along.X.MulDiv(reach, whole), along.Y.MulDiv(reach, whole)})
}

// Distance returns the distance from p to the nearest point of s.
func (s Segment) Distance(p Vec2) Num { return s.Nearest(p).Distance(p) }

// projection returns offset·along and along·along, scaled alike so that both fit 63 bits.
func projection(offset, along Vec2) (reach, whole Num) {
	dot := func(v Vec2) wide.Int { return wide.Mul(v.X.raw, along.X.raw).Add(wide.Mul(v.Y.raw, along.Y.raw)) }
	part, all := dot(offset), dot(along)
	switch {
	case part.Sign() <= 0:
		return Num{}, Num{1}
	case !part.Less(all):
		return Num{1}, Num{1}
	}
	shift := bits.Len64(uint64(all.Hi)<<1 | all.Lo>>63)
	top := func(v wide.Int) Num { return Num{v.Hi<<(64-shift) | int64(v.Lo>>shift)} }
	return top(part), top(all)
}
