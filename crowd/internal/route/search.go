package route

import (
	"cmp"
	"math"
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/paint"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/path/plan"
	"github.com/fixnav/fixnav/internal/path/trip"
)

// The work that a search may do. An exact one that takes more is given up for a hasty one, and that for the first leg
// of its best guess. Each such leg in a row doubles the next one's work, so that no maze holds a unit for ever.
const (
	exactWork, hastyWork = 4000, 8000
	haste                = 2
	mostEffort           = 16
)

// path is the outcome of a search.
type path struct {
	points []geom.Point
	// length includes a guess at what is left beyond the points.
	// cost is what the whole way costs. If there is a link, the points end at it.
	length, cost int64
	link         uint64
	// marks may be Unfinished and Partial. guessed says that the search ran out of work.
	marks   Marks
	guessed bool
}

func (p *path) end() geom.Point { return p.points[len(p.points)-1] }

func (p *path) set(other *path) {
	own := p.points[:0]
	*p = *other
	p.points = append(own, other.points...) //nolint:gocritic // own is its own buffer
}

// query is what a path is wanted for.
type query struct {
	traits *unit.Traits
	from   geom.Point
	goal   *group.Goal
	reach  int64
	effort uint16
	// sight is the profile for a line of fire, if inSight asks for one.
	inSight bool
	sight   uint8
}

// find sets p.path to the way to a goal.
func (p *Planner) find(q *query) {
	switch {
	case q.traits.Flies():
		p.path.set(&path{length: q.goal.Nearest(q.from).Sub(q.from).Length()})
		p.path.points = append(p.path.points, q.from, q.goal.Nearest(q.from))
	case p.trace(q):
	case q.goal.Points != nil:
		p.findNearestOf(q)
	case q.goal.Ring != nil:
		target := p.guide.targetOf(q.goal, q.from)
		target.Reach = q.reach - group.Touching/2
		p.search(q, target)
	default:
		p.findPoint(q, q.goal.Centre)
	}
}

// findNearestOf tries a field's goals, the nearest first, while any could be better. After a few it
// asks a flow field, and if there can be none, it makes do with the best of a few more.
func (p *Planner) findNearestOf(q *query) {
	const mostTried, mostSearched = 8, 16
	p.goals = p.goals[:0]
	for _, goal := range q.goal.Points {
		p.goals = append(p.goals, geom.FromVec(goal))
	}
	p.spent += int64(len(p.goals))
	slices.SortFunc(p.goals, func(a, b geom.Point) int {
		return cmp.Or(cmp.Compare(a.Sub(q.from).LengthSq(), b.Sub(q.from).LengthSq()), a.Compare(b))
	})
	cheapest, _ := p.Terrain.Land.Prices(q.traits.Profile)
	best, leastMiss := &p.bestGoal, int64(math.MaxInt64)
	for i, goal := range p.goals {
		if leastMiss == 0 && len(p.Terrain.Land.Links) == 0 && paint.Times(max(goal.Sub(q.from).Length()-q.reach, 0), cheapest) >= best.cost {
			break
		}
		if i == mostTried && p.buildField(q) && p.trace(q) {
			return
		}
		if i >= mostSearched && leastMiss == 0 {
			break
		}
		miss := int64(0)
		if p.findPoint(q, goal); p.path.marks.Has(Partial) {
			miss = p.path.end().Sub(goal).Length() + 1
		}
		if miss < leastMiss || miss == leastMiss && p.path.cost < best.cost {
			best.set(&p.path)
			leastMiss = miss
		}
	}
	p.path.set(best)
}

// missWeight is how much farther a unit walks in order to end one unit nearer to a click in a wall.
const missWeight = 4

