package fixmath_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
)

func degrees(n int) fixmath.Angle { return fixmath.Degrees(fixmath.Int(n)) }

func TestUnitsOfAngle(t *testing.T) {
	rng := fixmath.NewRand(7)
	for range 5000 {
		a, n := rng.Angle(), spread(&rng, 32)
		signed := math.Remainder(radians(a), 2*math.Pi)
		require.InDelta(t, signed, a.Radians().Float64(), 0.501*step)
		require.InDelta(t, signed*180/math.Pi, a.Degrees().Float64(), 0.501*step)
		require.Less(t, turnBetween(n.Float64(), radians(fixmath.Radians(n))), 0.51*radians(1))
		require.Less(t, turnBetween(n.Float64()*math.Pi/180, radians(fixmath.Degrees(n))), 0.51*radians(1))

		within := n.Mod(fixmath.Int(180))
		require.Equal(t, within, fixmath.Degrees(within).Degrees())
	}
	assert.Equal(t, "180°", fixmath.HalfTurn.String())
	assert.Equal(t, "-30°", degrees(330).String())
}

func TestTurningTakesTheShorterWay(t *testing.T) {
	for _, c := range []struct{ from, to, step, want, distance int }{
		{0, 90, 45, 45, 90},
		{0, 90, 135, 90, 90},
		{45, 315, 45, 0, 90},
		{315, 45, 45, 0, 90},
		{135, 225, 0, 135, 90},
		{90, 270, 45, 135, 180},
		{45, 45, 45, 45, 0},
	} {
		from, to := degrees(c.from), degrees(c.to)
		assert.Equal(t, degrees(c.want), from.TurnTowards(to, degrees(c.step)), "%+v", c)
		assert.Equal(t, degrees(c.distance), from.Distance(to), "%+v", c)
		assert.Equal(t, to, from.Lerp(to, fixmath.Int(1)), "%+v", c)
		assert.Equal(t, from.TurnTowards(to, degrees(c.distance)/2), from.Lerp(to, fixmath.Ratio(1, 2)), "%+v", c)
	}
}
