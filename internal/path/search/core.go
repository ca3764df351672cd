package search

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// reviveDeadEnds puts back into the core whatever an edit may have put on a cycle:
// the way to the core from each neighbour of the changed triangles.
func (ix *Index) reviveDeadEnds(changed []cdt.Tri) {
	m := ix.mesh
	for _, t := range changed {
		for k := 0; k < 3 && m.Triangles[t].Open; k++ {
			if m.IsWall(t.Edge(k)) {
				continue
			}
			entry := m.Twin(t.Edge(k))
			if next := &ix.faces[entry.Tri()]; next.core || int(next.up) != entry.Side() {
				ix.revive(entry.Tri())
			}
		}
	}
}

func (ix *Index) revive(t cdt.Tri) {
	for {
		ix.scratch.touch(t)
		f := &ix.faces[t]
		arrived := f.core || f.up == noSide
		f.core = true
		if arrived {
			return
		}
		t = ix.mesh.Twin(t.Edge(int(f.up))).Tri()
	}
}

// peelDeadEnds takes triangles with fewer than two core neighbours out of the core, until none is left.
// Going breadth first leaves the root of a tree near its middle, which keeps climbs short.
func (ix *Index) peelDeadEnds() {
	s := &ix.scratch
	s.queue = append(s.queue[:0], s.touched...)
	for i := 0; i < len(s.queue); i++ {
		t := s.queue[i]
		f := &ix.faces[t]
		if !f.core {
			continue
		}
		count, way := ix.coreWays(t)
		if count > 1 {
			continue
		}
		f.core, f.gates, f.up = false, 0, noSide
		if count == 1 {
			f.up = int8(way.Side())
			next := ix.mesh.Twin(way).Tri()
			s.touch(next)
			s.queue = append(s.queue, next)
		}
	}
}

// coreWays counts the sides of t that lead into the core, and returns one of them.
func (ix *Index) coreWays(t cdt.Tri) (count int, way cdt.Edge) {
	for k := range 3 {
		if e := t.Edge(k); ix.leadsToCore(e) {
			count, way = count+1, e
		}
	}
	return count, way
}

// onward returns the edge by which a chain leaves the triangle that it enters at entry.
// It reports false at a fork.
func (ix *Index) onward(entry cdt.Edge) (cdt.Edge, bool) {
	right, left := ix.isWay(entry.Next()), ix.isWay(entry.Prev())
	if right {
		return entry.Next(), !left
	}
	return entry.Prev(), true
}

// layChains chooses the gate of every chain that has a touched triangle, and shares the
// chain out between the cells at its ends.
func (ix *Index) layChains() {
	s := &ix.scratch
	for _, t := range s.touched {
		f := &ix.faces[t]
		if f.ways = 0; !f.core {
			ix.vacate(t)
			continue
		}
		for k := range 3 {
			if ix.leadsToCore(t.Edge(k)) {
				f.ways |= 1 << k
			}
		}
	}
	for _, t := range s.touched {
		for k := range 3 {
			if e := t.Edge(k); s.marks[t]>>k&1 == 0 && ix.isWay(e) {
				ix.layChain(ix.chainStart(e))
			}
		}
	}
}

// chainStart follows the chain through e to a hub, and returns the edge by which it leaves that
// hub. A hub is a fork or, on a ring that has none, any one triangle.
func (ix *Index) chainStart(e cdt.Edge) cdt.Edge {
	for first := e.Tri(); ; {
		entry := ix.mesh.Twin(e)
		next, ok := ix.onward(entry)
		if !ok || entry.Tri() == first {
			return entry
		}
		e = next
	}
}

func (ix *Index) layChain(first cdt.Edge) {
	m, s := ix.mesh, &ix.scratch
	chain, gate := s.edges[:0], 0
	for e, ok := first, true; ok; {
		if chain = append(chain, e); narrower(m.Segment(e), m.Segment(chain[gate])) {
			gate = len(chain) - 1
		}
		entry := m.Twin(e)
		for _, half := range [2]cdt.Edge{e, entry} {
			s.set(half.Tri(), 1<<half.Side())
			ix.faces[half.Tri()].gates &^= 1 << half.Side()
		}
		e, ok = ix.onward(entry)
		ok = ok && entry.Tri() != first.Tri()
	}
	s.edges = chain

	near, far := ix.occupy(first.Tri()), ix.occupy(m.Twin(chain[len(chain)-1]).Tri())
	for i := 1; i < len(chain); i++ {
		ix.vacate(chain[i].Tri())
		f := &ix.faces[chain[i].Tri()]
		f.cell, f.up, f.gates = far, int8(chain[i].Side()), 0
		if i <= gate {
			f.cell, f.up = near, int8(m.Twin(chain[i-1]).Side())
		}
	}
	for _, half := range [2]cdt.Edge{chain[gate], m.Twin(chain[gate])} {
		ix.faces[half.Tri()].gates |= 1 << half.Side()
	}
}

// narrower orders edges by length and then by position, whichever way they point.
func narrower(a, b geom.Segment) bool {
	if first, second := a.B.Sub(a.A).LengthSq(), b.B.Sub(b.A).LengthSq(); first != second {
		return first < second
	}
	return a.A.Add(a.B).Less(b.A.Add(b.B))
}
