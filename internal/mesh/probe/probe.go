// Package probe answers local questions about a triangulation: where a disc fits,
// what it hits and which walls are near.
//
// Points must lie in the world and radii within their limit. Answers depend on the
// walls alone: never on a hint, a triangle's index or the order of its corners.
package probe

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// NoHint stands for a hint triangle when none is known. A stale hint is harmless.
const NoHint cdt.Tri = -1

// Probe is one goroutine's scratch memory. Its zero value works, on any number of
// meshes, and it stops allocating once its buffers have grown.
type Probe struct {
	reached Marks[cdt.Tri]
	gates   []gate
	walls   []geom.Segment
	snap    snapping
}

// Marks is a set of indices that empties in time proportional to its size.
type Marks[T ~int32] struct {
	bits    []uint64
	members []T // in the order they were added
}

// Reset empties the set and makes room for the indices below count.
func (s *Marks[T]) Reset(count int) {
	for _, i := range s.members {
		s.bits[i>>6] = 0
	}
	s.members = s.members[:0]
	if words := count>>6 + 1; len(s.bits) < words {
		s.bits = make([]uint64, words+words/4)
	}
}

// Has reports whether i is in the set.
func (s *Marks[T]) Has(i T) bool { return s.bits[i>>6]>>(i&63)&1 != 0 }

// Members lists the set in the order of adding, until the next Reset.
func (s *Marks[T]) Members() []T { return s.members }

// Add puts i in the set.
func (s *Marks[T]) Add(i T) {
	s.bits[i>>6] |= 1 << (i & 63)
	s.members = append(s.members, i)
}

// flood spreads breadth first from start over the sides that cross takes, and returns the
// triangles reached. It shows cross every wall of those, and every other side that leads somewhere new.
func (p *Probe) flood(m *cdt.Mesh, start cdt.Tri, cross func(e cdt.Edge, side geom.Segment) bool) []cdt.Tri {
	p.reached.Reset(len(m.Triangles))
	p.reached.Add(start)
	for i := 0; i < len(p.reached.members); i++ { //nolint:intrange // the list grows
		t := p.reached.members[i]
		for k, twin := range m.Triangles[t].Twins {
			if twin == cdt.NoEdge {
				continue
			}
			e, isNew := t.Edge(k), !p.reached.Has(twin.Tri())
			if (isNew || m.IsWall(e)) && cross(e, m.Segment(e)) && isNew {
				p.reached.Add(twin.Tri())
			}
		}
	}
	return p.reached.members
}

func corners(m *cdt.Mesh, t cdt.Tri) (a, b, c geom.Point) {
	triangle := &m.Triangles[t]
	return m.Point(triangle.Corners[0]), m.Point(triangle.Corners[1]), m.Point(triangle.Corners[2])
}

func isOpen(m *cdt.Mesh, e cdt.Edge) bool { return m.Triangles[e.Tri()].Open }

// wallFrom turns clockwise from e, round the vertex at which it starts, to the first wall.
func wallFrom(m *cdt.Mesh, e cdt.Edge) cdt.Edge {
	for !m.IsWall(e) {
		e = m.Twin(e).Next()
	}
	return e
}
