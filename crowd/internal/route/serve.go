package route

import (
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
	"github.com/fixnav/fixnav/internal/mesh/probe"
)

// serveCluster gives each member the cheapest guide that will do: the straight line, a route
// that its group has, or a new one. Members that do not see that get another.
func (p *Planner) serveCluster(cluster []int32) {
	first := p.Units.Row(cluster[0])
	switch {
	case first.Flags.Has(unit.HeldUp):
		p.help(cluster)
		return
	case first.State == unit.Blocked, p.guide.isCrowdedOff(&first):
	case first.Marks.Has(unit.Carried) && first.Order.Formation == 0 && first.Route != 0:
		cluster = p.joinAny(slices.DeleteFunc(cluster, p.keepRoute))
	case first.Order.Kind.Surrounds() || len(cluster) == 1 && p.goesAlone(&first):
		cluster = slices.DeleteFunc(cluster, p.goStraight)
		fallthrough
	default:
		cluster = p.joinAny(cluster)
	}
	for started := false; len(cluster) > 0 && (!started || p.canPay()); started = true {
		cluster = p.lead(cluster, false)
	}
}

// keepRoute leaves a unit on the route of its last order if the new goal is a short step from the old, for
// the way that is left. So a group keeps its lanes however often it is clicked. It plans anew near the end.
func (p *Planner) keepRoute(index int32) bool {
	u := p.Units.Row(index)
	if u.Route == 0 || !u.Marks.Has(unit.Carried) {
		return false
	}
	r, to := p.Table.Of(&u), u.Order.Target.Point()
	if r.Order != *u.Order {
		p.spent += lookWork
		if r.Marks.Has(Partial|Stale|Private) || !r.isFor(u.Traits) || u.Order.Options.Has(unit.InSight) || r.Order.Formation != 0 || u.Order.Range != r.Order.Range ||
			r.Goal.Point().Sub(to).Length() > u.WayBeyond()/16 ||
			r.Goal.Point() != to && !p.Terrain.Probe.Passes(p.Terrain.For(u.Traits).Mesh, probe.NoHint, r.Goal.Point(), to, int64(r.Radius)) {
			return false
		}
		r.Order, r.Marks = *u.Order, r.Marks|Unfinished
	}
	p.adopt(&u, u.Route, 0, 0)
	return true
}

// goesAlone reports whether a unit has no lane to keep, and no units to go round.
func (p *Planner) goesAlone(u *unit.Row) bool {
	return u.Marks.Has(unit.Placed) || u.Order.Formation == 0 && (u.Route == 0 || p.Table.way(u.Route).isLine())
}

// goStraight sends a unit at its goal, if it sees that.
func (p *Planner) goStraight(index int32) bool {
	u := p.Units.Row(index)
	q := p.queryFor(&u)
	end := q.goal.LastLeg(&u)
	if p.spent += lookWork; !p.guide.SeesGoal(&u, q.goal) || !p.guide.isStraightBest(&u, end) {
		return false
	}
	left := u.WayLeft()
	aimAt(&u, mark{at: q.goal.Nearest(u.At())})
	p.adopt(&u, 0, unit.Direct, left)
	if p.path.points = append(p.path.points[:0], u.At(), end); !u.Order.Kind.Surrounds() && p.isBarred(&u) {
		u.Flags |= unit.HeldUp
	}
	return true
}

// adopt puts a unit that has its Aim on a route. If its way has become much longer, so has the best that it has had.
func (p *Planner) adopt(u *unit.Row, link int32, plan unit.Marks, leftBefore int64) {
	const mostSetbacks = 6 // or it could go to and fro between two ways for ever
	if change := u.WayLeft() - leftBefore; u.Marks.Has(unit.Planned) && change > 8*u.Size() && u.Returns < mostSetbacks {
		u.Best, u.Vain = unit.Coarse(u.WayLeft()), 0
		if !p.Groups.Of(u.Index).Goal.Flees {
			u.Returns++
		}
	}
	if link != 0 && p.Table.Routes[link-1].Marks.Has(Partial) {
		plan |= unit.Partial
	}
	if p.ledger.move(&p.Table, u, link); !u.Marks.Has(unit.Planned | unit.Carried | unit.Passing) {
		u.Queued = 0
	}
	u.Adopt(plan)
}

