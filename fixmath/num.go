package fixmath

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/fixnav/fixnav/internal/base/wide"
)

// FractionBits is the number of binary places in a [Num].
const FractionBits = 16

const (
	one  = 1 << FractionBits
	half = one / 2
)

// Num is a number in Q47.16 format: a multiple of 1/65536 within about ±1.4e14.
// The zero value is 0, and == compares values.
//
// It is a struct so that a*b, which would be wrong by a factor of 65536 on every
// machine alike, does not compile.
type Num struct{ raw int64 }

// Integer is any integer type whose values all fit an int64.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32
}

// Int returns the whole number n, saturated to the range of a Num.
func Int[T Integer](n T) Num {
	// Comparing n with the range's ends would be plainer, but Go 1.26 can miscompile the
	// comparison of a widened integer with a constant that its own type cannot hold.
	raw := int64(n) << FractionBits
	if raw>>FractionBits != int64(n) {
		raw = math.MaxInt64 ^ int64(n)>>63
	}
	return Num{raw}
}

// Ratio returns numerator/denominator. It rounds, saturates and treats zero as [Num.Div] does.
func Ratio[T Integer](numerator, denominator T) Num {
	return Num{int64(numerator)}.Div(Num{int64(denominator)})
}

// FromRaw returns raw/65536.
func FromRaw(raw int64) Num { return Num{raw} }

// MaxNum returns the greatest Num, 2^47 − 1/65536.
func MaxNum() Num { return Num{math.MaxInt64} }

// MinNum returns the least Num, −2^47.
func MinNum() Num { return Num{math.MinInt64} }

// Raw returns n·65536, which is how n is stored.
func (n Num) Raw() int64 { return n.raw }

// Add returns n+m. Overflow wraps.
func (n Num) Add(m Num) Num { return Num{n.raw + m.raw} }

// Sub returns n−m. Overflow wraps.
func (n Num) Sub(m Num) Num { return Num{n.raw - m.raw} }

// Neg returns −n. [MinNum] wraps to itself.
func (n Num) Neg() Num { return Num{-n.raw} }

// Abs returns the magnitude of n. [MinNum] wraps to itself.
func (n Num) Abs() Num { return Num{max(n.raw, -n.raw)} }

// Mul returns n·m rounded to nearest, halves away from zero. Overflow saturates.
func (n Num) Mul(m Num) Num { return narrow(wide.Mul(n.raw, m.raw)) }

// Div returns n/m rounded to nearest, halves away from zero. Overflow saturates, and so
// does division by zero, towards the sign of n; 0/0 is 0.
func (n Num) Div(m Num) Num { return n.MulDiv(Num{one}, m) }

// MulDiv returns n·factor/divisor. The product is exact, so there is one rounding and
// only the result can overflow. It rounds, saturates and treats zero as [Num.Div] does.
func (n Num) MulDiv(factor, divisor Num) Num {
	sign := n.raw ^ factor.raw ^ divisor.raw
	by := wide.Abs(divisor.raw)
	hi, lo := bits.Mul64(wide.Abs(n.raw), wide.Abs(factor.raw))
	lo, carry := bits.Add64(lo, by/2, 0)
	switch hi += carry; {
	case hi < by:
		quotient, _ := bits.Div64(hi, lo, by)
		return signed(quotient, sign)
	case hi|lo == 0:
		return Num{}
	}
	return signed(math.MaxUint64, sign)
}

// Mod returns the exact remainder of n/m that lies in [0, |m|). The remainder by zero is 0.
func (n Num) Mod(m Num) Num {
	if m.raw == 0 {
		return Num{}
	}
	remainder := n.raw % m.raw
	if remainder < 0 {
		remainder += m.Abs().raw
	}
	return Num{remainder}
}

// Sqrt returns √n rounded to nearest. The root of a negative number is 0.
func (n Num) Sqrt() Num {
	if n.raw <= 0 {
		return Num{}
	}
	return Num{int64(sqrt128(bits.Mul64(uint64(n.raw), one)))}
}

// Lerp returns n + (to−n)·t, which is exactly n at t = 0 and exactly to at t = 1.
// It extrapolates outside that range.
func (n Num) Lerp(to, t Num) Num {
	return narrow(wide.Mul(n.raw, one).Add(wide.Mul(to.raw, t.raw).Sub(wide.Mul(n.raw, t.raw))))
}

// Cmp returns −1, 0 or 1 as n is less than, equal to or greater than m.
func (n Num) Cmp(m Num) int { return cmp.Compare(n.raw, m.raw) }

// Less reports whether n < m.
func (n Num) Less(m Num) bool { return n.raw < m.raw }

// LessEq reports whether n ≤ m.
func (n Num) LessEq(m Num) bool { return n.raw <= m.raw }

// Greater reports whether n > m.
func (n Num) Greater(m Num) bool { return n.raw > m.raw }

// GreaterEq reports whether n ≥ m.
func (n Num) GreaterEq(m Num) bool { return n.raw >= m.raw }

// IsZero reports whether n is 0.
func (n Num) IsZero() bool { return n.raw == 0 }

// Sign returns −1, 0 or 1.
func (n Num) Sign() int { return cmp.Compare(n.raw, 0) }

// Min returns the lesser of n and m.
func (n Num) Min(m Num) Num { return Num{min(n.raw, m.raw)} }

// Max returns the greater of n and m.
func (n Num) Max(m Num) Num { return Num{max(n.raw, m.raw)} }

// Clamp returns the number in [low, high] nearest to n. If the range is empty, it returns low.
func (n Num) Clamp(low, high Num) Num { return n.Min(high).Max(low) }

// Floor returns the greatest whole number that is at most n.
func (n Num) Floor() int64 { return n.raw >> FractionBits }

// Ceil returns the least whole number that is at least n.
func (n Num) Ceil() int64 { return n.Floor() + (n.Frac().raw+one-1)>>FractionBits }

// Round returns the nearest whole number, halves away from zero.
func (n Num) Round() int64 { return n.Floor() + (n.Frac().raw+half+n.raw>>63)>>FractionBits }

// Trunc returns n without its fraction, so it rounds towards zero.
func (n Num) Trunc() int64 { return n.raw / one }

// Frac returns n less its floor, which lies in [0, 1).
func (n Num) Frac() Num { return Num{n.raw & (one - 1)} }
