package search

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/ground"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
)

// builtUp returns a fork with so many buildings, which stand at the same places on every base.
func builtUp(base *ground.Base, origin *Index, buildings int, cache *BearingCache) *Index {
	layer, random := base.NewLayer(), fixmath.NewRand(1)
	ix := origin.Fork(layer.Mesh)
	ix.ShareBearings(cache)
	for id := range uint64(buildings) {
		layer.Add(id, testlevel.RandomRing(&random, testlevel.RandomPoint(&random, townSize), geom.One/3))
	}
	ix.Repair(layer.Flush())
	return ix
}

func addedBearings(ix *Index) (all []bearings) {
	for v := cdt.Vertex(len(ix.landmarks.bearings)); int(v) < len(ix.mesh.Spots); v++ {
		if ix.mesh.Outgoing(v) != cdt.NoEdge {
			all = append(all, *ix.bearingsOf(v))
		}
	}
	return all
}

func TestSharedBearingsAreThoseOfEachBase(t *testing.T) {
	var cache BearingCache
	var group sync.WaitGroup
	corners := 0
	for seed := range uint64(4) {
		base := testlevel.RandomGrid(seed, townSize, townSize, 10).Build(t)
		origin := NewIndex(base.Mesh)
		for _, buildings := range []int{20, 400, 401} {
			want, shared := addedBearings(builtUp(base, origin, buildings, nil)), builtUp(base, origin, buildings, &cache)
			group.Go(func() { assert.Equal(t, want, addedBearings(shared), "base %d, %d buildings", seed, buildings) })
			corners += len(want)
		}
	}
	group.Wait()
	assert.Greater(t, corners, 2*cacheSlots, "the slots are not fought over")
}

func TestASecondForkMeasuresNoBearings(t *testing.T) {
	var cache BearingCache
	base := testlevel.RandomGrid(1, townSize, townSize, 10).Build(t)
	origin := NewIndex(base.Mesh)
	first, second := builtUp(base, origin, 3, &cache), builtUp(base, origin, 3, &cache)
	assert.Equal(t, addedBearings(first), addedBearings(second))
	assert.NotEmpty(t, first.added.sight.views)
	assert.Empty(t, second.added.sight.views)
}
