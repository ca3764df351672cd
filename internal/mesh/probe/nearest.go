package probe

import (
	"cmp"
	"math"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// Accept says whether a clear point, in the given open triangle, will do. It may use the Probe, but not for Nearest.
type Accept func(geom.Point, cdt.Tri) bool

// snapSlack is how much nearer than its radius a snapped disc may be to a second wall:
// enough to stand in the narrowest gap that it passes, and two raw units for rounding.
const snapSlack = geom.GapSlack + 2

// snapping is the state of one search for a nearest point.
type snapping struct {
	mesh   *cdt.Mesh
	goal   geom.Point
	radius int64

	best    geom.Point
	bestTri cdt.Tri
	bestSq  uint64 // unsigned, since a candidate may lie a radius outside the world

	frontier   frontier
	tried      Marks[cdt.Edge]
	walls      []rankedEdge
	candidates []geom.Point
	blockers   []geom.Segment
}

// Nearest returns pt if it is clear, and otherwise the nearest point that is the full
// radius from the walls (give or take snapSlack), with its triangle. Coordinates break ties.
// Only points that accept takes count, and a nil accept takes all. It must answer alike
// for points that the disc can travel between.
func (p *Probe) Nearest(m *cdt.Mesh, pt geom.Point, radius int64, accept Accept) (geom.Point, cdt.Tri, bool) {
	return p.NearestAmong(m, pt, radius, nil, accept)
}

// NearestAmong is Nearest for an answer that may be far away. It passes quickly over the open
// triangles for which among is false, which must hold no point that accept takes.
func (p *Probe) NearestAmong(m *cdt.Mesh, pt geom.Point, radius int64, among func(cdt.Tri) bool, accept Accept) (geom.Point, cdt.Tri, bool) {
	start, accepted := p.beginSnap(m, pt, radius, accept)
	if accepted {
		return pt, start, true
	}
	p.snap.frontier.spread(m, start, pt)
	return p.searchFrontier(among, accept)
}

// NearestWithin is Nearest among the points within reach of pt. Its cost does not depend on what lies beyond.
func (p *Probe) NearestWithin(m *cdt.Mesh, pt geom.Point, radius, reach int64, accept Accept) (geom.Point, cdt.Tri, bool) {
	start, accepted := p.beginSnap(m, pt, radius, accept)
	if accepted {
		return pt, start, true
	}
	p.snap.bestSq = uint64(reach * reach)
	p.snap.frontier.spread(m, start, pt)
	return p.searchFrontier(nil, accept)
}

// NearestIn is Nearest when the listed triangles, in any order, hold every point that accept takes.
// Its cost does not depend on how far away they are.
func (p *Probe) NearestIn(m *cdt.Mesh, pt geom.Point, radius int64, triangles []cdt.Tri, accept Accept) (geom.Point, cdt.Tri, bool) {
	start, accepted := p.beginSnap(m, pt, radius, accept)
	if accepted {
		return pt, start, true
	}
	p.snap.frontier.confine(m, start, pt, triangles)
	return p.searchFrontier(nil, accept)
}

// beginSnap locates pt, and prepares a search unless pt itself is accepted.
func (p *Probe) beginSnap(m *cdt.Mesh, pt geom.Point, radius int64, accept Accept) (start cdt.Tri, accepted bool) {
	start, open := p.Open(m, pt)
	if open && p.IsClearFrom(m, start, pt, radius) && (accept == nil || accept(pt, start)) {
		return start, true
	}
	s := &p.snap
	s.mesh, s.goal, s.radius = m, pt, radius
	s.best, s.bestTri, s.bestSq = geom.Point{}, NoHint, math.MaxUint64
	s.tried.Reset(4 * len(m.Triangles))
	return start, false
}

func (p *Probe) searchFrontier(among func(cdt.Tri) bool, accept Accept) (geom.Point, cdt.Tri, bool) {
	s, m := &p.snap, p.snap.mesh
	for {
		t, ok := s.frontier.next(s.bestSq)
		switch {
		case !ok:
			return s.best, s.bestTri, s.bestTri != NoHint
		case !m.Triangles[t].Open || among != nil && !among(t):
		case geom.LeastClearance(s.radius) == 0:
			p.snapToBorder(t, accept)
		case mayHoldDisc(m, t, s.radius-snapSlack):
			p.snapToTracksNear(t, accept)
		}
	}
}

func (s *snapping) distanceSq(pt geom.Point) uint64 { return uint64(pt.Sub(s.goal).LengthSq()) }

// compare orders points by their distance from the goal, then by coordinates.
func (s *snapping) compare(a, b geom.Point) int {
	if order := cmp.Compare(s.distanceSq(a), s.distanceSq(b)); order != 0 {
		return order
	}
	return a.Compare(b)
}

func (s *snapping) improvedBy(pt geom.Point) bool {
	distanceSq := s.distanceSq(pt)
	return distanceSq < s.bestSq || distanceSq == s.bestSq && pt.Less(s.best)
}

// offer makes a clear point the best so far, if accept takes it.
func (s *snapping) offer(pt geom.Point, t cdt.Tri, accept Accept) bool {
	if accept != nil && !accept(pt, t) {
		return false
	}
	s.best, s.bestTri, s.bestSq = pt, t, s.distanceSq(pt)
	return true
}

// snapToBorder tries, for a point agent, t's corners and the foot of each of its walls.
func (p *Probe) snapToBorder(t cdt.Tri, accept Accept) {
	s, m := &p.snap, p.snap.mesh
	for k := range 3 {
		side := m.Segment(t.Edge(k))
		if s.improvedBy(side.A) && !isPinch(m, t, side.A) {
			s.offer(side.A, t, accept)
		}
		if !m.IsWall(t.Edge(k)) {
			continue
		}
		foot := side.Closest(s.goal)
		p.snapRound(foot, t, accept)
		if foot == side.B {
			side.A, side.B = side.B, side.A
		}
		if foot == side.A && s.improvedBy(foot) && isPinch(m, t, foot) {
			// The ground between shapes that touch may be so sharp that its first lattice point is far along.
			for at := fraction(1, run(side).Length()); at <= arrival; at *= 2 {
				p.snapRound(pointAt(side, at), t, accept)
			}
		}
	}
}

// snapRound tries a point of a wall of t, and its neighbours on the lattice.
func (p *Probe) snapRound(centre geom.Point, t cdt.Tri, accept Accept) {
	s, m := &p.snap, p.snap.mesh
	for _, nudge := range nudges {
		if pt := centre.Add(nudge); s.improvedBy(pt) && pt.InWorld() {
			if holder, open := p.OpenFrom(m, t, pt); open && !isPinch(m, holder, pt) {
				s.offer(pt, holder, accept)
			}
		}
	}
}
