package sight

import (
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// wedge is the directions from right counter-clockwise to left, less than a half turn. Like
// all points of a sweep, they are relative to the eye.
type wedge struct{ right, left geom.Point }

// beam is a wedge about to leave a triangle by an edge that it lies within.
type beam struct {
	wedge
	edge cdt.Edge
}

// sweep carries beams from triangle to triangle, counter-clockwise round the eye.
type sweep struct {
	mesh  *cdt.Mesh
	eye   geom.Point
	beams []beam
	hull  []geom.Point
	// own is the side of the eye's building by which the beams leave it, or zero.
	own geom.Segment
	rim rim
}

// AppendRegion appends, counter-clockwise, the outline of what an eye sees within a reach. It appends
// nothing if the eye is on blocked ground and in no building.
func (l *Looker) AppendRegion(dst []geom.Point, m *cdt.Mesh, eye Spot, reach int64) []geom.Point {
	s := &l.sweep
	s.mesh, s.own = m, geom.Segment{}
	home, ok := s.settle(eye)
	if !ok {
		return dst
	}
	s.rim.begin(dst, s.eye, reach)
	if len(s.hull) == 0 {
		for _, e := range s.sidesOf(home) {
			s.shine(beam{s.wedgeOf(e), e})
		}
		return s.rim.end()
	}
	for i, corner := range s.hull {
		s.own = geom.Segment{A: corner, B: s.hull[(i+1)%len(s.hull)]}
		s.shineThrough(home, wedge{s.own.A, s.own.B})
	}
	return s.rim.end()
}

// nudges lead from a point on an edge or a corner to one strictly inside a triangle.
var nudges = [...]geom.Point{{}, {X: 1, Y: 2}, {X: -2, Y: 1}, {X: -1, Y: -2}, {X: 2, Y: -1}, {X: 5, Y: 1}, {X: -1, Y: 5}, {X: -5, Y: -1}, {X: 1, Y: -5}}

// settle puts the eye strictly inside a triangle, and either on open ground or strictly inside its building's hull.
func (s *sweep) settle(eye Spot) (cdt.Tri, bool) {
	for _, nudge := range nudges {
		s.eye = eye.At.Add(nudge)
		t := s.mesh.Locate(s.eye)
		if !s.eye.InWorld() || s.mesh.SideAt(t, s.eye) != cdt.NoEdge {
			continue
		}
		if s.hull = s.hull[:0]; s.mesh.Triangles[t].Open || len(eye.Ring) > 0 && s.wrap(eye.Ring) {
			return t, true
		}
	}
	return 0, false
}

// wrap sets the hull to the convex hull of a ring, and reports whether the eye is strictly inside.
func (s *sweep) wrap(ring []geom.Point) bool {
	first := slices.MinFunc(ring, geom.Point.Compare)
	for at := first; ; {
		next := at
		for _, p := range ring {
			if turn := geom.Orient(at, next, p); turn < 0 || turn == 0 && p.Sub(at).LengthSq() > next.Sub(at).LengthSq() {
				next = p
			}
		}
		if geom.Orient(at, next, s.eye) <= 0 {
			return false
		}
		if s.hull, at = append(s.hull, at.Sub(s.eye)), next; at == first {
			return true
		}
	}
}

func (s *sweep) corner(e cdt.Edge) geom.Point { return s.mesh.Point(s.mesh.From(e)).Sub(s.eye) }

func (s *sweep) wedgeOf(e cdt.Edge) wedge { return wedge{s.corner(e), s.corner(e.Next())} }

// sidesOf returns the sides of t from its least corner on, so that the outline starts at the same point on every machine.
func (s *sweep) sidesOf(t cdt.Tri) [3]cdt.Edge {
	e := t.Edge(0)
	for s.corner(e.Next()).Less(s.corner(e)) || s.corner(e.Prev()).Less(s.corner(e)) {
		e = e.Next()
	}
	return [3]cdt.Edge{e, e.Next(), e.Prev()}
}

// holds reports whether a direction is in the wedge, whose left ray does not count.
func (w wedge) holds(direction geom.Point) bool {
	return w.right.Cross(direction) >= 0 && direction.Cross(w.left) > 0
}

// shineThrough divides a wedge among the sides of the eye's triangle.
func (s *sweep) shineThrough(home cdt.Tri, w wedge) {
	e := home.Edge(0)
	for !s.wedgeOf(e).holds(w.right) {
		e = e.Next()
	}
	for ; s.corner(e.Next()).Cross(w.left) > 0; e = e.Next() {
		s.shine(beam{wedge{w.right, s.corner(e.Next())}, e})
		w.right = s.corner(e.Next())
	}
	s.shine(beam{w, e})
}

func (s *sweep) shine(first beam) {
	m := s.mesh
	for s.beams = append(s.beams[:0], first); len(s.beams) > 0; {
		b := s.beams[len(s.beams)-1]
		s.beams = s.beams[:len(s.beams)-1]
		if s.stops(b) {
			continue
		}
		entry := m.Twin(b.edge)
		switch apex := s.corner(entry.Prev()); {
		case b.right.Cross(apex) <= 0:
			s.beams = append(s.beams, beam{b.wedge, entry.Prev()})
		case apex.Cross(b.left) <= 0:
			s.beams = append(s.beams, beam{b.wedge, entry.Next()})
		default:
			s.beams = append(s.beams, beam{wedge{apex, b.left}, entry.Prev()}, beam{wedge{b.right, apex}, entry.Next()})
		}
	}
}

// stops reports whether a beam ends at its edge, and if so adds it to the rim.
func (s *sweep) stops(b beam) bool {
	side := geom.Segment{A: s.corner(b.edge), B: s.corner(b.edge.Next())}
	isWall, inside := s.mesh.IsWall(b.edge), !s.mesh.Triangles[b.edge.Tri()].Open
	switch {
	case s.own != (geom.Segment{}) && (isWall || inside) && s.isInOwn(hit(b.right, side), hit(b.left, side), isWall):
		return false
	case inside:
		s.rim.add(b.wedge, s.own)
	case isWall || !side.Within(geom.Point{}, s.rim.reach*s.rim.reach):
		s.rim.add(b.wedge, side)
	default:
		return false
	}
	return true
}

// isInOwn reports whether the ends of a piece of edge are within the eye's building: both for a wall, and else either.
func (s *sweep) isInOwn(a, b geom.Point, both bool) bool {
	inward, _ := geom.Polar(s.own.B.Sub(s.own.A).Perp())
	depthA, depthB := inward.Along(a.Sub(s.own.A)), inward.Along(b.Sub(s.own.A))
	if both {
		return min(depthA, depthB) >= -margin
	}
	return max(depthA, depthB) >= -margin
}

// hit returns where a ray from the origin meets a segment that spans it.
func hit(ray geom.Point, side geom.Segment) geom.Point {
	before, after := side.A.Cross(ray), ray.Cross(side.B)
	switch {
	case before <= 0:
		return side.A
	case after <= 0:
		return side.B
	}
	return side.A.Add(side.B.Sub(side.A).Scale(before, before+after))
}
