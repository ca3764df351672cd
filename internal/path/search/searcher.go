package search

import (
	"math"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/path/funnel"
)

// Request asks for the shortest path from any of the sources to any of the goals.
type Request struct {
	Sources []Place
	// Goals all have one point. There are several where pieces of ground touch at it.
	Goals  []Place
	Radius int64
	// Budget is the work after which the search gives up.
	Budget int
	// Haste, in eighths, is how much more than its estimate the way still to go counts for. The path
	// is then at most that share longer than the shortest, and in clutter takes far less work.
	Haste int64
	// Retry, if it has a judge, asks only for a path that is better than one found before.
	Retry Retry
}

// Retry widens a second search, for a disc whose path proved longer than its cost. Costs are
// lower bounds, so a path that cost a little more may be the shorter.
type Retry struct {
	Judge Judge
	// Ceiling is the score to beat, and Margin how much dearer than a rival a path may be and still be tried.
	Ceiling, Margin int64
}

// Judge scores whole paths.
type Judge interface {
	// Score returns what a path is really worth. The less, the better.
	Score(path []funnel.Corner) int64
}

// Outcome is how a search ended.
type Outcome uint8

// The outcomes.
const (
	Found Outcome = iota
	Unreachable
	OutOfBudget
)

// Result is a path as a point would take it, through gaps that pass the disc.
type Result struct {
	Outcome Outcome
	// Corners runs from a source to the goal or, out of budget, to the gate that seemed nearest
	// to it. It is the searcher's until its next search.
	Corners []funnel.Corner
	// Cost is that of package funnel or, in a retry, the score.
	Cost int64
	// Lead is at most what any other path would cost more.
	Lead int64
	// Narrowest is at most the width of any gap on the path. It is 0 if an end is in a pocket.
	Narrowest int64
	// Work counts the corners that funnels were carried past.
	Work int
}

// doubtAfter is the work after which a search asks whether its goal can be reached at all.
// Asking first would cost every short search after an edit the growing of the forest.
const doubtAfter = 1024

// Searcher is the scratch of one goroutine's searches. Its zero value works.
type Searcher struct {
	Request
	ix     *Index
	gap    int64
	tree   funnel.Tree
	work   int
	warmed int32

	nodes  []node
	open   queue
	latest stamped[int32]       // by door: 1 + its last node
	apexes stamped[funnel.Node] // by vertex, for apexIsBeaten

	estimator estimator
	ends      []end
	best      finish
	runnerUp  int64 // the cost of the second best

	edges, climb, corridor []cdt.Edge
	corners                []funnel.Corner
}

// node is a funnel at a gate, about to enter the cell of its door.
type node struct {
	funnel.Funnel
	door      doorID
	narrowest int32
	earlier   int32 // 1 + the door's node before this one
	outdone   bool
}

// finish is a whole path.
type finish struct {
	cost      int64
	last      funnel.Node
	narrowest int64
}

// Find runs one search.
func (s *Searcher) Find(ix *Index, request Request) Result {
	s.reset(ix, request)
	for _, source := range s.Sources {
		s.setOut(source)
	}
	doubted := false
	for len(s.open.Heap) > 0 && s.open.first().key() < s.best.cost {
		if s.work >= s.Budget {
			if s.Retry.Judge != nil {
				break
			}
			return s.giveUp()
		}
		if !doubted && s.work >= doubtAfter {
			if doubted = true; !s.anyConnected() {
				break
			}
			s.work += s.estimator.sharpen()
		}
		s.expand(s.open.pop())
	}
	if s.best.last == funnel.None {
		return Result{Outcome: Unreachable, Work: s.work}
	}
	return s.result(Found, s.best)
}

func (s *Searcher) reset(ix *Index, request Request) {
	s.Request, s.ix, s.gap, s.work = request, ix, geom.LeastGap(request.Radius), 0
	s.tree.Reset(request.Radius)
	s.nodes, s.open.Heap = s.nodes[:0], s.open.Heap[:0]
	s.latest.reset(len(ix.doors))
	s.apexes.reset(len(ix.mesh.Spots))
	s.estimator.reset(ix, request.Goals[0])
	s.best, s.runnerUp = finish{cost: math.MaxInt64, last: funnel.None}, math.MaxInt64
	if s.Retry.Judge != nil {
		s.best.cost, s.tree.Margin = s.Retry.Ceiling, s.Retry.Margin
	}
	s.markEnds()
}

