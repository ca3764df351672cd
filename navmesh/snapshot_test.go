package navmesh_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/state"
)

func TestRestoreRewindsALayer(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		mesh, random := meshOf(t, testlevel.Random(seed, 14)), fixmath.NewRand(seed)
		original, other := mesh.NewLayer(), mesh.NewLayer()
		query := other.NewQuery()
		editAtRandom(t, original, &random, random.IntN(20))
		editAtRandom(t, other, &random, random.IntN(20))
		saver, restorer := must(state.Describe(original.Describe)), must(state.Describe(other.Describe))
		snapshot := saver.AppendSnapshot(nil)
		require.NoError(t, restorer.Restore(snapshot))
		editAtRandom(t, other, &random, random.IntN(5))
		require.NoError(t, restorer.Restore(snapshot))
		requireNoHistory(t, mesh, other, query, &random)

		twin := random
		editAtRandom(t, original, &random, 8)
		editAtRandom(t, other, &twin, 8)
		require.Equal(t, maps.Collect(original.Obstacles()), maps.Collect(other.Obstacles()))
		require.Equal(t, original.Hash(), other.Hash())
		require.Equal(t, saver.Hash(), restorer.Hash())
	})
}

func TestRestoreRefusesWhatCannotBe(t *testing.T) {
	mesh := meshOf(t, testlevel.Room(10, 10))
	layer := mesh.NewLayer()
	handle := must(layer.Add(block(1, 1, 2, 2)))
	description := must(state.Describe(layer.Describe))
	forge := func(meshHash uint64, generation uint32, polygon navmesh.Polygon) []byte {
		var polygons state.Pool[fixmath.Vec2]
		polygons.Resize(1)
		polygons.Set(0, polygon)
		return must(state.Describe(func(g *state.Group) {
			g.Require("mesh", meshHash)
			table := g.Table("obstacles")
			state.Column(table, "generation", &[]uint32{generation})
			state.Column(table, "tag", &[]uint64{0})
			state.PoolColumn(table, "polygon", &polygons)
		})).AppendSnapshot(nil)
	}
	good := block(0, 0, 5, 10).Polygon
	assert.ErrorIs(t, description.Restore(forge(mesh.Hash()+1, 1, good)), state.ErrMismatch)
	assert.ErrorIs(t, description.Restore(forge(mesh.Hash(), 0, good)), state.ErrInvalid)
	assert.ErrorIs(t, description.Restore(forge(mesh.Hash(), 1, good[:2])), state.ErrInvalid)
	assert.ErrorIs(t, description.Restore(forge(mesh.Hash(), 1, block(0, 0, 1, 20000).Polygon)), state.ErrInvalid)
	assert.Equal(t, map[navmesh.ObstacleID]navmesh.ObstacleDef{handle: block(1, 1, 2, 2)}, maps.Collect(layer.Obstacles()))
	assert.Equal(t, fixmath.Int(99), layer.Area())

	require.NoError(t, description.Restore(forge(mesh.Hash(), 1, good)))
	assert.Equal(t, fixmath.Int(50), layer.Area())
}

func TestRestoreTouchesOnlyWhatDiffers(t *testing.T) {
	layer, random := meshOf(t, testlevel.RandomGrid(1, 100, 100, 5)).NewLayer(), fixmath.NewRand(1)
	for range 200 {
		must(layer.Add(randomBuilding(&random, 100)))
	}
	description, query := must(state.Describe(layer.Describe)), layer.NewQuery()
	snapshot := description.AppendSnapshot(nil)
	must(layer.Add(block(50, 50, 54, 54)))
	before := slices.Clone(triangulationOf(query).Triangles)
	require.NoError(t, description.Restore(snapshot))
	after, rewritten := triangulationOf(query).Triangles, 0
	for slot := range before {
		if before[slot] != after[slot] {
			rewritten++
		}
	}
	assert.Positive(t, rewritten)
	assert.Less(t, rewritten, len(before)/50)
}

func TestRollbackAllocatesNothing(t *testing.T) {
	layer, random := meshOf(t, testlevel.Random(1, 14)).NewLayer(), fixmath.NewRand(1)
	editAtRandom(t, layer, &random, 20)
	description, building := must(state.Describe(layer.Describe)), block(3, 3, 7, 7)
	var snapshot []byte
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for range 50 {
			snapshot = description.AppendSnapshot(snapshot[:0])
			must(layer.Add(building))
			layer.Flush()
			must(snapshot, description.Restore(snapshot))
			layer.Flush()
		}
	}))
}

func TestRestoreRewindsTerrain(t *testing.T) {
	for seed := range uint64(10) {
		c := randomCountry(seed)
		layer, blank := c.build(), must(navmesh.Build(c.outline)).NewLayer()
		description, other := must(state.Describe(layer.Describe)), must(state.Describe(blank.Describe))
		request := navmesh.PathRequest{Agent: c.agent, From: at(1, 1), To: at(23, 20)}
		snapshot, hash, want := description.AppendSnapshot(nil), layer.Hash(), travel(layer.NewQuery(), request)
		for id, def := range layer.Obstacles() {
			if def.Kind == 0 {
				require.NoError(t, layer.SetKeys(id, ^def.Keys))
			} else {
				require.NoError(t, layer.Remove(id))
			}
		}
		must(layer.AddLink(navmesh.LinkDef{From: request.From, To: request.To, Price: number(1)}))
		travel(layer.NewQuery(), request)

		require.NoError(t, description.Restore(snapshot))
		require.NoError(t, other.Restore(snapshot))
		for _, restored := range []*navmesh.Layer{layer, blank} {
			assert.Equal(t, hash, restored.Hash())
			assert.Equal(t, want, travel(restored.NewQuery(), request))
		}
		c.outline.Profiles[1][0].Price = number(9)
		assert.ErrorIs(t, must(state.Describe(c.build().Describe)).Restore(snapshot), state.ErrMismatch)
	}
}
