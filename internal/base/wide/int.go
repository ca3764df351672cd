// Package wide has the integer arithmetic that does not fit a machine word:
// 128-bit products and quotients, and square roots.
package wide

import "math/bits"

// Int is a signed 128-bit integer in two's complement. Sums wrap.
type Int struct {
	Hi int64
	Lo uint64
}

// From widens v.
func From(v int64) Int { return Int{v >> 63, uint64(v)} }

// Mul returns the exact product of a and b.
func Mul(a, b int64) Int {
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	return Int{int64(hi) - a>>63&b - b>>63&a, lo}
}

// Add returns a+b.
func (a Int) Add(b Int) Int {
	lo, carry := bits.Add64(a.Lo, b.Lo, 0)
	return Int{a.Hi + b.Hi + int64(carry), lo}
}

// Sub returns a−b.
func (a Int) Sub(b Int) Int {
	lo, borrow := bits.Sub64(a.Lo, b.Lo, 0)
	return Int{a.Hi - b.Hi - int64(borrow), lo}
}

// Less reports whether a < b.
func (a Int) Less(b Int) bool { return a.Hi < b.Hi || a.Hi == b.Hi && a.Lo < b.Lo }

// Sign returns −1, 0 or 1.
func (a Int) Sign() int {
	switch {
	case a.Hi < 0:
		return -1
	case a == Int{}:
		return 0
	}
	return 1
}

// DivFloor returns ⌊a/d⌋. The divisor must be positive and the quotient must fit an int64.
func (a Int) DivFloor(d int64) int64 {
	if a.Hi >= 0 {
		q, _ := bits.Div64(uint64(a.Hi), a.Lo, uint64(d))
		return int64(q)
	}
	q, _ := bits.Div64(uint64(^a.Hi), ^a.Lo, uint64(d)) // ⌊a/d⌋ = ^⌊^a/d⌋
	return ^int64(q)
}

// MulDiv returns a·b/d rounded to nearest, halves away from zero.
// The divisor must be positive and the quotient must fit an int64.
func MulDiv(a, b, d int64) int64 {
	sign := (a ^ b) >> 63
	hi, lo := bits.Mul64(Abs(a), Abs(b))
	lo, carry := bits.Add64(lo, uint64(d)>>1, 0)
	q, _ := bits.Div64(hi+carry, lo, uint64(d))
	return (int64(q) ^ sign) - sign
}

// Abs returns the magnitude of v, which is exact even for the least int64.
func Abs(v int64) uint64 {
	sign := v >> 63
	return uint64((v ^ sign) - sign)
}
