package route

import (
	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/paint"
	"github.com/fixnav/fixnav/internal/path/land"
	"github.com/fixnav/fixnav/internal/path/plan"
)

// nearRadii is how far a unit walks straight at a goal in view without asking whether prices or links favour another way.
const nearRadii = 16

// InRange reports whether a unit is within the range of its order, with a line of fire if that asks for one.
// A flyer looks over everything.
func (g *Guide) InRange(u *unit.Row, goal *group.Goal) bool {
	return goal.InRange(u) && g.hasLineOfFire(u, u.At(), goal)
}

func (g *Guide) hasLineOfFire(u *unit.Row, from geom.Point, goal *group.Goal) bool {
	if !u.Order.Options.Has(unit.InSight) || u.Flies() {
		return true
	}
	target := g.targetOf(goal, from)
	return g.trips.SeesTarget(g.Terrain.Land, land.Agent{Profile: g.Units.DetailOf(u.Index).Extras.Sight, Keys: land.Keys(u.Keys)}, from, &target)
}

// targetOf returns a goal's point or ring, which is valid until the next call.
func (g *Guide) targetOf(goal *group.Goal, from geom.Point) plan.Target {
	if goal.Ring == nil {
		return plan.Target{Point: goal.Nearest(from)}
	}
	g.ring = g.ring[:0]
	for _, corner := range goal.Ring {
		g.ring = append(g.ring, geom.FromVec(corner))
	}
	return plan.Target{Ring: g.ring}
}

// SeesGoal reports whether a unit could go straight into range of a goal. A flyer always can.
func (g *Guide) SeesGoal(u *unit.Row, goal *group.Goal) bool {
	end := goal.LastLeg(u)
	return u.Flies() || len(goal.Points) <= 1 && g.Sees(u, end, u.Size()) && g.hasLineOfFire(u, end, goal)
}

// isStraightBest reports whether no way to a point can be cheaper than the straight one, or not by much.
func (g *Guide) isStraightBest(u *unit.Row, to geom.Point) bool {
	lens, near := g.Terrain.Land, nearRadii*u.Size()
	if u.Flies() || len(lens.Links) == 0 && !g.Terrain.IsPriced(u.Traits) || to.Sub(u.At()).LengthSq() <= near*near {
		return true
	}
	least, _ := lens.Prices(u.Profile)
	return len(lens.Links) == 0 && g.trips.Cost(lens, u.Profile, u.At(), to) <= paint.Times(to.Sub(u.At()).Length()+geom.WallSlack, least)
}
