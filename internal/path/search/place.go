package search

import (
	"cmp"
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// Place is where a disc stands. Mostly its triangle says where it can go. But a drop (see
// width.go) can cut a triangle in two, and leave the disc in a pocket, whose only way out is
// the edge that the drop closes to everyone else. Then its anchor is the triangle beyond.
type Place struct {
	Point  geom.Point
	Tri    cdt.Tri
	anchor cdt.Tri
	mouth  cdt.Edge // the way out of the pocket, or NoEdge
	neck   cdt.Edge // the first edge up to the mouth that is too short for the disc, or NoEdge
	sealed bool     // the pocket has a neck, or opens only into another
}

// Place returns the place of a disc that stands clear at p, in the closure of the open triangle t.
func (ix *Index) Place(p geom.Point, t cdt.Tri, radius int64) Place {
	place := Place{Point: p, Tri: t, anchor: t, mouth: cdt.NoEdge, neck: cdt.NoEdge}
	if radius == 0 {
		return place
	}
	finder := ix.pocketFinder(p, radius)
	best := pocket{mouth: cdt.NoEdge}
	for k := range 3 {
		best = finder.outer(best, finder.beyond(t.Edge(k)))
	}
	if best.mouth != cdt.NoEdge {
		entry := ix.mesh.Twin(best.mouth)
		place.anchor, place.mouth, place.neck = entry.Tri(), best.mouth, best.neck
		place.sealed = best.neck != cdt.NoEdge || finder.isClosed(entry)
	}
	return place
}

// InPocket reports whether the place is one that a drop cuts off from part of its triangle.
func (p Place) InPocket() bool { return p.mouth != cdt.NoEdge }

// shutInTogether reports whether two places are in one sealed pocket.
func (ix *Index) shutInTogether(a, b Place) bool {
	return a.sealed && b.sealed && a.neck == b.neck && (a.mouth == b.mouth || a.mouth == ix.mesh.Twin(b.mouth))
}

type pocket struct {
	mouth, neck cdt.Edge
	depth       int
}

// pocketFinder looks for the pockets that hold a disc. A pocket is lower than the disc is
// wide, so the disc overlaps its mouth, and every edge on the way there.
type pocketFinder struct {
	ix           *Index
	centre       geom.Point
	gap, reachSq int64
}

func (ix *Index) pocketFinder(centre geom.Point, radius int64) pocketFinder {
	reach := radius + geom.WallSlack
	return pocketFinder{ix, centre, geom.LeastGap(radius), reach * reach}
}

// overlaps reports whether the disc reaches squarely across e. Such edges lie ever farther from its centre.
func (f *pocketFinder) overlaps(e cdt.Edge) bool {
	if f.ix.mesh.IsWall(e) {
		return false
	}
	edge := f.ix.mesh.Segment(e)
	run := edge.B.Sub(edge.A)
	return edge.Within(f.centre, f.reachSq) && run.Dot(f.centre.Sub(edge.A)) > 0 && run.Dot(edge.B.Sub(f.centre)) > 0 &&
		geom.Orient(edge.A, edge.B, f.centre) >= 0
}

// beyond returns the outermost pocket whose mouth is e or lies beyond it.
func (f *pocketFinder) beyond(e cdt.Edge) pocket {
	if !f.overlaps(e) {
		return pocket{mouth: cdt.NoEdge}
	}
	entry := f.ix.mesh.Twin(e)
	found := f.outer(f.beyond(entry.Next()), f.beyond(entry.Prev()))
	if found.mouth == cdt.NoEdge {
		if !f.isClosed(e) || !f.isBehind(e) {
			return found
		}
		found = pocket{mouth: e, neck: cdt.NoEdge}
	}
	if edge := f.ix.mesh.Segment(e); edge.B.Sub(edge.A).LengthSq() < f.gap*f.gap {
		found.neck = e
	}
	found.depth++
	return found
}

func (f *pocketFinder) outer(a, b pocket) pocket {
	if m := f.ix.mesh; a.depth < b.depth || a.depth == b.depth && a.depth > 0 && narrower(m.Segment(a.mouth), m.Segment(b.mouth)) {
		return b
	}
	return a
}

// isClosed reports whether a drop inside the triangle of e closes e to the disc.
func (f *pocketFinder) isClosed(e cdt.Edge) bool {
	return int64(f.ix.spans[e.Tri()][e.Side()]) < f.gap
}

// isBehind reports whether the centre lies between e and the wall of a drop that closes e.
func (f *pocketFinder) isBehind(e cdt.Edge) bool {
	return f.isBehindDrop(e, e.Next(), 0) || f.isBehindDrop(e, e.Prev(), 1)
}

// isBehindDrop is isBehind for the shortest drop that crosses entry, of which e meets the given end.
func (f *pocketFinder) isBehindDrop(e, entry cdt.Edge, end int) bool {
	var wall geom.Segment
	least := f.gap * f.gap
	for s := range f.ix.shadowsOn(entry) {
		lengthSq, closes := dropOn(f.ix.mesh, &s, entry)
		if closes[end] && cmp.Or(cmp.Compare(lengthSq, least), s.wall().Compare(wall)) < 0 {
			least, wall = lengthSq, s.wall()
		}
	}
	edge, run := f.ix.mesh.Segment(e), wall.B.Sub(wall.A)
	return least < f.gap*f.gap && f.isPast(edge.A, run) != f.isPast(edge.B, run)
}

// isPast reports whether, along run, the centre comes after p. If they are level, the centre is
// taken to lie a hair to the right and a smaller hair up, as cdt.Mesh.Locate takes it.
func (f *pocketFinder) isPast(p, run geom.Point) bool {
	return cmp.Or(run.Dot(f.centre.Sub(p)), run.X, run.Y) > 0
}

// appendWayOut appends the corridor from a place's triangle to its anchor.
func (ix *Index) appendWayOut(dst []cdt.Edge, p Place, radius int64) []cdt.Edge {
	if !p.InPocket() {
		return dst
	}
	first, finder := len(dst), ix.pocketFinder(p.Point, radius)
	for k := 0; k < 3 && len(dst) == first; k++ {
		dst = finder.appendBack(dst, p.Tri.Edge(k), p.mouth)
	}
	slices.Reverse(dst[first:])
	return dst
}

// appendBack appends the edges from the mouth back to e, or nothing if the mouth is not that way.
func (f *pocketFinder) appendBack(dst []cdt.Edge, e, mouth cdt.Edge) []cdt.Edge {
	if e == mouth {
		return append(dst, e)
	}
	if f.overlaps(e) {
		entry := f.ix.mesh.Twin(e)
		for _, next := range [2]cdt.Edge{entry.Next(), entry.Prev()} {
			if way := f.appendBack(dst, next, mouth); len(way) > len(dst) {
				return append(way, e)
			}
		}
	}
	return dst
}
