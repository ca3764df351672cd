package search

import (
	"math"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/path/funnel"
)

// Guide is the first leg of a way back to a flood's source.
type Guide struct {
	// Corner ends the leg. Its side is that on which the way back passes it, or Neither at the source.
	Corner funnel.Corner
	// Cost is that of the whole way.
	Cost int64
	// Source counts the places that the flood has been given since its Reset.
	Source int
}

// GuideFrom returns the way back from a place, or false if the flood has not come there.
// It only reads the flood.
func (f *Flood) GuideFrom(p Place) (Guide, bool) {
	here, best := funnel.End(p.Point), Guide{Cost: math.MaxInt64}
	if p.InPocket() {
		for i, source := range f.sources {
			together := !p.sealed && source.mouth == p.mouth || f.ix.shutInTogether(source, p)
			if cost := funnel.Distance(here.Spot, funnel.End(source.Point).Spot); together && cost < best.Cost {
				best = Guide{funnel.End(source.Point), cost, i}
			}
		}
	}
	for at := f.latest[p.anchor]; at != 0 && !p.sealed; at = f.arrivals[at].earlier {
		a := &f.arrivals[at]
		var guide Guide
		switch {
		case !p.InPocket():
			guide = f.guideVia(f.tree.Tangent(a.Funnel, here.Spot), here)
		case a.entry != f.ix.mesh.Twin(p.mouth):
			guide = f.guideOutOfPocket(a.Funnel, here, p.mouth)
		default:
			continue
		}
		if guide.Cost < best.Cost {
			best, best.Source = guide, int(a.source)
		}
	}
	return best, best.Cost != math.MaxInt64
}

func (f *Flood) guideVia(n funnel.Node, here funnel.Corner) Guide {
	for f.tree.Corner(n).Spot == here.Spot && f.tree.Parent(n) != funnel.None {
		n = f.tree.Parent(n)
	}
	corner := f.tree.Corner(n)
	corner.Side = -corner.Side
	return Guide{Corner: corner, Cost: f.tree.CostVia(n, here)}
}

// guideOutOfPocket leads through the mouth of a pocket, or round whichever end of it is in the way.
func (f *Flood) guideOutOfPocket(outside funnel.Funnel, here funnel.Corner, mouth cdt.Edge) Guide {
	m := f.ix.mesh
	for _, end := range [2]funnel.Corner{
		{Spot: m.Spots[m.To(mouth)], Vertex: m.To(mouth), Side: funnel.Left},
		{Spot: m.Spots[m.From(mouth)], Vertex: m.From(mouth), Side: funnel.Right},
	} {
		beyond := f.tree.Tangent(outside, end.Spot)
		if int64(end.Side)*geom.Orient(here.Point(), end.Point(), f.tree.Corner(beyond).Point()) > 0 {
			return Guide{Corner: end, Cost: f.tree.CostVia(beyond, funnel.End(end.Point())) + funnel.Distance(here.Spot, end.Spot)}
		}
	}
	return f.guideVia(f.tree.Tangent(outside, here.Spot), here)
}
