package geom_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/tool/golden"
)

func TestKeySortsAsLess(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		coordinate := rapid.Int64Range(-geom.Limit, geom.Limit)
		p := geom.Point{X: coordinate.Draw(t, "px"), Y: coordinate.Draw(t, "py")}
		q := geom.Point{X: coordinate.Draw(t, "qx"), Y: coordinate.Draw(t, "qy")}
		require.Equal(t, p.Less(q), p.Key() < q.Key())
	})
}

func TestHilbertCurveStepsToANeighbour(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		coordinate := rapid.Int64Range(1-geom.Limit, geom.Limit-1)
		p := geom.Point{X: coordinate.Draw(t, "x"), Y: coordinate.Draw(t, "y")}
		var keys []uint64
		for _, step := range []geom.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			keys = append(keys, p.Add(step).HilbertKey())
		}
		require.Subset(t, keys, []uint64{p.HilbertKey() - 1, p.HilbertKey() + 1})
	})
}
