package probe

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// Fits reports, exactly, whether a ring and all that it fills by the non-zero rule
// lie on open ground. The ring may touch walls.
func (p *Probe) Fits(m *cdt.Mesh, ring []geom.Point) bool {
	bounds := boxAround(ring...)
	for _, t := range p.flood(m, m.Locate(ring[0]), func(_ cdt.Edge, side geom.Segment) bool { return bounds.overlaps(side) }) {
		if !m.Triangles[t].Open && overlapsTriangle(m, t, ring) {
			return false
		}
	}
	return true
}

// overlapsTriangle reports whether the ring or its filling meets the inside of t. If no edge
// enters t, the winding number is the same all over it, and its centroid decides.
func overlapsTriangle(m *cdt.Mesh, t cdt.Tri, ring []geom.Point) bool {
	a, b, c := corners(m, t)
	tripleY, winding := a.Y+b.Y+c.Y, 0
	from := ring[len(ring)-1]
	for _, to := range ring {
		edge := geom.Segment{A: from, B: to}
		from = to
		sideA, sideB, sideC := geom.Orient(edge.A, to, a), geom.Orient(edge.A, to, b), geom.Orient(edge.A, to, c)
		if min(sideA, sideB, sideC) < 0 && max(sideA, sideB, sideC) > 0 &&
			reachesLeftOf(edge, a, b) && reachesLeftOf(edge, b, c) && reachesLeftOf(edge, c, a) {
			return true
		}
		if rises := 3*to.Y > tripleY; rises != (3*edge.A.Y > tripleY) {
			switch side := wide.From(sideA).Add(wide.From(sideB)).Add(wide.From(sideC)).Sign(); {
			case rises && side > 0:
				winding++
			case !rises && side < 0:
				winding--
			}
		}
	}
	return winding != 0
}

func reachesLeftOf(s geom.Segment, from, to geom.Point) bool {
	return geom.Orient(from, to, s.A) > 0 || geom.Orient(from, to, s.B) > 0
}
