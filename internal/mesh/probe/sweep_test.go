package probe_test

import (
	"math"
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

// The wall is straight but for a few raw units at each joint, and the moves press on it so lightly that they use up the slack.
func TestSlideKeepsItsPaceOverJoints(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		random := fixmath.NewRand(rapid.Uint64().Draw(t, "seed"))
		radius := rapid.SampledFrom([]int64{0, 100, 2000, 22938, geom.One}).Draw(t, "radius")
		along := geom.Direction(geom.FromVec(fixmath.V(1<<14, 0).Rotate(fixmath.Angle(random.Uint64()))))
		at := func(x, y int64) geom.Point { return along.Times(x).Add(along.Left().Times(y)) }
		floor, bump := []geom.Point{at(80*geom.One, 9*geom.One), at(0, 9*geom.One)}, 1<<random.IntN(9)
		for x, apart := int64(0), geom.One/4<<random.IntN(7); x <= 80*geom.One; x += int64(apart) {
			floor = append(floor, at(x, -int64(random.IntN(bump))))
		}
		var p probe.Probe
		mesh, stride := testlevel.Level{Floors: [][]geom.Point{floor}}.Build(t).Mesh, int64(geom.One/2>>random.IntN(4))
		position, step := at(3*geom.One, radius+4), at(stride, -int64(random.IntN(2<<random.IntN(9))))
		for range 14 {
			from := position
			for range 10 {
				position = p.Slide(mesh, probe.NoHint, position, position.Add(step), radius)
			}
			require.Greater(t, along.Along(position.Sub(from)), 9*stride, "from %v by %v", from, step)
		}
	})
}

func TestSlideGetsAsFarAsAShorterMove(t *testing.T) {
	forEach(t, 100, func(tr *trial) {
		from, to := tr.way()
		tr.requireSlideOutdoesShorterMoves(from, to)
	})
	golden.Check(t, func(t *rapid.T) {
		// A passage that is a hair too narrow to enter, and may taper, at any angle.
		tr := &trial{T: t, random: fixmath.NewRand(rapid.Uint64().Draw(t, "seed")), radius: geom.One / 2}
		along := geom.Direction(geom.FromVec(fixmath.V(1<<14, 0).Rotate(fixmath.Angle(tr.random.IntN(3) * tr.random.IntN(1<<30)))))
		at := func(x, y int) geom.Point { return along.Times(int64(x) * geom.One).Add(along.Left().Times(int64(y))) }
		half := func() int { return geom.One/2 - tr.random.IntN(140) }
		floor := []geom.Point{at(0, -half()), at(9, -half()), at(20, -half()), at(20, half()), at(12, half()), at(0, half())}
		tr.mesh = testlevel.Level{Floors: [][]geom.Point{floor}}.Build(t).Mesh
		tr.walls = testlevel.WallsOf(tr.mesh)
		for range 20 {
			tr.requireSlideOutdoesShorterMoves(at(1+tr.random.IntN(18), tr.random.IntN(9)), at(tr.random.IntN(24)-2, tr.random.IntN(9)))
		}
	})
}

func (tr *trial) requireSlideOutdoesShorterMoves(from, to geom.Point) {
	heading, _ := geom.ExactPolar(to.Sub(from))
	end := tr.Slide(tr.mesh, tr.hint(), from, to, tr.radius)
	for eighths := range int64(8) {
		if short := from.Add(to.Sub(from).Scale(eighths, 8)); geom.Orient(from, to, short) == 0 && tr.slowPasses(from, short) {
			require.LessOrEqual(tr, heading.Along(short.Sub(end)), int64(geom.One/100), "%v to %v", from, to)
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
