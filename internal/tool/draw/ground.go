package draw

import (
	"iter"
	"slices"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
)

// onGround confines a layer to walkable ground.
const onGround = `clip-path="url(#walkable)"`

const groundLabel = "ground"

// Ground fills the walkable ground within the walls. It is the first layer, and the others
// rely on it. Clearance will be drawn for radii up to reach.
func (p *Picture) Ground(walls iter.Seq[fixmath.Segment], reach fixmath.Num) {
	pen := p.newPen(p.toPage(reach.Raw()))
	for _, loop := range loops(walls) {
		p.trace(pen, loop)
	}
	p.canvas.Def()
	p.canvas.Path(pen.finish(), `id="ground"`)
	p.canvas.ClipPath(`id="walkable"`)
	p.canvas.Use(0, 0, "#ground")
	p.canvas.ClipEnd()
	p.canvas.DefEnd()
	p.canvas.Use(0, 0, "#ground", fill(groundColor))
	p.addAreaKey(groundLabel, fill(groundColor), stroke(meshColor, 1))
}

// loops joins walls end to end. Each loop ends with the point it starts with.
func loops(walls iter.Seq[fixmath.Segment]) (all [][]fixmath.Vec2) {
	var sorted []geom.Segment
	for wall := range walls {
		sorted = append(sorted, geom.Segment{A: geom.FromVec(wall.A), B: geom.FromVec(wall.B)})
	}
	slices.SortFunc(sorted, geom.Segment.Compare)

	used := make([]bool, len(sorted))
	for start, wall := range sorted {
		loop := []fixmath.Vec2{wall.A.Vec()}
		for next := start; next < len(sorted) && !used[next] && sorted[next].A.Vec() == loop[len(loop)-1]; {
			end := sorted[next].B
			used[next], loop = true, append(loop, end.Vec())
			next, _ = slices.BinarySearchFunc(sorted, end, func(s geom.Segment, p geom.Point) int { return s.A.Compare(p) })
			for next < len(sorted) && used[next] && sorted[next].A == end {
				next++
			}
		}
		if len(loop) > 1 {
			all = append(all, loop)
		}
	}
	return all
}

// lineWidth returns the width of fine detail, which must be thinner where a unit is only a pixel or two.
func (p *Picture) lineWidth() int64 { return min(max(p.toPage(geom.One)/4, px*6/10), px*3/2) }

// Walls outlines the ground.
func (p *Picture) Walls() {
	p.canvas.Use(0, 0, "#ground", stroke(wallColor, p.lineWidth()))
	p.addLineKey("wall", stroke(wallColor, 2))
}

// Clearance shades the ground on which the centre of a disc cannot be.
func (p *Picture) Clearance(radius fixmath.Num) {
	p.canvas.Use(0, 0, "#ground", stroke(Pink, 2*p.toPage(radius.Raw())), opacity("stroke", 30), onGround)
	p.addAreaKey("within "+radius.String()+" of a wall", fill(groundColor.mix(Pink, 3, 10)))
}

// Portals returns the edges that two triangles share, sorted.
func Portals(triangles iter.Seq[[3]fixmath.Vec2]) (portals []geom.Segment) {
	var edges []geom.Segment
	for corners := range triangles {
		for i, corner := range corners {
			edge := geom.Segment{A: geom.FromVec(corner), B: geom.FromVec(corners[(i+1)%3])}
			if edge.B.Less(edge.A) {
				edge.A, edge.B = edge.B, edge.A
			}
			edges = append(edges, edge)
		}
	}
	slices.SortFunc(edges, geom.Segment.Compare)
	for i := 1; i < len(edges); i++ {
		if edges[i] == edges[i-1] {
			portals = append(portals, edges[i])
		}
	}
	return portals
}

func (p *Picture) segments(segments []geom.Segment, style ...string) {
	pen := p.newPen(0)
	for _, s := range segments {
		if from, to := p.place(s.A.Vec()), p.place(s.B.Vec()); pen.reaches(from, to) {
			pen.polyline(from, to)
		}
	}
	p.paint(pen, style...)
}

// Triangles draws the mesh, given its portals.
func (p *Picture) Triangles(portals []geom.Segment) {
	p.segments(portals, stroke(Sky, p.lineWidth()*2/3), opacity("stroke", 36))
	p.addLineKey("triangle", stroke(Sky, 1), opacity("stroke", 60))
}

// Portals marks the portals that paths cross or, if there are no paths, all of them.
func (p *Picture) Portals(portals []geom.Segment, paths []Path) {
	if len(paths) > 0 {
		portals = slices.DeleteFunc(slices.Clone(portals), func(portal geom.Segment) bool { return !crossed(portal, paths) })
	}
	p.segments(portals, stroke(Green, p.lineWidth()*3/4), opacity("stroke", 80))
	p.addLineKey("portal", stroke(Green, 1))
}

func crossed(portal geom.Segment, paths []Path) bool {
	left, right := portal.A.X, portal.B.X
	for _, path := range paths {
		for i := 1; i < len(path.Points); i++ {
			leg := geom.Segment{A: geom.FromVec(path.Points[i-1]), B: geom.FromVec(path.Points[i])}
			if max(leg.A.X, leg.B.X) >= left && min(leg.A.X, leg.B.X) <= right && leg.Crosses(portal) {
				return true
			}
		}
	}
	return false
}
