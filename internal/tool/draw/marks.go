package draw

import (
	"slices"

	svg "github.com/ajstarks/svgo"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// Buildings draws obstacles that were placed at run time.
func (p *Picture) Buildings(rings []navmesh.Polygon) {
	for _, ring := range rings {
		p.building(ring)
	}
}

func (p *Picture) building(ring navmesh.Polygon) {
	p.ring(ring, fill(buildingColor), stroke(wallColor, p.lineWidth()))
	p.addAreaKey("building", fill(buildingColor), stroke(wallColor, 1))
}

// ring paints a polygon, unless it is out of view.
func (p *Picture) ring(ring []fixmath.Vec2, style ...string) {
	low, high := ring[0], ring[0]
	for _, corner := range ring {
		low, high = low.Min(corner), high.Max(corner)
	}
	pen := p.newPen(0)
	if !pen.reaches(p.place(low), p.place(high)) {
		return
	}
	p.trace(pen, append(slices.Clone(ring), ring[0]))
	p.paint(pen, style...)
}

// Region tints the ground within a ring, such as a zone.
func (p *Picture) Region(ring []fixmath.Vec2, ink Color, label string) {
	p.ring(ring, fill(ink), opacity("fill", 25), onGround)
	p.addAreaKey(label, fill(groundColor.mix(ink, 1, 4)))
}

// Territory is some ground, and how far it is from each of two sides in any measure.
type Territory struct {
	Ring      []fixmath.Vec2
	Distances [2]int
}

// Territories colours all the ground by which of two named sides is nearer.
func (p *Picture) Territories(territories []Territory, first, second string) {
	const steps = 33
	p.canvas.Group(onGround)
	for _, t := range territories {
		p.ring(t.Ring, fill(sideToSide.at(t.Distances[0]*(steps-1)/max(t.Distances[0]+t.Distances[1], 1), steps)))
	}
	p.canvas.Gend()
	p.legend = slices.DeleteFunc(p.legend, func(k key) bool { return k.label == groundLabel })
	p.addRampKey("nearer "+first, second, sideToSide, steps)
}

// Patch fills a small ring, such as a door, so that it shows at any scale.
func (p *Picture) Patch(ring []fixmath.Vec2, ink Color, label string) {
	p.ring(ring, fill(ink), stroke(ink, p.lineWidth()))
	p.addAreaKey(label, fill(ink))
}

// Line draws a dashed line through points, such as a patrol route or a link between rooms.
func (p *Picture) Line(points []fixmath.Vec2, ink Color, label string) {
	pen := p.newPen(0)
	p.trace(pen, points)
	p.paint(pen, stroke(ink, p.lineWidth()), `stroke-dasharray="30 45"`)
	p.addLineKey(label, stroke(ink, 1), `stroke-dasharray="4 3"`)
}

// Dot marks a point.
func (p *Picture) Dot(point fixmath.Vec2, ink Color, label string) {
	p.mark(point, label, func(canvas *svg.SVG, x, y int) { canvas.Circle(x, y, 4*px, fill(ink), stroke(paperColor, px)) })
}

// Goal marks a point that something is heading for.
func (p *Picture) Goal(point fixmath.Vec2, ink Color, label string) {
	p.mark(point, label, func(canvas *svg.SVG, x, y int) {
		canvas.Circle(x, y, 6*px, stroke(paperColor, 4*px))
		canvas.Circle(x, y, 6*px, stroke(ink, 2*px))
	})
}

func (p *Picture) mark(point fixmath.Vec2, label string, paint func(canvas *svg.SVG, x, y int)) {
	if at := p.place(point); p.shows(at, 8*px) {
		paint(p.canvas, int(at.X), int(at.Y))
		p.addMapKey(label, func(canvas *svg.SVG) { paint(canvas, 0, 0) })
	}
}

// Label writes a name above a point.
func (p *Picture) Label(point fixmath.Vec2, text string) {
	if at := p.place(point); p.shows(at, 0) {
		text = shorten(text, 32)
		half := int64(textWidth(text)) * px / 2
		x, y := max(min(at.X, p.size.X-half), half), max(at.Y-10*px, 14*px)
		p.canvas.Text(int(x), int(y), text, fill(White), stroke(paperColor, 3*px),
			`paint-order="stroke" font-size="120" text-anchor="middle"`)
	}
}
