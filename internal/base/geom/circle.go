package geom

import "github.com/fixnav/fixnav/internal/base/wide"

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
