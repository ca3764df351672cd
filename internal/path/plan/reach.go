package plan

import (
	"math"
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/path/search"
)

// AppendPlaces appends the place of a clear point in the open triangle t. Where shapes touch at
// the point, it appends one for each piece of ground there, in the order of their coordinates.
func AppendPlaces(dst []search.Place, ix *search.Index, at geom.Point, t cdt.Tri, radius int64) []search.Place {
	m := ix.Mesh()
	v := m.CornerAt(t, at)
	if v == cdt.NoVertex {
		return append(dst, ix.Place(at, t, radius))
	}
	first := m.Outgoing(v)
	for e := range m.Spokes(v) {
		if m.Point(m.To(e)).Less(m.Point(m.To(first))) {
			first = e
		}
	}
	for e := first; ; {
		if m.IsWall(e) && m.Triangles[e.Tri()].Open {
			dst = append(dst, ix.Place(at, e.Tri(), radius))
		}
		if e = m.Around(e); e == first {
			return dst
		}
	}
}

// Reaches reports whether the standing disc can travel to a point, which it must fit on.
func (p *Planner) Reaches(to geom.Point) bool {
	t, open := p.probe.Open(p.ix.Mesh(), to)
	if !open || !p.probe.IsClearFrom(p.ix.Mesh(), t, to, p.radius) {
		return false
	}
	if p.probe.SlipsAt(p.ix.Mesh(), to, p.radius) {
		return to == p.starts[0].Point
	}
	// A disc can stand, and move, in a passage that is a hair too narrow for it to enter.
	return p.connects(to, t) || p.passes(p.starts[0].Point, to)
}

func (p *Planner) connects(to geom.Point, t cdt.Tri) bool {
	p.ends = AppendPlaces(p.ends[:0], p.ix, to, t, p.radius)
	return slices.ContainsFunc(p.ends, p.isConnected)
}

func (p *Planner) isConnected(end search.Place) bool {
	return slices.ContainsFunc(p.starts, func(start search.Place) bool { return p.ix.Connected(start, end, p.radius) })
}

const (
	// smallRegion is the most triangles that are looked through for a nearest point. If a disc can
	// reach more, spreading outwards from the goal is likely to meet one of them sooner.
	smallRegion = 4096
	// lookWork is what looking at a triangle for a nearest point counts for.
	lookWork = 8
)

// nearestReachable returns the point nearest to goal that the standing disc can travel to, and its triangle.
func (p *Planner) nearestReachable(goal geom.Point) (geom.Point, cdt.Tri) {
	start := p.starts[0]
	nearest, t, found := p.nearestInRegion(goal)
	if !found || start.Point.Sub(goal).LengthSq() <= nearest.Sub(goal).LengthSq() {
		return start.Point, start.Tri
	}
	return nearest, t
}

// nearestInRegion is nearestReachable among the points a full radius from the walls. Its answer is
// the same wherever in a region the disc stands. A region that the disc only just fits has none.
func (p *Planner) nearestInRegion(goal geom.Point) (geom.Point, cdt.Tri, bool) {
	if len(p.starts) == 1 && !p.ix.IsLarge(p.starts[0], p.radius) && p.region.Gather(p.ix, p.starts[0], p.radius, smallRegion) {
		p.work += lookWork * len(p.region.Triangles)
		return p.probe.NearestIn(p.ix.Mesh(), goal, p.radius, p.region.Triangles, p.connects)
	}
	return p.probe.NearestAmong(p.ix.Mesh(), goal, p.radius, p.mayReach, p.connects)
}

// NearestToAny returns the places of the point that is nearest to any of the goals, in the region
// of a disc at from. They are the planner's until its next call.
func (p *Planner) NearestToAny(ix *search.Index, from search.Place, radius int64, goals []geom.Point) []search.Place {
	p.ix, p.radius, p.starts = ix, radius, append(p.starts[:0], from)
	var best geom.Point
	bestTri, least := probe.NoHint, int64(math.MaxInt64)
	for _, goal := range goals {
		if at, t, found := p.nearestInRegion(goal); found && at.Sub(goal).LengthSq() < least {
			best, bestTri, least = at, t, at.Sub(goal).LengthSq()
		}
	}
	if bestTri == probe.NoHint {
		return nil
	}
	p.ends = AppendPlaces(p.ends[:0], ix, best, bestTri, radius)
	return slices.DeleteFunc(p.ends, func(end search.Place) bool { return !p.isConnected(end) })
}

func (p *Planner) mayReach(t cdt.Tri) bool {
	p.work += lookWork
	return slices.ContainsFunc(p.starts, func(start search.Place) bool { return p.ix.MayReach(start, t, p.radius) })
}
