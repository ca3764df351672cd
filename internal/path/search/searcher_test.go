package search

import (
	"maps"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/ground"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
)

const townSize = 48

// town is a level large enough for landmarks, on which buildings have come and gone.
type town struct {
	layer  *ground.Layer
	ix     *Index
	random fixmath.Rand
}

func newTown(t *testing.T, seed uint64) *town {
	t.Helper()
	base := testlevel.Random(seed, townSize).Build(t)
	w := &town{layer: base.NewLayer(), random: fixmath.NewRand(seed)}
	w.ix = NewIndex(base.Mesh).Fork(w.layer.Mesh)
	for range 80 {
		if id := w.random.Uint64N(40); w.random.IntN(3) == 0 {
			w.layer.Remove(id)
		} else {
			w.layer.Add(id, testlevel.RandomRing(&w.random, testlevel.RandomPoint(&w.random, townSize), 2*geom.One))
		}
		if w.random.IntN(3) > 0 {
			w.ix.Repair(w.layer.Flush())
		}
	}
	w.ix.Repair(w.layer.Flush())
	return w
}

func (w *town) place(radius int64) Place {
	var p probe.Probe
	at, t, _ := p.Nearest(w.layer.Mesh, testlevel.RandomPoint(&w.random, townSize), radius, nil)
	return w.ix.Place(at, t, radius)
}

// A flood follows no links and knows no landmarks.
func TestSearchAgreesWithAFlood(t *testing.T) {
	var searcher Searcher
	var flood Flood
	for seed := range uint64(16) {
		w := newTown(t, seed)
		for _, radius := range []int64{0, 0, geom.One / 3} {
			source := w.place(radius)
			flood.Reset(w.ix, radius)
			flood.Spread([]Place{source})
			for range 100 {
				goal := w.place(radius)
				result := searcher.Find(w.ix, Request{Sources: []Place{source}, Goals: []Place{goal}, Radius: radius, Budget: math.MaxInt})
				guide, reached := flood.GuideFrom(goal)
				require.Equal(t, reached, result.Outcome == Found, "seed %d", seed)
				require.Equal(t, reached, w.ix.Connected(source, goal, radius), "seed %d", seed)
				if reached && !goal.InPocket() { // a guide leaves out the turn at a pocket's mouth
					require.InDelta(t, guide.Cost, result.Cost, float64(64+radius), "seed %d", seed)
				}
			}
		}
	}
}

// layout is all of an index that does not depend on its history, by the position of each half-edge.
func layout(ix *Index) map[geom.Segment][4]int64 {
	edges := map[geom.Segment][4]int64{}
	flag := map[bool]int64{true: 1}
	for t, triangle := range ix.mesh.Triangles {
		for k := 0; k < 3 && triangle.Open; k++ {
			e := cdt.Tri(t).Edge(k)
			edges[ix.mesh.Segment(e)] = [4]int64{ix.width(e), int64(ix.spans[t][k]), flag[ix.faces[t].core] + 2*flag[ix.isGate(e)], int64(ix.shapes[ix.mesh.From(e)])}
		}
	}
	return edges
}

func TestRepairedIndexEqualsARebuiltOne(t *testing.T) {
	for seed := range uint64(16) {
		w := newTown(t, seed)
		rebuilt := NewIndex(w.layer.Mesh)
		require.True(t, maps.Equal(layout(rebuilt), layout(w.ix)), "seed %d", seed)
		require.Len(t, rebuilt.cells, len(w.ix.cells)-len(w.ix.vacant), "seed %d", seed)
	}
}
