package fixmath_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
)

func radians(a fixmath.Angle) float64 { return float64(a) * (2 * math.Pi / (1 << 32)) }

func turnBetween(a, b float64) float64 { return math.Abs(math.Remainder(a-b, 2*math.Pi)) }

func TestSinAndCosRoundTheCircle(t *testing.T) {
	worst, odd := 0.0, true
	for i := int64(0); i < 1<<32; i += 4099 {
		a := fixmath.Angle(i)
		sine, cosine := math.Sincos(radians(a))
		worst = max(worst, math.Abs(a.Sin().Float64()-sine), math.Abs(a.Cos().Float64()-cosine))
		odd = odd && (-a).Sin() == a.Sin().Neg() && (-a).Cos() == a.Cos()
	}
	assert.Less(t, worst/step, 0.6)
	assert.True(t, odd, "the sine is odd and the cosine even")
}

func TestAtan2MatchesMath(t *testing.T) {
	rng, worst := fixmath.NewRand(5), 0.0
	measure := func(v fixmath.Vec2) {
		worst = max(worst, turnBetween(radians(v.Angle()), math.Atan2(v.Y.Float64(), v.X.Float64())))
	}
	for _, x := range edges {
		for _, y := range edges {
			measure(fixmath.Vec2{X: x, Y: y})
		}
	}
	for range 200_000 {
		measure(spreadVec(&rng, 64))
		measure(rng.InDisc(spread(&rng, 64).Abs()))
	}
	assert.Less(t, worst, 1e-7)
}

func TestCompassPointsAreExact(t *testing.T) {
	compass := [][2]int{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}
	for i, point := range compass {
		a, v := fixmath.Angle(i)*(fixmath.QuarterTurn/2), fixmath.V(point[0], point[1])
		assert.Equal(t, a, fixmath.Degrees(fixmath.Int(45*i-720)))
		for _, scale := range []fixmath.Num{fixmath.FromRaw(1), fixmath.Int(7), fixmath.MaxNum()} {
			assert.Equal(t, a, v.Mul(scale).Angle())
			if i%2 == 0 {
				assert.Equal(t, v, a.Vec())
				assert.Equal(t, v.Mul(scale), fixmath.Vec2{X: scale}.Rotate(a))
			}
		}
	}
	assert.Zero(t, fixmath.Vec2{}.Angle())
}

func TestRotateMatchesMathgl(t *testing.T) {
	rng := fixmath.NewRand(6)
	for range 30_000 {
		a := rng.Angle()
		for _, v := range []fixmath.Vec2{spreadVec(&rng, 30), rng.Angle().Vec().Mul(fixmath.Int(16384))} {
			requireNear(t, mgl64.Rotate2D(radians(a)).Mul2x1(float(v)), v.Rotate(a), 2, v)
			require.Equal(t, v.Rotate(a).Neg(), v.Neg().Rotate(a))
		}
	}
	corner := fixmath.Vec2{X: fixmath.MinNum(), Y: fixmath.MinNum()}
	assert.Equal(t, fixmath.MinNum(), corner.Rotate(fixmath.QuarterTurn/2).Y)
}
