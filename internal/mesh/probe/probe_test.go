package probe_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
)

const levelSize = 12

// trial is a random level and radius, with the means to ask about random places.
type trial struct {
	*rapid.T
	probe.Probe
	mesh   *cdt.Mesh
	walls  testlevel.Walls
	radius int64
	random fixmath.Rand
}

// radii has the values at which a grid's gaps of 1 and 2 go from passing, to holding a disc only, to neither.
var radii = []int64{0, 0, 0, 100, 129, 6000, 22938, 1 << 15, 1<<15 + 32, 1<<15 + 33, 1<<15 + 128, 1<<15 + 129, 46341, 1 << 16, 1<<16 + 80, 100_000}

// forTrials runs a property on random levels, several times each.
func forTrials(t *testing.T, repeats int, prepare func(*trial) func()) {
	t.Helper()
	golden.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		tr := &trial{T: t, mesh: testlevel.Random(seed, levelSize).Build(t).Mesh, random: fixmath.NewRand(seed)}
		tr.walls, tr.radius = testlevel.WallsOf(tr.mesh), rapid.SampledFrom(radii).Draw(t, "radius")
		property := prepare(tr)
		for range repeats {
			property()
		}
	})
}

func forEach(t *testing.T, repeats int, property func(*trial)) {
	t.Helper()
	forTrials(t, repeats, func(tr *trial) func() { return func() { property(tr) } })
}

// point returns a point in or near the level, often a wall's end.
func (tr *trial) point() geom.Point {
	if len(tr.walls) > 0 && tr.random.IntN(8) == 0 {
		return tr.walls[tr.random.IntN(len(tr.walls))].A
	}
	return testlevel.RandomPoint(&tr.random, levelSize+2).Sub(testlevel.At(1, 1))
}

// way returns a move that usually starts clear, often against a wall, and is often short or along an axis.
func (tr *trial) way() (from, to geom.Point) {
	from, to = tr.point(), tr.point()
	if snapped, _, ok := tr.Nearest(tr.mesh, from, tr.radius, nil); ok && tr.random.IntN(8) > 0 {
		from = snapped
	}
	switch tr.random.IntN(6) {
	case 0:
		to.X = from.X
	case 1:
		to.Y = from.Y
	case 2:
		to = from.Add(to.Sub(from).Scale(1, 1<<tr.random.IntN(20)))
	}
	return from, to
}

// hint returns any slot at all, or one out of range.
func (tr *trial) hint() cdt.Tri { return cdt.Tri(tr.random.IntN(len(tr.mesh.Triangles)+2) - 1) }

func (tr *trial) slowIsClear(pt geom.Point) bool {
	return tr.walls.IsOpen(pt) && tr.walls.Distance(pt) >= float64(geom.LeastClearance(tr.radius))
}

func TestOpenAndIsClearMatchBruteForce(t *testing.T) {
	forEach(t, 100, func(tr *trial) {
		pt := tr.point()
		holder, open := tr.Open(tr.mesh, pt)
		require.Equal(tr, tr.walls.IsOpen(pt), open, "%v", pt)
		require.Equal(tr, open, tr.mesh.Triangles[holder].Open)
		for k := range 3 {
			side := tr.mesh.Segment(holder.Edge(k))
			require.GreaterOrEqual(tr, geom.Orient(side.A, side.B, pt), int64(0))
		}
		hinted, _ := tr.OpenFrom(tr.mesh, tr.hint(), pt)
		require.Equal(tr, holder, hinted)
		require.Equal(tr, tr.slowIsClear(pt), tr.IsClearFrom(tr.mesh, tr.hint(), pt, tr.radius), "%v", pt)
	})
}

