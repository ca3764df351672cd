package cdt

import "github.com/fixnav/fixnav/internal/geom"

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
	entry := NoEdge
	for side := range 3 {
		if e := hint.Edge(side); m.leadsTo(e, p) {
			entry = m.Twin(e)
			break
		}
	}
	if entry == NoEdge {
		return hint
	}
	// Walls can send a walk that always prefers one hand round in circles, so it tosses a coin.
	for coin := uint32(1); ; coin = coin*1664525 + 1013904223 {
		first, second := entry.Next(), entry.Prev()
		if coin>>31 != 0 {
			first, second = second, first
		}
		switch {
		case m.leadsTo(first, p):
			entry = m.Twin(first)
		case m.leadsTo(second, p):
			entry = m.Twin(second)
		default:
			return entry.Tri()
		}
	}
}

// leadsTo reports whether p+(ε, ε²) lies beyond e, with a triangle there.
func (m *Mesh) leadsTo(e Edge, p geom.Point) bool {
	from := m.Point(m.From(e))
	run := m.Point(m.To(e)).Sub(from)
	side := run.Cross(p.Sub(from))
	return (side < 0 || side == 0 && (run.Y > 0 || run.Y == 0 && run.X < 0)) && m.Twin(e) != NoEdge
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
