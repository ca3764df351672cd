package plan

import (
	"math"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
)

const (
	// hopefulDraws are tried in the whole box before it is worth shrinking that to the disc's region.
	hopefulDraws = 16
	// patientDraws are tried after that. Ground that they all miss is too thin to have a fair chance.
	patientDraws = 512
)

// Random returns a point, drawn evenly, among those within reach of centre that the standing disc can travel to.
// The box from low to high must hold all the ground.
func (p *Planner) Random(random *fixmath.Rand, low, high geom.Point, reach int64) geom.Point {
	centre := p.starts[0].Point
	low, high = low.Max(centre.Sub(geom.Point{X: reach, Y: reach})), high.Min(centre.Add(geom.Point{X: reach, Y: reach}))
	var drawn geom.Point
	for draw := range hopefulDraws + patientDraws {
		if draw == hopefulDraws {
			regionLow, regionHigh := p.regionBounds()
			low, high = low.Max(regionLow), high.Min(regionHigh)
		}
		drawn = geom.Point{X: between(random, low.X, high.X), Y: between(random, low.Y, high.Y)}
		if isWithin(drawn, centre, reach) && p.Reaches(drawn) {
			return drawn
		}
	}
	if nearest, _ := p.nearestReachable(drawn); isWithin(nearest, centre, reach) {
		return nearest
	}
	return centre
}

func between(random *fixmath.Rand, low, high int64) int64 {
	return low + int64(random.Uint64N(uint64(high-low+1)))
}

func isWithin(p, centre geom.Point, reach int64) bool {
	return uint64(p.Sub(centre).LengthSq()) <= uint64(reach)*uint64(reach)
}

func (p *Planner) regionBounds() (low, high geom.Point) {
	m := p.ix.Mesh()
	low, high = p.starts[0].Point, p.starts[0].Point
	for _, start := range p.starts {
		p.region.Gather(p.ix, start, p.radius, math.MaxInt)
		for _, t := range p.region.Triangles {
			for _, v := range m.Triangles[t].Corners {
				low, high = low.Min(m.Point(v)), high.Max(m.Point(v))
			}
		}
	}
	return low, high
}
