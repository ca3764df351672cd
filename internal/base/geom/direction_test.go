package geom_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/tool/golden"
)

func TestPolarMatchesFloats(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		size := int64(1) << rapid.IntRange(0, 61).Draw(t, "bits")
		v := geom.Point{X: rapid.Int64Range(-size, size).Draw(t, "x"), Y: rapid.Int64Range(1, size).Draw(t, "y")}
		want := math.Hypot(float64(v.X), float64(v.Y))
		for precision, polar := range map[float64]func(geom.Point) (geom.Direction, int64){0x1p-20: geom.Polar, 0x1p-28: geom.ExactPolar} {
			direction, length := polar(v)
			require.InDelta(t, want, length, 0.5+want*precision)
			require.InDelta(t, float64(v.X)/want, float64(direction.X)/(1<<geom.Fine), precision)
			require.InDelta(t, float64(v.Y)/want, float64(direction.Y)/(1<<geom.Fine), precision)
		}
	})
}
