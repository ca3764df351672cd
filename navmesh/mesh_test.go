package navmesh_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
	"github.com/fixnav/fixnav/navmesh"
)

func TestMeshDescribesItsGround(t *testing.T) {
	mesh := meshOf(t, testlevel.Room(10, 8, testlevel.Rect(2, 2, 4, 4.5), testlevel.Rect(-1, -1, 11, 1)))
	assert.Equal(t, fixmath.Int(65), mesh.Area())
	low, high := mesh.Bounds()
	assert.Equal(t, []fixmath.Vec2{at(0, 1), at(10, 8)}, []fixmath.Vec2{low, high})
	assert.Equal(t, 8, mesh.TriangleCount())

	var byTriangles, byWalls fixmath.Num
	for triangle := range mesh.Triangles() {
		byTriangles = byTriangles.Add(triangle[1].Sub(triangle[0]).Cross(triangle[2].Sub(triangle[0])))
	}
	for wall := range mesh.Walls() {
		byWalls = byWalls.Add(wall.A.Cross(wall.B))
	}
	assert.Equal(t, fixmath.Int(2*65), byTriangles)
	assert.Equal(t, fixmath.Int(2*65), byWalls)
}

func TestMeshIgnoresTheOrderOfItsInput(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		outline := outlineOf(testlevel.Random(rapid.Uint64().Draw(t, "seed"), 12))
		want := must(navmesh.Build(outline))
		outline.Obstacles = rapid.Permutation(outline.Obstacles).Draw(t, "obstacles")
		for _, polygon := range outline.Obstacles {
			slices.Reverse(polygon[:2])
			slices.Reverse(polygon[2:])
		}
		got := must(navmesh.Build(outline))
		require.Equal(t, want.Hash(), got.Hash())
		require.Equal(t, slices.Collect(want.Triangles()), slices.Collect(got.Triangles()))
	})
}

func TestMeshWithoutGround(t *testing.T) {
	mesh := must(navmesh.Build(navmesh.Outline{}))
	assert.Zero(t, mesh.Area())
	assert.Empty(t, slices.Collect(mesh.Triangles()))
	layer := mesh.NewLayer()
	must(layer.Add(block(0, 0, 1, 1)))
	for _, query := range []*navmesh.Query{mesh.NewQuery(), layer.NewQuery()} {
		_, err := query.Nearest(disc(0), at(1, 1))
		assert.ErrorIs(t, err, navmesh.ErrNoRoom)
		_, err = query.Slide(disc(1), at(1, 1), at(2, 2))
		assert.ErrorIs(t, err, navmesh.ErrNoRoom)
		_, err = query.WallDistance(at(1, 1))
		assert.ErrorIs(t, err, navmesh.ErrNoRoom)
		assert.Equal(t, navmesh.Hit{Blocked: true, Embedded: true, Position: at(1, 1)}, must(query.Sweep(disc(1), at(1, 1), at(2, 2))))
	}
}

func TestBadPolygonIsNamed(t *testing.T) {
	good := block(0, 0, 1, 1).Polygon
	layer := must(navmesh.Build(navmesh.Outline{Floors: []navmesh.Polygon{good}})).NewLayer()
	for _, c := range []struct {
		polygon navmesh.Polygon
		kind    error
		text    string
	}{
		{block(0, 0, 16384, 1).Polygon, navmesh.ErrOutOfRange, "(16384, 0)"},
		{navmesh.Polygon{at(0, 0), at(1, 0), {Y: fixmath.MinNum()}}, navmesh.ErrOutOfRange, "-140737488355328"},
		{navmesh.Polygon{at(1, 1), at(1, 1), at(3, 2), at(7, 4)}, navmesh.ErrDegenerate, "(7, 4)]: all its points lie on one line"},
		{navmesh.Polygon{at(1, 1), at(2, 5)}, navmesh.ErrDegenerate, "at least 3 points"},
		{nil, navmesh.ErrDegenerate, "at least 3 points"},
	} {
		_, asFloor := navmesh.Build(navmesh.Outline{Floors: []navmesh.Polygon{c.polygon}})
		_, asObstacle := navmesh.Build(navmesh.Outline{Obstacles: []navmesh.Polygon{good, c.polygon}})
		_, added := layer.Add(navmesh.ObstacleDef{Polygon: c.polygon})
		_, fitted := layer.NewQuery().Fits(navmesh.ObstacleDef{Polygon: c.polygon})
		assert.ErrorContains(t, asFloor, "floor 0: ")
		assert.ErrorContains(t, asObstacle, "obstacle 1: ")
		for _, err := range []error{asFloor, asObstacle, added, fitted} {
			assert.ErrorIs(t, err, c.kind)
			assert.ErrorContains(t, err, c.text)
		}
	}
	assert.Equal(t, fixmath.Int(1), layer.Area())
}

func TestErrorAbridgesALongPolygon(t *testing.T) {
	err := navmesh.CheckPolygon(make(navmesh.Polygon, 100_000))
	assert.ErrorContains(t, err, "(0, 0)] and 99992 more points")
	assert.Less(t, len(err.Error()), 200)
}

func TestGoldenMeshes(t *testing.T) {
	var lines []byte
	for seed := range uint64(8) {
		mesh := meshOf(t, testlevel.Random(seed, 40))
		layer, random := mesh.NewLayer(), fixmath.NewRand(seed)
		for range 20 {
			must(layer.Add(randomBuilding(&random, 40)))
		}
		lines = fmt.Appendf(lines, "level %d: area %v, %d triangles, mesh %016x, built on %016x, answers %016x\n",
			seed, mesh.Area(), mesh.TriangleCount(), mesh.Hash(), layer.Hash(), digest(answers(layer.NewQuery(), seed, 40, 100)))
	}
	golden.Bytes(t, "navmesh/meshes.txt", lines)
}

func TestTangledOutlinesAreRefused(t *testing.T) {
	random := fixmath.NewRand(1)
	for _, c := range []struct {
		count    int
		obstacle func(i float64) []geom.Point
		want     string
	}{
		{400, func(float64) []geom.Point { // near copies
			ring := testlevel.Regular(geom.Point{}, 10, 8)
			for i := range ring {
				ring[i] = ring[i].Add(geom.Point{X: int64(random.IntN(13)), Y: int64(random.IntN(13))})
			}
			return ring
		}, "outline is out of range: its 3200 edges are cut by corners and crossings in more than 1025600 places"},
		{5000, func(i float64) []geom.Point { return testlevel.Rect(i, 0, i+5000.5, 1) }, "20000 edges are cut"},
		{5000, func(i float64) []geom.Point { return testlevel.Rect(i, -i, i+5000.5, 5000.5-i) }, "20000 edges cross"},
		{5000, func(i float64) []geom.Point { return testlevel.Ring(i, 0, 5000-i, 900+i, 5000.5-i, 900+i) }, "15000 edges cross"},
	} {
		var level testlevel.Level
		for i := range c.count {
			level.Obstacles = append(level.Obstacles, c.obstacle(float64(i)))
		}
		_, err := navmesh.Build(outlineOf(level))
		require.ErrorIs(t, err, navmesh.ErrOutOfRange)
		require.ErrorContains(t, err, c.want)
	}
}
