// Package plan answers a request for a path: it snaps the ends, searches, settles for the
// nearest reachable point if it must, and widens the result for a disc.
package plan

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/path/funnel"
	"github.com/fixnav/fixnav/internal/path/search"
)

// Request asks for a disc's shortest path to a target.
type Request struct {
	From   geom.Point
	To     Target
	Radius int64
	// Budget is the work after which the search gives up, or 0 for no limit.
	Budget int
	// Haste is that of search.Request.
	Haste int64
}

// Status says where a path ends.
type Status uint8

// The statuses.
const (
	// NoRoom means that the disc fits nowhere, and there is no path.
	NoRoom Status = iota
	Complete
	Partial
	OutOfBudget
)

// Path is the answer to a request. Its points are the planner's until its next call.
type Path struct {
	Status Status
	Points []geom.Point
	// Work is a pure function of the request and the ground. One unit takes about as long
	// as carrying a funnel past a corner.
	Work int
}

// setUpWork is what locating the ends and trying the straight line count for.
const setUpWork = 32

// Planner is the scratch of one goroutine. Its zero value works.
type Planner struct {
	probe    probe.Probe
	searcher search.Searcher
	judge    judge
	region   search.Region

	ix            *search.Index
	radius, haste int64
	work, budget  int
	starts, ends  []search.Place
	points        []geom.Point
	corners       []funnel.Corner
	rim           rim
}

// Plan finds one path.
func (p *Planner) Plan(ix *search.Index, request Request) Path {
	p.work, p.budget, p.points = setUpWork, request.Budget, p.points[:0]
	p.haste = request.Haste
	if !p.Stand(ix, request.From, request.Radius) {
		return Path{Status: NoRoom, Work: p.work}
	}
	var status Status
	if request.To.isPoint() {
		status = p.planToPoint(request.To.Point)
	} else {
		status = p.planToRange(&request.To)
	}
	if p.stopShort() && status == Complete && !request.To.holds(p.points[len(p.points)-1]) {
		status = Partial
	}
	return Path{status, p.points, p.work}
}

// stopShort ends the path before a point where shapes touch, from which the next path could
// go on between them. It reports whether the path ended at one.
func (p *Planner) stopShort() (shortened bool) {
	for last := len(p.points) - 1; last > 0; last-- {
		end := p.probe.StopShort(p.ix.Mesh(), probe.NoHint, p.points[last-1], p.points[last], p.radius)
		if shortened = shortened || end != p.points[last]; end != p.points[last-1] {
			p.points[last] = end
			break
		}
		p.points = p.points[:last]
	}
	return shortened
}

// Stand puts a disc on the clear point nearest to from, for the questions that follow.
// It reports false if there is none.
func (p *Planner) Stand(ix *search.Index, from geom.Point, radius int64) bool {
	p.ix, p.radius = ix, radius
	start, t, ok := p.probe.Nearest(ix.Mesh(), from, radius, nil)
	if ok {
		p.starts = AppendPlaces(p.starts[:0], ix, start, t, radius)
	}
	return ok
}

func (p *Planner) planToPoint(goal geom.Point) Status {
	end, t := p.nearestClear(goal)
	outcome := p.goTo(end, t)
	if outcome == search.Unreachable {
		end, t = p.nearestReachable(goal)
		outcome = p.goTo(end, t)
	}
	return p.status(outcome, end == goal)
}

// nearestClear returns the clear point nearest to goal, and its triangle. On ground that
// only just holds the disc, the start is the one that is known.
func (p *Planner) nearestClear(goal geom.Point) (geom.Point, cdt.Tri) {
	if nearest, t, ok := p.probe.Nearest(p.ix.Mesh(), goal, p.radius, nil); ok {
		return nearest, t
	}
	return p.starts[0].Point, p.starts[0].Tri
}

func (p *Planner) status(outcome search.Outcome, arrives bool) Status {
	switch {
	case outcome == search.OutOfBudget:
		return OutOfBudget
	case outcome == search.Found && arrives:
		return Complete
	}
	return Partial
}

// goTo sets the points to the path to a clear point in triangle t, or to the start alone if there is none.
func (p *Planner) goTo(end geom.Point, t cdt.Tri) search.Outcome {
	start := p.starts[0]
	p.points = append(p.points[:0], start.Point)
	if start.Point == end {
		return search.Found
	}
	if p.probe.Passes(p.ix.Mesh(), start.Tri, start.Point, end, p.radius) {
		p.points = append(p.points, end)
		return search.Found
	}
	p.ends = AppendPlaces(p.ends[:0], p.ix, end, t, p.radius)
	return p.route(p.starts, p.ends, false, search.Retry{})
}
