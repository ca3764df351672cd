package plan

import (
	"github.com/fixnav/fixnav/internal/avoid"
	"github.com/fixnav/fixnav/internal/geom"
	"github.com/fixnav/fixnav/internal/search"
)

// A target with a reach may be best met across a wall, so a path to it is searched backwards,
// from many places on its rim at once. The winner is then moved along the rim to the best point in view.

const (
	// rimSteps is how many places are tried on a whole circle, and sideSteps on each face of a ring's edge.
	rimSteps  = 32
	sideSteps = 4
	// rimHalvings is how often the step is halved to find where a wall cuts the rim.
	rimHalvings = 8
	// rimWork is what trying one place counts for.
	rimWork = 8
)

// rim is the scratch for listing a target's places.
type rim struct {
	outline []geom.Point
	places  []search.Place
}

func (p *Planner) planToRange(target *Target) Status {
	start := p.starts[0].Point
	if p.points = append(p.points, start); target.holds(start) || p.approach(target) {
		return Complete
	}
	p.findRim(target)
	outcome := search.Unreachable
	if len(p.rim.places) > 0 {
		outcome = p.route(p.rim.places, p.starts, true)
	}
	switch outcome {
	case search.Found:
	case search.Unreachable:
		outcome = p.goTo(p.nearestReachable(target.centre()))
	case search.OutOfBudget:
		// A backward search has no beginning to show. With no budget left, this only gets out of the start's cell.
		inner, t, _ := p.probe.Nearest(p.ix.Mesh(), target.centre(), p.radius, nil)
		p.goTo(inner, t)
	}
	if !p.stopOn(target) {
		return p.status(outcome, false)
	}
	if len(p.points) > 1 {
		end := p.points[len(p.points)-1]
		if p.points = p.points[:len(p.points)-1]; !p.approach(target) {
			p.points = append(p.points, end)
		}
	}
	return Complete
}

// approach ends the path straight at the target, from as early a point as has the way clear.
func (p *Planner) approach(target *Target) bool {
	last, found := len(p.points)-1, false
	for i := last; i >= 0; i-- {
		end := target.nearestTo(p.points[i])
		if !target.holds(end) || !p.passes(p.points[i], end) {
			break
		}
		p.points, found = append(p.points[:i+1], end), true
	}
	return found
}

// stopOn ends the path where it first meets the target, and reports whether it does.
func (p *Planner) stopOn(target *Target) bool {
	for i := 1; i < len(p.points); i++ {
		from, to := p.points[i-1], p.points[i]
		if !target.meets(geom.Segment{A: from, B: to}) {
			continue
		}
		const whole = 1 << 32
		at := func(share int64) geom.Point { return from.Add(to.Sub(from).Scale(share, whole)) }
		short, enough := int64(0), int64(whole)
		for enough-short > 1 {
			if middle := (short + enough) / 2; target.meets(geom.Segment{A: from, B: at(middle)}) {
				enough = middle
			} else {
				short = middle
			}
		}
		for _, end := range [2]geom.Point{at(enough), to} {
			if target.holds(end) && p.passes(from, end) {
				p.points = append(p.points[:i], end)
				return true
			}
		}
	}
	return false
}

// findRim lists places on the target that the disc can reach: round its rim, where walls cut
// that, and for the sake of passages that slip between those, the one nearest to its centre.
func (p *Planner) findRim(target *Target) {
	p.rim.places = p.rim.places[:0]
	for i := range target.sides() {
		p.rim.outline = appendOutline(p.rim.outline[:0], target.side(i), target.aim())
		previous := p.rim.outline[len(p.rim.outline)-1]
		wasClear := p.isClear(previous)
		for _, next := range p.rim.outline {
			isClear := p.isClear(next)
			switch {
			case isClear && !wasClear:
				p.addToRim(target, p.lastClear(target, next, previous))
			case wasClear && !isClear:
				p.addToRim(target, p.lastClear(target, previous, next))
			}
			if isClear {
				p.addToRim(target, next)
			}
			previous, wasClear = next, isClear
		}
	}
	inner, _, _ := p.probe.Nearest(p.ix.Mesh(), target.centre(), p.radius, nil)
	p.addToRim(target, inner)
}

// appendOutline appends points all round a segment, at a distance from it.
func appendOutline(dst []geom.Point, side geom.Segment, distance int64) []geom.Point {
	// A turn by one of the rimSteps, with avoid.Fine fraction bits.
	const cosine, sine = 1053110176, 209476638
	run := side.B.Sub(side.A)
	along, _ := avoid.ExactPolar(run)
	outward := along.Left()
	for range 2 {
		for turned, step := outward, 0; step <= rimSteps/2; step++ {
			dst = append(dst, side.A.Add(turned.Times(distance)))
			turned = avoid.Direction(turned.Times(cosine).Add(turned.Left().Times(sine)))
		}
		outward = outward.Neg()
		for step := int64(1); step < sideSteps && side.A != side.B; step++ {
			dst = append(dst, side.A.Add(run.Scale(step, sideSteps)).Add(outward.Times(distance)))
		}
		side.A, side.B, run = side.B, side.A, run.Neg()
	}
	return dst
}

func (p *Planner) isClear(at geom.Point) bool {
	p.work += rimWork
	return at.InWorld() && p.probe.IsClear(p.ix.Mesh(), at, p.radius)
}

// lastClear follows the rim from a clear point towards one that is not.
func (p *Planner) lastClear(target *Target, good, bad geom.Point) geom.Point {
	for range rimHalvings {
		middle := good.Add(bad).Scale(1, 2)
		if middle.InWorld() {
			middle = target.nearestTo(middle)
		}
		if p.isClear(middle) {
			good = middle
		} else {
			bad = middle
		}
	}
	return good
}

func (p *Planner) addToRim(target *Target, at geom.Point) {
	if t, _ := p.probe.Open(p.ix.Mesh(), at); target.holds(at) {
		p.rim.places = AppendPlaces(p.rim.places, p.ix, at, t, p.radius)
	}
}
