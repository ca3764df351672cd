package wide

import "math/bits"

// Divisor divides by a number that is known in advance, with a product in place of the division.
type Divisor uint64

// DivisorOf prepares a number from 1 to 2^31.
func DivisorOf(d int64) Divisor { return Divisor(1<<63/uint64(d) + 1) }

// Into returns ⌊n/d⌋, for n from 0 to 2^32. The product is too large by less than n/2^63, which is at most 1/d.
func (d Divisor) Into(n int64) int64 {
	quotient, _ := bits.Mul64(uint64(d), uint64(n)<<1)
	return int64(quotient)
}
