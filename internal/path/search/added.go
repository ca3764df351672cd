package search

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/fixnav/fixnav/internal/base/slab"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/path/funnel"
)

// mostWaiting is how many corners may wait for their bearings until a search asks. Taking them is the
// dearest part of an edit, and wasted on an obstacle that soon goes. The limit bounds what a search can be left to pay.
const mostWaiting = 512

// addedCorners holds the bearings of the vertices that the base does not have.
type addedCorners struct {
	corners []addedCorner // by vertex, after those of the base
	waiting []cdt.Vertex  // oldest first
	taking  sync.Mutex
	sight   sight
	shared  *BearingCache
}

type addedCorner struct {
	spot     cdt.Spot
	waits    bool // it is listed in waiting
	taken    atomic.Bool
	bearings bearings
}

func (ix *Index) addedCorner(v cdt.Vertex) *addedCorner {
	return &ix.added.corners[int(v)-len(ix.landmarks.bearings)]
}

func (ix *Index) bearingsOf(v cdt.Vertex) *bearings {
	if int(v) < len(ix.landmarks.bearings) {
		return &ix.landmarks.bearings[v]
	}
	return ix.takeBearings(ix.addedCorner(v))
}

func (ix *Index) takeBearings(corner *addedCorner) *bearings {
	if corner.taken.Load() {
		return &corner.bearings
	}
	ix.added.taking.Lock()
	defer ix.added.taking.Unlock()
	if !corner.taken.Load() {
		if key := (bearingKey{ix.landmarks, corner.spot}); !ix.added.shared.load(key, &corner.bearings) {
			corner.bearings = ix.measureBearings(corner.spot)
			ix.added.shared.store(key, &corner.bearings)
		}
		corner.taken.Store(true)
	}
	return &corner.bearings
}

func (ix *Index) measureBearings(spot cdt.Spot) bearings {
	var f fix
	ix.added.sight.take(&f, ix.landmarks, funnel.Corner{Spot: spot}.Point(), probe.NoHint, math.MaxInt)
	if f.least != f.most {
		return noBearings
	}
	return f.most
}

// awaitBearings lets v wait for its bearings, if an edit has added it.
func (ix *Index) awaitBearings(v cdt.Vertex) {
	if ix.landmarks == nil || int(v) < len(ix.landmarks.bearings) {
		return
	}
	ix.added.corners = slab.Grown(ix.added.corners, int(v)-len(ix.landmarks.bearings)+1)
	corner := ix.addedCorner(v)
	if corner.spot != ix.mesh.Spots[v] {
		corner.spot = ix.mesh.Spots[v]
		corner.taken.Store(false)
	}
	if !corner.waits && !corner.taken.Load() {
		corner.waits, ix.added.waiting = true, append(ix.added.waiting, v)
	}
}

// takeOverdueBearings serves the corners that have waited longest, if there are too many.
func (ix *Index) takeOverdueBearings() {
	overdue := max(len(ix.added.waiting)-mostWaiting, 0)
	for _, v := range ix.added.waiting[:overdue] {
		corner := ix.addedCorner(v)
		if corner.waits = false; ix.mesh.Outgoing(v) != cdt.NoEdge {
			ix.takeBearings(corner)
		}
	}
	ix.added.waiting = slices.Delete(ix.added.waiting, 0, overdue)
}
