package probe

import (
	"cmp"
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// mayHoldDisc is false if all of t is nearer than clearance to its corners, which are on
// walls. No point of a triangle is farther from them than its longest side over √3.
func mayHoldDisc(m *cdt.Mesh, t cdt.Tri, clearance int64) bool {
	a, b, c := corners(m, t)
	return max(a.Sub(b).LengthSq(), b.Sub(c).LengthSq(), c.Sub(a).LengthSq()) >= 3*clearance*clearance
}

// snapToTracksNear tries every new track that may run through t, nearest wall first.
func (p *Probe) snapToTracksNear(t cdt.Tri, accept Accept) {
	s, m := &p.snap, p.snap.mesh
	region := boxAround(corners(m, t)).grown(s.radius + snapSlack)
	s.walls = s.walls[:0]
	usefulSq := s.usefulSq()
	p.flood(m, t, func(e cdt.Edge, side geom.Segment) bool {
		if near := region.overlaps(side) && side.Within(s.goal, usefulSq); !near || !m.IsWall(e) {
			return near
		}
		if !s.tried.Has(e) {
			s.tried.Add(e)
			s.walls = append(s.walls, rankedEdge{side.DistanceSq(s.goal), e})
		}
		return false
	})
	slices.SortFunc(s.walls, func(a, b rankedEdge) int {
		return cmp.Or(cmp.Compare(a.distanceSq, b.distanceSq), m.Segment(a.edge).Compare(m.Segment(b.edge)))
	})
	for _, ranked := range s.walls {
		if ranked.distanceSq >= s.usefulSq() {
			return
		}
		wall, next := m.Segment(ranked.edge), run(m.Segment(wallFrom(m, ranked.edge.Next())))
		p.snapToTrack(lineTrack(wall, s.radius), ranked.edge.Tri(), accept)
		if run(wall).Cross(next) < 0 {
			p.snapToTrack(arcTrack(wall, next, s.radius), ranked.edge.Tri(), accept)
		}
	}
}

// usefulSq bounds the squared distance of a wall whose tracks could improve on the best point.
func (s *snapping) usefulSq() int64 {
	if s.bestTri == NoHint {
		return anyDistanceSq
	}
	return reachSq(int64(wide.SqrtFloor(s.bestSq)) + s.radius + roundingMargin)
}

// snapToTrack finds the track's best point. It starts as if there were no other walls, and
// learns of one each time the nearest candidate proves too near to it: the points at which
// the track leaves that wall behind become candidates. A few walls settle it, however many are near.
func (p *Probe) snapToTrack(path track, beside cdt.Tri, accept Accept) {
	s, m := &p.snap, p.snap.mesh
	boundSq := (s.radius - snapSlack) * (s.radius - snapSlack)
	s.candidates, s.blockers = path.appendSeeds(s.candidates[:0], s.goal), s.blockers[:0]
	knowsAll := false
	for {
		pt, ok := s.takeCandidate()
		if !ok {
			return
		}
		if slices.ContainsFunc(s.blockers, func(wall geom.Segment) bool { return wall.Within(pt, boundSq) }) {
			continue
		}
		inside := clampToWorld(pt)
		holder, open := p.OpenFrom(m, beside, inside)
		wall, blocked := p.nearestWall(m, holder, inside, boundSq)
		switch {
		case blocked && wall.Within(pt, boundSq):
			s.blockers = append(s.blockers, wall)
			if !knowsAll {
				s.candidates = path.appendStops(s.candidates, wall)
			}
		case open && pt == inside && s.offer(pt, holder, accept):
			return
		case !knowsAll:
			// No wall is to blame, so nothing says where the next clear piece of the track begins.
			knowsAll = true
			p.addAllStops(&path, beside)
		}
	}
}

// takeCandidate removes and returns the nearest candidate, if that would improve on the best point.
func (s *snapping) takeCandidate() (geom.Point, bool) {
	if len(s.candidates) == 0 {
		return geom.Point{}, false
	}
	nearest, last := 0, len(s.candidates)-1
	for i := 1; i <= last; i++ {
		if s.compare(s.candidates[i], s.candidates[nearest]) < 0 {
			nearest = i
		}
	}
	pt := s.candidates[nearest]
	s.candidates[nearest] = s.candidates[last]
	s.candidates = s.candidates[:last]
	return pt, s.improvedBy(pt)
}

func (p *Probe) addAllStops(path *track, beside cdt.Tri) {
	s, m := &p.snap, p.snap.mesh
	boundSq := reachSq(2 * s.radius)
	p.flood(m, beside, func(e cdt.Edge, side geom.Segment) bool {
		near := side.Within(path.wall.B, boundSq) || !path.isArc && side.Approaches(path.wall, boundSq)
		if !near || !m.IsWall(e) {
			return near
		}
		if side != path.wall {
			s.candidates = path.appendStops(s.candidates, side)
		}
		return false
	})
}
