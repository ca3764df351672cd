package plan

import (
	"math"
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/path/disc"
	"github.com/fixnav/fixnav/internal/path/funnel"
	"github.com/fixnav/fixnav/internal/path/search"
)

// route sets the points to the disc's path between some places, and leaves them if there is none. If
// backwards is set, the search starts from the path's end, and has nothing to show unless it finishes.
func (p *Planner) route(sources, goals []search.Place, backwards bool, retry search.Retry) search.Outcome {
	request := search.Request{Sources: sources, Goals: goals, Radius: p.radius, Budget: p.workLeft(), Haste: p.haste, Retry: retry}
	p.judge.ix, p.judge.radius = p.ix, p.radius
	result := p.searcher.Find(p.ix, request)
	p.work += result.Work
	if len(result.Corners) == 0 || backwards && result.Outcome != search.Found {
		return result.Outcome
	}
	p.corners = append(p.corners[:0], result.Corners...)
	if p.points = p.points[:0]; geom.LeastClearance(p.radius) > 0 {
		p.widen(request, &result)
	} else {
		for _, corner := range p.corners {
			p.points = append(p.points, corner.Point())
		}
	}
	// An end that lies on a vertex is a corner twice over.
	if p.points = slices.Compact(p.points); backwards {
		slices.Reverse(p.points)
	}
	if (result.Outcome != search.Found || result.Narrowest == 0) && p.cutShort() && result.Outcome == search.Found {
		return search.Unreachable
	}
	return result.Outcome
}

func (p *Planner) workLeft() int {
	if p.budget == 0 {
		return math.MaxInt
	}
	return p.budget - p.work
}

const (
	// toleranceShift makes 1/32768 the share by which a disc's path may exceed the shortest without a retry.
	toleranceShift = 15
	// longSearch is the work beyond which a search gets no retry: over a long path, the corners that costs leave out even out.
	longSearch = 2048
	// retryWork bounds a retry, which in clutter could try exponentially many paths.
	retryWork = 16384
)

// widen sets the points to the disc's path along the corners of a search's result.
// If that is not sure to be clear, it sets the result's Narrowest to 0.
func (p *Planner) widen(request search.Request, result *search.Result) {
	band := &p.judge.band
	score := p.judge.Score(p.corners)
	p.work += band.Work()
	if score != unsettled && result.Outcome == search.Found && p.doubt(score, result.Cost) > result.Lead && result.Work < longSearch && p.haste == 0 {
		request.Retry = search.Retry{Judge: &p.judge, Ceiling: score, Margin: p.doubt(score, result.Cost)}
		request.Budget = min(retryWork, p.workLeft())
		better := p.searcher.Find(p.ix, request)
		if p.work += better.Work; better.Outcome == search.Found {
			p.corners, result.Narrowest = append(p.corners[:0], better.Corners...), better.Narrowest
		}
		band.Wind(p.ix, p.corners, p.radius)
	}
	squeezed := p.isSqueezed(p.corners[0].Point()) || p.isSqueezed(p.corners[len(p.corners)-1].Point())
	if squeezed || score == unsettled {
		result.Narrowest = 0
	}
	p.points = band.AppendPoints(p.points, result.Narrowest, p.passes)
	if squeezed && p.cutShort() {
		band.Wind(p.ix, p.corners, geom.LeastClearance(p.radius)+2)
		p.points = band.AppendPoints(p.points[:0], 0, p.passes)
	}
}

// doubt returns how much more than the winner a rival may cost, and still be the shorter. Funnels are
// compared at corners that their paths need not touch, which can mislead by half a radius. That shows on a short path.
func (p *Planner) doubt(score, cost int64) int64 {
	const shortPath = 256 // radii
	if cost < shortPath*p.radius {
		return score - cost + p.radius/2
	}
	return score - cost
}

// isSqueezed reports whether a clear point is so near to a wall that it may be in a gap that the disc
// does not pass. There may be no way out that keeps the full radius from either side.
func (p *Planner) isSqueezed(at geom.Point) bool {
	return !p.probe.IsClear(p.ix.Mesh(), at, p.radius+geom.WallSlack-geom.GapSlack/2)
}

// judge scores a path by the length of the disc's band along it, less the tolerance.
type judge struct {
	ix     *search.Index
	radius int64
	band   disc.Band
}

const unsettled = math.MaxInt64

func (j *judge) Score(path []funnel.Corner) (length int64) {
	if geom.LeastClearance(j.radius) == 0 {
		for i := 1; i < len(path); i++ {
			length += funnel.Distance(path[i-1].Spot, path[i].Spot)
		}
		return length
	}
	if !j.band.Wind(j.ix, path, j.radius) {
		return unsettled
	}
	length = j.band.Length()
	return length - length>>toleranceShift
}

// cutShort sweeps the disc along the points, ends them before the first obstacle, and reports whether
// there is one. The middle of a gate, where a search that is out of budget ends, need not be clear.
func (p *Planner) cutShort() bool {
	for i := 1; i < len(p.points); i++ {
		if !p.passes(p.points[i-1], p.points[i]) {
			p.points = p.points[:i]
			return true
		}
	}
	return false
}

func (p *Planner) passes(from, to geom.Point) bool {
	return from.InWorld() && to.InWorld() && p.probe.Passes(p.ix.Mesh(), probe.NoHint, from, to, p.radius)
}
