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
	// ceiling is the estimated cost beyond which a way is of no use, since one as cheap is known.
	ceiling int64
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
	settled        bool // at is known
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

// offer is an entry of the queue: a stop to go on from or, if it has a from, an edge that has yet to be tried.
type offer struct {
	to, from nodeID
	blocked  bool // the straight line has been tried
}

func (s *searcher) reset(ground Ground, careful bool, to *goal) {
	s.Ground, s.careful, s.goal, s.ceiling, s.open = ground, careful, to, unreached, s.open[:0]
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
	order := cmp.Or(s.compare(a.to, b.to), s.compare(a.from, b.from))
	return order < 0 || order == 0 && !a.blocked && b.blocked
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
	s.stops, s.visited = append(s.stops, stop{cost: cost, at: at, parent: noNode, state: waiting, settled: true}), append(s.visited, id)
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
	return st
}

// edgesOf returns the edges of a point, which are valid until the next call.
func (s *searcher) edgesOf(at geom.Point) []edge {
	s.work += linkWork
	return s.linker.link(s.Graph, at, allCones, true)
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
	cost, there := s.stops[from].cost+e.cost, s.visit(e.to)
	switch {
	case there.state == unfit || there.state == done && s.goal != nil || cost+there.estimate > s.ceiling:
	case s.careful:
		s.open.Push(uint64(cost+there.estimate), offer{to: e.to, from: from}, s.before)
	default:
		s.improve(from, e.to, cost)
	}
}

func (s *searcher) improve(from, to nodeID, cost int64) {
	if st := &s.stops[to]; cost < st.cost {
		st.cost, st.parent, st.state = cost, from, waiting
		s.open.Push(uint64(cost+st.estimate), offer{to: to, from: noNode}, s.before)
	}
}

// spread goes on until the stop end is reached, the queue is empty or the work is over a limit.
func (s *searcher) spread(end nodeID, limit int) {
	for len(s.open) > 0 && s.work < limit {
		entry := s.open.Pop(s.before)
		next := entry.Value
		st := &s.stops[next.to]
		if next.from != noNode {
			if st.cost > int64(entry.Key)-st.estimate && (st.state != done || s.goal == nil) {
				s.try(next, int64(entry.Key))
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
			s.relax(next.to, edge{to: end, cost: st.toGoal - 1})
		}
	}
}

// try finds the true cost of an edge whose turn has come.
func (s *searcher) try(edge offer, key int64) {
	from, to := &s.stops[edge.from], &s.stops[edge.to]
	if !to.settled {
		if to.at, to.settled = s.settle(edge.to); !to.settled {
			to.cost, to.state = 0, unfit
			return
		}
	}
	switch {
	case edge.blocked:
		if _, cost := s.shortest(from.at, to.at, detourWork); cost != unreached {
			s.improve(edge.from, edge.to, from.cost+cost)
		}
	case s.passes(from.at, to.at):
		s.improve(edge.from, edge.to, from.cost+s.cost(from.at, to.at))
	default:
		// Few detours are ever needed, so this one waits again, a little behind the straight line.
		edge.blocked = true
		s.open.Push(uint64(key+crowFlies(from.at, to.at, s.Graph.least)>>blockedShift), edge, s.before)
	}
}

// blockedShift makes 1/16 the share by which a detour is first guessed to be longer.
const blockedShift = 4
