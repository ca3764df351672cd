package cdt

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/tool/golden"
)

// slowInCircle is positive if d lies inside the circle through the counter-clockwise a, b and c.
func slowInCircle(a, b, c, d geom.Point) int {
	sum := new(big.Int)
	for _, row := range [][3]geom.Point{{a, b, c}, {b, c, a}, {c, a, b}} {
		lift := new(big.Int).SetUint64(uint64(row[0].Sub(d).LengthSq()))
		sum.Add(sum, lift.Mul(lift, big.NewInt(geom.Orient(d, row[1], row[2]))))
	}
	return sum.Sign()
}

func TestExactlyOneDiagonalIsPreferred(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		reach := rapid.SampledFrom([]int64{3, 1000, geom.Limit}).Draw(t, "reach")
		size := rapid.OneOf(rapid.Int64Range(reach/2+1, reach), rapid.Int64Range(reach-1, reach), rapid.Just(reach))
		corner := func(x, y int64) geom.Point { return geom.Point{X: x * size.Draw(t, "x"), Y: y * size.Draw(t, "y")} }
		a, right, b, left := corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)
		flips := prefersFlip(a, b, left, right)
		if inside := slowInCircle(a, b, left, right); inside != 0 {
			require.Equal(t, inside > 0, flips)
		}
		require.Equal(t, flips, prefersFlip(b, a, right, left))
		require.NotEqual(t, flips, prefersFlip(right, left, a, b))
	})
}
