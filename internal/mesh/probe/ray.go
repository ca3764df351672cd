package probe

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// castRay returns the wall that stops a point on its way from the open triangle start.
// The point may touch walls. At a vertex it must leave within the wedge of open ground by
// which it came, so it cannot slip between shapes that touch there.
func castRay(m *cdt.Mesh, start cdt.Tri, way geom.Segment) (contact, bool) {
	heading := run(way)
	if heading == (geom.Point{}) {
		return contact{}, false
	}
	t := start
	if corner, ok := cornerAt(m, start, way.A); ok {
		if t, ok = leaveVertex(m, corner, heading); !ok {
			return contact{wallAgainst(m, corner, heading), 0}, true
		}
	}
	for {
		exit, throughVertex := exitOf(m, t, way)
		if !throughVertex {
			exit, throughVertex = crossTriangles(m, exit, way)
		}
		if exit == cdt.NoEdge {
			return contact{}, false
		}
		side := m.Segment(exit)
		if !throughVertex {
			return contact{side, crossing(way, side)}, true
		}
		if heading.Dot(side.A.Sub(way.B)) >= 0 {
			return contact{}, false
		}
		var ok bool
		if t, ok = leaveWedge(m, exit, heading); !ok {
			return contact{wallAgainst(m, exit, heading), fraction(heading.Dot(side.A.Sub(way.A)), heading.LengthSq())}, true
		}
	}
}

// exitOf returns the side through which the way's line leaves t, or the side that starts
// at the vertex through which it does.
func exitOf(m *cdt.Mesh, t cdt.Tri, way geom.Segment) (exit cdt.Edge, throughVertex bool) {
	exit = cdt.NoEdge
	for k := range 3 {
		side := m.Segment(t.Edge(k))
		switch across := geom.Orient(way.A, way.B, side.A); {
		case across < 0 && geom.Orient(way.A, way.B, side.B) > 0:
			return t.Edge(k), false
		case across == 0 && (exit == cdt.NoEdge || run(way).Dot(side.A.Sub(m.Point(m.From(exit)))) > 0):
			exit = t.Edge(k)
		}
	}
	return exit, true
}

// crossTriangles follows the way from a side that its line crosses, up to a wall, a vertex
// (as in exitOf), or the way's end, for which it returns NoEdge.
func crossTriangles(m *cdt.Mesh, exit cdt.Edge, way geom.Segment) (_ cdt.Edge, throughVertex bool) {
	side := m.Segment(exit)
	for geom.Orient(side.A, side.B, way.B) < 0 {
		if m.IsWall(exit) {
			return exit, false
		}
		entry := m.Twin(exit)
		apex := m.Point(m.From(entry.Prev()))
		switch across := geom.Orient(way.A, way.B, apex); {
		case across > 0:
			exit, side.B = entry.Next(), apex
		case across < 0:
			exit, side.A = entry.Prev(), apex
		default:
			return entry.Prev(), true
		}
	}
	return cdt.NoEdge, false
}

// leadsInto reports whether heading points from the start of e into the closure of its triangle.
func leadsInto(m *cdt.Mesh, e cdt.Edge, heading geom.Point) bool {
	return run(m.Segment(e)).Cross(heading) >= 0 && run(m.Segment(e.Prev())).Cross(heading) >= 0
}

// leaveVertex returns an open triangle that heading enters from the vertex at which first starts.
func leaveVertex(m *cdt.Mesh, first cdt.Edge, heading geom.Point) (cdt.Tri, bool) {
	for e := m.Around(first); ; e = m.Around(e) {
		if isOpen(m, e) && leadsInto(m, e, heading) {
			return e.Tri(), true
		}
		if e == first {
			return NoHint, false
		}
	}
}

// leaveWedge is leaveVertex between the two walls on either side of corner's triangle.
func leaveWedge(m *cdt.Mesh, corner cdt.Edge, heading geom.Point) (cdt.Tri, bool) {
	for e := wallFrom(m, corner); isOpen(m, e); e = m.Around(e) {
		if leadsInto(m, e, heading) {
			return e.Tri(), true
		}
	}
	return NoHint, false
}

// wallAgainst returns the one of a wedge's two walls that heading meets more squarely.
func wallAgainst(m *cdt.Mesh, corner cdt.Edge, heading geom.Point) geom.Segment {
	last := corner
	for !m.IsWall(last.Prev()) {
		last = m.Around(last)
	}
	leaving, arriving := m.Segment(wallFrom(m, corner)), m.Segment(last.Prev())
	heading = newAxis(heading).heading
	if newAxis(run(arriving)).across(heading) < newAxis(run(leaving)).across(heading) {
		return arriving
	}
	return leaving
}
