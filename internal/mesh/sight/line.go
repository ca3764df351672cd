// Package sight finds what a point sees in a triangulation, whose walls block the view.
//
// An eye or a mark may lie in a building, given by its ring, which then blocks the view neither from nor of itself.
package sight

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/paint"
	"github.com/fixnav/fixnav/internal/mesh/probe"
)

// Spot is a point, and the ring of the building that it is in, if any.
type Spot struct {
	At   geom.Point
	Ring []geom.Point
}

// Looker is the scratch of one goroutine. Its zero value works.
type Looker struct {
	probe probe.Probe
	sweep sweep
}

// margin is how far outside a ring, in raw units, rounding can leave its walls.
const margin = 4

// Sees reports whether the line between two spots is free.
func (l *Looker) Sees(m *cdt.Mesh, eye, mark Spot) bool {
	from, leaves := eye.exitTowards(mark.At)
	to, enters := mark.exitTowards(eye.At)
	if !leaves || !enters {
		return true // one building holds both
	}
	if len(eye.Ring) > 0 && len(mark.Ring) > 0 && to.Sub(from).Dot(mark.At.Sub(eye.At)) <= 0 {
		return true // the two touch
	}
	return from.InWorld() && to.InWorld() && l.probe.Passes(m, probe.NoHint, from, to, 0)
}

// exitTowards returns where the way to a point is out of the spot's building for good, or false if it ends inside.
func (s Spot) exitTowards(to geom.Point) (geom.Point, bool) {
	if len(s.Ring) == 0 {
		return s.At, true
	}
	exit, least := s.At, to.Sub(s.At).LengthSq()+1
	crossed := false
	for i, a := range s.Ring {
		b := s.Ring[(i+1)%len(s.Ring)]
		if sideA, sideB := geom.Orient(s.At, to, a), geom.Orient(s.At, to, b); min(sideA, sideB) > 0 || max(sideA, sideB) < 0 {
			continue
		}
		before, after, run := geom.Orient(a, b, s.At), geom.Orient(a, b, to), b.Sub(a)
		if before < after {
			before, after, run = -before, -after, run.Neg()
		}
		if before < 0 || after > 0 || before == after {
			continue
		}
		outward, _ := geom.Polar(run.Perp().Neg())
		at := s.At.Add(to.Sub(s.At).Scale(before, before-after))
		if left := to.Sub(at).LengthSq(); left < least {
			exit, least, crossed = at.Add(outward.Times(margin)), left, true
		}
	}
	return exit, crossed || !paint.Fills(s.Ring, to)
}