// joinAny puts the members that can on their group's routes, and returns the others.
func (p *Planner) joinAny(cluster []int32) []int32 {
	if len(cluster) == 0 || len(p.ledger.candidates) == 0 || p.Units.Progress[cluster[0]].Marks.Has(unit.Placed) {
		return cluster
	}
	width := measure(p.Units, cluster).width
	for _, link := range p.ledger.candidates {
		if r := &p.Table.Routes[link-1]; p.isOpen(link, cluster[0]) && 3*int64(r.Width) >= 2*width {
			cluster = p.joinAll(link, cluster, int64(r.Width)+p.strayReach(r))
		}
		if len(cluster) == 0 {
			break
		}
	}
	return cluster
}

// isOpen reports whether a route still serves the order of a unit.
func (p *Planner) isOpen(link, index int32) bool {
	r := &p.Table.Routes[link-1]
	if r.Link != 0 && p.Units.Status[index].Flags.Has(unit.Jumping) {
		return false // it may have come out of that very link
	}
	return r.Order == p.Units.Order[index] && !r.Marks.Has(Stale|Private) && r.isFor(&p.Units.Traits[index])
}

// strayReach returns how far beyond a route's width a unit may be, and still join it.
func (*Planner) strayReach(r *Route) int64 {
	if r.Marks.Has(Detour) {
		return 2 * int64(r.Radius)
	}
	return linkRadii * int64(r.Radius)
}

// joinAll puts on a route the members that it serves, that are within reach of it and that see it. It returns the others.
func (p *Planner) joinAll(link int32, cluster []int32, reach int64) []int32 {
	rest := cluster[:0]
	for _, index := range cluster {
		if u := p.Units.Row(index); !p.joinOne(link, &u, reach) {
			rest = append(rest, index)
		}
	}
	return rest
}

func (p *Planner) joinOne(link int32, u *unit.Row, reach int64) bool {
	w := p.Table.way(link)
	if len(w.stations) == 0 || u.Radius < w.Least || u.Radius > w.Radius {
		return false
	}
	p.spent += int64(len(w.stations)) / 16
	nearest, before, left := w.project(u.At(), 0, MostStations), *u.Progress, u.WayLeft()
	if nearest.distanceSq > reach*reach {
		return false
	}
	keepsLane := u.Marks.Has(unit.Passing)
	p.spent += lookWork
	// The nearest part may lie beyond a wall, where the route has turned back.
	if start := w.stations[0]; !p.guide.join(w, u, nearest.beyond, keepsLane) {
		p.spent += 4 * lookWork
		if u.Route == link || start.Beyond == nearest.beyond || start.Centre.Point().Sub(u.At()).LengthSq() > reach*reach || !p.guide.join(w, u, start.Beyond, keepsLane) {
			return false
		}
	}
	if w.Marks.Has(Unfinished) && w.isEnding(u) {
		*u.Progress = before
		return false
	}
	if p.turnsAbout(u, &w.stations[0]) {
		u.Lane = -u.Lane
		p.guide.join(w, u, nearest.beyond, true)
	}
	p.adopt(u, link, 0, left)
	return true
}

// turnsAbout reports whether a unit that passes a waypoint goes back the way that it came. It then keeps its side of the road.
func (p *Planner) turnsAbout(u *unit.Row, next *Station) bool {
	return u.Marks.Has(unit.Passing) && u.Route != 0 && p.Table.way(u.Route).last().Across.Along(next.Across.Point()) < -unit.BearingLength/2
}

