package draw

import (
	"slices"

	svg "github.com/ajstarks/svgo"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// Sketch is a crowd.Canvas that keeps its shapes, so that a picture can lay them in its own order.
type Sketch struct {
	Triangles   [][3]fixmath.Vec2
	Walls       []fixmath.Segment
	Buildings   []navmesh.ObstacleDef
	Links       []navmesh.LinkDef
	Routes      []navmesh.Polygon
	Field, Aims []fixmath.Segment
	Slots       []Unit
}

// Line implements crowd.Canvas.
func (s *Sketch) Line(of crowd.Subject, from, to fixmath.Vec2) {
	switch line := (fixmath.Segment{A: from, B: to}); of.Part {
	case crowd.PartWalls:
		s.Walls = append(s.Walls, line)
	case crowd.PartLinks:
		s.Links = append(s.Links, navmesh.LinkDef{From: from, To: to})
	case crowd.PartField:
		s.Field = append(s.Field, line)
	case crowd.PartAims:
		s.Aims = append(s.Aims, line)
	default:
	}
}

// Disc implements crowd.Canvas.
func (s *Sketch) Disc(of crowd.Subject, center fixmath.Vec2, radius fixmath.Num) {
	if of.Part == crowd.PartSlots {
		s.Slots = append(s.Slots, Unit{Position: center, Radius: radius})
	}
}

// Polygon implements crowd.Canvas.
func (s *Sketch) Polygon(of crowd.Subject, points []fixmath.Vec2) {
	switch of.Part {
	case crowd.PartMesh:
		s.Triangles = append(s.Triangles, [3]fixmath.Vec2(points))
	case crowd.PartBuildings:
		s.Buildings = append(s.Buildings, navmesh.ObstacleDef{Polygon: slices.Clone(points), Kind: of.Kind, Keys: of.Keys})
	case crowd.PartRoutes:
		s.Routes = append(s.Routes, slices.Clone(points))
	default:
	}
}

// Plans draws what a sketch has of the ways that units mean to go.
func (p *Picture) Plans(s *Sketch) {
	for _, route := range s.Routes {
		p.ring(route, fill(Yellow), opacity("fill", thinning(len(s.Routes)*16)/4), stroke(Yellow, px/2), opacity("stroke", thinning(len(s.Routes)*16)/2), onGround)
		p.addAreaKey("route, at its width", fill(groundColor.mix(Yellow, 1, 5)))
	}

	pen := p.newPen(0)
	for _, line := range s.Field {
		from, to := p.place(line.A), p.place(line.B)
		pen.polyline(from, to)
		pen.arrowhead(to, to.Sub(from), 3*px)
		p.addArrowKey("field", Green)
	}
	p.paint(pen, stroke(Green, px*8/10))

	pen = p.newPen(0)
	for _, line := range s.Aims {
		p.trace(pen, []fixmath.Vec2{line.A, line.B})
		p.addLineKey("way ahead", stroke(Yellow, 1))
	}
	p.paint(pen, stroke(Yellow, px*6/10), opacity("stroke", thinning(len(s.Aims))))

	for _, slot := range s.Slots {
		if at, radius := p.place(slot.Position), p.discRadius(slot); p.shows(at, radius) {
			p.canvas.Circle(int(at.X), int(at.Y), int(radius), stroke(Pink, px))
			p.addMapKey("slot", func(canvas *svg.SVG) { canvas.Circle(0, 0, 6*px, `fill="none"`, stroke(Pink, px)) })
		}
	}
}

// Works draws buildings, gates and paint, whose kinds have names at their numbers.
func (p *Picture) Works(works []navmesh.ObstacleDef, kinds []string) {
	for _, def := range works {
		switch {
		case def.Kind != 0:
			p.Areas([]navmesh.Area{{Kind: def.Kind, Polygon: def.Polygon}}, kinds, nil)
		case def.Keys != 0:
			p.Patch(def.Polygon, Green, "gate")
		default:
			p.building(def.Polygon)
		}
	}
}
