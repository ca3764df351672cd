package search

import (
	"github.com/fixnav/fixnav/internal/base/wide"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/path/funnel"
)

// How many triangles are looked into for a goal's fix: at first, and if the search drags on.
// Seeing all that is in view would make the fix exact, and take longer than most searches.
const (
	firstLook  = 3
	secondLook = 64
)

// estimator gives lower bounds on the distance to one goal.
type estimator struct {
	ix       *Index
	goal     Place
	prepared bool
	fix      fix
	sight    sight
	known    stamped[int32] // by vertex: 1 + its bound, in the unit of bearings
}

func (e *estimator) reset(ix *Index, goal Place) {
	e.ix, e.goal, e.prepared, e.fix.most = ix, goal, ix.landmarks == nil, noBearings
	e.known.reset(len(e.ix.mesh.Spots))
}

// prepare takes the goal's fix the first time that it is called.
func (e *estimator) prepare() {
	if !e.prepared {
		e.prepared = true
		e.sight.take(&e.fix, e.ix.landmarks, e.goal.Point, e.goal.Tri, firstLook)
	}
}

// sharpen makes later bounds tighter, and returns the work.
func (e *estimator) sharpen() int {
	if e.ix.landmarks == nil {
		return 0
	}
	e.known.reset(len(e.ix.mesh.Spots))
	return e.sight.take(&e.fix, e.ix.landmarks, e.goal.Point, e.goal.Tri, secondLook)
}

// from returns a lower bound on the distance from a corner of the mesh.
func (e *estimator) from(c funnel.Corner) int64 {
	known := e.known.at(int32(c.Vertex))
	if *known == 0 {
		*known = 1 + e.measure(c)
	}
	return int64(*known-1) << bearingShift
}

func (e *estimator) measure(c funnel.Corner) (bound int32) {
	if e.fix.most.known() {
		if there := e.ix.bearingsOf(c.Vertex); there.known() {
			bound = max(e.fix.apart(there), 0)
		}
	}
	// The straight line is seldom the better bound, so it is compared before its root is taken.
	if straightSq := c.Point().Sub(e.goal.Point).LengthSq() >> (2 * bearingShift); straightSq > int64(bound)*int64(bound) {
		return int32(wide.SqrtBelow(uint64(straightSq)))
	}
	return bound
}

// through returns a lower bound on the cost of a whole path that goes on from f, at a gate of the given length.
//
// From a point of the gate, the rest is at least that from either end, less the way to that end. The
// two bounds meet at one point. Moving away from it, they rise as fast as the cost so far can fall.
func (e *estimator) through(tree *funnel.Tree, f funnel.Funnel, length int64) int64 {
	left, right := tree.Corner(f.Left), tree.Corner(f.Right)
	fromLeft, fromRight := e.from(left), e.from(right)
	const whole = 30 // fraction bits of the share
	share := min(max(fromLeft-fromRight+length, 0), 2*length) << (whole - 1) / length
	meeting := cdt.Spot{
		X: left.Spot.X + int32(int64(right.Spot.X-left.Spot.X)*share>>whole),
		Y: left.Spot.Y + int32(int64(right.Spot.Y-left.Spot.Y)*share>>whole),
	}
	byApex := tree.Cost(f.Apex) + funnel.Distance(tree.Corner(f.Apex).Spot, meeting)
	byEnds := (tree.Cost(f.Left)+tree.Cost(f.Right)-length)/2 - tree.HalfTurn() // a disc may turn less than for either end
	bound := max(byApex, byEnds) + (fromLeft+fromRight-length)/2
	if apex := tree.Corner(f.Apex); apex.Vertex != cdt.NoVertex {
		return max(bound, tree.Cost(f.Apex)+e.from(apex))
	}
	return bound
}