func (s *Searcher) anyConnected() bool {
	for _, source := range s.Sources {
		for _, goal := range s.Goals {
			if s.ix.Connected(source, goal, s.Radius) {
				return true
			}
		}
	}
	return false
}

// expand carries a node through its cell, to the other doors and to any goal in there.
func (s *Searcher) expand(next queued) {
	n := s.nodes[next.item()]
	if n.outdone {
		return
	}
	entry := &s.ix.doors[n.door]
	for i := range s.ends {
		if s.ends[i].cell == n.door.cell() {
			s.climb, _ = s.ix.appendClimb(s.climb[:0], entry.edge.Tri())
			s.finish(n.Funnel, int64(n.narrowest), nil, &s.ends[i])
		}
	}
	for i := range entry.links {
		if l := &entry.links[i]; int64(l.width) >= s.gap {
			s.work += linkWork + int(l.right-l.first)
			s.offer(l.follow(&s.tree, entry.corners, n.Funnel), l.exit, min(n.narrowest, l.width), next.key())
		}
	}
}

// linkWork is what queuing a node costs, in corners.
const linkWork = 4

// offer queues a funnel that leaves its cell by a door, unless another does better. Bound
// is a lower bound on its whole path, known from an earlier gate.
func (s *Searcher) offer(f funnel.Funnel, exit doorID, narrowest int32, bound int64) {
	gate := &s.ix.doors[exit]
	s.tree.Cost(f.Left)
	s.tree.Cost(f.Right)
	if v := s.tree.Corner(f.Apex).Vertex; v != cdt.NoVertex && apexIsBeaten(&s.tree, s.apexes.at(int32(v)), f.Apex) {
		return
	}
	s.warmed += s.ix.doors[gate.across].links[1].first // starts the load of what expanding the node reads
	latest := s.latest.at(int32(gate.across))
	for link := latest; *link != 0; {
		rival := &s.nodes[*link-1]
		if s.tree.Covers(rival.Funnel, f) {
			return
		}
		if s.tree.Covers(f, rival.Funnel) {
			rival.outdone, *link = true, rival.earlier
		} else {
			link = &rival.earlier
		}
	}
	s.estimator.prepare()
	estimate := s.estimator.through(&s.tree, f, int64(gate.length))
	if s.Haste != 0 {
		bound = estimate + s.Haste*min(s.estimator.from(s.tree.Corner(f.Left)), s.estimator.from(s.tree.Corner(f.Right)))/8
	}
	s.open.push(max(bound, estimate), int32(len(s.nodes)))
	s.nodes = append(s.nodes, node{Funnel: f, door: gate.across, narrowest: narrowest, earlier: *latest})
	*latest = int32(len(s.nodes))
}

// giveUp returns the best whole path so far, or else that to the middle of the gate that seems nearest to the goal.
func (s *Searcher) giveUp() Result {
	best, least := s.best, int64(math.MaxInt64)
	for i := 0; i < len(s.nodes) && s.best.last == funnel.None; i++ {
		n := &s.nodes[i]
		left, right := s.tree.Corner(n.Left), s.tree.Corner(n.Right)
		if remaining := s.estimator.from(left) + s.estimator.from(right); remaining < least {
			middle := funnel.End(left.Point().Add(right.Point()).Scale(1, 2))
			least, best.last = remaining, s.tree.Extend(s.tree.Tangent(n.Funnel, middle.Spot), middle)
		}
	}
	return s.result(OutOfBudget, best)
}

func (s *Searcher) result(outcome Outcome, path finish) Result {
	s.corners = s.tree.AppendPath(s.corners[:0], path.last)
	if len(s.open.Heap) > 0 {
		s.runnerUp = min(s.runnerUp, s.open.first().key())
	}
	lead := min(s.runnerUp-path.cost, s.tree.Closest)
	return Result{Outcome: outcome, Corners: s.corners, Cost: path.cost, Lead: lead, Narrowest: path.narrowest, Work: s.work}
}