// lead makes a route for the member in the middle of a cluster, and returns those that cannot join it.
// If insists is set, the units are held up: any unit in the way is gone round, and without a way round nothing changes.
func (p *Planner) lead(cluster []int32, insists bool) []int32 {
	e := measure(p.Units, cluster)
	u := p.Units.Row(e.middle)
	p.traits = *u.Traits
	p.traits.Radius = e.most
	q := p.queryFor(&u)
	q.traits = &p.traits
	q.reach = max(q.reach-max(u.Size()-int64(e.least), 0), 0)
	l := layout{traits: q.traits, width: e.width, taper: taper, limit: len(cluster)}
	detours := insists
	if u.Route != 0 {
		old := p.Table.way(u.Route)
		detours = detours || old.Marks.Has(Detour) && old.Order == *u.Order
		if old.Width > 0 && (u.Marks.Has(unit.Passing) || old.Order == *u.Order && !old.Marks.Has(Stale) && old.isEnding(&u) && old.last().Beyond > 0) {
			q.from, l.width, l.limit = old.last().Centre.Point(), max(l.width, int64(old.Width)), int(p.Table.accounts[u.Route-1].members)
			p.traits.Radius, e.least, e.reach = max(e.most, old.Radius), min(e.least, old.Least), e.reach+l.width+2*lookAhead(&u)
		}
	}

	r := Route{Order: *u.Order, Goal: unit.SpotOf(q.goal.Centre), Least: e.least, Radius: p.traits.Radius, Profile: uint32(u.Profile), Keys: u.Keys}
	if !detours && u.State == unit.Moving && q.from == u.At() && p.approach(&u, &q, len(cluster)) {
		r.Marks = Unfinished
	} else {
		p.findForAll(&u, &q, &r)
		if detours && p.goRound(&u, &q) {
			defer p.Terrain.Uncover()
			if r.Marks |= Detour; insists && u.Route != 0 {
				p.Table.Of(&u).Marks |= Stale // those who follow would only run into the same
			}
		} else if insists {
			for _, index := range cluster {
				if other := &p.Units.Progress[index]; p.standers.shut && !other.Advances() {
					other.Vain = unit.Hopeless
				}
			}
			return p.dismiss(cluster, func(*unit.Row) bool { return true })
		}
	}
	if u.State == unit.Blocked && p.path.marks.Has(Partial) && p.path.length <= u.WayBeyond()+2*group.PackRadius(p.Groups.Of(u.Index).Area)+2*u.Size() {
		// Its way ends where it waits. If every plan woke it, every edit anywhere would stir a waiting crowd.
		return p.dismiss(cluster, func(other *unit.Row) bool { return other.Index == u.Index || p.guide.Sees(other, u.At(), 0) })
	}
	return p.setOff(&u, cluster, &q, r, &l, e.reach)
}

// setOff lays a route along p.path, puts a cluster on it, and returns the members that cannot join.
func (p *Planner) setOff(u *unit.Row, cluster []int32, q *query, r Route, l *layout, reach int64) []int32 {
	if u.Order.Formation != 0 {
		l.taper = formationTaper
	} else if len(p.path.points) > 1 {
		forward, _ := geom.Polar(p.path.points[1].Sub(p.path.points[0]))
		for _, index := range cluster {
			l.spread = max(l.spread, 2*int64(wide.Abs(forward.Left().Along(p.Units.Position[index].Point().Sub(q.from)))))
		}
	}
	l.limit = p.ledger.limit(l.limit, len(p.Units.Status))
	stations, whole := p.lay(l)
	r.Marks, r.Width = r.Marks|p.path.marks, int32(l.width)
	for _, fact := range [...]struct {
		mark  Marks
		holds bool
	}{{Unfinished, !whole}, {Air, u.Flies()}, {Priced, p.Terrain.IsPriced(u.Traits)}, {Private, u.Marks.Has(unit.Placed)}} {
		if fact.holds {
			r.Marks |= fact.mark
		}
	}
	if whole {
		r.Link = p.path.link
	}
	if p.path.guessed {
		r.Effort = min(q.effort+1, mostEffort)
	}
	barred := !r.Marks.Has(Detour) && !u.Order.Kind.Surrounds() && p.isBarred(u)

	// The leader joins whatever it sees, and holds the route while the others do.
	left, keepsLane, old := u.WayLeft(), u.Marks.Has(unit.Passing), *u.Progress
	turnsAbout := p.turnsAbout(u, &stations[0])
	link := p.ledger.add(&p.Table, u, r, stations)
	if u.Lane = old.Lane; turnsAbout {
		u.Lane = -u.Lane
	}
	if w := p.Table.way(link); !p.guide.join(w, u, stations[0].Beyond, keepsLane) {
		aimAt(u, w.station(0, centreLane))
	}
	p.adopt(u, link, 0, left)
	p.ledger.offer(&p.Table, link)

	rest := cluster[:0]
	for _, index := range cluster {
		if other := p.Units.Row(index); index != u.Index && !p.joinOne(link, &other, reach+1) {
			rest = append(rest, index)
		} else if barred {
			other.Flags |= unit.HeldUp
		}
	}
	return rest
}

