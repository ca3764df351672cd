package land

import (
	"sync"
	"sync/atomic"

	"github.com/fixnav/fixnav/internal/base/slab"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/path/search"
)

// lazyIndex is a view's index, which is copied and repaired only when a search asks. That is two thirds of
// an edit, and most views are asked only for their walls between one edit and the next.
type lazyIndex struct {
	current   atomic.Pointer[search.Index] // nil while own is missing or behind
	repairing sync.Mutex
	origin    *search.Index
	own       *search.Index
	bearings  *search.BearingCache
	changed   []cdt.Tri // since the last repair, each once
	listed    []bool    // by triangle
}

// begin starts again from the index of a base, of which the view's mesh is a fresh copy.
func (x *lazyIndex) begin(origin *search.Index, bearings *search.BearingCache) {
	x.origin, x.own, x.bearings = origin, nil, bearings
	x.forgetChanges()
	x.current.Store(nil)
}

func (x *lazyIndex) outdate(changed []cdt.Tri) {
	if len(changed) > 0 {
		x.current.Store(nil)
	}
	for _, t := range changed {
		if x.listed = slab.Grown(x.listed, int(t)+1); !x.listed[t] {
			x.listed[t], x.changed = true, append(x.changed, t)
		}
	}
}

func (x *lazyIndex) repair(m *cdt.Mesh) *search.Index {
	x.repairing.Lock()
	defer x.repairing.Unlock()
	if x.own == nil {
		x.own = x.origin.Fork(m)
		x.own.ShareBearings(x.bearings)
	}
	x.own.Repair(x.changed)
	x.forgetChanges()
	x.current.Store(x.own)
	return x.own
}

func (x *lazyIndex) forgetChanges() {
	for _, t := range x.changed {
		x.listed[t] = false
	}
	x.changed = x.changed[:0]
}
