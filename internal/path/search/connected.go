package search

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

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
	ix.Prepare()
	return ix.cells[ix.forest.top(ix.faces[t].cell, gap)].hub
}

// Prepare does the work that the build, or the repairs since the last call, have left to the first question of what is connected.
func (ix *Index) Prepare() {
	if !ix.forest.current.Load() {
		ix.forest.grow(ix)
	}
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
