package draw

import (
	"fmt"
	"slices"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/navmesh"
)

// kindInks leave out Orange, which is for paths.
var kindInks = [...]Color{Yellow, Blue, Green, Grey, Pink, Vermilion, Sky}

// Areas colours the ground by its highest kind, darker where that is closed. Names holds each kind's name at its number.
func (p *Picture) Areas(areas []navmesh.Area, names []string, profile navmesh.Profile) {
	for kind := 1; kind < len(names); kind++ {
		label, ink := shorten(names[kind], 32), kindInks[(kind-1)%len(kindInks)]
		color, clip := groundColor.mix(ink, 3, 10), onGround
		if i := slices.IndexFunc(profile, func(r navmesh.Rule) bool { return int(r.Kind) == kind }); i >= 0 {
			switch rule := profile[i]; {
			case rule.Closed:
				label, color, clip = label+", closed", paperColor.mix(ink, 1, 4), `clip-path="none"`
			case !rule.Price.IsZero():
				label = fmt.Sprintf("%s, price %v", label, rule.Price)
			case !rule.Speed.IsZero():
				label = fmt.Sprintf("%s, speed %v", label, rule.Speed)
			}
		}
		p.canvas.Group(clip, `shape-rendering="crispEdges"`)
		for _, area := range areas {
			if int(area.Kind) == kind {
				p.ring(area.Polygon, fill(color))
				p.addAreaKey(label, fill(color))
			}
		}
		p.canvas.Gend()
	}
}

// Gates draws gates, as an agent with some keys finds them.
func (p *Picture) Gates(gates []navmesh.ObstacleDef, keys navmesh.Keys) {
	for _, gate := range gates {
		if gate.Keys&(keys|navmesh.Anyone) != 0 {
			p.Patch(gate.Polygon, Green, "open gate")
		} else {
			p.Patch(gate.Polygon, Vermilion, "shut gate")
		}
	}
}

// Links draws each link as a dashed arrow, with two heads if it is two-way.
func (p *Picture) Links(links []navmesh.LinkDef) {
	for _, link := range links {
		p.Line([]fixmath.Vec2{link.From, link.To}, Pink, "link")
		if p.arrowhead(link.From, link.To); link.TwoWay {
			p.arrowhead(link.To, link.From)
		}
	}
}

func (p *Picture) arrowhead(from, to fixmath.Vec2) {
	heading, _ := geom.Polar(geom.FromVec(to).Sub(geom.FromVec(from)))
	tip, pen := p.place(to), p.newPen(0)
	base, side := tip.Sub(heading.Times(12*px)), heading.Left().Times(6*px)
	pen.polyline(base.Add(side), tip, base.Sub(side))
	p.paint(pen, stroke(Pink, 2*px))
}
