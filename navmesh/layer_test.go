package navmesh_test

import (
	"maps"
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

// randomBuilding returns a rectangle, often aligned with a grid level, or a crooked ring.
func randomBuilding(random *fixmath.Rand, size int) navmesh.ObstacleDef {
	corner := testlevel.RandomPoint(random, size)
	def := navmesh.ObstacleDef{Tag: random.Uint64()}
	if random.IntN(2) == 0 {
		def.Polygon = polygonOf(testlevel.RandomRing(random, corner, 2*geom.One))
		return def
	}
	width, height := 1+random.IntN(3), 1+random.IntN(3)
	def.Polygon = navmesh.Rect(corner.Vec(), corner.Vec().Add(fixmath.V(width, height)))
	return def
}

// editAtRandom adds and removes obstacles in batches of random sizes.
func editAtRandom(t require.TestingT, layer *navmesh.Layer, random *fixmath.Rand, edits int) {
	for range edits {
		if handles := slices.Sorted(maps.Keys(maps.Collect(layer.Obstacles()))); len(handles) > 0 && random.IntN(5) < 2 {
			require.NoError(t, layer.Remove(handles[random.IntN(len(handles))]))
		} else {
			must(layer.Add(randomBuilding(random, 14)))
		}
		if random.IntN(2) == 0 {
			layer.Flush()
		}
	}
}

// requireNoHistory compares a layer, through a query that has seen its past, with one that got its obstacles in one go.
func requireNoHistory(t require.TestingT, mesh *navmesh.Mesh, layer *navmesh.Layer, query *navmesh.Query, random *fixmath.Rand) {
	var defs []navmesh.ObstacleDef
	for _, def := range layer.Obstacles() {
		defs = append(defs, def)
	}
	random.Shuffle(len(defs), func(i, j int) { defs[i], defs[j] = defs[j], defs[i] })
	fresh := mesh.NewLayer()
	for _, def := range defs {
		must(fresh.Add(def))
	}
	seed := random.Uint64()
	require.Equal(t, answers(fresh.NewQuery(), seed, 14, 30), answers(query, seed, 14, 30))
	require.NoError(t, triangulationOf(query).Check())
	require.Equal(t, fresh.Hash(), layer.Hash())
	require.Equal(t, fresh.Area(), layer.Area())
	require.Equal(t, fresh.TriangleCount(), layer.TriangleCount())
	require.Equal(t, slices.Collect(fresh.Triangles()), slices.Collect(layer.Triangles()))
	require.Equal(t, slices.Collect(fresh.Walls()), slices.Collect(layer.Walls()))
}

func TestLayerHasNoHistory(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		mesh, random := meshOf(t, testlevel.Random(seed, 14)), fixmath.NewRand(seed)
		layer := mesh.NewLayer()
		query := layer.NewQuery()
		editAtRandom(t, layer, &random, 30)
		requireNoHistory(t, mesh, layer, query, &random)

		for handle := range layer.Obstacles() {
			require.NoError(t, layer.Remove(handle))
		}
		require.Equal(t, mesh.Hash(), layer.Hash())
		require.Equal(t, answers(mesh.NewQuery(), seed, 14, 6), answers(query, seed, 14, 6))
	})
}

func TestEqualObstaclesBlockUntilBothAreGone(t *testing.T) {
	mesh := meshOf(t, testlevel.Room(10, 10))
	layer := mesh.NewLayer()
	query := layer.NewQuery()
	for _, handle := range []navmesh.ObstacleID{must(layer.Add(block(2, 2, 4, 4))), must(layer.Add(block(2, 2, 4, 4)))} {
		assert.False(t, must(query.IsClear(disc(0), at(3, 3))))
		assert.True(t, must(mesh.NewQuery().IsClear(disc(0), at(3, 3))))
		require.NoError(t, layer.Remove(handle))
	}
	assert.True(t, must(query.IsClear(disc(0), at(3, 3))))
}

func TestDeadHandlesNameNothing(t *testing.T) {
	layer := meshOf(t, testlevel.Room(10, 10)).NewLayer()
	dead := must(layer.Add(block(2, 2, 4, 4)))
	require.NoError(t, layer.Remove(dead))
	def := navmesh.ObstacleDef{Polygon: block(5, 5, 8, 8).Polygon, Tag: 7}
	living := must(layer.Add(def))
	def.Polygon[0] = at(0, 0)

	for _, handle := range []navmesh.ObstacleID{0, dead, living + 1, ^navmesh.ObstacleID(0)} {
		_, ok := layer.Obstacle(handle)
		assert.False(t, ok)
		err := layer.Remove(handle)
		assert.ErrorIs(t, err, navmesh.ErrNoObstacle)
		assert.ErrorContains(t, err, handle.String())
	}
	want := navmesh.ObstacleDef{Polygon: block(5, 5, 8, 8).Polygon, Tag: 7}
	assert.Equal(t, map[navmesh.ObstacleID]navmesh.ObstacleDef{living: want}, maps.Collect(layer.Obstacles()))
	assert.Equal(t, fixmath.Int(91), layer.Area())
}

func TestTenThousandEditsLeaveMemoryFlat(t *testing.T) {
	layer := meshOf(t, testlevel.Random(0, 14)).NewLayer()
	building := block(3.5, 3.25, 7.5, 7.25)
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for range 5000 {
			handle := must(layer.Add(building))
			layer.Flush()
			must(handle, layer.Remove(handle))
			layer.Flush()
		}
	}))
}
