package search

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
)

func TestFloodsStayShortAndCheapOnEveryKindOfLevel(t *testing.T) {
	for _, kind := range testlevel.Kinds() {
		ix, random := NewIndex(kind.Level(4000).Build(t).Mesh), fixmath.NewRand(1)
		var p probe.Probe
		place := func(near geom.Point) Place {
			at, tri, _ := p.Nearest(ix.mesh, near, 0, nil)
			return ix.Place(at, tri, 0)
		}
		var flood Flood
		var searcher Searcher
		sources := []Place{place(testlevel.At(30, 20))}
		flood.Reset(ix, 0)
		flood.Spread(sources)
		require.Less(t, flood.Work(), 16*ix.mesh.OpenCount(), kind.Name)
		for range 40 {
			corner := ix.mesh.Point(ix.mesh.Triangles[random.IntN(ix.mesh.OpenCount())].Corners[0])
			goal := place(corner.Add(testlevel.RandomPoint(&random, 2)).Sub(testlevel.At(1, 1)))
			guide, reached := flood.GuideFrom(goal)
			result := searcher.Find(ix, Request{Sources: sources, Goals: []Place{goal}, Budget: math.MaxInt})
			require.Equal(t, result.Outcome == Found, reached, kind.Name)
			if reached {
				require.InEpsilon(t, result.Cost, guide.Cost, 0.03, kind.Name)
			}
		}
	}
}
