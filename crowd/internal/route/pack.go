package route

import (
	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
)

// surveyPacks finds the ground that each growing pack will fill: what its goal sees, out to where that is enough.
// Beside a wall this is half a disc. A pack that was centred on the goal there would be pressed flat.
func (p *Planner) surveyPacks() {
	for _, index := range p.pressing {
		if g, traits := p.Groups.Of(index), &p.Units.Traits[index]; g.Shape.Radius == 0 {
			g.Shape.Radius = group.PackRadius(g.SettledArea)
			if !traits.Flies() && g.Shape.Count > 2 {
				p.survey(g, traits)
			}
		}
	}
}

func (p *Planner) survey(g *group.Group, traits *unit.Traits) {
	const rays, steps = 16, 8 // a step is an eighth of the round pack's radius
	mesh, centre, round := p.Terrain.For(traits).Mesh, g.Goal.Centre, g.Shape.Radius
	hint, open := p.Terrain.Probe.Open(mesh, centre)
	if !open || round == 0 {
		return
	}
	var ways [rays]geom.Direction
	var sight [rays]int64 // in 64ths of that radius
	for i := range ways {
		ways[i], _ = geom.Polar(geom.FromVec(fixmath.Angle(int64(i) << 32 / rays).Vec()))
		hit := p.Terrain.Probe.Sweep(mesh, hint, centre, unit.IntoWorld(centre.Add(ways[i].Times(2*round))), 0)
		sight[i] = ways[i].Along(hit.Position.Sub(centre)) * 64 / round
	}
	p.spent += rays * sweepWork / 4
	for reach := int64(64); reach <= 128; reach += 64 / steps {
		var area int64
		var moment geom.Point
		for i, way := range ways {
			length := min(sight[i], reach)
			area, moment = area+length*length, moment.Add(way.Times(length*length*length))
		}
		g.Shape.Radius, g.Shape.Middle = round*reach/64, moment.Scale(2*round/64, 3*area+1)
		if area >= rays*60*60 {
			return
		}
	}
}
