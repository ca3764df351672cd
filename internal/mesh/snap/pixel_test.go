package snap

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/tool/golden"
)

func at(x, y int64) geom.Point { return geom.Point{X: x, Y: y} }

func drawPoint(t *rapid.T, reach int64) geom.Point {
	coordinate := rapid.Int64Range(-reach, reach)
	return at(coordinate.Draw(t, "x"), coordinate.Draw(t, "y"))
}

func drawReach(t *rapid.T) int64 {
	return rapid.SampledFrom([]int64{3, 12, 1000, geom.Limit - 1}).Draw(t, "reach")
}

// pixelAlong returns the pixel of the point so far along s.
func pixelAlong(s geom.Segment, along *big.Rat) geom.Point {
	round := func(from, to int64) int64 {
		v := new(big.Rat).Mul(along, big.NewRat(to-from, 1))
		v.Add(v, big.NewRat(2*from+1, 2))
		return new(big.Int).Div(v.Num(), v.Denom()).Int64()
	}
	return at(round(s.A.X, s.B.X), round(s.A.Y, s.B.Y))
}

// slowPasses tries the ends of s, the points where it meets the lines round the pixel, and those midway between.
func slowPasses(s geom.Segment, pixel geom.Point) bool {
	stops := []*big.Rat{big.NewRat(0, 1), big.NewRat(1, 1)}
	for _, axis := range [][2]int64{{pixel.X - s.A.X, s.B.X - s.A.X}, {pixel.Y - s.A.Y, s.B.Y - s.A.Y}} {
		if offset, run := axis[0], axis[1]; run != 0 {
			stops = append(stops, big.NewRat(2*offset-1, 2*run), big.NewRat(2*offset+1, 2*run))
		}
	}
	for _, first := range stops {
		for _, second := range stops {
			along := new(big.Rat).Add(first, second)
			if along.Quo(along, big.NewRat(2, 1)); along.Sign() >= 0 && along.Cmp(stops[1]) <= 0 && pixelAlong(s, along) == pixel {
				return true
			}
		}
	}
	return false
}

func TestPassesOnEverySmallSegment(t *testing.T) {
	for end := range int64(9 * 9) {
		s := geom.Segment{B: at(end%9-4, end/9-4)}
		for cell := range int64(9 * 9) {
			pixel := at(cell%9-4, cell/9-4)
			require.Equal(t, slowPasses(s, pixel), Passes(s, pixel), "%v and %v", s, pixel)
		}
	}
}

func TestPassesAndNearOnLongSegments(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		reach := drawReach(t) - 1
		s := geom.Segment{A: drawPoint(t, reach), B: drawPoint(t, reach)}
		pixel := pixelAlong(s, big.NewRat(rapid.Int64Range(0, 997).Draw(t, "along"), 997))
		require.True(t, Passes(s, pixel))
		require.True(t, Near(s, geom.Segment{A: pixel, B: drawPoint(t, reach)}))
		pixel = pixel.Add(drawPoint(t, 1))
		require.Equal(t, slowPasses(s, pixel), Passes(s, pixel))
	})
}

func TestNearRejectsWhatOnlySharesABox(t *testing.T) {
	assert.False(t, Near(geom.Segment{B: at(100, 100)}, geom.Segment{A: at(3, 0), B: at(103, 100)}))
}

func TestCrossingIsExactlyRounded(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		reach := drawReach(t)
		corner := func(x, y int64) geom.Point {
			size := rapid.OneOf(rapid.Int64Range(1, reach), rapid.Just(reach))
			return at(x*size.Draw(t, "x"), y*size.Draw(t, "y"))
		}
		rising, falling := geom.Segment{A: corner(-1, -1), B: corner(1, 1)}, geom.Segment{A: corner(-1, 1), B: corner(1, -1)}
		pixel, crosses := Crossing(rising, falling)
		require.Equal(t, rising.Crosses(falling), crosses)
		if crosses {
			run := falling.B.Sub(falling.A)
			require.Equal(t, pixelAlong(rising, big.NewRat(falling.A.Sub(rising.A).Cross(run), rising.B.Sub(rising.A).Cross(run))), pixel)
			swapped, _ := Crossing(falling, rising)
			require.Equal(t, pixel, swapped)
		}
	})
}

func TestAppendCornersKeepsOnlyTurns(t *testing.T) {
	ring := []geom.Point{at(1, 0), at(2, 0), at(2, 0), at(2, 3), at(2, 2), at(1, 1), at(0, 0), at(1, 0)}
	assert.Equal(t, []geom.Point{at(9, 9), at(2, 0), at(2, 3), at(2, 2), at(0, 0)}, AppendCorners([]geom.Point{at(9, 9)}, ring))
	assert.Empty(t, AppendCorners(nil, ring[:3]))
}
