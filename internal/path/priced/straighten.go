package priced

import (
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
)

// waypoint is a stop of a chain, with the cost from the chain's start.
type waypoint struct {
	at   geom.Point
	cost int64
	node nodeID
	// buried says that the disc has been found not to fit there.
	buried bool
}

// bend is a point of a path, with the cost of the leg that ends there.
type bend struct {
	at   geom.Point
	cost int64
	// refracts says that the path bends here for a price, and not for a wall.
	refracts bool
	// loose says that it is a point of the lattice, at which nothing is.
	loose bool
	// out leads away from the corner of a wall that the bend is at, if it is at one.
	out geom.Point
	// keptFor and slidFor are its neighbours when it was last found to be needed, and to be in its best place.
	keptFor, slidFor geom.Segment
}

// straightener turns a chain into a path that the disc can follow, and makes it cheaper.
type straightener struct {
	*walker
	chain       []waypoint
	path, spare []bend
	borders     []geom.Segment
	// diverted says that something which the graph does not know of was in the way.
	diverted bool
	// worthwhile is the least gain for which a change is tried.
	worthwhile int64
}

const (
	// worthShift makes 1/1024 of a path's cost the least gain that is worth trying for.
	worthShift = 10
	// swerveShift makes 1/64 of a line's length the most that a chain strays from it for no reason.
	swerveShift = 6
	// mostRounds bounds the rounds of sliding, each of which gains less than the last.
	mostRounds = 6
	// rounding is the cost, in raw units, by which two ways of adding up one line may differ.
	rounding = 64
)

// straighten returns the path's cost, or unreached if the disc cannot follow the chain to its end.
func (s *straightener) straighten(w *walker, chain []waypoint) int64 {
	last := len(chain) - 1
	s.walker, s.chain, s.diverted, s.worthwhile = w, chain, false, chain[last].cost>>worthShift+rounding
	s.path = append(s.path[:0], bend{at: chain[0].at})
	s.follow(0, last, chain[last].at)
	if s.path[len(s.path)-1].at != chain[last].at {
		return unreached
	}
	s.dropBends()
	s.tauten()
	round := 0
	for ; round < mostRounds && s.slide(); round++ {
		s.dropBends()
	}
	if round > 0 {
		s.tauten()
	}
	return total(s.path)
}

func total(path []bend) (cost int64) {
	for _, b := range path[1:] {
		cost += b.cost
	}
	return cost
}

func (s *straightener) appendPoints(dst []geom.Point) []geom.Point {
	for _, b := range s.path {
		dst = append(dst, b.at)
	}
	return slices.Compact(dst)
}

// follow leads the path, which has come as near as it can to waypoint i, on to the point where the disc
// stands for waypoint j. If a straight line will not do, it goes by the waypoint that is farthest from that.
func (s *straightener) follow(i, j int, to geom.Point) {
	from, expected := s.path[len(s.path)-1].at, s.chain[j].cost-s.chain[i].cost
	next := bend{at: to}
	if id := s.chain[j].node; id != noNode {
		n := &s.Graph.nodes[id]
		next.refracts, next.out = n.onBorder, geom.Point{X: int64(n.out[0]), Y: int64(n.out[1])}
		next.loose = !n.onBorder && n.out == [2]int16{}
	}
	if !s.swerves(i, j) && s.passes(from, to) {
		if next.cost = s.cost(from, to); j == i+1 || next.cost <= expected+s.worthwhile {
			s.path = append(s.path, next)
			return
		}
	}
	for k := s.farthest(i, j); k != i; k = s.farthest(i, j) {
		if at, fits := s.stand(k); fits {
			s.follow(i, k, at)
			s.follow(k, j, to)
			return
		}
		s.chain[k].buried, s.diverted = true, true
	}
	s.diverted = true
	points, cost := s.shortest(from, to, 4*detourWork)
	if cost == unreached {
		return
	}
	s.path = s.appendLegs(s.path, points)
	s.path[len(s.path)-1].refracts = next.refracts
}

