package geom

import (
	"cmp"
	"math/bits"

	"github.com/fixnav/fixnav/internal/base/wide"
)

// Compare orders points by X, then Y.
func (p Point) Compare(q Point) int {
	if p.X != q.X {
		return cmp.Compare(p.X, q.X)
	}
	return cmp.Compare(p.Y, q.Y)
}

// Compare orders segments by A, then B.
func (s Segment) Compare(t Segment) int {
	if s.A != t.A {
		return s.A.Compare(t.A)
	}
	return s.B.Compare(t.B)
}

// Closest returns the point of s nearest to p, rounded to whole raw units.
// Here and below, s may be a single point.
func (s Segment) Closest(p Point) Point {
	run := s.B.Sub(s.A)
	along, lengthSq := run.Dot(p.Sub(s.A)), run.LengthSq()
	switch {
	case along <= 0:
		return s.A
	case along >= lengthSq:
		return s.B
	}
	return s.A.Add(run.Scale(along, lengthSq))
}

// DistanceSq returns the squared distance from p to s, rounded down.
func (s Segment) DistanceSq(p Point) int64 {
	run, offset := s.B.Sub(s.A), p.Sub(s.A)
	along, lengthSq := run.Dot(offset), run.LengthSq()
	switch {
	case along <= 0:
		return offset.LengthSq()
	case along >= lengthSq:
		return p.Sub(s.B).LengthSq()
	}
	across := run.Cross(offset)
	return wide.Mul(across, across).DivFloor(lengthSq)
}

// Within reports whether the squared distance from p to s is less than boundSq. It is
// exact and does not divide: a squared cross product is at most 2^124, and a product of
// two squared lengths less than 2^126.
func (s Segment) Within(p Point, boundSq int64) bool {
	run, offset := s.B.Sub(s.A), p.Sub(s.A)
	along, lengthSq := run.Dot(offset), run.LengthSq()
	switch {
	case along <= 0:
		return offset.LengthSq() < boundSq
	case along >= lengthSq:
		return p.Sub(s.B).LengthSq() < boundSq
	}
	across := wide.Abs(run.Cross(offset))
	hi, lo := bits.Mul64(across, across)
	boundHi, boundLo := bits.Mul64(uint64(boundSq), uint64(lengthSq))
	return hi < boundHi || hi == boundHi && lo < boundLo
}

// Crosses reports whether each segment has its ends strictly on both sides of the other.
func (s Segment) Crosses(t Segment) bool {
	return opposed(Orient(s.A, s.B, t.A), Orient(s.A, s.B, t.B)) && opposed(Orient(t.A, t.B, s.A), Orient(t.A, t.B, s.B))
}

// Approaches reports whether the squared distance between s and t is less than boundSq, which is positive.
func (s Segment) Approaches(t Segment, boundSq int64) bool {
	return s.Within(t.A, boundSq) || s.Within(t.B, boundSq) || t.Within(s.A, boundSq) || t.Within(s.B, boundSq) || s.Crosses(t)
}

func opposed(a, b int64) bool { return a < 0 && b > 0 || a > 0 && b < 0 }
