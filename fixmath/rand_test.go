package fixmath_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
)

func TestRandIsSplitMix64(t *testing.T) {
	var rng fixmath.Rand
	assert.Equal(t, []uint64{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f}, []uint64{rng.Uint64(), rng.Uint64(), rng.Uint64()})
	fork := rng
	assert.Equal(t, rng.Uint64(), fork.Uint64())
}

func TestDrawsAreUniform(t *testing.T) {
	const bins, draws = 6, 60_000
	rng := fixmath.NewRand(8)
	for name, draw := range map[string]func() int64{
		"IntN":    func() int64 { return int64(rng.IntN(bins)) },
		"Uint64N": func() int64 { return int64(rng.Uint64N(3<<62) % bins) }, // without rejection, multiples of 3 come twice as often
		"Num":     func() int64 { return rng.Num().Mul(fixmath.Int(bins)).Floor() },
		"Between": func() int64 { return rng.Between(fixmath.FromRaw(-2), fixmath.FromRaw(4)).Raw() + 2 },
		"Angle":   func() int64 { return int64(rng.Angle()) * bins >> 32 },
		"InDisc":  func() int64 { return rng.InDisc(fixmath.Int(60)).LengthSq().Floor() / 600 },
		"Shuffle": func() int64 {
			order := [3]int64{0, 1, 2}
			rng.Shuffle(3, func(i, j int) { order[i], order[j] = order[j], order[i] })
			return 2*order[0] + (order[1]-order[0]+2)%3
		},
	} {
		var counts [bins]int
		rng = fixmath.NewRand(8)
		for range draws {
			counts[draw()]++
		}
		for bin, count := range counts {
			assert.InDelta(t, draws/bins, count, 400, "%s, bin %d", name, bin)
		}
	}
}

func TestDrawsAtTheLimits(t *testing.T) {
	rng, five := fixmath.NewRand(9), fixmath.Int(5)
	hits, negatives := 0, 0
	for range 4000 {
		require.Zero(t, rng.IntN(0))
		require.Zero(t, rng.IntN(-3))
		require.Equal(t, five, rng.Between(five, fixmath.Int(2)))
		require.Zero(t, rng.InDisc(five.Neg()))
		require.Zero(t, rng.InDisc(fixmath.FromRaw(1)))
		require.False(t, rng.Chance(fixmath.Int(0)))
		require.True(t, rng.Chance(fixmath.Int(1)))
		if rng.Chance(fixmath.Ratio(1, 4)) {
			hits++
		}
		if rng.Between(fixmath.MinNum(), fixmath.MaxNum()).Sign() < 0 {
			negatives++
		}
	}
	assert.InDelta(t, 1000, hits, 110)
	assert.InDelta(t, 2000, negatives, 130)
}