func TestMeshWithoutGround(t *testing.T) {
	var p probe.Probe
	mesh, from, to := testlevel.Level{}.Build(t).Mesh, testlevel.At(1, 2), testlevel.At(-16000, 5)
	for _, radius := range []int64{0, geom.One} {
		_, _, found := p.Nearest(mesh, from, radius, nil)
		require.False(t, found)
		require.False(t, p.IsClear(mesh, from, radius))
		require.Equal(t, probe.Hit{Blocked: true, Embedded: true, Position: from}, p.Sweep(mesh, probe.NoHint, from, to, radius))
		require.Equal(t, from, p.Slide(mesh, probe.NoHint, from, to, radius))
	}
	require.Empty(t, p.AppendWalls(nil, mesh, from, 1<<40))
	require.False(t, p.Fits(mesh, testlevel.Rect(0, 0, 1, 1)))
}

// TestAcrossTheWholeWorld runs the largest products, in a world with walls from corner to corner.
func TestAcrossTheWholeWorld(t *testing.T) {
	const edge = geom.Limit - 1
	level := testlevel.Level{
		Floors:    [][]geom.Point{{{X: -edge, Y: -edge}, {X: edge, Y: -edge}, {X: edge, Y: edge}, {X: -edge, Y: edge}}},
		Obstacles: [][]geom.Point{{{X: -edge, Y: -edge}, {X: edge, Y: edge - 5}, {X: edge - 1<<20, Y: edge}}},
	}
	mesh := level.Build(t).Mesh
	walls := testlevel.WallsOf(mesh)
	coordinate := rapid.OneOf(rapid.Int64Range(-edge, edge), rapid.SampledFrom([]int64{-edge, edge, edge / 2, -edge / 3}))
	golden.Check(t, func(t *rapid.T) {
		tr := &trial{T: t, mesh: mesh, walls: walls, radius: rapid.SampledFrom([]int64{0, 200, geom.One, 1024 * geom.One}).Draw(t, "radius")}
		pt := geom.Point{X: coordinate.Draw(t, "x"), Y: coordinate.Draw(t, "y")}
		to := geom.Point{X: coordinate.Draw(t, "toX"), Y: coordinate.Draw(t, "toY")}
		from, _, found := tr.Nearest(mesh, pt, tr.radius, nil)
		require.True(t, found)
		require.True(t, tr.slowIsClear(from))
		if !tr.slowIsClear(pt) {
			tr.requireNearest(pt, from, tr.restingPoints(), nil)
		}
		hit := tr.Sweep(mesh, probe.NoHint, from, to, tr.radius)
		require.True(t, tr.slowIsClear(hit.Position))
		if tr.radius > 0 {
			require.Equal(t, !tr.slowPasses(from, to), hit.Blocked)
		}
		require.True(t, tr.slowIsClear(tr.Slide(mesh, probe.NoHint, from, to, tr.radius)))
	})
}

// TestAtTheScaleOfRounding uses shapes so small that every crossing and contact is visibly rounded.
func TestAtTheScaleOfRounding(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		tr := &trial{T: t, random: fixmath.NewRand(rapid.Uint64().Draw(t, "seed"))}
		size := int64(8) << tr.random.IntN(9)
		point := func() geom.Point { return testlevel.RandomPoint(&tr.random, 8).Scale(size, 8*geom.One) }
		level := testlevel.Level{Floors: [][]geom.Point{{{}, {X: size, Y: 1}, {X: size, Y: size}, {X: 1, Y: size}}}}
		for range 6 {
			level.Obstacles = append(level.Obstacles, testlevel.RandomRing(&tr.random, point(), size/4))
		}
		tr.mesh = level.Build(t).Mesh
		tr.walls, tr.radius = testlevel.WallsOf(tr.mesh), max(0, int64(tr.random.IntN(400))-150)
		for range 30 {
			from, _, found := tr.Nearest(tr.mesh, point(), tr.radius, nil)
			if !found {
				require.True(t, tr.radius > geom.WallSlack || len(tr.walls) == 0)
				continue
			}
			to := point()
			hit := tr.Sweep(tr.mesh, tr.hint(), from, to, tr.radius)
			require.False(t, hit.Blocked && tr.slowPasses(from, to), "%v to %v, radius %d", from, to, tr.radius)
			require.True(t, tr.slowKeepsClear(from, hit.Position))
			require.True(t, tr.slowIsClear(tr.Slide(tr.mesh, tr.hint(), from, to, tr.radius)))
		}
	})
}
