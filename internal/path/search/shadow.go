package search

import (
	"iter"
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/slab"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// A drop that matters has an empty disc on it as diameter, so its foot lies in the circumcircle
// of every triangle that it crosses. Hence each wall casts a shadow, square to itself, from triangle
// to triangle for as long as it cuts their circumcircles, and a corner drops only to the walls
// whose shadows fall on the side opposite:
//
//	           o
//	    o-----/-\-----o
//	     \ : /   \ : /
//	      \:/     \:/
//	       o=======o wall
//
// Most shadows end in the wall's own triangle. The index keeps the others, so an edit has only
// to lift those that fell through what it changed, and to cast them again.

// shadow is the stretch of a wall that is in plain view, square on, from a side of a triangle.
type shadow struct {
	a, b     cdt.Spot // the wall's ends
	from, to int64    // as along measures them
}

func shadowOf(m *cdt.Mesh, wall cdt.Edge) shadow {
	s := shadow{a: m.Spots[m.From(wall)], b: m.Spots[m.To(wall)]}
	s.to = s.along(s.b)
	return s
}

func (s *shadow) wall() geom.Segment {
	return geom.Segment{A: geom.Point{X: int64(s.a.X), Y: int64(s.a.Y)}, B: geom.Point{X: int64(s.b.X), Y: int64(s.b.Y)}}
}

// along returns how far along the wall p lies, times the wall's length.
func (s *shadow) along(p cdt.Spot) int64 {
	return int64(s.b.X-s.a.X)*int64(p.X-s.a.X) + int64(s.b.Y-s.a.Y)*int64(p.Y-s.a.Y)
}

// through returns the part of s that leaves its triangle by exit, and reports whether there is any.
func (s *shadow) through(m *cdt.Mesh, exit cdt.Edge) (shadow, bool) {
	if m.IsWall(exit) {
		return shadow{}, false
	}
	part := shadow{s.a, s.b, max(s.from, s.along(m.Spots[m.To(exit)])), min(s.to, s.along(m.Spots[m.From(exit)]))}
	return part, part.from < part.to
}

// shadows lists, for each half-edge that is not a wall, the shadows that come into its triangle by it. Their order has history.
type shadows struct {
	first  [][3]shadowID // by triangle and side
	listed []shadow
	next   []shadowID // beside listed, and apart from it so that freeing a list reads little memory
	free   []shadowID
	isFree []bool // scratch
}

// shadowID is 1 + a place in shadows.listed, or 0 for none.
type shadowID int32

func (s *shadows) clone() shadows {
	return shadows{first: slices.Clone(s.first), listed: slices.Clone(s.listed), next: slices.Clone(s.next), free: slices.Clone(s.free)}
}

func (s *shadows) head(e cdt.Edge) *shadowID { return &s.first[e.Tri()][e.Side()] }

func (s *shadows) add(e cdt.Edge, added shadow) {
	place, head := slab.Take(&s.free, &s.listed), s.head(e)
	if int(place) == len(s.next) {
		s.next = append(s.next, 0)
	}
	s.listed[place], s.next[place], *head = added, *head, place+1
}

// clear frees all the shadows on some triangles. It steps along their lists together, so that the cache misses overlap.
func (s *shadows) clear(triangles []cdt.Tri) {
	before := len(s.free)
	for _, t := range triangles {
		for _, id := range s.first[t] {
			s.release(id)
		}
		s.first[t] = [3]shadowID{}
	}
	for done := before; done < len(s.free); {
		s.release(s.next[s.free[done]])
		done++
	}
	if 8*(len(s.free)-before) > len(s.listed) {
		s.sortFree()
	}
}

// sortFree lets the next shadows be written in a row. It looks at every place, so it pays only when many have been freed.
func (s *shadows) sortFree() {
	s.isFree = slab.Grown(s.isFree[:0], len(s.listed))
	for _, place := range s.free {
		s.isFree[place] = true
	}
	s.free = s.free[:0]
	for place, isFree := range slices.Backward(s.isFree) {
		if isFree {
			s.free = append(s.free, shadowID(place))
		}
	}
}

func (s *shadows) release(id shadowID) {
	if id != 0 {
		s.free = append(s.free, id-1)
	}
}

// remove takes a shadow off e, and reports whether it was there.
func (s *shadows) remove(e cdt.Edge, gone shadow) bool {
	for link := s.head(e); *link != 0; link = &s.next[*link-1] {
		if s.listed[*link-1] == gone {
			s.release(*link)
			*link = s.next[*link-1]
			return true
		}
	}
	return false
}

// shadowsOn yields the shadows that come into the triangle of e by e. On a wall, that is its own.
func (ix *Index) shadowsOn(e cdt.Edge) iter.Seq[shadow] {
	return func(yield func(shadow) bool) {
		if ix.mesh.IsWall(e) {
			yield(shadowOf(ix.mesh, e))
			return
		}
		for id := *ix.shadows.head(e); id != 0 && yield(ix.shadows.listed[id-1]); {
			id = ix.shadows.next[id-1]
		}
	}
}

// fallingShadow is a shadow about to leave its triangle.
type fallingShadow struct {
	shadow
	exit cdt.Edge
}

// recastShadows renews the shadows and the spans, in the changed triangles and beyond them.
// It lists in scratch.measured the triangles whose spans may have changed.
func (ix *Index) recastShadows(changed []cdt.Tri) {
	m, s := ix.mesh, &ix.scratch
	borders := ix.liftShadows(changed)
	for _, t := range s.measured {
		ix.measureSpans(t)
	}
	s.falling = s.falling[:0]
	for _, border := range borders {
		for _, entry := range [2]cdt.Edge{border.Next(), border.Prev()} {
			for kept := range ix.shadowsOn(entry) {
				s.falling = append(s.falling, fallingShadow{kept, border})
			}
		}
	}
	for i := range s.falling {
		ix.castThrough(&s.falling[i].shadow, s.falling[i].exit)
	}
	for _, t := range changed {
		for k := 0; k < 3 && m.Triangles[t].Open; k++ {
			if e := t.Edge(k); m.IsWall(e) {
				own := shadowOf(m, e)
				ix.castThrough(&own, e.Next())
				ix.castThrough(&own, e.Prev())
			}
		}
	}
}

// liftShadows removes all that fell in or through the changed triangles. It returns the half-edges by which the others border on them.
func (ix *Index) liftShadows(changed []cdt.Tri) []cdt.Edge {
	m, s := ix.mesh, &ix.scratch
	ix.shadows.clear(changed)
	s.edges = s.edges[:0]
	for _, t := range changed {
		if !m.Triangles[t].Open {
			continue
		}
		s.remeasure(t)
		for k, twin := range m.Triangles[t].Twins {
			if !m.IsWall(t.Edge(k)) && s.marks[twin.Tri()]&markChanged == 0 {
				s.edges = append(s.edges, twin)
			}
		}
	}
	for _, border := range s.edges {
		for head := ix.shadows.head(border); *head != 0; {
			ix.lift(ix.shadows.listed[*head-1], border)
		}
	}
	return s.edges
}

// lift removes a shadow that came in by entry, if it did, and what fell of it beyond.
func (ix *Index) lift(gone shadow, entry cdt.Edge) {
	if !ix.shadows.remove(entry, gone) {
		return
	}
	ix.scratch.remeasure(entry.Tri())
	for _, exit := range [2]cdt.Edge{entry.Next(), entry.Prev()} {
		if part, ok := gone.through(ix.mesh, exit); ok {
			ix.lift(part, ix.mesh.Twin(exit))
		}
	}
}

// castThrough lets a shadow fall through exit, and on as far as it goes.
func (ix *Index) castThrough(s *shadow, exit cdt.Edge) {
	if part, ok := s.through(ix.mesh, exit); ok {
		ix.cast(part, exit)
	}
}

// cast is castThrough for a shadow that lies wholly on exit. The far corner of each triangle sends it left or right, or splits it.
func (ix *Index) cast(s shadow, exit cdt.Edge) {
	m, wall := ix.mesh, s.wall()
	for !m.IsWall(exit) {
		entry := m.Twin(exit)
		corners := &m.Triangles[entry.Tri()].Corners
		if !wall.MayCutCircle(m.Point(corners[0]), m.Point(corners[1]), m.Point(corners[2])) {
			return
		}
		ix.shadows.add(entry, s)
		ix.scratch.remeasure(entry.Tri())
		far := s.along(m.Spots[m.From(entry.Prev())])
		if s.from < far && far < s.to {
			ix.narrowSpans(&s, entry)
			ix.cast(shadow{s.a, s.b, far, s.to}, entry.Next())
			s.to = far
		}
		if exit = entry.Prev(); far <= s.from {
			exit = entry.Next()
		}
	}
}
