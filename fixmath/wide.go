package fixmath

import (
	"math"
	"math/bits"

	"github.com/fixnav/fixnav/internal/base/wide"
)

// narrow rounds a product, which has 32 binary places, to the nearest Num, halves away from zero.
func narrow(product wide.Int) Num {
	lo, carry := bits.Add64(product.Lo, uint64(half+product.Hi>>63), 0)
	hi := product.Hi + int64(carry)
	raw := hi<<(64-FractionBits) | int64(lo>>FractionBits)
	if hi>>FractionBits != raw>>63 {
		raw = math.MaxInt64 ^ product.Hi>>63
	}
	return Num{raw}
}

// signed returns the Num nearest to a raw magnitude, negated if sign is negative.
func signed(magnitude uint64, sign int64) Num {
	sign >>= 63
	return Num{(int64(min(magnitude, math.MaxInt64-uint64(sign))) ^ sign) - sign}
}

// sqrt128 returns the square root, rounded to nearest, of a value that is at most 2^127.
func sqrt128(hi, lo uint64) uint64 {
	if hi == 0 {
		return wide.Sqrt(lo)
	}
	// Newton's iteration falls to the floor of the root from any start above it.
	// The root of the top 64 bits gives a start with 31 good bits.
	shift := uint(bits.Len64(hi)+1) &^ 1
	root := min(wide.SqrtFloor(hi<<(64-shift)|lo>>shift), 1<<32-1)<<(shift/2) | (1<<(shift/2) - 1)
	for {
		quotient, remainder := bits.Div64(hi, lo, root)
		if quotient >= root {
			// The value exceeds (root+½)² exactly when it exceeds root·(root+1).
			if quotient > root+1 || quotient == root+1 && remainder > 0 {
				root++
			}
			return root
		}
		root = quotient + (root-quotient)/2
	}
}
