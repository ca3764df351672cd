package route

import (
	"cmp"
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
)

// A target has only so many places in range. The planner looks along its rim for units that others hold up.
// If a place is free they go on round those others; if those could close up, one wedges in; otherwise they rest.

const (
	// BesiegeRadii is how near to its range a unit looks for a place, and not for a way, in its radii.
	BesiegeRadii = 24
	// mostPlaces bounds the places that are tried, a quarter of a radius apart, and placeWork is the price of each.
	mostPlaces, placeWork = 512, 3
	// A unit that has a place to go to, and has got no nearer for seekSeconds, is given a detour.
	// One that has wedged for wedgeSeconds gives up.
	seekSeconds, wedgeSeconds = 4, 6
)

// rim is the line on which units come into range.
type rim struct {
	goal   *group.Goal
	centre geom.Point
	// outer is the radius of a circle round it, and first the angle of the place nearest to the unit.
	outer, reach int64
	first        fixmath.Angle
	places       int64
}

func rimOf(g *group.Goal, u *unit.Row) rim {
	r := rim{goal: g, centre: g.Nearest(u.At()), reach: g.Reach(u) - group.Touching/2}
	if g.Ring != nil {
		r.centre, r.outer = g.Ring.Circle()
	}
	r.outer += r.reach
	r.first, r.places = u.At().Sub(r.centre).Vec().Angle(), min(r.outer*25/max(u.Size(), 1)+1, mostPlaces)
	return r
}

// place returns the place that is so many to the left of the first, as seen from the target.
func (r *rim) place(i int64) geom.Point {
	outward, _ := geom.Polar(geom.FromVec((r.first + fixmath.Angle(i<<32/r.places)).Vec()))
	at := unit.IntoWorld(r.centre.Add(outward.Times(r.outer)))
	if r.goal.Ring == nil {
		return at
	}
	foot := r.goal.Ring.Closest(at)
	outward, _ = geom.Polar(at.Sub(foot))
	return unit.IntoWorld(foot.Add(outward.Times(r.reach)))
}

// sweep is the look along the rim to one side.
type sweep struct {
	last geom.Point
	// clear says that the last place was clear of walls, near that the unit can walk there, and open that no unit bars it.
	clear, near, open bool
}

// findPlace deals with a cluster that is near its target, and reports whether that is all that it needs.
func (p *Planner) findPlace(cluster []int32) bool {
	c, g := p.Units, p.Groups.Of(cluster[0])
	goal := &g.Goal
	u := c.Row(slices.MinFunc(cluster, func(a, b int32) int {
		from, to := c.Position[a].Point(), c.Position[b].Point()
		return cmp.Or(cmp.Compare(goal.Nearest(from).Sub(from).LengthSq(), goal.Nearest(to).Sub(to).LengthSq()), cmp.Compare(a, b))
	}))
	if !u.Order.Kind.Surrounds() || u.Marks.Has(unit.Partial) || u.WayLeft() > goal.Reach(&u)+BesiegeRadii*u.Size() {
		return false
	}
	if !p.standers.exist(c) || goal.Flees {
		return true
	}
	free, room := p.lookAlongRim(&u, goal)
	switch {
	case free && !u.Marks.Has(unit.Direct) && (u.Route == 0 || !p.Table.Of(&u).Marks.Has(Detour)):
		return false // walls hide the target, so skirting could lead anywhere
	case free:
		return u.Vain < seekSeconds || g.Advancing || u.Velocity.Point().Length() > p.Clock.Stride(u.Speed)/2
	case room && !g.Wedged && !u.Marks.Has(unit.Returning) && u.Vain < wedgeSeconds: // one that has been ousted does not oust another
		u.Marks, g.Wedged = u.Marks|unit.Wedging, true
	}
	for _, index := range cluster {
		if other := &c.Progress[index]; !other.Marks.Has(unit.Wedging) || other.Vain >= wedgeSeconds {
			other.Vain = unit.Hopeless
		}
	}
	return true
}

// lookAlongRim reports whether a place that the unit can walk to is free, and if not, whether its mates could make one.
func (p *Planner) lookAlongRim(u *unit.Row, goal *group.Goal) (free, room bool) {
	r, s, mesh := rimOf(goal, u), &p.standers, p.Terrain.For(u.Traits).Mesh
	s.forget()
	var sides [2]sweep
	var length, ends int64
	for n := range r.places {
		side, at := &sides[n&1], r.place((n+1)/2*(n&1*2-1))
		p.spent += placeWork
		before := *side
		side.last, side.clear, side.open = at, u.Flies() || p.Terrain.Probe.IsClear(mesh, at, u.Size()), false
		side.clear = side.clear && p.guide.hasLineOfFire(u, at, goal)
		if side.clear && !before.clear {
			side.near = p.isShortWalk(u, at, r.outer)
		}
		if side.clear && side.near {
			var taken bool
			if side.open, taken = p.occupants(u, goal, at); side.open && !taken {
				return true, true
			}
		}
		switch {
		case side.open && before.open:
			length += at.Sub(before.last).Length()
		case n > 1 && side.open != before.open:
			ends++
		}
		if n == 0 {
			sides[1] = sides[0]
		}
	}
	return false, length/(2*u.Size()+1)+ends/2 > int64(len(s.clump))
}

// occupants reports whether no unit bars a place, and whether mates take it. It lists those as the clump.
func (p *Planner) occupants(u *unit.Row, goal *group.Goal, at geom.Point) (open, taken bool) {
	s, c := &p.standers, p.Units
	open = true
	for _, place := range s.near(at, u.Size()) {
		disc := s.grid.Discs[place]
		reach := (int64(disc.Radius) + u.Size()) * 61 / 64
		switch {
		case disc.ID == goal.Unit || disc.Centre().Sub(at).LengthSq() >= reach*reach:
		case c.Status[disc.ID].State == unit.Arrived && c.Order[disc.ID] == *u.Order && c.Traits[disc.ID].Meets(u.Traits):
			if taken = true; !s.seen[place] {
				s.seen[place], s.clump = true, append(s.clump, place)
			}
		case c.Status[disc.ID].State != unit.Moving && c.Bars(disc.ID, u):
			open = false
		}
	}
	return open, taken
}

// isShortWalk reports whether a unit could get to a place without going much farther than round its target.
func (p *Planner) isShortWalk(u *unit.Row, to geom.Point, outer int64) bool {
	if u.Flies() {
		return true
	}
	return p.findShort(u.Traits, u.At(), to) && p.path.length <= to.Sub(u.At()).Length()+4*outer+BesiegeRadii*u.Size()
}
