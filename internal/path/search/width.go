package search

import (
	"math"

	"github.com/fixnav/fixnav/internal/base/wide"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// A disc is stopped by a gap between two corners, or between a corner and a wall. In a
// Delaunay mesh the gaps of the first kind that matter are edges. One of the second kind,
// a drop, runs through a row of triangles, and always has a lower neighbour p beside it:
//
//	            v
//	      _.--' |`--._
//	 p o'-------|------o q
//	   : pocket |drop
//	===:========+============ wall
//
// A disc that cannot pass under v cannot pass under p, so all that lies behind the edge
// from p to v is a closed pocket. That edge takes the drop as its width, and then widths of
// edges alone decide where a disc can go. A path that ends in a pocket is place.go's concern.

const unbounded = math.MaxInt32

// breadth turns a squared length into a width. Whatever is open at all passes a point.
func breadth(lengthSq int64) int32 {
	return int32(min(max(wide.SqrtFloor(uint64(lengthSq)), 1), unbounded))
}

// measureWidths renews the widths of the changed triangles and of all whose drops may have run or now run into them.
func (ix *Index) measureWidths(changed []cdt.Tri) {
	ix.recastShadows(changed)
	for _, t := range ix.scratch.measured {
		for k := range 3 {
			ix.measureEdge(t.Edge(k))
		}
	}
}

// measureSpans works out the spans of t from the shadows that are on it now.
func (ix *Index) measureSpans(t cdt.Tri) {
	ix.spans[t] = [3]int32{unbounded, unbounded, unbounded}
	for k := range 3 {
		for s := range ix.shadowsOn(t.Edge(k)) {
			ix.narrowSpans(&s, t.Edge(k))
		}
	}
}

func (ix *Index) narrowSpans(s *shadow, entry cdt.Edge) {
	lengthSq, closes := dropOn(ix.mesh, s, entry)
	for i, closed := range [2]cdt.Edge{entry.Prev(), entry.Next()} {
		if span := &ix.spans[entry.Tri()][closed.Side()]; closes[i] {
			*span = min(*span, breadth(lengthSq))
		}
	}
}

func (ix *Index) measureEdge(e cdt.Edge) {
	if ix.mesh.IsWall(e) {
		return
	}
	twin, edge := ix.mesh.Twin(e), ix.mesh.Segment(e)
	near, far := &ix.faces[e.Tri()], &ix.faces[twin.Tri()]
	width := min(breadth(edge.B.Sub(edge.A).LengthSq()), ix.spans[e.Tri()][e.Side()], ix.spans[twin.Tri()][twin.Side()])
	if near.widths[e.Side()] != width || far.widths[twin.Side()] != width {
		near.widths[e.Side()], far.widths[twin.Side()] = width, width
		ix.scratch.touch(e.Tri())
		ix.scratch.touch(twin.Tri())
	}
}
