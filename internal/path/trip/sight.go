package trip

import (
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/paint"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/mesh/sight"
	"github.com/fixnav/fixnav/internal/path/land"
	"github.com/fixnav/fixnav/internal/path/plan"
)

// Sees reports whether the line between two points is free of an agent's walls, but for the obstacles that they lie in.
func (p *Planner) Sees(lens *land.Lens, eyes land.Agent, from, to geom.Point) bool {
	view := lens.View(eyes)
	return p.looker.Sees(view.Mesh, p.spot(lens, view, from), p.spot(lens, view, to))
}

// SeesTarget is Sees for a target's Point or, if it has a Ring, for that ring's middle or its nearest point.
func (p *Planner) SeesTarget(lens *land.Lens, eyes land.Agent, from geom.Point, target *plan.Target) bool {
	if len(target.Ring) == 0 {
		return p.Sees(lens, eyes, from, target.Point)
	}
	view := lens.View(eyes)
	eye := p.spot(lens, view, from)
	return p.looker.Sees(view.Mesh, eye, sight.Spot{At: target.Foot(from), Ring: target.Ring}) ||
		paint.Fills(target.Ring, target.Centre()) && p.looker.Sees(view.Mesh, eye, sight.Spot{At: target.Centre(), Ring: target.Ring})
}

// AppendSeen appends the outline of all that a point sees within a reach, as in Sees.
func (p *Planner) AppendSeen(dst []geom.Point, lens *land.Lens, eyes land.Agent, from geom.Point, reach int64) []geom.Point {
	view := lens.View(eyes)
	return p.looker.AppendRegion(dst, view.Mesh, p.spot(lens, view, from), min(reach, plan.MaxReach))
}

// spot finds the obstacle that a point is in. Of several it takes the first by coordinates, since slots have a history.
func (p *Planner) spot(lens *land.Lens, view *land.View, at geom.Point) sight.Spot {
	spot := sight.Spot{At: at}
	if _, open := p.probe.Open(view.Mesh, at); open {
		return spot
	}
	consider := func(ring []geom.Point) {
		if paint.Fills(ring, at) && (spot.Ring == nil || slices.CompareFunc(ring, spot.Ring, geom.Point.Compare) < 0) {
			spot.Ring = ring
		}
	}
	p.slots = view.AppendSlots(p.slots[:0], at, at)
	for _, slot := range p.slots {
		if patch := lens.Patch(int(slot)); patch.Kind == 0 {
			consider(patch.Ring)
		}
	}
	for _, ring := range lens.Supposed() {
		consider(ring)
	}
	return spot
}

func (p *Planner) eyes() land.Agent {
	return land.Agent{Profile: p.request.Sight, Keys: p.request.Agent.Keys}
}

// lookWork is what a line of sight, or a corner of the region seen, counts for.
const lookWork = 4

func (p *Planner) sees(from geom.Point, target *plan.Target) bool {
	p.work += lookWork
	return p.SeesTarget(p.lens, p.eyes(), from, target)
}

// step is how far, in raw units, a path goes on past the edge of a shadow.
const step = geom.One / 64

// walkIntoSight mends a path that ends in range of its target, but out of sight. Whatever sees
// the target is seen by it, so the new target is the outline of the region that it sees.
func (p *Planner) walkIntoSight(blind plan.Path, target *plan.Target) plan.Path {
	p.inRange = append(p.inRange[:0], blind.Points...)
	start, centre := p.inRange[0], target.Centre()
	view := p.lens.View(p.eyes())
	eye := sight.Spot{At: centre, Ring: target.Ring}
	if len(eye.Ring) == 0 {
		eye = p.spot(p.lens, view, centre)
	}
	reach := min(target.Reach+target.Foot(centre).Sub(centre).Length(), plan.MaxReach)
	p.region = p.looker.AppendRegion(p.region[:0], view.Mesh, eye, reach)
	p.work += lookWork * len(p.region)
	for i, corner := range p.region {
		const edge = geom.Limit - 1
		p.region[i] = corner.Max(geom.Point{X: -edge, Y: -edge}).Min(geom.Point{X: edge, Y: edge})
	}
	for _, next := range [2]plan.Target{{Ring: p.region}, {Point: centre}} {
		if len(next.Ring) == 0 && next.Point != centre {
			continue
		}
		path := p.reach(start, &next)
		if path.Status == plan.OutOfBudget {
			return path
		}
		if p.endInSight(path.Points, target) {
			return plan.Path{Status: plan.Complete, Points: p.inSight}
		}
	}
	return plan.Path{Status: plan.Partial, Points: p.inRange}
}

// endInSight sets inSight to the points up to the first from which, or from a step beside which, the target is in range and in sight.
func (p *Planner) endInSight(points []geom.Point, target *plan.Target) bool {
	for i, at := range points {
		for _, aside := range [...]geom.Point{{}, {X: step}, {Y: step}, {X: -step}, {Y: -step}, {X: step, Y: step}, {X: -step, Y: step}, {X: -step, Y: -step}, {X: step, Y: -step}} {
			end := at.Add(aside)
			if !end.InWorld() || !target.Holds(end) || !p.passes(at, end) || !p.sees(end, target) {
				continue
			}
			if p.inSight = append(p.inSight[:0], points[:i]...); i == 0 || !p.passes(points[i-1], end) {
				p.inSight = append(p.inSight, at)
			}
			p.inSight = slices.Compact(append(p.inSight, end))
			return true
		}
	}
	return false
}

func (p *Planner) passes(from, to geom.Point) bool {
	return p.probe.Passes(p.view.Mesh, probe.NoHint, from, to, p.request.Radius)
}
