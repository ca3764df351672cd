package priced

import (
	"cmp"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/heap"
	"github.com/fixnav/fixnav/internal/base/slab"
)

// hasteBits is the number of fraction bits in a goal's haste.
const hasteBits = 8

// searcher spreads costs over a graph from some sources: towards a goal by A*, or everywhere.
// Sources and the goal are stops too, numbered after the graph's nodes.
type searcher struct {
	walker
	linker linker
	// careful says that the disc is tried on each edge. Otherwise the graph is trusted.
	careful bool
	goal    *goal
	stops   []stop
	visited []nodeID
	open    heap.Heap[offer]
	before  func(a, b offer) bool
}

// stop is what a search knows of a node.
type stop struct {
	cost, estimate int64
	at             geom.Point // in a careful search, where the disc stands
	parent         nodeID
	state          stopState
	// toGoal is 1 + the cost of the stop's edge to the goal, or 0.
	toGoal int64
}

type stopState uint8

const (
	unvisited stopState = iota
	waiting
	done
	unfit // the disc cannot stand there
)

const noNode nodeID = -1

// offer is an entry of the queue: a stop to go on from or, if it has a from, a blocked edge to look for a way round.
type offer struct{ to, from nodeID }

func (s *searcher) reset(ground Ground, careful bool, to *goal) {
	s.Ground, s.careful, s.goal, s.open = ground, careful, to, s.open[:0]
	for _, id := range s.visited {
		s.stops[id] = stop{}
	}
	// Whatever lies beyond the length is zero too, so shortening and lengthening need no clearing.
	if count := len(ground.Graph.nodes); count <= cap(s.stops) {
		s.stops = s.stops[:count]
	} else {
		s.stops = slab.Grown(s.stops, count+2)[:count]
	}
	if s.visited = s.visited[:0]; s.before == nil {
		s.before = s.precedes
	}
}

func (s *searcher) precedes(a, b offer) bool {
	return cmp.Or(s.compare(a.to, b.to), s.compare(a.from, b.from)) < 0
}

// compare orders the graph's nodes by their coordinates, and other stops by their numbers.
func (s *searcher) compare(a, b nodeID) int {
	if s.isNode(a) && s.isNode(b) {
		return s.Graph.nodes[a].point().Compare(s.Graph.nodes[b].point())
	}
	return cmp.Compare(a, b)
}

func (s *searcher) isNode(id nodeID) bool { return uint(id) < uint(len(s.Graph.nodes)) }

// addStop adds a clear point that is no node of the graph.
func (s *searcher) addStop(at geom.Point, cost int64) nodeID {
	id := nodeID(len(s.stops))
	s.stops, s.visited = append(s.stops, stop{cost: cost, at: at, parent: noNode, state: waiting}), append(s.visited, id)
	return id
}

func (s *searcher) visit(id nodeID) *stop {
	st := &s.stops[id]
	if st.state != unvisited {
		return st
	}
	s.visited = append(s.visited, id)
	st.cost, st.state = unreached, waiting
	if s.goal != nil {
		st.estimate = s.Graph.estimate(id, s.goal)
	}
	if s.careful {
		var fits bool
		if st.at, fits = s.settle(id); !fits {
			st.cost, st.state = 0, unfit
		}
	}
	return st
}

// edgesOf returns the edges of a point, which are valid until the next call.
func (s *searcher) edgesOf(at geom.Point) []edge {
	s.work += linkWork
	return s.linker.link(s.Graph, at, true)
}

// leave offers a stop's cost to its neighbours.
func (s *searcher) leave(from nodeID, edges []edge) {
	base := s.stops[from].cost
	for _, e := range edges {
		if st := &s.stops[e.to]; st.state == unvisited || base+e.cost < st.cost {
			s.relax(from, e)
		}
	}
}

func (s *searcher) relax(from nodeID, e edge) {
	here, there := &s.stops[from], s.visit(e.to)
	if there.state == unfit || there.state == done && s.goal != nil {
		return
	}
	if s.careful {
		if !s.passes(here.at, there.at) {
			// Few detours are ever needed, so this one waits its turn, a little behind the straight line.
			guess := here.cost + e.cost + e.cost/64 + there.estimate
			s.open.Push(uint64(guess), offer{e.to, from}, s.before)
			return
		}
		if s.hasMoved(from) || s.hasMoved(e.to) {
			e.cost = s.cost(here.at, there.at)
		}
	}
	s.improve(from, e.to, here.cost+e.cost)
}

func (s *searcher) hasMoved(id nodeID) bool {
	return s.isNode(id) && s.stops[id].at != s.Graph.nodes[id].point()
}

func (s *searcher) improve(from, to nodeID, cost int64) {
	if st := &s.stops[to]; cost < st.cost {
		st.cost, st.parent, st.state = cost, from, waiting
		s.open.Push(uint64(cost+st.estimate), offer{to, noNode}, s.before)
	}
}

// spread goes on until the stop end is reached, the queue is empty or the work is over a limit.
func (s *searcher) spread(end nodeID, limit int) {
	for len(s.open) > 0 && s.work < limit {
		entry := s.open.Pop(s.before)
		next := entry.Value
		st := &s.stops[next.to]
		if next.from != noNode {
			if st.cost > int64(entry.Key)-st.estimate {
				s.goRound(next)
			}
			continue
		}
		if st.state == done {
			continue
		}
		if st.state = done; next.to == end {
			return
		}
		s.work += nodeWork
		s.leave(next.to, s.Graph.edges[next.to])
		if st.toGoal != 0 {
			s.relax(next.to, edge{end, st.toGoal - 1})
		}
	}
}

func (s *searcher) goRound(blocked offer) {
	from := &s.stops[blocked.from]
	if _, cost := s.shortest(from.at, s.stops[blocked.to].at, detourWork); cost != unreached {
		s.improve(blocked.from, blocked.to, from.cost+cost)
	}
}