// findPoint takes a point where the unit does not fit for the nearest where it does. In a wall, that
// is on the near side, unless the far side is much nearer to the point and hardly farther to walk.
func (p *Planner) findPoint(q *query, goal geom.Point) {
	if q.reach > 0 {
		p.search(q, plan.Target{Point: goal, Reach: q.reach - group.Touching/2}) // short of the range, whatever the rounding
		return
	}
	nearest, _ := p.Terrain.Nearest(q.traits, goal)
	p.search(q, plan.Target{Point: nearest})
	near, differs := p.nearSide(q, goal, nearest)
	if !differs {
		return
	}
	score := func(to geom.Point) int64 {
		if p.path.marks.Has(Partial) {
			return math.MaxInt64
		}
		return p.path.length + missWeight*to.Sub(goal).Length()
	}
	farScore := score(nearest)
	if farScore <= near.Sub(q.from).Length()+missWeight*near.Sub(goal).Length() {
		return
	}
	p.farSide.set(&p.path)
	if p.search(q, plan.Target{Point: near}); score(near) >= farScore {
		p.path.set(&p.farSide)
	}
}

// nearSide returns where the wall that a goal lies in ends towards the unit, and whether that is not the side of nearest.
func (p *Planner) nearSide(q *query, goal, nearest geom.Point) (geom.Point, bool) {
	mesh, scout, radius := p.Terrain.For(q.traits).Mesh, &p.Terrain.Probe, int64(q.traits.Radius)
	if _, open := scout.Open(mesh, goal); open {
		return goal, false
	}
	back, distance := geom.Polar(q.from.Sub(goal))
	at := q.from
	for out := nearest.Sub(goal).Length(); out < distance; out += out/4 + radius + geom.WallSlack {
		if p.spent += sweepWork; scout.IsClear(mesh, goal.Add(back.Times(out)), radius) {
			at = goal.Add(back.Times(out))
			break
		}
	}
	at = scout.Slide(mesh, probe.NoHint, at, goal, radius)
	return at, at.Sub(goal).Dot(nearest.Sub(goal)) <= 0
}

// search sets p.path to the way to a target, in bounded work.
func (p *Planner) search(q *query, to plan.Target) {
	request := trip.Request{Request: plan.Request{From: q.from, To: to, Budget: exactWork}, InSight: q.inSight, Sight: q.sight}
	if q.effort == 0 && p.run(q.traits, request) != plan.OutOfBudget {
		return
	}
	request.Budget, request.Haste = hastyWork<<q.effort, haste
	if p.run(q.traits, request) == plan.OutOfBudget {
		guess := q.goal.Nearest(p.path.end()).Sub(p.path.end()).Length() + 1<<unit.CoarseShift
		p.path.length, p.path.cost = p.path.length+guess, p.path.cost+guess
	}
}

// findShort sets p.path to a way that is walked to a point nearby, and reports whether there is one.
func (p *Planner) findShort(traits *unit.Traits, from, to geom.Point) bool {
	const work = 600
	return p.run(traits, trip.Request{Request: plan.Request{From: from, To: plan.Target{Point: to}, Budget: work}}) == plan.Complete && p.path.link == 0
}

// run does one search, and pays for it. A unit that fits nowhere gets a partial path to where it is.
func (p *Planner) run(traits *unit.Traits, request trip.Request) plan.Status {
	request.Radius, request.Agent = int64(traits.Radius), traits.Agent()
	found := p.guide.trips.Plan(p.Terrain.Land, request)
	p.spent += int64(found.Work)
	if p.path.set(&path{points: found.Points, length: found.Length, cost: found.Cost}); len(found.Points) == 0 {
		p.path.points = append(p.path.points, request.From)
	}
	if p.path.guessed = found.Status == plan.OutOfBudget; p.path.guessed {
		p.path.marks = Unfinished
	} else if found.Status != plan.Complete {
		p.path.marks = Partial
	}
	if len(found.Jumps) > 0 {
		p.path.points, p.path.link = p.path.points[:found.Jumps[0].At+1], found.Jumps[0].Link
		p.path.marks, p.path.length = p.path.marks|Unfinished, p.path.length+1<<unit.CoarseShift
	}
	return found.Status
}
