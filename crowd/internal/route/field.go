package route

import (
	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/path/flow"
)

// A flow field is a way to plan many routes to one goal at once. It lasts for the turn of one
// group in one step, and units never read it, so no edit or restore has a field to build again.

const (
	// fieldWork is what a field costs for each open triangle, and mostFieldBudgets bounds that in all.
	fieldWork, mostFieldBudgets = 4, 4
	// traceSteps is how many legs are read from a field for a route, and stepWork what each costs.
	traceSteps, stepWork = 8, 16
)

type field struct {
	flow.Field
	// goal is nil unless the field is that of the group being served, or of the route under review.
	goal   *group.Goal
	radius int32
	goals  []geom.Point
}

func (p *Planner) fieldPrice(traits *unit.Traits) int64 {
	return fieldWork * int64(p.Terrain.For(traits).Mesh.OpenCount())
}

// considerField builds a field if that costs less than so many searches of so much work.
func (p *Planner) considerField(q *query, searches, work int64) {
	if searches*(work-traceSteps*stepWork) > p.fieldPrice(q.traits) {
		p.buildField(q)
	}
}

// buildField reports whether the query now has a field. One would stall a step on a vast mesh, which gets none.
func (p *Planner) buildField(q *query) bool {
	f, price := &p.field, p.fieldPrice(q.traits)
	if f.goal != nil || p.Terrain.IsCovered() || p.fieldBuilt || q.traits.Flies() || q.reach > 0 ||
		p.Terrain.IsPriced(q.traits) || len(p.Terrain.Land.Links) > 0 || price > mostFieldBudgets*p.Budget {
		return false
	}
	f.goals = f.goals[:0]
	for _, point := range q.goal.Points {
		f.goals = append(f.goals, geom.FromVec(point))
	}
	if len(f.goals) == 0 {
		f.goals = append(f.goals, q.goal.Centre)
	}
	p.spent, p.allowance, p.fieldBuilt = p.spent+price, p.allowance+price+p.Budget, true
	p.Fields++
	if f.Build(p.Terrain.For(q.traits).Index(), f.goals, int64(q.traits.Radius)) {
		f.goal, f.radius = q.goal, q.traits.Radius
	}
	return f.goal != nil
}

// trace sets p.path to the first legs of the way that the field shows, and reports whether there is one.
func (p *Planner) trace(q *query) bool {
	f, ground := &p.field, p.Terrain.For(q.traits)
	if f.goal != q.goal || f.radius != q.traits.Radius || !f.IsCurrent(ground.Index()) {
		return false
	}
	at, radius := q.from, int64(q.traits.Radius)
	sample := f.At(probe.NoHint, at)
	p.path.set(&path{marks: Unfinished})
	p.path.points = append(p.path.points, at)
	for step := 0; step < traceSteps && !sample.Partial; step++ {
		p.spent += stepWork
		next := sample.End
		if sample.Corner.Point() != sample.End { // a little past the corner, so that the next leg turns
			next = at.Add(sample.Heading.Times(max(sample.Heading.Along(sample.Corner.Point().Sub(at)), 0) + radius/2 + geom.WallSlack))
		}
		if !next.InWorld() || !p.Terrain.Probe.Passes(ground.Mesh, sample.Tri, at, next, radius) {
			break
		}
		p.path.points, p.path.length = append(p.path.points, next), p.path.length+next.Sub(at).Length()
		if next == sample.End {
			p.path.marks = 0
			return true
		}
		at, sample = next, f.At(sample.Tri, next)
	}
	walked := p.path.length
	p.path.length += sample.Distance + 1<<unit.CoarseShift
	return walked > 2*aheadRadii*radius+int64(q.traits.Speed)*2 && !sample.Partial
}
