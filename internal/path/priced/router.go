package priced

import (
	"math"
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/path/plan"
)

// Request asks for a disc's cheapest path between two clear points that it can travel between.
type Request struct {
	From, To geom.Point
	// Budget and Haste are those of plan.Request.
	Budget int
	Haste  int64
}

// Router is the scratch of one goroutine. Its zero value works.
type Router struct {
	searcher     searcher
	straightener straightener
	goal         goal
	first, last  []edge
	points       []geom.Point
	cost         int64
}

const (
	// leastHaste makes every search a little hasty. Chains that differ by less are straightened to much the same path.
	leastHaste = 4
	// detourShift makes 1/128 the share of a path's cost that detours may add before a careful search is worth its time.
	detourShift = 7
)

// Route finds one path, which is complete unless the budget runs out. Its points are valid until the next call.
func (r *Router) Route(ground Ground, request Request) plan.Path {
	s, limit := &r.searcher, math.MaxInt
	if request.Budget > 0 {
		limit = request.Budget
	}
	s.Ground, s.work = ground, 0
	r.points, r.cost = append(r.points[:0], request.From), unreached
	if s.passes(request.From, request.To) {
		r.points, r.cost = slices.Compact(append(r.points, request.To)), s.cost(request.From, request.To)
		if r.cost <= crowFlies(request.From, request.To, ground.Graph.least+ground.Graph.least>>detourShift) {
			return plan.Path{Status: plan.Complete, Points: r.points, Work: s.work}
		}
	}
	r.first = append(r.first[:0], s.edgesOf(request.From)...)
	r.last = append(r.last[:0], s.edgesOf(request.To)...)
	r.goal = goal{at: request.To, haste: max(request.Haste<<hasteBits/8, leastHaste)}
	if ground.Graph.bearings != nil {
		r.goal.bearings = ground.Graph.bearingsVia(r.last)
	}
	sure := r.attempt(request, false, limit)
	if !sure && s.work < limit {
		sure = r.attempt(request, true, limit)
	}
	if !sure {
		return r.orShortest(request, limit)
	}
	return plan.Path{Status: plan.Complete, Points: r.points, Work: s.work}
}

// attempt searches and straightens, and keeps the result if it is the cheapest so far.
// It reports whether the path came out as cheap as the search believed.
func (r *Router) attempt(request Request, careful bool, limit int) bool {
	s := &r.searcher
	s.reset(s.Ground, careful, &r.goal)
	if careful && r.cost != unreached {
		s.ceiling = r.cost + r.cost*r.goal.haste>>hasteBits/2
	}
	start, end := s.addStop(request.From, 0), s.addStop(request.To, unreached)
	for _, e := range r.last {
		s.visit(e.to).toGoal = 1 + e.cost
	}
	s.leave(start, r.first)
	if request.To.Sub(request.From).Length() <= s.Graph.reach() && (careful || r.cost != unreached) {
		s.relax(start, edge{to: end, cost: s.cost(request.From, request.To)})
	}
	if s.spread(end, limit); s.stops[end].cost == unreached {
		return false
	}
	chain := r.straightener.chain[:0]
	for id := end; id != noNode; id = s.stops[id].parent {
		chain = append(chain, s.waypoint(id, s.stops[id].cost))
	}
	slices.Reverse(chain)
	cost := r.straightener.straighten(&s.walker, chain)
	if cost < r.cost {
		r.points, r.cost = r.straightener.appendPoints(r.points[:0]), cost
	}
	return cost-s.stops[end].cost <= s.stops[end].cost>>detourShift
}

// orShortest settles for the shortest path, if that is no dearer than the best so far. The graph
// can miss a way that winds between buildings, and a search that was stopped has nothing better.
func (r *Router) orShortest(request Request, limit int) plan.Path {
	s := &r.searcher
	path := plan.Path{Status: plan.Complete, Points: r.points}
	if r.cost == unreached || s.work < limit {
		shortest := s.planner.Plan(s.Index, plan.Request{
			From: request.From, To: plan.Target{Point: request.To}, Radius: s.Radius, Budget: max(limit-s.work, 1), Haste: request.Haste,
		})
		s.work += shortest.Work
		var cost int64
		for i := 1; i < len(shortest.Points); i++ {
			cost += s.cost(shortest.Points[i-1], shortest.Points[i])
		}
		if r.cost == unreached || shortest.Status == plan.Complete && cost < r.cost {
			path = shortest
		}
	}
	path.Work = s.work
	return path
}

func (s *searcher) waypoint(id nodeID, cost int64) waypoint {
	if !s.isNode(id) {
		return waypoint{at: s.stops[id].at, cost: cost, node: noNode}
	}
	return waypoint{at: s.Graph.nodes[id].point(), cost: cost, node: id}
}
