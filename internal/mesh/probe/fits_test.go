package probe_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
)

// A ring fits when building it takes its whole area from the ground.
func TestFitsMatchesTheAreaTaken(t *testing.T) {
	var p probe.Probe
	golden.Check(t, func(t *rapid.T) {
		random := fixmath.NewRand(rapid.Uint64().Draw(t, "seed"))
		level := testlevel.RandomGrid(random.Uint64(), 8, 8, 8)
		base := level.Build(t)
		for range 5 {
			ring := testlevel.RandomRing(&random, geom.Point{X: int64(random.IntN(9)), Y: int64(random.IntN(9))}, 2)[:3]
			for i := range ring {
				ring[i] = ring[i].Scale(geom.One, 1)
			}
			built := testlevel.Level{Floors: level.Floors, Obstacles: append(slices.Clone(level.Obstacles), ring)}.Build(t)
			area := geom.Orient(ring[0], ring[1], ring[2])
			overlap := max(area, -area) - (base.Area() - built.Area())
			require.Equal(t, overlap < geom.One*geom.One/1000, p.Fits(base.Mesh, ring), "%v", ring)
		}
	})
}

func TestFits(t *testing.T) {
	var p probe.Probe
	mesh := testlevel.Room(10, 10, testlevel.Rect(4, 4, 6, 6)).Build(t).Mesh
	for name, c := range map[string]struct {
		ring []geom.Point
		want bool
	}{
		"flush between walls":       {testlevel.Rect(0, 0, 4, 10), true},
		"one raw unit too wide":     {testlevel.Rect(0, 0, 4+1.0/geom.One, 10), false},
		"round the block":           {testlevel.Rect(3, 3, 7, 7), false},
		"exactly the block":         {testlevel.Rect(4, 4, 6, 6), false},
		"inside the block":          {testlevel.Rect(4.5, 4.5, 5, 5), false},
		"outside the level":         {testlevel.Rect(20, 20, 21, 21), false},
		"hugging the block":         {testlevel.Ring(3, 3, 7, 3, 7, 7, 6, 7, 6, 4, 4, 4, 4, 7, 3, 7), true},
		"the block in a courtyard":  {testlevel.Ring(3, 3, 7, 3, 7, 7, 3, 7, 3, 3, 4, 4, 4, 6, 6, 6, 6, 4, 4, 4), true},
		"wound twice round a block": {testlevel.Ring(3, 3, 7, 3, 7, 7, 3, 7, 3, 3, 4, 4, 6, 4, 6, 6, 4, 6, 4, 4), false},
	} {
		assert.Equal(t, c.want, p.Fits(mesh, c.ring), name)
	}
}
