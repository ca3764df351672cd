package cdt

import "github.com/fixnav/fixnav/internal/base/geom"

// Locate returns a triangle, open or not, whose closure holds p. Where several do, it is the
// one just to the right of p, or above an edge that leads right, whatever the indices are.
func (m *Mesh) Locate(p geom.Point) Tri {
	return m.LocateFrom(m.outgoing[m.hints.near(p)].Tri(), p)
}

// LocateFrom is Locate for a caller who knows a triangle near p. A stale hint costs only time.
func (m *Mesh) LocateFrom(hint Tri, p geom.Point) Tri {
	if uint(hint) >= uint(len(m.Triangles)) || !m.Used(hint) {
		return m.Locate(p)
	}
	// The frame's upper and right sides have no triangle beyond them.
	p = geom.Point{X: min(max(p.X, -geom.Limit), geom.Limit-1), Y: min(max(p.Y, -geom.Limit), geom.Limit-1)}
	tri := &m.Triangles[hint]
	a, b, c := m.Point(tri.Corners[0]).Sub(p), m.Point(tri.Corners[1]).Sub(p), m.Point(tri.Corners[2]).Sub(p)
	switch {
	case passesLeft(a, b):
		return m.walk(tri.Twins[0], b, a, p)
	case passesLeft(b, c):
		return m.walk(tri.Twins[1], c, b, p)
	case passesLeft(c, a):
		return m.walk(tri.Twins[2], a, c, p)
	}
	return hint
}

// walk enters the triangle of an edge, whose ends are given relative to p, and keeps crossing
// sides that p lies beyond. Walls can send a walk that always prefers one hand round in
// circles, so it tosses a coin.
func (m *Mesh) walk(entry Edge, from, to, p geom.Point) Tri {
	for coin := uint32(1); ; {
		apex := m.Point(m.From(entry.Prev())).Sub(p)
		exitRight, exitLeft := passesLeft(to, apex), passesLeft(apex, from)
		if exitRight && exitLeft {
			coin = coin*1664525 + 1013904223
			exitRight = coin>>31 != 0
		}
		switch {
		case exitRight:
			entry, from = m.Twin(entry.Next()), apex
		case exitLeft:
			entry, to = m.Twin(entry.Prev()), apex
		default:
			return entry.Tri()
		}
	}
}

// passesLeft reports whether the line from one point to another has (ε, ε²) on its right.
func passesLeft(from, to geom.Point) bool {
	side := from.Cross(to)
	return side < 0 || side == 0 && (to.Y > from.Y || to.Y == from.Y && to.X < from.X)
}

// CornerAt returns the corner of t that lies at p, or NoVertex.
func (m *Mesh) CornerAt(t Tri, p geom.Point) Vertex {
	for _, v := range m.Triangles[t].Corners {
		if m.Point(v) == p {
			return v
		}
	}
	return NoVertex
}

// SideAt returns a side of t whose line holds p, or NoEdge.
func (m *Mesh) SideAt(t Tri, p geom.Point) Edge {
	for side := range 3 {
		if s := m.Segment(t.Edge(side)); geom.Orient(s.A, s.B, p) == 0 {
			return t.Edge(side)
		}
	}
	return NoEdge
}
