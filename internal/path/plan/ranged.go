package plan

import (
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/path/search"
)

// A target with a reach may be best met across a wall, so a path to it is searched backwards,
// from many places on its rim at once.

func (p *Planner) planToRange(target *Target) Status {
	start := p.starts[0].Point
	if p.points = append(p.points, start); target.holds(start) || p.approach(target) {
		return Complete
	}
	p.findRim(target)
	outcome := search.Unreachable
	if len(p.rim.places) > 0 {
		outcome = p.route(p.rim.places, p.starts, true, search.Retry{})
	}
	switch outcome {
	case search.Found:
		if p.endOn(target) {
			p.takeShortcut(target)
			return Complete
		}
	case search.Unreachable:
		outcome = p.goTo(p.nearestReachable(target.centre()))
	case search.OutOfBudget:
		// A backward search has no beginning to show, so a forward one gets a budget of its own.
		end, t := p.fixedGoal(target)
		p.budget += p.work
		outcome = p.goTo(end, t)
	}
	if p.endOn(target) {
		return Complete
	}
	return p.status(outcome, false)
}

// endOn ends the path on the target, as squarely as is in view, and reports whether it meets the target at all.
func (p *Planner) endOn(target *Target) bool {
	if !p.stopOn(target) {
		return false
	}
	if len(p.points) > 1 {
		end := p.points[len(p.points)-1]
		if p.points = p.points[:len(p.points)-1]; !p.approach(target) {
			p.points = append(p.points, end)
		}
	}
	return true
}

// fixedGoal returns a reachable point on the target, or else the nearest to it. It does not move with the
// start, so that paths that run out of budget lead on from one another.
func (p *Planner) fixedGoal(target *Target) (geom.Point, cdt.Tri) {
	end, t := p.nearestClear(target.centre())
	if !p.connects(end, t) {
		end, t = p.nearestReachable(target.centre())
	}
	if !target.holds(end) {
		if i := slices.IndexFunc(p.rim.places, p.isConnected); i >= 0 {
			return p.rim.places[i].Point, p.rim.places[i].Tri
		}
	}
	return end, t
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