// swerves reports whether the chain from i to j strays so far from a straight line that it must have a reason to.
func (s *straightener) swerves(i, j int) bool {
	k, from, to := s.farthest(i, j), s.chain[i].at, s.chain[j].at
	return j > i+2 && wide.Abs(geom.Orient(from, to, s.chain[k].at)) > uint64(to.Sub(from).LengthSq())>>swerveShift
}

func (s *straightener) stand(k int) (geom.Point, bool) {
	if s.chain[k].node == noNode {
		return s.chain[k].at, true
	}
	at, fits := s.settle(s.chain[k].node)
	s.diverted = s.diverted || at.Sub(s.chain[k].at).LengthSq() > 4*s.Radius*s.Radius
	return at, fits
}

// farthest returns the waypoint between i and j that is farthest from their line and not buried, or else i.
func (s *straightener) farthest(i, j int) int {
	best, most := i, uint64(0)
	for k := i + 1; k < j; k++ {
		if away := 1 + wide.Abs(geom.Orient(s.chain[i].at, s.chain[j].at, s.chain[k].at)); away > most && !s.chain[k].buried {
			best, most = k, away
		}
	}
	return best
}

// appendLegs appends all but the first of some points.
func (s *straightener) appendLegs(path []bend, points []geom.Point) []bend {
	for i := 1; i < len(points); i++ {
		path = append(path, bend{at: points[i], cost: s.cost(points[i-1], points[i])})
	}
	return path
}

// dropBends takes out each bend that the path is no dearer without.
func (s *straightener) dropBends() {
	kept := s.path[:1]
	for _, b := range s.path[1:] {
		for len(kept) > 1 {
			from, between := &kept[len(kept)-2], &kept[len(kept)-1]
			chord := geom.Segment{A: from.at, B: b.at}
			if between.keptFor == chord {
				break
			}
			if between.keptFor = chord; !between.refracts && !s.passes(from.at, b.at) {
				break
			}
			cost := s.cost(from.at, b.at)
			if cost > between.cost+b.cost+rounding || between.refracts && !s.passes(from.at, b.at) {
				break
			}
			kept, b.cost = kept[:len(kept)-1], cost
		}
		kept = append(kept, b)
	}
	s.path = kept
}

// tauten replaces each run of bends round walls by the shortest path, where that is cheaper.
func (s *straightener) tauten() {
	s.spare = append(s.spare[:0], s.path[0])
	for i, j := 0, 1; j < len(s.path); j++ {
		if s.path[j].refracts || j == len(s.path)-1 {
			s.tautenRun(s.path[i : j+1])
			i = j
		}
	}
	s.path, s.spare = s.spare, s.path
}

func (s *straightener) tautenRun(run []bend) {
	last := len(run) - 1
	// A disc that turns at a mitre goes about an eighth of its radius too far.
	if last == 1 || !s.diverted && int64(last-1)*s.Radius/8*s.Graph.least>>16 < s.worthwhile && hugsWalls(run) {
		s.spare = append(s.spare, run[1:]...)
		return
	}
	if points, cost := s.shortest(run[0].at, run[last].at, detourWork); cost <= total(run) {
		s.spare = s.appendLegs(s.spare, points)
		s.spare[len(s.spare)-1].refracts = run[last].refracts
		return
	}
	s.tautenRun(run[:last/2+1])
	s.tautenRun(run[last/2:])
}

// hugsWalls reports whether each bend at the corner of a wall turns round it, and not away from it.
func hugsWalls(run []bend) bool {
	for i := 1; i < len(run)-1; i++ {
		from, at, to := run[i-1].at, run[i].at, run[i+1].at
		chord := to.Sub(from)
		if out := run[i].out; out != (geom.Point{}) && (chord.Cross(at.Sub(from)) > 0) != (chord.Cross(out) > 0) {
			return false
		}
	}
	return true
}
