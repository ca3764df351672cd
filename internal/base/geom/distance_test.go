package geom_test

import (
	"math/big"
	"math/cmplx"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/tool/golden"
)

// exactClosest returns the point of s nearest to p, and its squared distance, as fractions.
func exactClosest(s geom.Segment, p geom.Point) (closest [2]*big.Rat, distanceSq *big.Rat) {
	run, share := s.B.Sub(s.A), new(big.Rat)
	if s.A != s.B {
		share.SetFrac64(max(0, min(run.Dot(p.Sub(s.A)), run.LengthSq())), run.LengthSq())
	}
	distanceSq = new(big.Rat)
	for axis, c := range [2][3]int64{{s.A.X, run.X, p.X}, {s.A.Y, run.Y, p.Y}} {
		closest[axis] = new(big.Rat).Mul(share, big.NewRat(c[1], 1))
		closest[axis].Add(closest[axis], big.NewRat(c[0], 1))
		miss := new(big.Rat).Sub(closest[axis], big.NewRat(c[2], 1))
		distanceSq.Add(distanceSq, miss.Mul(miss, miss))
	}
	return closest, distanceSq
}

func TestDistancesAreExact(t *testing.T) {
	const edge = geom.Limit - 1
	coordinate := rapid.OneOf(rapid.Int64Range(-edge, edge), rapid.Int64Range(-3, 3), rapid.SampledFrom([]int64{-edge, edge}))
	point := rapid.Custom(func(t *rapid.T) geom.Point {
		return geom.Point{X: coordinate.Draw(t, "x"), Y: coordinate.Draw(t, "y")}
	})
	golden.Check(t, func(t *rapid.T) {
		s, p := geom.Segment{A: point.Draw(t, "a"), B: point.Draw(t, "b")}, point.Draw(t, "p")
		closest, distanceSq := exactClosest(s, p)
		floor := new(big.Int).Quo(distanceSq.Num(), distanceSq.Denom()).Int64()
		require.Equal(t, floor, s.DistanceSq(p))
		require.False(t, s.Within(p, floor))
		require.True(t, s.Within(p, floor+1))
		for axis, got := range [2]int64{s.Closest(p).X, s.Closest(p).Y} {
			miss := new(big.Rat).Sub(closest[axis], big.NewRat(got, 1))
			require.LessOrEqual(t, miss.Abs(miss).Cmp(big.NewRat(1, 2)), 0)
		}
	})
}

func TestSegmentsCrossAndApproach(t *testing.T) {
	base := geom.Segment{B: geom.Point{X: 10}}
	for _, c := range []struct {
		other      geom.Segment
		crosses    bool
		distanceSq int64
	}{
		{geom.Segment{A: geom.Point{X: 5, Y: -9}, B: geom.Point{X: 6, Y: 9}}, true, 0},
		{geom.Segment{A: geom.Point{X: 5}, B: geom.Point{X: 6, Y: 9}}, false, 0},
		{geom.Segment{A: geom.Point{X: 5}, B: geom.Point{X: 20}}, false, 0},
		{geom.Segment{A: geom.Point{X: 13, Y: -9}, B: geom.Point{X: 13, Y: 9}}, false, 9},
		{geom.Segment{A: geom.Point{X: 5, Y: 2}, B: geom.Point{X: 6, Y: 9}}, false, 4},
	} {
		assert.Equal(t, c.crosses, base.Crosses(c.other), "%v", c.other)
		assert.True(t, base.Approaches(c.other, c.distanceSq+1), "%v", c.other)
		assert.Equal(t, c.distanceSq == 0, base.Approaches(c.other, max(c.distanceSq, 1)), "%v", c.other)
	}
}

func TestMayCutCircleMissesNothingAndAllowsLittle(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 100_000 {
		reach := int64(1) << (4 + random.IntN(27))
		point := func() geom.Point {
			return geom.Point{X: random.Int64N(2*reach) - reach, Y: random.Int64N(2*reach) - reach}
		}
		a, b, c, s := point(), point(), point(), geom.Segment{A: point(), B: point()}
		if geom.Orient(a, b, c) <= reach*reach/16 || s.A == s.B {
			continue
		}
		from := func(p geom.Point) complex128 { return complex(float64(p.X-c.X), float64(p.Y-c.Y)) }
		u, v, run := from(a), from(b), from(s.B)-from(s.A)
		centre := u * v * cmplx.Conj(u-v) / (cmplx.Conj(u)*v - u*cmplx.Conj(v))
		along := min(max(real((centre-from(s.A))/run), 0), 1)
		if miss := cmplx.Abs(from(s.A)+complex(along, 0)*run-centre) - cmplx.Abs(centre); miss < -1e-9*float64(reach) {
			require.True(t, s.MayCutCircle(a, b, c), "%v, %v %v %v", s, a, b, c)
		} else if miss > float64(reach)/8 && reach > 1<<8 {
			require.False(t, s.MayCutCircle(a, b, c), "%v, %v %v %v", s, a, b, c)
		}
	}
}
