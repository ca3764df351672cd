package cdt

import (
	"github.com/fixnav/fixnav/internal/geom"
	"github.com/fixnav/fixnav/internal/wide"
)

// prefersFlip reports whether the edge from a to b, with the apexes left and right,
// should give way to the one that joins the apexes.
//
// It should if the angles at the apexes sum to more than a half turn, that is, if the sine of
// the sum is negative. A cross product is at most 2^62 and the dot product of two different
// sides is below 2^63, so the sum stays below 2^126.
//
// Of four points on one circle, the greatest counts as lying just outside it. That is a
// perturbation of the points' lifted heights, so all ties are broken consistently.
func prefersFlip(a, b, left, right geom.Point) bool {
	la, lb, ra, rb := a.Sub(left), b.Sub(left), a.Sub(right), b.Sub(right)
	cosLeft, cosRight := la.Dot(lb), ra.Dot(rb)
	if cosLeft > 0 && cosRight > 0 {
		return false
	}
	sine := wide.Mul(la.Cross(lb), cosRight).Add(wide.Mul(cosLeft, rb.Cross(ra)))
	if sine != (wide.Int{}) {
		return sine.Hi < 0
	}
	return max(a.Key(), b.Key()) > max(left.Key(), right.Key())
}

// isDelaunay reports whether e may stay: it is a wall, a side of the frame or locally Delaunay.
func (m *Mesh) isDelaunay(e Edge) bool {
	twin := m.Twin(e)
	return twin == NoEdge || m.IsWall(e) ||
		!prefersFlip(m.Point(m.From(e)), m.Point(m.From(twin)), m.Point(m.From(e.Prev())), m.Point(m.From(twin.Prev())))
}
