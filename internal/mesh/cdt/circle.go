package cdt

import "github.com/fixnav/fixnav/internal/base/geom"

// prefersFlip reports whether the edge from a to b, with the apexes left and right,
// should give way to the one that joins the apexes.
//
// Of four points on one circle, the greatest counts as lying just outside it. That is a
// perturbation of the points' lifted heights, so all ties are broken consistently.
func prefersFlip(a, b, left, right geom.Point) bool {
	if inside := geom.InCircle(a, b, left, right); inside != 0 {
		return inside > 0
	}
	return max(a.Key(), b.Key()) > max(left.Key(), right.Key())
}

// isDelaunay reports whether e may stay: it is a wall, a side of the frame or locally Delaunay.
func (m *Mesh) isDelaunay(e Edge) bool {
	twin := m.Twin(e)
	return twin == NoEdge || m.IsWall(e) ||
		!prefersFlip(m.Point(m.From(e)), m.Point(m.From(twin)), m.Point(m.From(e.Prev())), m.Point(m.From(twin.Prev())))
}
