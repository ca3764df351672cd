package ground

import (
	"cmp"
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/snap"
)

// A strand is a segment before rounding: an edge of an obstacle, or a wall of the base.
type strand struct {
	geom.Segment
	owner *obstacle // nil for a wall of the base
	index int32     // the edge's place in its ring, or the wall's half-edge
}

// A route lists the hot pixels that a strand passes between its ends, in order.
type route []geom.Point

// An arrangement is the snap rounding of the base's walls and the obstacles' edges together.
// No wall of the base passes another's end, so without obstacles nothing is bent.
type arrangement struct {
	wallRoutes map[cdt.Edge]route // only those that are not empty
	spare      []route
	finder
}

func (a *arrangement) route(s strand) route {
	if s.owner != nil {
		return s.owner.routes[s.index]
	}
	return a.wallRoutes[cdt.Edge(s.index)]
}

// find returns the place of the first pixel that is at least so far along s.
func (r route) find(s strand, distance int64) (place int, exact bool) {
	return slices.BinarySearchFunc(r, distance, func(p geom.Point, distance int64) int {
		return cmp.Compare(snap.Taxicab(p.Sub(s.A)), distance)
	})
}

// at returns a pixel of the route; the strand's ends come before the first and after the last.
func (r route) at(s strand, place int) geom.Point {
	switch {
	case place < 0:
		return s.A
	case place >= len(r):
		return s.B
	}
	return r[place]
}

// neighbours returns the hot pixels before and after one that s passes. An end is its own neighbour.
func (a *arrangement) neighbours(s strand, pixel geom.Point) (before, after geom.Point) {
	r := a.route(s)
	place, listed := r.find(s, snap.Taxicab(pixel.Sub(s.A)))
	if listed {
		return r.at(s, place-1), r.at(s, place+1)
	}
	return r.at(s, place-1), r.at(s, place)
}

// reroute takes s through a pixel that it passes, or no longer, and reports whether that is a change.
func (a *arrangement) reroute(s strand, pixel geom.Point, through bool) bool {
	r := a.route(s)
	place, listed := r.find(s, snap.Taxicab(pixel.Sub(s.A)))
	if listed == through || pixel == s.A || pixel == s.B {
		return false
	}
	if last := len(a.spare) - 1; s.owner == nil && r == nil && last >= 0 {
		r, a.spare = a.spare[last], a.spare[:last]
	}
	if through {
		r = slices.Insert(r, place, pixel)
	} else {
		r = slices.Delete(r, place, place+1)
	}
	switch {
	case s.owner != nil:
		s.owner.routes[s.index] = r
	case len(r) > 0:
		a.wallRoutes[cdt.Edge(s.index)] = r
	default:
		delete(a.wallRoutes, cdt.Edge(s.index))
		a.spare = append(a.spare, r)
	}
	return true
}

// appendPixels appends those hot pixels of s, its ends included, that lie in the box and that keep accepts.
func (a *arrangement) appendPixels(dst []geom.Point, s strand, within box, keep func(geom.Point) bool) []geom.Point {
	r := a.route(s)
	least, greatest := within.taxicabRange(s.A)
	first, _ := r.find(s, least)
	last, _ := r.find(s, greatest+1)
	for place := first - 1; place <= last; place++ {
		if p := r.at(s, place); within.meets(box{p, p}) && keep(p) {
			dst = append(dst, p)
		}
	}
	return dst
}

// isHot reports whether one of the strands that pass a pixel ends in it, or two of them cross in it.
func isHot(pixel geom.Point, passing []strand) bool {
	if slices.ContainsFunc(passing, func(s strand) bool { return s.A == pixel || s.B == pixel }) {
		return true
	}
	for i, s := range passing {
		for _, t := range passing[:i] {
			if crossing, crosses := snap.Crossing(s.Segment, t.Segment); crosses && crossing == pixel {
				return true
			}
		}
	}
	return false
}
