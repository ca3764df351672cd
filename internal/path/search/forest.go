package search

import (
	"sync"
	"sync/atomic"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/radix"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// forest says which cells a disc of any size can travel between. It is the union-find forest
// of Kruskal's algorithm, run widest chain first and never compressed, so the joins above a
// cell grow ever narrower, and those that a disc passes lead to one name for its region.
//
// It covers the whole map, so it is grown by the first question after an edit, not by the edit.
type forest struct {
	current atomic.Bool
	growing sync.Mutex
	joins   []join // by cell
	chains  []radix.Entry
	sorter  radix.Sorter
}

type join struct {
	parent cellID
	width  int32 // 0 at a root
	size   int32
}

func (f *forest) outdate() { f.current.Store(false) }

func (f *forest) grow(ix *Index) {
	f.growing.Lock()
	defer f.growing.Unlock()
	if f.current.Load() {
		return
	}
	f.joins, f.chains = f.joins[:0], f.chains[:0]
	for c := range cellID(len(ix.cells)) {
		f.joins = append(f.joins, join{size: 1})
		for k, d := range ix.doorsOf(c) {
			if c.door(k) < d.across {
				width := min(d.width, ix.doors[d.across].width)
				f.chains = append(f.chains, radix.Entry{Key: uint64(unbounded - width), Index: int32(c.door(k))})
			}
		}
	}
	f.sorter.Sort(f.chains)
	for _, chain := range f.chains {
		d := doorID(chain.Index)
		small, large := f.top(d.cell(), 1), f.top(ix.doors[d].across.cell(), 1)
		if small == large {
			continue
		}
		if f.joins[small].size > f.joins[large].size {
			small, large = large, small
		}
		f.joins[small].parent, f.joins[small].width = large, int32(unbounded-chain.Key)
		f.joins[large].size += f.joins[small].size
	}
	f.current.Store(true)
}

func (f *forest) top(c cellID, gap int64) cellID {
	for int64(f.joins[c].width) >= gap {
		c = f.joins[c].parent
	}
	return c
}

// Connected reports whether a disc can travel from one place to the other. It does not search.
func (ix *Index) Connected(a, b Place, radius int64) bool {
	if a.sealed || b.sealed {
		return ix.shutInTogether(a, b)
	}
	gap := geom.LeastGap(radius)
	return ix.region(a.anchor, gap) == ix.region(b.anchor, gap)
}

// region returns the one triangle that stands for all those that a disc can reach from t.
func (ix *Index) region(t cdt.Tri, gap int64) cdt.Tri {
	t = ix.climb(t, gap)
	if f := &ix.faces[t]; f.core && f.up != noSide {
		t = ix.overGate(t, gap)
	}
	if f := &ix.faces[t]; !f.core || f.up != noSide {
		return t
	}
	if !ix.forest.current.Load() {
		ix.forest.grow(ix)
	}
	return ix.cells[ix.forest.top(ix.faces[t].cell, gap)].hub
}

// climb returns the triangle nearest to the hub that a disc reaches from t.
func (ix *Index) climb(t cdt.Tri, gap int64) cdt.Tri {
	for f := &ix.faces[t]; f.up != noSide && int64(f.widths[f.up]) >= gap; f = &ix.faces[t] {
		t = ix.mesh.Twin(t.Edge(int(f.up))).Tri()
	}
	return t
}

// overGate tries the other way along a chain, for a disc whose climb was stopped at t. It returns
// the hub at the far end, or else the same end of the stretch that the disc is shut in, from whichever it starts.
func (ix *Index) overGate(t cdt.Tri, gap int64) cdt.Tri {
	for e, _ := ix.onward(t.Edge(int(ix.faces[t].up))); ix.width(e) >= gap; e, _ = ix.onward(ix.mesh.Twin(e)) {
		if ix.isGate(e) {
			far := ix.climb(ix.mesh.Twin(e).Tri(), gap)
			if ix.faces[far].up == noSide {
				return far
			}
			return min(t, far)
		}
	}
	return t
}
