package fixmath_test

import (
	"math/big"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
)

func float(v fixmath.Vec2) mgl64.Vec2 { return mgl64.Vec2{v.X.Float64(), v.Y.Float64()} }

func requireNear(t *testing.T, want mgl64.Vec2, got fixmath.Vec2, steps float64, input fixmath.Vec2) {
	t.Helper()
	require.InDelta(t, want.X(), got.X.Float64(), steps*step, "x, from %v", input)
	require.InDelta(t, want.Y(), got.Y.Float64(), steps*step, "y, from %v", input)
}

func TestProductsAndLengthsMatchBig(t *testing.T) {
	nums := samples(40)
	for i, x := range nums {
		for j, y := range nums {
			v := fixmath.Vec2{X: x, Y: y}
			w := fixmath.Vec2{X: nums[(i+3*j)%len(nums)], Y: nums[(5*i+j)%len(nums)]}
			square := sum(product(x, x), product(y, y))
			require.Equal(t, slowNum(sum(product(x, w.X), product(y, w.Y))), v.Dot(w), "%v · %v", v, w)
			require.Equal(t, slowNum(difference(product(x, w.Y), product(y, w.X))), v.Cross(w), "%v × %v", v, w)
			require.Equal(t, slowNum(square), v.LengthSq(), "%v", v)
			require.Equal(t, slowSqrt(square), v.Length(), "%v", v)
			if !v.IsZero() {
				requireNear(t, float(v).Normalize(), v.Normalize(), 0.501, v)
			}
		}
	}
}

func TestLengthBesideAMidpoint(t *testing.T) {
	// The squared length of (k², k) is r·(r+1) for r = k², the last value that rounds down.
	for _, k := range []int64{3, 1 << 10, 1<<17 + 1, 1<<31 - 1} {
		assert.Equal(t, k*k, fixmath.Vec2{X: fixmath.FromRaw(k * k), Y: fixmath.FromRaw(k)}.Length().Raw())
		assert.Equal(t, k*k+1, fixmath.Vec2{X: fixmath.FromRaw(k * k), Y: fixmath.FromRaw(k + 1)}.Length().Raw())
	}
}

func TestVectorsMatchMathgl(t *testing.T) {
	rng := fixmath.NewRand(3)
	for range 5000 {
		v, w, factor := spreadVec(&rng, 30), spreadVec(&rng, 30), spread(&rng, 20)
		length := spread(&rng, 31)
		fv, fw := float(v), float(w)
		require.Equal(t, fv.Add(fw), float(v.Add(w)))
		require.Equal(t, fv.Sub(fw), float(v.Sub(w)))
		require.Equal(t, fv.Mul(-1), float(v.Neg()))
		require.InDelta(t, fv.Sub(fw).Len(), v.Distance(w).Float64(), 0.501*step)
		require.InDelta(t, fv.Sub(fw).Dot(fv.Sub(fw)), v.DistanceSq(w).Float64(), 0.51*step)
		requireNear(t, fv.Mul(factor.Float64()), v.Mul(factor), 0.501, v)
		requireNear(t, fv.Add(fw.Sub(fv).Mul(factor.Float64())), v.Lerp(w, factor), 0.501, v)
		if !factor.IsZero() {
			requireNear(t, fv.Mul(1/factor.Float64()), v.Div(factor), 0.51, v)
		}
		if !v.IsZero() {
			requireNear(t, fv.Normalize().Mul(length.Float64()), v.WithLength(length), 0.65, v)
		}
	}
}

func TestKnownVectors(t *testing.T) {
	origin, far := fixmath.Vec2{}, fixmath.V(30, 40)
	assert.Equal(t, fixmath.Int(30000), fixmath.V(18000, 24000).Length())
	assert.Equal(t, fixmath.V(0, -1), fixmath.Vec2{Y: fixmath.FromRaw(-1)}.Normalize())
	assert.Equal(t, origin, origin.Normalize())
	assert.Equal(t, fixmath.V(-40, 30), far.Perp())
	assert.Equal(t, far, far.ClampLength(fixmath.Int(50)))
	assert.Equal(t, fixmath.V(3, 4), far.ClampLength(fixmath.Int(5)))
	assert.Equal(t, origin, far.ClampLength(fixmath.Int(-5)))
	assert.Equal(t, fixmath.V(27, 36), far.MoveTowards(origin, fixmath.Int(5)))
	assert.Equal(t, origin, far.MoveTowards(origin, fixmath.Int(51)))
	assert.Equal(t, fixmath.V(35, 20), far.Clamp(fixmath.V(35, 0), fixmath.V(50, 20)))
	assert.Equal(t, fixmath.Int(50), fixmath.Segment{B: far}.Length())
}

func slowNearest(s fixmath.Segment, p fixmath.Vec2) fixmath.Vec2 {
	along, offset := s.B.Sub(s.A), p.Sub(s.A)
	reach := sum(product(offset.X, along.X), product(offset.Y, along.Y))
	if reach.Sign() <= 0 {
		return s.A
	}
	reach.Quo(reach, sum(product(along.X, along.X), product(along.Y, along.Y)))
	if reach.Cmp(big.NewRat(1, 1)) >= 0 {
		return s.B
	}
	scale := func(n fixmath.Num) fixmath.Num { return slowNum(new(big.Rat).Mul(exact(n), reach)) }
	return s.A.Add(fixmath.Vec2{X: scale(along.X), Y: scale(along.Y)})
}

func TestNearestPointOfASegment(t *testing.T) {
	rng := fixmath.NewRand(4)
	for range 3000 {
		s, p := fixmath.Segment{A: spreadVec(&rng, 31), B: spreadVec(&rng, 31)}, spreadVec(&rng, 31)
		require.Equal(t, slowNearest(s, p), s.Nearest(p), "%v to %v", p, s)
		require.Equal(t, slowNearest(s, p).Distance(p), s.Distance(p))

		s, p = fixmath.Segment{A: spreadVec(&rng, 60), B: spreadVec(&rng, 60)}, spreadVec(&rng, 60)
		require.LessOrEqual(t, slowNearest(s, p).Distance(s.Nearest(p)).Raw(), int64(2), "%v to %v", p, s)
	}
	point := fixmath.V(1, 2)
	assert.Equal(t, point, fixmath.Segment{A: point, B: point}.Nearest(fixmath.V(7, 7)))
}
