package probe

import (
	"github.com/fixnav/fixnav/internal/cdt"
	"github.com/fixnav/fixnav/internal/geom"
)

// Open returns a triangle whose closure holds pt, and whether it is open. Where several
// hold it, an open one wins, and coordinates decide among those.
func (p *Probe) Open(m *cdt.Mesh, pt geom.Point) (cdt.Tri, bool) { return p.OpenFrom(m, NoHint, pt) }

// OpenFrom is Open, and is faster when the hint holds pt or is near it.
func (*Probe) OpenFrom(m *cdt.Mesh, hint cdt.Tri, pt geom.Point) (cdt.Tri, bool) {
	usable := uint(hint) < uint(len(m.Triangles)) && m.Triangles[hint].Open
	if usable && strictlyHolds(m, hint, pt) {
		return hint, true
	}
	var t cdt.Tri
	if usable {
		t = m.LocateFrom(hint, pt)
	} else {
		t = m.Locate(pt)
	}
	if !strictlyHolds(m, t, pt) {
		t = preferredHolder(m, t, pt)
	}
	return t, m.Triangles[t].Open
}

func strictlyHolds(m *cdt.Mesh, t cdt.Tri, pt geom.Point) bool {
	a, b, c := corners(m, t)
	a, b, c = a.Sub(pt), b.Sub(pt), c.Sub(pt)
	return min(a.Cross(b), b.Cross(c), c.Cross(a)) > 0
}

// preferredHolder chooses among the triangles that meet at pt, a point on the border of t.
func preferredHolder(m *cdt.Mesh, t cdt.Tri, pt geom.Point) cdt.Tri {
	if first, ok := cornerAt(m, t, pt); ok {
		best := first
		for e := turnLeft(m, first); e != first; e = turnLeft(m, e) {
			best = preferred(m, best, e)
		}
		return best.Tri()
	}
	for k := range 3 {
		if side := segment(m, t.Edge(k)); geom.Orient(side.A, side.B, pt) == 0 {
			return preferred(m, t.Edge(k), m.Twin(t.Edge(k))).Tri()
		}
	}
	return t
}

func preferred(m *cdt.Mesh, e, other cdt.Edge) cdt.Edge {
	wins := isOpen(m, e)
	if wins == isOpen(m, other) {
		wins = m.Point(m.To(e)).Less(m.Point(m.To(other)))
	}
	if wins {
		return e
	}
	return other
}

// cornerAt returns the side of t that starts at pt, if pt is one of its corners.
func cornerAt(m *cdt.Mesh, t cdt.Tri, pt geom.Point) (cdt.Edge, bool) {
	for k, corner := range m.Triangles[t].Corners {
		if m.Point(corner) == pt {
			return t.Edge(k), true
		}
	}
	return cdt.NoEdge, false
}

// isPinch reports whether shapes touch at pt, so that a point there could leave on either side.
func (p *Probe) isPinch(m *cdt.Mesh, pt geom.Point) bool {
	t, _ := p.Open(m, pt)
	first, ok := cornerAt(m, t, pt)
	if !ok {
		return false
	}
	walls := 0
	for e := turnLeft(m, first); ; e = turnLeft(m, e) {
		if m.IsWall(e) {
			walls++
		}
		if e == first {
			return walls > 2
		}
	}
}
