package disc

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/path/funnel"
	"github.com/fixnav/fixnav/internal/path/search"
)

// findPegs lists, for each leg of the path, the jutting corners within a diameter of it. Those
// beyond a bend are left to the next leg: on the outside of a bend that the disc passes, there are none.
func (b *Band) findPegs(ix *search.Index, path []funnel.Corner) {
	b.pegs, b.legEnds, b.finder.work = b.pegs[:0], b.legEnds[:0], 0
	for i := 1; i < len(path); i++ {
		b.pegs = b.finder.appendPegs(b.pegs, ix, path[i-1], path[i], 2*b.radius)
		b.legEnds = append(b.legEnds, int32(len(b.pegs)))
	}
}

func (b *Band) pegsOf(leg int32) []peg {
	if leg == 0 {
		return b.pegs[:b.legEnds[0]]
	}
	return b.pegs[b.legEnds[leg-1]:b.legEnds[leg]]
}

// beyond has a bit for each side of a strip that a point is outside of.
type beyond uint8

// strip is a rectangle along a leg. Its measures have geom.Fine fraction bits.
type strip struct {
	origin           geom.Point
	heading          geom.Direction
	reach, near, far int64
}

func (s *strip) beyond(p geom.Point) beyond {
	offset := p.Sub(s.origin)
	along, across := s.heading.Dot(offset), s.heading.Left().Dot(offset)
	return beyond(uint64(s.reach-across)>>63 | uint64(s.reach+across)>>63<<1 | uint64(along-s.near)>>63<<2 | uint64(s.far-along)>>63<<3)
}

// pegFinder spreads over the open triangles that may meet a strip.
type pegFinder struct {
	seen  probe.Marks[cdt.Tri]
	stack []opening
	work  int
}

// opening is an edge to cross, with the places of its ends.
type opening struct {
	edge     cdt.Edge
	from, to beyond
}

func (f *pegFinder) appendPegs(pegs []peg, ix *search.Index, from, to funnel.Corner, reach int64) []peg {
	m := ix.Mesh()
	s := stripAlong(from, to, reach)
	visit := func(v cdt.Vertex) beyond {
		p := m.Point(v)
		outside := s.beyond(p)
		if outside == 0 && ix.Juts(v) {
			pegs = append(pegs, peg{p, sideOf(m, v, from, to)})
		}
		return outside
	}

	first := firstTriangle(m, from, to.Point())
	f.seen.Reset(len(m.Triangles))
	f.seen.Add(first)
	corners := m.Triangles[first].Corners
	places := [3]beyond{visit(corners[0]), visit(corners[1]), visit(corners[2])}
	for k := range 3 {
		f.push(m, opening{first.Edge(k), places[k], places[(k+1)%3]})
	}
	for len(f.stack) > 0 {
		next := f.stack[len(f.stack)-1]
		f.stack = f.stack[:len(f.stack)-1]
		entry := m.Twin(next.edge)
		if f.seen.Has(entry.Tri()) {
			continue
		}
		f.seen.Add(entry.Tri())
		f.work++
		far := visit(m.From(entry.Prev()))
		f.push(m, opening{entry.Next(), next.from, far})
		f.push(m, opening{entry.Prev(), far, next.to})
	}
	return pegs
}

func stripAlong(from, to funnel.Corner, reach int64) strip {
	const rounding = 4
	heading, length := geom.ExactPolar(to.Point().Sub(from.Point()))
	behind, past := int64(rounding), int64(rounding)
	if from.Side == funnel.Neither {
		behind = reach
	}
	if to.Side == funnel.Neither {
		past = reach
	}
	return strip{from.Point(), heading, reach << geom.Fine, -behind << geom.Fine, (length + past) << geom.Fine}
}

func (f *pegFinder) push(m *cdt.Mesh, o opening) {
	if o.from&o.to == 0 && !m.IsWall(o.edge) {
		f.stack = append(f.stack, o)
	}
}

// sideOf returns the side of a leg that v is on. A corner that the leg grazes is on the side of its walls.
func sideOf(m *cdt.Mesh, v cdt.Vertex, from, to funnel.Corner) funnel.Side {
	if v == from.Vertex {
		return from.Side
	}
	if v == to.Vertex {
		return to.Side
	}
	turn := funnel.Turn(from.Spot, to.Spot, m.Spots[v])
	for e := m.Outgoing(v); turn == 0 && from.Spot != to.Spot; e = m.Around(e) {
		if m.IsWall(e) {
			turn = funnel.Turn(from.Spot, to.Spot, m.Spots[m.To(e)])
		}
	}
	if turn > 0 {
		return funnel.Left
	}
	return funnel.Right
}

// firstTriangle returns the open triangle in which a leg sets out from a corner.
func firstTriangle(m *cdt.Mesh, from funnel.Corner, towards geom.Point) cdt.Tri {
	if from.Vertex == cdt.NoVertex {
		return m.Locate(from.Point())
	}
	origin, e := from.Point(), m.Outgoing(from.Vertex)
	for geom.Orient(origin, m.Point(m.To(e)), towards) < 0 || geom.Orient(origin, m.Point(m.From(e.Prev())), towards) >= 0 {
		e = m.Around(e)
	}
	if !m.Triangles[e.Tri()].Open {
		e = m.Twin(e)
	}
	return e.Tri()
}
