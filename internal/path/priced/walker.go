package priced

import (
	"math"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/paint"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/path/plan"
	"github.com/fixnav/fixnav/internal/path/search"
)

const unreached = math.MaxInt64

// What things count for, in the units of plan.Path.Work.
const (
	nodeWork = 12
	lineWork = 16
	linkWork = 320
)

// Ground is where a disc travels.
type Ground struct {
	Graph *Graph
	// Index has all the walls that stop the disc, which include the graph's.
	Index  *search.Index
	Radius int64
}

// walker tries a disc on the ground, and counts the work.
type walker struct {
	Ground
	work    int
	probe   probe.Probe
	ruler   paint.Ruler
	planner plan.Planner
	// hint is the triangle of the point at, from which several lines in a row are often tried.
	at   geom.Point
	hint cdt.Tri
}

func crowFlies(from, to geom.Point, price int64) int64 {
	return int64(wide.SqrtBelow(uint64(to.Sub(from).LengthSq()))) * price >> 16
}

func (w *walker) passes(from, to geom.Point) bool {
	w.work += lineWork
	if from != w.at {
		w.at, w.hint = from, w.Index.Mesh().Locate(from)
	}
	return w.probe.Passes(w.Index.Mesh(), w.hint, from, to, w.Radius)
}

func (w *walker) cost(from, to geom.Point) int64 {
	w.work += lineWork
	t, line := &w.Graph.terrain, geom.Segment{A: from, B: to}
	if geom.LeastClearance(w.Radius) > 0 {
		return w.ruler.CostInOpen(t.Paint, t.Profile, line)
	}
	return w.ruler.Cost(t.Paint, t.Profile, line)
}

// settle returns the clear point nearest to where the disc would like to be at a node, unless that is far off.
func (w *walker) settle(id nodeID) (geom.Point, bool) {
	w.work += lineWork
	wish := inWorld(w.Graph.nodes[id].stand(w.Radius))
	at, _, ok := w.probe.Nearest(w.Index.Mesh(), wish, w.Radius, nil)
	return at, ok && at.Sub(wish).Length() <= w.Graph.grid.Side()+2*w.Radius
}

// detourWork bounds the search for a way between two neighbours. The graph has better ways round anything larger.
const detourWork = 4096

// shortest returns the disc's shortest path between two clear points and its cost, or unreached if
// there is none within a budget. The points are valid until the next call.
func (w *walker) shortest(from, to geom.Point, budget int) ([]geom.Point, int64) {
	if w.work += lineWork; !w.planner.Stand(w.Index, from, w.Radius) || !w.planner.Reaches(to) {
		return nil, unreached
	}
	path := w.planner.Plan(w.Index, plan.Request{From: from, To: plan.Target{Point: to}, Radius: w.Radius, Budget: budget})
	if w.work += path.Work; path.Status != plan.Complete {
		return nil, unreached
	}
	var cost int64
	for i := 1; i < len(path.Points); i++ {
		cost += w.cost(path.Points[i-1], path.Points[i])
	}
	return path.Points, cost
}
