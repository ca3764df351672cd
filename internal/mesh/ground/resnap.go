package ground

import (
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/snap"
)

// resnap brings the routes up to date with the pending edits. It leaves in l.dirty both
// ends of every fragment that came, went, or may have changed its role as a wall.
func (l *Layer) resnap() {
	// Taken in the tree's order, each obstacle of a batch finds the caches warm from the last.
	slices.SortFunc(l.added, treeOrder)
	slices.SortFunc(l.removed, treeOrder)
	l.dirty.reset()
	for _, o := range l.removed {
		l.dirty.add(o.corners...)
		for _, r := range o.routes {
			l.dirty.add(r...)
		}
	}
	for _, o := range l.added {
		l.dirty.add(o.corners...)
		for i := range o.corners {
			l.markContacts(o.edge(i))
		}
	}
	l.dirty.sort()
	for pixel := range l.inFocus(l.dirty.pixels) {
		l.reheat(pixel)
	}
	for _, o := range l.removed {
		l.markInside(o)
	}
	for _, o := range l.added {
		l.markInside(o)
	}
	l.dirty.sort()
}

// markContacts marks the crossings of a new edge, and the hot pixels that it passes.
func (l *Layer) markContacts(edge strand) {
	within := boxOf(edge.Segment)
	near := func(s geom.Segment) bool { return snap.Near(edge.Segment, s) }
	passed := func(pixel geom.Point) bool {
		return pixel != edge.A && pixel != edge.B && snap.Passes(edge.Segment, pixel)
	}
	for _, other := range l.collect(within, edge.A, near) {
		if crossing, crosses := snap.Crossing(edge.Segment, other.Segment); crosses {
			l.dirty.add(crossing)
		}
		l.dirty.pixels = l.appendPixels(l.dirty.pixels, other, within, passed)
	}
	l.dirty.tidy()
}

// reheat bends the strands that pass a pixel through it if it is hot, and lets go of them if not.
func (l *Layer) reheat(pixel geom.Point) {
	passing := l.passing(pixel)
	hot := isHot(pixel, passing)
	for _, s := range passing {
		if l.reroute(s, pixel, hot) {
			l.dirty.add(l.neighbours(s, pixel))
		}
	}
}

// markInside marks the hot pixels that an obstacle covers. Rounding moves its ring
// across no hot centre, so the ring as given decides.
func (l *Layer) markInside(o *obstacle) {
	if len(o.corners) == 0 {
		return
	}
	covered := func(pixel geom.Point) bool { return o.windingAt(pixel) != 0 }
	l.collectWalls(o.corners[0], o.meets)
	l.findNearby(o.bounds)
	for _, other := range l.nearby {
		if other.pending == notPending { // a new edge is dirty throughout
			l.collectEdges(other, o.bounds, o.meets)
		}
	}
	for _, s := range l.found {
		l.dirty.pixels = l.appendPixels(l.dirty.pixels, s, o.bounds, covered)
	}
	l.dirty.tidy()
}