// dismiss leaves the chosen members with the plans that they have, and returns the others.
func (p *Planner) dismiss(cluster []int32, chosen func(*unit.Row) bool) []int32 {
	rest := cluster[:0]
	for _, index := range cluster {
		p.spent += lookWork
		if p.Units.Load(&p.row, index); !chosen(&p.row) {
			rest = append(rest, index)
		} else if p.row.Flags.Has(unit.HeldUp) {
			p.row.Flags &^= unit.HeldUp
		} else {
			p.row.Flags &^= unit.Asking
		}
	}
	return rest
}

// findForAll finds the way of the largest members. If the smallest have a much better one, the route
// serves only those of the leader's size.
func (p *Planner) findForAll(u *unit.Row, q *query, r *Route) {
	if p.find(q); r.Least == r.Radius || !p.path.marks.Has(Partial) && len(p.path.points) <= 2 {
		return
	}
	p.spare.set(&p.path)
	q.traits.Radius = r.Least
	p.find(q)
	alike := p.path.marks&Partial == p.spare.marks&Partial && p.spare.length <= p.path.length+p.path.length/16+8*int64(r.Radius) &&
		(!p.path.marks.Has(Partial) || p.path.end().Sub(p.spare.end()).Length() <= 4*int64(r.Radius))
	if !alike && u.Radius != r.Radius {
		r.Radius, q.traits.Radius = u.Radius, u.Radius
		if u.Radius != r.Least {
			r.Least = u.Radius
			p.find(q)
		}
		return
	}
	if !alike {
		r.Least = r.Radius
	}
	q.traits.Radius = r.Radius
	p.path.set(&p.spare)
}

// approach finds a short way from a few stragglers to a route of their group, and reports whether there is one.
func (p *Planner) approach(u *unit.Row, q *query, members int) bool {
	if u.Marks.Has(unit.Placed) || u.Flies() || p.guide.isCrowdedOff(u) {
		return false
	}
	for _, link := range p.ledger.candidates {
		w := p.Table.way(link)
		if !p.isOpen(link, u.Index) || int(p.Table.accounts[link-1].members) <= members || w.Marks.Has(Detour) ||
			u.Radius < w.Least || q.traits.Radius > w.Radius {
			continue
		}
		nearest, reach := w.project(u.At(), 0, MostStations), int64(w.Width)+2*p.strayReach(w.Route)
		to := w.onward(nearest.beyond, centreLane, 3*lookAhead(u)+int64(wide.SqrtFloor(uint64(nearest.distanceSq))))
		if nearest.distanceSq > reach*reach || to.beyond == w.last().Beyond {
			continue
		}
		if p.findShort(q.traits, q.from, to.at) && p.path.length <= 2*to.at.Sub(q.from).Length() {
			p.path.length, p.path.marks = p.path.length+int64(to.beyond)<<unit.CoarseShift, w.Marks&Partial
			return true
		}
		return false
	}
	return false
}
