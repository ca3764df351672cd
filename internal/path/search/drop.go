package search

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// drop is the shortest way from a corner straight to a wall, among those that close one edge.
type drop struct {
	lengthSq int64
	wall     geom.Segment
}

// dropper looks for the drops from one corner, through one triangle.
type dropper struct {
	mesh  *cdt.Mesh
	top   geom.Point
	ends  [2]geom.Point // of the triangle's two edges at top
	drops [2]drop       // for those edges
	faces []face        // if not nil, told which sides the search comes in by
}

// findDrops returns the drops from the start of e that close e and the edge before it.
func findDrops(m *cdt.Mesh, e cdt.Edge, faces []face) [2]drop {
	d := dropper{mesh: m, top: m.Point(m.From(e)), faces: faces}
	d.ends = [2]geom.Point{m.Point(m.To(e)), m.Point(m.From(e.Prev()))}
	d.descend(e.Next(), d.ends[0], d.ends[1])
	return d.drops
}

// descend follows the view between right and left through e. A drop that matters has an empty
// disc on it as diameter. So the top stands square over every edge that it crosses, at a
// point of that disc, which beyond the first triangle stays inside that one's circumcircle.
func (d *dropper) descend(e cdt.Edge, right, left geom.Point) {
	edge := d.mesh.Segment(e)
	run := edge.B.Sub(edge.A)
	if !d.between(run, edge.A, edge.B) {
		return
	}
	if first := edge == (geom.Segment{A: d.ends[0], B: d.ends[1]}); !first && !d.inCircumcircle(edge.Closest(d.top)) {
		return
	}
	if d.mesh.IsWall(e) {
		if d.between(run, right, left) {
			d.land(edge)
		}
		return
	}
	entry := d.mesh.Twin(e)
	if d.faces != nil {
		d.faces[entry.Tri()].dropped |= 1 << entry.Side()
	}
	far := d.mesh.Point(d.mesh.From(entry.Prev()))
	switch {
	case geom.Orient(d.top, right, far) <= 0:
		d.descend(entry.Prev(), right, left)
	case geom.Orient(d.top, left, far) >= 0:
		d.descend(entry.Next(), right, left)
	default:
		d.descend(entry.Next(), right, far)
		d.descend(entry.Prev(), far, left)
	}
}

// between reports whether, along run, the top lies strictly after a and before b.
func (d *dropper) between(run, a, b geom.Point) bool {
	return run.Dot(d.top.Sub(a)) > 0 && run.Dot(b.Sub(d.top)) > 0
}

func (d *dropper) inCircumcircle(p geom.Point) bool {
	return geom.Orient(d.ends[0], d.ends[1], p) >= 0 || geom.InCircle(d.ends[0], d.ends[1], d.top, p) >= 0
}

func (d *dropper) land(wall geom.Segment) {
	lengthSq := wall.DistanceSq(d.top)
	for i, end := range d.ends {
		if (!d.drops[i].found() || lengthSq < d.drops[i].lengthSq) && wall.Within(end, lengthSq+1) {
			d.drops[i] = drop{lengthSq, wall}
		}
	}
}

func (d drop) found() bool { return d.wall != geom.Segment{} }
