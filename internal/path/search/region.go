package search

import (
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/slab"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// Region lists the triangles that a disc can reach. Its zero value works.
type Region struct {
	Triangles []cdt.Tri
	seen      []bool
}

// Gather lists the triangles that a disc can reach from a place, and reports
// whether they are at most limit. If not, the list is some of them.
func (r *Region) Gather(ix *Index, from Place, radius int64, limit int) bool {
	r.seen = slab.Grown(r.seen, len(ix.faces))
	for _, t := range r.Triangles {
		r.seen[t] = false
	}
	r.Triangles = r.Triangles[:0]
	gap := geom.LeastGap(radius)
	if r.add(from.anchor); !from.sealed {
		for done := 0; done < len(r.Triangles); {
			if len(r.Triangles) > limit {
				return false
			}
			r.addNeighbours(ix, r.Triangles[done], gap)
			done++
		}
	}
	for _, t := range r.Triangles {
		r.addPockets(ix, t, gap)
	}
	if from.sealed {
		r.add(from.Tri)
	}
	return true
}

// manyCells is how many cells make a region large, whatever their triangles number.
const manyCells = 64

// IsLarge reports whether a disc can reach many cells from a place. It is far quicker than Gather.
func (ix *Index) IsLarge(from Place, radius int64) bool {
	gap := geom.LeastGap(radius)
	hub := &ix.faces[ix.region(from.anchor, gap)]
	if from.sealed || !hub.core || hub.up != noSide {
		return false
	}
	cells, count := [manyCells]cellID{hub.cell}, 1
	for next := 0; next < count; next++ {
		for _, d := range ix.doorsOf(cells[next]) {
			if int64(min(d.width, ix.doors[d.across].width)) < gap || slices.Contains(cells[:count], d.across.cell()) {
				continue
			}
			if count == manyCells {
				return true
			}
			cells[count] = d.across.cell()
			count++
		}
	}
	return false
}

func (r *Region) add(t cdt.Tri) {
	if !r.seen[t] {
		r.seen[t], r.Triangles = true, append(r.Triangles, t)
	}
}

func (r *Region) addNeighbours(ix *Index, t cdt.Tri, gap int64) {
	for k, width := range ix.faces[t].widths {
		if int64(width) >= gap {
			r.add(ix.mesh.Triangles[t].Twins[k].Tri())
		}
	}
}

// addPockets adds the neighbours of t that a disc gets only partly into.
func (r *Region) addPockets(ix *Index, t cdt.Tri, gap int64) {
	for k, mouth := range ix.mesh.Triangles[t].Twins {
		if width := int64(ix.faces[t].widths[k]); width != 0 && width < gap && int64(ix.spans[mouth.Tri()][mouth.Side()]) < gap {
			r.add(mouth.Tri())
		}
	}
}

// MayReach is false if a disc from a place gets into no part of the open triangle t, a deep pocket aside.
func (ix *Index) MayReach(from Place, t cdt.Tri, radius int64) bool {
	gap := geom.LeastGap(radius)
	if spans := ix.spans[t]; int64(min(spans[0], spans[1], spans[2])) < gap {
		return true
	}
	return ix.region(from.anchor, gap) == ix.region(t, gap)
}
