package plan

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/path/search"
)

// A target with a reach may be best met across a wall, so a path to it is searched backwards,
// from many places on its rim at once. The winner is then moved along the rim to the best point in view.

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
		p.goTo(p.nearestClear(target.centre()))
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
		_, entry := enter(geom.Segment{A: from, B: to}, target.meets)
		for _, end := range [2]geom.Point{entry, to} {
			if target.holds(end) && p.passes(from, end) {
				p.points = append(p.points[:i], end)
				return true
			}
		}
	}
	return false
}
