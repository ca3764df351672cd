package ground

import (
	"iter"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/snap"
)

// A finder finds strands by place: walls by spreading over the base's triangles, and
// edges through the tree of obstacles.
type finder struct {
	base      *cdt.Mesh
	obstacles *obstacle // the root of their tree

	found   []strand    // the result of the last search
	nearby  []*obstacle // the obstacles whose bounds met its box
	flooded []cdt.Tri   // and the base's triangles that it reached
	reached []bool      // for each triangle of the base; false between searches

	locator   locator
	focused   box
	shortlist []*obstacle // all whose bounds meet focused
}

// focusRun is how many pixels share a shortlist, and its greatest length. A longer list
// takes longer to scan than the tree does to search.
const focusRun = 32

// collect returns the strands that meet a connected region, given its box, one of its points,
// and the test for a segment. The result lasts until the next call.
func (f *finder) collect(within box, start geom.Point, meets func(geom.Segment) bool) []strand {
	f.collectWalls(start, meets)
	f.findNearby(within)
	for _, o := range f.nearby {
		f.collectEdges(o, within, meets)
	}
	return f.found
}

func (f *finder) collectEdges(o *obstacle, within box, meets func(geom.Segment) bool) {
	o.visitEdges(within, func(edge strand) {
		if meets(edge.Segment) {
			f.found = append(f.found, edge)
		}
	})
}

// locate returns the base's triangle at p.
func (f *finder) locate(p geom.Point) cdt.Tri { return f.locator.locate(f.base, p) }

func (f *finder) findNearby(within box) {
	f.nearby = f.nearby[:0]
	if f.focused.union(within) != f.focused {
		search(f.obstacles, &within, func(o *obstacle) { f.nearby = append(f.nearby, o) })
		return
	}
	for _, o := range f.shortlist {
		if o.bounds.meets(within) {
			f.nearby = append(f.nearby, o)
		}
	}
}

// inFocus yields pixels that are in Hilbert order. One search of the
// tree serves each run of them, if few obstacles lie about that run.
func (f *finder) inFocus(pixels []geom.Point) iter.Seq[geom.Point] {
	return func(yield func(geom.Point) bool) {
		for i, pixel := range pixels {
			if i%focusRun == 0 {
				f.focus(pixels[i:min(i+focusRun, len(pixels))])
			}
			if !yield(pixel) {
				break
			}
		}
		f.focused = noBox
	}
}

func (f *finder) focus(pixels []geom.Point) {
	f.focused, f.shortlist = noBox, f.shortlist[:0]
	for _, pixel := range pixels {
		f.focused = f.focused.union(box{pixel, pixel})
	}
	search(f.obstacles, &f.focused, func(o *obstacle) {
		if f.shortlist = append(f.shortlist, o); len(f.shortlist) > focusRun {
			f.focused = noBox // which also ends the search
		}
	})
}

// collectWalls starts a search.
func (f *finder) collectWalls(from geom.Point, meets func(geom.Segment) bool) {
	start := f.locate(from)
	f.found = f.found[:0]
	f.flooded, f.reached[start] = append(f.flooded[:0], start), true
	for i := 0; i < len(f.flooded); i++ {
		t := f.flooded[i]
		for side, twin := range f.base.Triangles[t].Twins {
			e := t.Edge(side)
			isWall := f.base.IsWall(e) && f.base.Triangles[t].Open
			if twin == cdt.NoEdge || !isWall && f.reached[twin.Tri()] || !meets(f.base.Segment(e)) {
				continue
			}
			if isWall {
				f.found = append(f.found, strand{Segment: f.base.Segment(e), index: int32(e)})
			}
			if !f.reached[twin.Tri()] {
				f.flooded, f.reached[twin.Tri()] = append(f.flooded, twin.Tri()), true
			}
		}
	}
	for _, t := range f.flooded {
		f.reached[t] = false
	}
}

// passing returns the strands that pass a pixel.
func (f *finder) passing(pixel geom.Point) []strand {
	return f.collect(box{pixel, pixel}, pixel, func(s geom.Segment) bool { return snap.Passes(s, pixel) })
}
