package fixmath_test

import (
	"math"
	"math/big"

	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/fixmath"
)

const step = 1.0 / 65536

// edges are the range's ends, and the places where a word or a rounding turns over.
var edges = func() (nums []fixmath.Num) {
	for _, raw := range []int64{0, 1, 2, 3, 1 << 15, 3 << 15, 1 << 16, 1 << 31, 1 << 32, 1 << 47, 1 << 48, 1 << 62, math.MaxInt64} {
		for _, near := range []int64{raw - 1, raw, raw + 1} {
			nums = append(nums, fixmath.FromRaw(near), fixmath.FromRaw(-near))
		}
	}
	return nums
}()

// anyNum draws every magnitude equally often.
var anyNum = rapid.OneOf(rapid.SampledFrom(edges), rapid.Custom(func(t *rapid.T) fixmath.Num {
	rng := fixmath.NewRand(rapid.Uint64().Draw(t, "seed"))
	return spread(&rng, 64)
}))

// spread returns a number of up to so many bits, sign included.
func spread(rng *fixmath.Rand, bits int) fixmath.Num {
	return fixmath.FromRaw(int64(rng.Uint64()) >> (63 - rng.IntN(bits)))
}

func spreadVec(rng *fixmath.Rand, bits int) fixmath.Vec2 {
	return fixmath.Vec2{X: spread(rng, bits), Y: spread(rng, bits)}
}

// samples returns the edges and count more numbers of every magnitude.
func samples(count int) []fixmath.Num {
	rng, nums := fixmath.NewRand(1), append([]fixmath.Num(nil), edges...)
	for range count {
		nums = append(nums, spread(&rng, 64))
	}
	return nums
}

func exact(n fixmath.Num) *big.Rat { return big.NewRat(n.Raw(), 1<<16) }

func product(a, b fixmath.Num) *big.Rat { return new(big.Rat).Mul(exact(a), exact(b)) }

func sum(a, b *big.Rat) *big.Rat { return new(big.Rat).Add(a, b) }

func difference(a, b *big.Rat) *big.Rat { return new(big.Rat).Sub(a, b) }

// slowRound returns the nearest integer, halves away from zero.
func slowRound(value *big.Rat) *big.Int {
	shifted := sum(value, big.NewRat(int64(value.Sign()), 2))
	return new(big.Int).Quo(shifted.Num(), shifted.Denom())
}

func slowRaw(value *big.Rat) *big.Int {
	return slowRound(new(big.Rat).Mul(value, big.NewRat(1<<16, 1)))
}

func saturate(raw *big.Int) fixmath.Num {
	switch {
	case raw.IsInt64():
		return fixmath.FromRaw(raw.Int64())
	case raw.Sign() < 0:
		return fixmath.MinNum()
	}
	return fixmath.MaxNum()
}

func slowNum(value *big.Rat) fixmath.Num { return saturate(slowRaw(value)) }

func slowDiv(dividend *big.Rat, divisor fixmath.Num) fixmath.Num {
	if divisor.IsZero() {
		return saturate(new(big.Int).Lsh(big.NewInt(int64(dividend.Sign())), 64))
	}
	return slowNum(new(big.Rat).Quo(dividend, exact(divisor)))
}

// slowSqrt halves the floor of twice the root, upwards.
func slowSqrt(value *big.Rat) fixmath.Num {
	if value.Sign() < 0 {
		return fixmath.Num{}
	}
	twice := new(big.Int).Sqrt(slowRound(new(big.Rat).Mul(value, big.NewRat(1<<34, 1))))
	return saturate(twice.Rsh(twice.Add(twice, big.NewInt(1)), 1))
}
