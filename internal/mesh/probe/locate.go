package probe

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// Open returns a triangle whose closure holds pt, and whether it is open. Where several
// hold it, an open one wins, and geometry decides among those.
func (p *Probe) Open(m *cdt.Mesh, pt geom.Point) (cdt.Tri, bool) { return p.OpenFrom(m, NoHint, pt) }

// OpenFrom is Open, and is faster when the hint holds pt or is near it.
func (*Probe) OpenFrom(m *cdt.Mesh, hint cdt.Tri, pt geom.Point) (cdt.Tri, bool) {
	t := m.LocateFrom(hint, pt)
	if m.Triangles[t].Open {
		return t, true
	}
	if corner, ok := cornerAt(m, t, pt); ok {
		return m.Twin(wallFrom(m, corner)).Tri(), true
	}
	if side := m.SideAt(t, pt); side != cdt.NoEdge && m.IsWall(side) {
		return m.Twin(side).Tri(), true
	}
	return t, false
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

// SlipsAt reports whether shapes touch at pt, and the disc is so small that it could stand there and
// leave on either side. Nothing leads a disc to such a point.
func (p *Probe) SlipsAt(m *cdt.Mesh, pt geom.Point, radius int64) bool {
	if geom.LeastClearance(radius) > 0 {
		return false
	}
	t, _ := p.Open(m, pt)
	return isPinch(m, t, pt)
}

// isPinch reports whether shapes touch at pt, which lies in the closure of t.
func isPinch(m *cdt.Mesh, t cdt.Tri, pt geom.Point) bool {
	first, ok := cornerAt(m, t, pt)
	if !ok {
		return false
	}
	walls := 0
	for e := m.Around(first); ; e = m.Around(e) {
		if m.IsWall(e) {
			walls++
		}
		if e == first {
			return walls > 2
		}
	}
}
