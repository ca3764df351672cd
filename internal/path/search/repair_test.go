package search

import (
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
)

// slowSpans drops from each corner of t to every wall.
func slowSpans(m *cdt.Mesh, walls []geom.Segment, t cdt.Tri) [3]int32 {
	spans := [3]int32{unbounded, unbounded, unbounded}
	for k := range 3 {
		e := t.Edge(k)
		top, base := m.Point(m.From(e)), m.Segment(e.Next())
		for _, wall := range walls {
			run := wall.B.Sub(wall.A)
			over := func(s geom.Segment) bool { return run.Dot(top.Sub(s.A)) > 0 && run.Dot(s.B.Sub(top)) > 0 }
			if !over(wall) || !over(base) || geom.Orient(wall.A, wall.B, top) <= 0 ||
				wall != base && !landsInside(top, base, wall.Closest(top)) {
				continue
			}
			exit := e.Next()
			for !m.IsWall(exit) {
				if exit = m.Twin(exit).Next(); !over(m.Segment(exit)) {
					exit = exit.Next()
				}
				if !over(m.Segment(exit)) { // the drop meets a corner
					break
				}
			}
			lengthSq := wall.DistanceSq(top)
			for side, end := range map[int]geom.Point{k: base.A, e.Prev().Side(): base.B} {
				if m.Segment(exit) == wall && wall.Within(end, lengthSq+1) {
					spans[side] = min(spans[side], breadth(lengthSq))
				}
			}
		}
	}
	return spans
}

func TestShadowsFindEveryDrop(t *testing.T) {
	indexes := []*Index{newTown(t, 1).ix, newTown(t, 2).ix}
	for seed := range uint64(20) {
		indexes = append(indexes, NewIndex(testlevel.RandomPosts(seed, 20, 40).Build(t).Mesh))
	}
	for _, kind := range testlevel.Kinds() {
		indexes = append(indexes, NewIndex(kind.Level(400).Build(t).Mesh))
	}
	for i, ix := range indexes {
		walls := testlevel.WallsOf(ix.mesh)
		for tri, triangle := range ix.mesh.Triangles {
			if triangle.Open {
				require.Equal(t, slowSpans(ix.mesh, walls, cdt.Tri(tri)), ix.spans[tri], "level %d, triangle %d", i, tri)
			}
		}
	}
}

// The level fills from nothing, so its districts are drawn several times.
func TestForestFollowsEdits(t *testing.T) {
	const size = 100
	base := testlevel.Room(size, size).Build(t)
	layer, random := base.NewLayer(), fixmath.NewRand(1)
	ix := NewIndex(base.Mesh).Fork(layer.Mesh)
	for range 300 {
		for range 1 + random.IntN(16) {
			if id := random.Uint64N(2000); random.IntN(4) == 0 {
				layer.Remove(id)
			} else {
				layer.Add(id, testlevel.RandomRing(&random, testlevel.RandomPoint(&random, size), 3*geom.One/2))
			}
		}
		ix.Repair(layer.Flush())
		hubs := slices.DeleteFunc(slices.Clone(ix.cells), func(c cell) bool { return c.hub == noHub })
		if len(hubs) == 0 || random.IntN(4) == 0 {
			continue
		}
		from, radius := Place{anchor: hubs[random.IntN(len(hubs))].hub}, int64(random.IntN(geom.One))
		region := Region{seen: make([]bool, len(ix.faces))}
		region.add(from.anchor)
		for done := 0; done < len(region.Triangles); {
			region.addNeighbours(ix, region.Triangles[done], geom.LeastGap(radius))
			done++
		}
		for _, c := range hubs {
			if ix.Connected(from, Place{anchor: c.hub}, radius) != region.seen[c.hub] {
				require.Failf(t, "wrong region", "hub %d, radius %d", c.hub, radius)
			}
		}
	}
	require.Greater(t, len(ix.forest.levels), 3)
	require.Equal(t, len(NewIndex(layer.Mesh).shadows.listed), len(ix.shadows.listed)-len(ix.shadows.free))
}

// The first searches after an edit grow the forest and take the newest corners' bearings.
func TestSearchesShareAFreshlyRepairedIndex(t *testing.T) {
	search := func(ix *Index, places []Place) (results []Result) {
		var searcher Searcher
		for i := range places[1:] {
			ix.Connected(places[i], places[i+1], 0)
			result := searcher.Find(ix, Request{Sources: places[i : i+1], Goals: places[i+1 : i+2], Budget: math.MaxInt})
			result.Corners = slices.Clone(result.Corners)
			results = append(results, result)
		}
		return results
	}
	shared, alone := newTown(t, 2), newTown(t, 2)
	require.NotEmpty(t, shared.ix.added.waiting)
	var places []Place
	for range 50 {
		places = append(places, alone.place(0))
	}
	var group sync.WaitGroup
	var got [4][]Result
	for i := range got {
		group.Go(func() { got[i] = search(shared.ix, places) })
	}
	group.Wait()
	want := search(alone.ix, places)
	for _, results := range got {
		require.Equal(t, want, results)
	}
}
