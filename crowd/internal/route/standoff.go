package route

import (
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/probe"
)

// A best path runs exactly along edges, which no unit can. These move its bends a little way off them.

// standOff moves the bends of a point's path off the corners that they lie on. A unit passes a bend when it is
// nearly there, and would then face the wall.
func (p *Planner) standOff(traits *unit.Traits) {
	points := p.path.points
	for i := 1; i+1 < min(len(points), mostSections); i++ {
		in, _ := geom.Polar(points[i].Sub(points[i-1]))
		out, _ := geom.Polar(points[i+1].Sub(points[i]))
		away, _ := geom.Polar(geom.Point(in).Sub(geom.Point(out)).Scale(1, 2))
		p.moveBend(traits, i, away.Times(4*geom.WallSlack))
	}
}

// stepOntoCheapGround moves each long leg that runs along the edge of a road, or of a swamp, to the cheaper side by the radius.
func (p *Planner) stepOntoCheapGround(l *layout) {
	points, radius := p.path.points, max(int64(l.traits.Radius), geom.One/16)
	for i := 1; i < min(len(points), l.limit+1, mostSections); i++ {
		leg := points[i].Sub(points[i-1])
		forward, length := geom.Polar(leg)
		if length < 8*radius {
			continue
		}
		from, to, left := points[i-1].Add(leg.Scale(1, 4)), points[i].Sub(leg.Scale(1, 4)), forward.Left().Times(radius)
		cost := func(shift geom.Point) int64 {
			p.spent += lookWork
			return p.guide.trips.Cost(p.Terrain.Land, l.traits.Profile, unit.IntoWorld(from.Add(shift)), unit.IntoWorld(to.Add(shift)))
		}
		cheap, dear := cost(left), cost(left.Neg())
		if dear < cheap {
			cheap, dear, left = dear, cheap, left.Neg()
		}
		if dear-cheap > cheap/8 {
			p.moveBend(l.traits, i-1, left)
			p.moveBend(l.traits, i, left)
		}
	}
}

// moveBend shifts a point of p.path, unless it is an end, or a wall is then in the way.
func (p *Planner) moveBend(traits *unit.Traits, i int, shift geom.Point) {
	mesh, points, radius := p.Terrain.For(traits).Mesh, p.path.points, int64(traits.Radius)
	if i == 0 || i == len(points)-1 {
		return
	}
	from, at, to := points[i-1], unit.IntoWorld(points[i].Add(shift)), points[i+1]
	p.spent += 2 * lookWork
	if p.Terrain.Probe.Passes(mesh, probe.NoHint, from, at, radius) && p.Terrain.Probe.Passes(mesh, probe.NoHint, at, to, radius) {
		p.path.length += detour(from, at, to) - detour(from, points[i], to)
		points[i] = at
	}
}

func detour(from, via, to geom.Point) int64 { return via.Sub(from).Length() + to.Sub(via).Length() }
