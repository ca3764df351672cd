package search

import (
	"github.com/fixnav/fixnav/internal/cdt"
	"github.com/fixnav/fixnav/internal/funnel"
	"github.com/fixnav/fixnav/internal/geom"
)

// estimator gives lower bounds on the distance to one goal.
type estimator struct {
	ix       *Index
	goal     funnel.Corner
	prepared bool
	bearings bearings
	sight    sight
}

func (e *estimator) reset(ix *Index, goal geom.Point) {
	e.ix, e.goal, e.prepared, e.bearings = ix, funnel.End(goal), ix.atlas == nil, noBearings
}

// prepare takes the goal's bearings the first time that it is called, and returns the work.
func (e *estimator) prepare() int {
	if e.prepared {
		return 0
	}
	e.prepared, e.bearings = true, e.sight.take(e.ix.atlas, e.goal.Point())
	return e.sight.work
}

// from returns a lower bound on the distance from c.
func (e *estimator) from(c funnel.Corner) int64 {
	straight := funnel.Distance(c.Spot, e.goal.Spot)
	if !e.bearings.known() || c.Vertex == cdt.NoVertex {
		return straight
	}
	if there := e.ix.bearingsOf(c.Vertex); there.known() {
		return max(straight, there.apart(&e.bearings))
	}
	return straight
}

// through returns a lower bound on the cost of a whole path that goes on from f, at a gate of the given length.
func (e *estimator) through(tree *funnel.Tree, f funnel.Funnel, length int64) int64 {
	left, right := tree.Cost(f.Left)+e.from(tree.Corner(f.Left)), tree.Cost(f.Right)+e.from(tree.Corner(f.Right))
	return max((left+right)/2-length, tree.Cost(f.Apex)+e.from(tree.Corner(f.Apex)))
}
