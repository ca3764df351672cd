package probe_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
)

func TestSweepStopsAtTheFirstWall(t *testing.T) {
	forEach(t, 60, func(tr *trial) {
		from, to := tr.way()
		hit := tr.Sweep(tr.mesh, tr.hint(), from, to, tr.radius)
		require.Equal(tr, hit, tr.Sweep(tr.mesh, probe.NoHint, from, to, tr.radius))
		require.Equal(tr, !tr.slowPasses(from, to), hit.Blocked, "%v to %v", from, to)
		require.Equal(tr, !tr.slowIsClear(from), hit.Embedded)
		switch {
		case !hit.Blocked:
			require.Equal(tr, probe.Hit{Position: to}, hit)
		case hit.Embedded:
			require.Equal(tr, from, hit.Position)
		default:
			tr.requireContact(geom.Segment{A: from, B: to}, hit)
		}
	})
}

func (tr *trial) requireContact(way geom.Segment, hit probe.Hit) {
	require.True(tr, tr.slowPasses(way.A, hit.Position), "%v", way)
	require.True(tr, way.Within(hit.Position, 9), "%v", way)
	require.Contains(tr, tr.walls, hit.Wall)
	require.True(tr, hit.Wall.Within(hit.Point, 1))
	require.InDelta(tr, geom.One, hit.Normal().Length(), 1)
	if geom.LeastClearance(tr.radius) == 0 {
		require.True(tr, way.Within(hit.Point, (tr.radius+3)*(tr.radius+3)), "%v", way)
		require.Less(tr, hit.Point.Sub(hit.Position).Length(), int64(geom.One/64), "%v", way)
		return
	}
	// The disc is its radius from the wall, unless it started nearer, and the wall is really in its way.
	wall := testlevel.Walls{hit.Wall}
	require.InDelta(tr, min(float64(tr.radius), wall.Distance(way.A)), wall.Distance(hit.Position), 3, "%v", way)
	require.Less(tr, 2*wall.SegmentDistance(hit.Position, way.B), float64(geom.LeastGap(tr.radius)+6), "%v", way)
	centre := hit.Point.Add(hit.Normal().Scale(int64(wall.Distance(hit.Position)), geom.One))
	require.LessOrEqual(tr, centre.Sub(hit.Position).Length(), int64(5), "%v", way)
}

func TestSlideStaysOnItsSideOfTheWalls(t *testing.T) {
	forTrials(t, 60, func(tr *trial) func() {
		regions := tr.regions()
		return func() {
			from, to := tr.way()
			end := tr.Slide(tr.mesh, tr.hint(), from, to, tr.radius)
			if !tr.slowIsClear(from) {
				require.Equal(tr, from, end)
				return
			}
			require.True(tr, tr.slowIsClear(end), "%v to %v", from, to)
			require.LessOrEqual(tr, end.Sub(from).Length(), to.Sub(from).Length()+16)
			if tr.walls.Distance(from) > 0 {
				before, _ := tr.Open(tr.mesh, from)
				after, _ := tr.Open(tr.mesh, end)
				require.Equal(tr, regions[before], regions[after], "%v to %v", from, to)
			}
		}
	})
}

// TestSlideKeepsItsPaceAlongAnyWall pushes into a slanted wall in small steps, where rounding could add up and jam.
func TestSlideKeepsItsPaceAlongAnyWall(t *testing.T) {
	var p probe.Probe
	for degrees := 1.0; degrees < 360; degrees += 13 {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		turned := func(x, y float64) geom.Point { return testlevel.At(x*cos-y*sin, x*sin+y*cos) }
		level := testlevel.Level{Floors: [][]geom.Point{{turned(0, 0), turned(50, 0), turned(50, 9), turned(0, 9)}}}
		mesh := level.Build(t).Mesh
		for _, radius := range []float64{0, 0.001, 0.35, 2} {
			position, step := turned(3, radius+0.01), turned(0.05, -0.03)
			for range 600 {
				position = p.Slide(mesh, probe.NoHint, position, position.Add(step), testlevel.Raw(radius))
			}
			miss := position.Sub(turned(33, radius)).Length()
			require.Less(t, miss, testlevel.Raw(0.02), "%v degrees, radius %v", degrees, radius)
		}
	}
}

func TestPointNeverSlipsBetweenTouchingShapes(t *testing.T) {
	var p probe.Probe
	mesh := testlevel.Text(`
		##..
		##..
		..##
		..##`).Build(t).Mesh
	pinch, beyond := testlevel.At(2, 2), testlevel.At(3, 1)
	for _, from := range []geom.Point{testlevel.At(1, 3), testlevel.At(0, 2), testlevel.At(2, 4), testlevel.At(0.3, 2.9)} {
		assert.True(t, p.Passes(mesh, probe.NoHint, from, pinch, 0))
		assert.False(t, p.Passes(mesh, probe.NoHint, from, pinch.Add(pinch.Sub(from).Scale(1, 2)), 0))
		position := from
		for _, to := range []geom.Point{pinch, beyond, beyond, pinch, beyond} {
			position = p.Slide(mesh, probe.NoHint, position, to, 0)
			assert.True(t, position != pinch && position.X <= pinch.X && position.Y >= pinch.Y, "%v from %v", position, from)
		}
	}
}
