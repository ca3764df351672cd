package probe

import (
	"cmp"
	"math"
	"slices"

	"github.com/fixnav/fixnav/internal/cdt"
	"github.com/fixnav/fixnav/internal/geom"
)

// Accept says whether a clear point, in the given open triangle, will do. Where shapes touch
// at the point, it is asked about each side. It may use the Probe, but not for Nearest.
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
	tried      marks[cdt.Edge]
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
	start, open := p.Open(m, pt)
	if open && p.IsClearFrom(m, start, pt, radius) && (accept == nil || accept(pt, start)) {
		return pt, start, true
	}
	s := &p.snap
	s.mesh, s.goal, s.radius = m, pt, radius
	s.best, s.bestTri, s.bestSq = geom.Point{}, NoHint, math.MaxUint64
	s.frontier.reset(m, start, pt)
	s.tried.reset(4 * len(m.Triangles))
	for {
		t, ok := s.frontier.next(s.bestSq)
		switch {
		case !ok:
			return s.best, s.bestTri, s.bestTri != NoHint
		case !m.Triangles[t].Open || among != nil && !among(t):
		case geom.LeastClearance(radius) == 0:
			p.snapToBorder(t, accept)
		case mayHoldDisc(m, t, radius-snapSlack):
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

// snapToBorder tries, for a point agent, t's corners and the lattice points round the foot of each of its walls.
func (p *Probe) snapToBorder(t cdt.Tri, accept Accept) {
	s, m := &p.snap, p.snap.mesh
	for k := range 3 {
		side := m.Segment(t.Edge(k))
		if s.improvedBy(side.A) {
			s.offer(side.A, t, accept)
		}
		if !m.IsWall(t.Edge(k)) {
			continue
		}
		foot := side.Closest(s.goal)
		for _, nudge := range nudges {
			if pt := foot.Add(nudge); s.improvedBy(pt) && pt.InWorld() {
				if holder, open := p.OpenFrom(m, t, pt); open {
					s.offer(pt, holder, accept)
				}
			}
		}
	}
}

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
	p.flood(m, t, func(e cdt.Edge, side geom.Segment) bool {
		if near := region.overlaps(side); !near || !m.IsWall(e) {
			return near
		}
		if !s.tried.has(e) {
			s.tried.add(e)
			s.walls = append(s.walls, rankedEdge{side.DistanceSq(s.goal), e})
		}
		return false
	})
	slices.SortFunc(s.walls, func(a, b rankedEdge) int {
		return cmp.Or(cmp.Compare(a.distanceSq, b.distanceSq), m.Segment(a.edge).Compare(m.Segment(b.edge)))
	})
	for _, ranked := range s.walls {
		wall, next := m.Segment(ranked.edge), run(m.Segment(wallFrom(m, ranked.edge.Next())))
		p.snapToTrack(lineTrack(wall, s.radius), ranked.edge.Tri(), accept)
		if run(wall).Cross(next) < 0 {
			p.snapToTrack(arcTrack(wall, next, s.radius), ranked.edge.Tri(), accept)
		}
	}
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
