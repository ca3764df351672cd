package fixmath

import (
	"math/bits"

	"github.com/fixnav/fixnav/internal/base/wide"
)

// Vec2 is a point or a displacement in the plane. Left and anticlockwise mean
// the turn from +X towards +Y.
type Vec2 struct{ X, Y Num }

// V returns the vector with whole coordinates x and y.
func V[T Integer](x, y T) Vec2 { return Vec2{Int(x), Int(y)} }

// Add returns v+w. Overflow wraps.
func (v Vec2) Add(w Vec2) Vec2 { return Vec2{Num{v.X.raw + w.X.raw}, Num{v.Y.raw + w.Y.raw}} }

// Sub returns v−w. Overflow wraps.
func (v Vec2) Sub(w Vec2) Vec2 { return Vec2{Num{v.X.raw - w.X.raw}, Num{v.Y.raw - w.Y.raw}} }

// Neg returns −v.
func (v Vec2) Neg() Vec2 { return Vec2{v.X.Neg(), v.Y.Neg()} }

// Perp returns v turned a quarter turn to the left.
func (v Vec2) Perp() Vec2 { return Vec2{v.Y.Neg(), v.X} }

// Mul returns v scaled by factor.
func (v Vec2) Mul(factor Num) Vec2 { return Vec2{v.X.Mul(factor), v.Y.Mul(factor)} }

// Div returns v divided by divisor, each coordinate as [Num.Div] does.
func (v Vec2) Div(divisor Num) Vec2 { return Vec2{v.X.Div(divisor), v.Y.Div(divisor)} }

// Dot returns the dot product, rounded once. Overflow saturates.
func (v Vec2) Dot(w Vec2) Num {
	first := wide.Mul(v.X.raw, w.X.raw)
	sum := first.Add(wide.Mul(v.Y.raw, w.Y.raw))
	if sum == (wide.Int{Hi: -1 << 63}) { // 2·MinNum² is the one sum that 128 bits do not hold
		return MaxNum()
	}
	return narrow(sum)
}

// Cross returns the cross product, rounded once, which is positive when w points to the
// left of v. Overflow saturates.
func (v Vec2) Cross(w Vec2) Num {
	return narrow(wide.Mul(v.X.raw, w.Y.raw).Sub(wide.Mul(v.Y.raw, w.X.raw)))
}

// LengthSq returns the squared length. It rounds to 0 for lengths under about 1/362.
func (v Vec2) LengthSq() Num { return v.Dot(v) }

// Length returns the length rounded to nearest. Overflow saturates.
func (v Vec2) Length() Num { return signed(hypot(wide.Abs(v.X.raw), wide.Abs(v.Y.raw)), 1) }

// Distance returns the distance from v to w.
func (v Vec2) Distance(w Vec2) Num { return w.Sub(v).Length() }

// DistanceSq returns the squared distance from v to w.
func (v Vec2) DistanceSq(w Vec2) Num { return w.Sub(v).LengthSq() }

// Normalize returns the vector of length 1 in the direction of v, however short v is.
// The zero vector stays zero.
func (v Vec2) Normalize() Vec2 { return v.WithLength(Num{one}) }

// WithLength returns the vector of the given length in the direction of v. The zero
// vector stays zero. For lengths up to 16,384, each coordinate is within 1/65536 of exact.
func (v Vec2) WithLength(length Num) Vec2 {
	x, y := wide.Abs(v.X.raw), wide.Abs(v.Y.raw)
	// With its larger coordinate scaled to 62 bits, v keeps its direction and
	// has a length that is good to as many. Short results need only 31.
	precision := 62
	if wide.Abs(length.raw) <= 1<<26 {
		precision = 31
	}
	if shift := precision - bits.Len64(x|y); shift >= 0 {
		x, y = x<<shift, y<<shift
	} else {
		x, y = x>>-shift, y>>-shift
	}
	scaled := Num{int64(hypot(x, y))}
	return Vec2{
		signed(x, v.X.raw).MulDiv(length, scaled),
		signed(y, v.Y.raw).MulDiv(length, scaled),
	}
}

// ClampLength returns v, shortened to limit if it is longer. A negative limit counts as 0.
func (v Vec2) ClampLength(limit Num) Vec2 {
	if v.Length().LessEq(limit) {
		return v
	}
	return v.WithLength(limit.Max(Num{}))
}

// MoveTowards returns v moved towards target by at most step. It lands exactly on a
// target that is within reach.
func (v Vec2) MoveTowards(target Vec2, step Num) Vec2 {
	return v.Add(target.Sub(v).ClampLength(step))
}

// Lerp returns v + (to−v)·t, each coordinate as [Num.Lerp] does.
func (v Vec2) Lerp(to Vec2, t Num) Vec2 { return Vec2{v.X.Lerp(to.X, t), v.Y.Lerp(to.Y, t)} }

// Min returns the lesser X and the lesser Y of v and w.
func (v Vec2) Min(w Vec2) Vec2 { return Vec2{v.X.Min(w.X), v.Y.Min(w.Y)} }

// Max returns the greater X and the greater Y of v and w.
func (v Vec2) Max(w Vec2) Vec2 { return Vec2{v.X.Max(w.X), v.Y.Max(w.Y)} }

// Clamp returns the point nearest to v in the box from low to high.
func (v Vec2) Clamp(low, high Vec2) Vec2 { return v.Min(high).Max(low) }

// IsZero reports whether both coordinates are 0.
func (v Vec2) IsZero() bool { return v == Vec2{} }

// String returns v as "(1.5, -2)".
func (v Vec2) String() string { return "(" + v.X.String() + ", " + v.Y.String() + ")" }

// hypot returns √(x²+y²) rounded to nearest, for x and y up to 2^63.
func hypot(x, y uint64) uint64 {
	xHi, xLo := bits.Mul64(x, x)
	yHi, yLo := bits.Mul64(y, y)
	lo, carry := bits.Add64(xLo, yLo, 0)
	return sqrt128(xHi+yHi+carry, lo)
}
