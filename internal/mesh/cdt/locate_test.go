package cdt_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
)

func holds(m *cdt.Mesh, t cdt.Tri, p geom.Point) bool {
	for side := range 3 {
		if s := m.Segment(t.Edge(side)); geom.Orient(s.A, s.B, p) < 0 {
			return false
		}
	}
	return m.Used(t)
}

func TestLocateFindsOneTriangleFromAnyHint(t *testing.T) {
	const size = 20
	for seed := range uint64(20) {
		layer, random := testlevel.Random(seed, size).Build(t).NewLayer(), fixmath.NewRand(seed)
		for range 30 {
			layer.Add(random.Uint64N(8), testlevel.RandomRing(&random, testlevel.RandomPoint(&random, size), 6*geom.One))
			layer.Flush()
			for range 20 {
				p, hint := testlevel.RandomPoint(&random, size), cdt.Tri(random.IntN(len(layer.Mesh.Triangles)+9)-3)
				found := layer.Mesh.Locate(p)
				require.True(t, holds(layer.Mesh, found, p))
				require.Equal(t, found, layer.Mesh.LocateFrom(hint, p))
			}
		}
	}
}

func TestLocateLeansRightThenUp(t *testing.T) {
	mesh := testlevel.Room(2, 2).Build(t).Mesh
	for p, open := range map[[2]float64]bool{{0, 0}: true, {0, 1}: true, {1, 0}: true, {2, 1}: false, {1, 2}: false, {0, 2}: false} {
		assert.Equal(t, open, mesh.Triangles[mesh.Locate(testlevel.At(p[0], p[1]))].Open, "%v", p)
	}
}

func TestLocateReachesTheEndsOfTheWorld(t *testing.T) {
	const far = geom.Limit - 1
	for _, mesh := range []*cdt.Mesh{cdt.Build(nil, nil), testlevel.Random(1, 10).Build(t).Mesh} {
		for _, p := range []geom.Point{{}, {X: far, Y: far}, {X: -far, Y: far}, {X: far, Y: -far}, {X: -far, Y: -far}} {
			assert.True(t, holds(mesh, mesh.Locate(p), p))
		}
		assert.Zero(t, testing.AllocsPerRun(10, func() { mesh.Locate(geom.Point{}) }))
	}
}

func BenchmarkLocate(b *testing.B) {
	mesh, random := testlevel.RandomGrid(1, 500, 500, 4).Build(b).Mesh, fixmath.NewRand(1)
	for b.Loop() {
		mesh.Locate(testlevel.RandomPoint(&random, 500))
	}
}
