package search

import (
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/path/funnel"
)

// In the cells of its source and its goal, a search has no links to follow, and goes triangle by triangle.

// end is a goal, and the corridors from it.
type end struct {
	Place
	top  cdt.Tri // its anchor's hub or root
	cell cellID  // noCell unless top is a hub
	// Searcher.edges holds the way out of the pocket from first, and the climb from there until last.
	first, anchored, last int
}

func (s *Searcher) markEnds() {
	s.ends, s.edges = s.ends[:0], s.edges[:0]
	for _, goal := range s.Goals {
		e := end{Place: goal, cell: noCell, first: len(s.edges)}
		s.edges = s.ix.appendWayOut(s.edges, goal, s.Radius)
		e.anchored = len(s.edges)
		s.edges, e.top = s.ix.appendClimb(s.edges, goal.anchor)
		if e.last = len(s.edges); goal.sealed {
			e.top = noHub
		} else if top := &s.ix.faces[e.top]; top.core {
			e.cell = top.cell
		}
		s.ends = append(s.ends, e)
	}
}

// setOut carries a source's funnel to the goals in its cell, and to the cell's doors.
func (s *Searcher) setOut(source Place) {
	ix := s.ix
	f := s.tree.Start(funnel.End(source.Point))
	goalEdges := len(s.edges)
	s.edges = ix.appendWayOut(s.edges, source, s.Radius)
	wayOut := s.edges[goalEdges:]
	s.edges = s.edges[:goalEdges]

	var top cdt.Tri
	s.climb, top = ix.appendClimb(s.climb[:0], source.anchor)
	narrowest := int64(unbounded)
	if source.InPocket() {
		narrowest = 0
	}
	for i := range s.ends {
		switch goal := &s.ends[i]; {
		case ix.shutInTogether(source, goal.Place):
			s.finishInPocket(f, wayOut, goal)
		case !source.sealed && goal.top == top:
			s.finish(f, narrowest, wayOut, goal)
		}
	}
	if source.sealed || !ix.faces[top].core {
		return
	}

	deadEnd, t := s.climb, source.anchor
	for i := 0; ; i++ {
		if ix.faces[t].core {
			deadEnd = deadEnd[:i]
			break
		}
		t = ix.mesh.Twin(deadEnd[i]).Tri()
	}
	if width := ix.narrowest(deadEnd); width >= s.gap {
		f = s.carry(s.carry(f, wayOut), deadEnd)
		for _, e := range SidesInOrder(ix.mesh, t) {
			s.walkToGates(f, e, min(narrowest, width))
		}
	}
}

// walkToGates carries f through e and on along the core, and offers it at each gate.
func (s *Searcher) walkToGates(f funnel.Funnel, e cdt.Edge, narrowest int64) {
	for ix := s.ix; ix.width(e) >= s.gap && ix.isWay(e); s.work++ {
		f, narrowest = s.tree.Cross(f, ix.mesh, e), min(narrowest, ix.width(e))
		if ix.isGate(e) {
			s.offer(f, ix.doorAt(e), int32(narrowest), 0)
			return
		}
		entry := ix.mesh.Twin(e)
		onward, single := ix.onward(entry)
		if e = onward; !single {
			s.walkToGates(f, entry.Prev(), narrowest)
		}
	}
}

// finish carries f to a goal. It comes out of a pocket by wayOut, to the foot of s.climb,
// which has the same top as the goal.
func (s *Searcher) finish(f funnel.Funnel, narrowest int64, wayOut []cdt.Edge, goal *end) {
	m := s.ix.mesh
	s.corridor = append(s.corridor[:0], wayOut...)
	s.corridor = append(s.corridor, s.climb...)
	descent := s.edges[goal.anchored:goal.last]
	// The two climbs may cancel each other, and only then the two ways out.
	between := appendBackwards(m, s.corridor[len(wayOut):], descent)
	width := s.ix.narrowest(between)
	if width < s.gap {
		return
	}
	s.corridor = append(s.corridor[:len(wayOut)], between...)
	s.arrive(f, min(narrowest, width), goal)
}

func (s *Searcher) finishInPocket(f funnel.Funnel, wayOut []cdt.Edge, goal *end) {
	s.corridor = append(s.corridor[:0], wayOut...)
	if last := len(wayOut) - 1; wayOut[last] != goal.mouth {
		s.corridor = s.corridor[:last]
	}
	s.arrive(f, 0, goal)
}

// judgeWork is what scoring a path counts for, for each of its corners.
const judgeWork = 16

// arrive carries f along s.corridor, which ends in the goal's anchor, and on to the goal.
func (s *Searcher) arrive(f funnel.Funnel, narrowest int64, goal *end) {
	if goal.InPocket() {
		s.corridor, narrowest = appendBackwards(s.ix.mesh, s.corridor, s.edges[goal.first:goal.anchored]), 0
	}
	last := funnel.End(goal.Point)
	path := s.tree.Extend(s.tree.Tangent(s.carry(f, s.corridor), last.Spot), last)
	cost := s.tree.Cost(path)
	if cost < s.best.cost && s.Retry.Judge != nil {
		s.corners = s.tree.AppendPath(s.corners[:0], path)
		cost, s.work = s.Retry.Judge.Score(s.corners), s.work+judgeWork*len(s.corners)
	}
	s.runnerUp = min(s.runnerUp, max(cost, s.best.cost))
	if cost < s.best.cost {
		s.best = finish{cost, path, narrowest}
	}
}

func (s *Searcher) carry(f funnel.Funnel, corridor []cdt.Edge) funnel.Funnel {
	s.work += len(corridor)
	for _, e := range corridor {
		f = s.tree.Cross(f, s.ix.mesh, e)
	}
	return f
}
