package geom

import (
	"math/bits"

	"github.com/fixnav/fixnav/internal/base/wide"
)

// InCircle is positive when right lies inside the circle through a, b and left, and zero when it lies
// on it. The two must be on those sides of the line from a to b.
//
// It is inside if the angles at left and right sum to more than a half turn, that is, if the sine
// of the sum is negative. A cross product is at most 2^62 and the dot product of two different
// sides is below 2^63, so the sum stays below 2^126.
func InCircle(a, b, left, right Point) int {
	la, lb, ra, rb := a.Sub(left), b.Sub(left), a.Sub(right), b.Sub(right)
	cosLeft, cosRight := la.Dot(lb), ra.Dot(rb)
	if cosLeft > 0 && cosRight > 0 {
		return -1
	}
	return -wide.Mul(la.Cross(lb), cosRight).Add(wide.Mul(cosLeft, rb.Cross(ra))).Sign()
}

// MayCutCircle is true if s enters, or is tangent to, the circle through a, b and c, which run
// counter-clockwise. It may also be true of a near miss.
//
// A segment cuts a circle if it is as long as the tangents from its two ends together. Below, all
// three lengths are squared and multiplied by twice the triangle's area, as in InCircle.
func (s Segment) MayCutCircle(a, b, c Point) bool {
	ca, cb := a.Sub(c), b.Sub(c)
	sin, cos := ca.Cross(cb), ca.Dot(cb)
	length := wide.Mul(sin, s.B.Sub(s.A).LengthSq())
	tangentFrom := func(end Point) wide.Int {
		toA, toB := a.Sub(end), b.Sub(end)
		return wide.Mul(sin, toA.Dot(toB)).Add(wide.Mul(cos, toB.Cross(toA)))
	}
	first, second := tangentFrom(s.A), tangentFrom(s.B)
	switch sum := first.Add(second); {
	case first.Hi < 0 || second.Hi < 0:
		return true
	case length.Less(sum):
		return false
	case sum.Add(sum).Less(length):
		return true
	}
	shift := bits.Len64(uint64(length.Hi))
	root := func(n wide.Int) uint64 { return wide.SqrtBelow(uint64(n.Hi)<<(64-shift) | n.Lo>>shift) }
	whole := root(length)
	return root(first)+root(second) <= whole+whole>>19+3
}
