package route

import (
	"math"

	"github.com/fixnav/fixnav/crowd/internal/terrain"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/path/trip"
)

const (
	// aheadRadii and aheadTime, in ms, bound from below how far along its lane a unit aims. With less it
	// swings into its lane too sharply; with more, all cut the corners and crowd the inside.
	aheadRadii, aheadTime = 6, 300
)

// Guide keeps units on their routes. Each goroutine has its own.
type Guide struct {
	terrain.Scout
	Routes *Table
	Units  *unit.Columns
	trips  trip.Planner
	ring   []geom.Point
}

func lookAhead(u *unit.Row) int64 {
	return max(aheadRadii*u.Size(), int64(u.Speed)*aheadTime/1000, geom.One/4)
}

// isLine reports whether units go from corner to corner.
func (w way) isLine() bool { return w.Width == 0 && !w.Marks.Has(exact) }

func aimAt(u *unit.Row, m mark) { u.Aim, u.Beyond = unit.SpotOf(m.at), m.beyond }

// try aims a unit at a mark if it sees it.
func (g *Guide) try(u *unit.Row, m mark) bool {
	sees := g.Sees(u, m.at, u.Size())
	if sees {
		aimAt(u, m)
	}
	return sees
}

// Advance moves a unit's Aim along its route, and asks for another route in time. Unless the unit is
// due, it only looks beyond an Aim that it would reach within near.
func (g *Guide) Advance(u *unit.Row, near int64, due bool) {
	w := g.Routes.way(u.Route)
	if w.isLine() {
		g.cutCorners(w, u, near, due)
	} else {
		g.keepLane(w, u, near, due)
	}
	if w.Marks.Has(Unfinished) && w.isEnding(u) && !u.Flags.Has(unit.Asking) {
		u.Flags |= unit.Replans
	}
}

func (w way) isEnding(u *unit.Row) bool {
	ahead := lookAhead(u)
	return w.Link == 0 && u.Beyond <= w.last().Beyond && u.Aim.Point().Sub(u.At()).LengthSq() <= 4*ahead*ahead
}

// cutCorners passes the stations that the unit has reached, or can see past.
func (g *Guide) cutCorners(w way, u *unit.Row, near int64, due bool) {
	for next := w.after(u.Beyond); next < len(w.stations); next++ {
		looks := due || u.Aim.Point().Sub(u.At()).LengthSq() <= max(near*near, u.Size()*u.Size()/4)
		if !looks || !w.tryLeg(u, next) && !g.try(u, w.station(next, centreLane)) {
			return
		}
	}
}

// keepLane moves the Aim on once the unit has covered a part of the way to it. Where the lane
// is out of sight, it takes the centre, which is always clear.
func (g *Guide) keepLane(w way, u *unit.Row, near int64, due bool) {
	next, ahead := w.after(u.Beyond), lookAhead(u)
	toAim := u.Aim.Point().Sub(u.At())
	if next == len(w.stations) || toAim.LengthSq() > 2*ahead*ahead {
		return
	}
	_, distance := geom.Polar(toAim)
	lead := max(-w.stations[next].Across.Along(toAim.Perp().Neg()), distance/2)
	isNear := distance <= max(near, ahead/3)
	if !isNear && (!due || 3*lead > 2*ahead) {
		return
	}
	if u.Order.Formation != 0 && !w.isTight(next) {
		u.Lane = g.slotLane(w, u)
	}
	far := w.onward(u.Beyond, u.Lane, max(ahead-lead, ahead/3))
	corner := w.station(next, u.Lane)
	switch {
	case g.try(u, far), corner.beyond > far.beyond && g.try(u, corner), w.tryLeg(u, next), !isNear:
	case g.try(u, w.station(next, centreLane)):
	case distance <= max(u.Size()/2, geom.WallSlack) && !g.try(u, w.markAt(u.Beyond, centreLane)):
		u.Flags |= unit.Replans
	}
}

// tryLeg aims a unit at a station if it stands on the leg that leads there. That needs no sight,
// which is a matter of rounding where the leg runs along a wall.
func (w way) tryLeg(u *unit.Row, station int) bool {
	if station == 0 || station >= len(w.stations) {
		return false
	}
	leg, slack := geom.Segment{A: w.point(station-1, centreLane), B: w.point(station, centreLane)}, max(u.Size()/2, geom.WallSlack)
	on := leg.Within(u.At(), slack*slack+1)
	if on {
		aimAt(u, w.station(station, centreLane))
	}
	return on
}

// room returns the parts of its width that a route has at a station.
func (w way) room(station int) int {
	s := &w.stations[min(station, len(w.stations)-1)]
	return int(s.Left) + int(s.Right)
}

// isTight reports whether a formation has so little room at a station that it must queue, and not keep its files.
func (w way) isTight(station int) bool { return 3*w.room(station) < widthParts }

func (g *Guide) slotLane(w way, u *unit.Row) int16 {
	lane := int64(g.Units.Detail(u.Index).Slot.Y) * 2 * unit.MaxLane / max(int64(w.Width), 1)
	return int16(max(-unit.MaxLane, min(lane, unit.MaxLane)))
}

// End returns where a unit's way ends, and whether the unit is near enough to leave its lane for that.
func (g *Guide) End(u *unit.Row) (geom.Point, bool) {
	w := g.Routes.way(u.Route)
	near := u.Beyond == 0 || !w.isLine() && !w.Marks.Has(exact) && u.WayBeyond() <= int64(w.Width)
	return w.last().Centre.Point(), near && !w.Marks.Has(Unfinished)
}

// IsAtLink reports whether a unit has reached the link that its route leads to.
func (g *Guide) IsAtLink(u *unit.Row, stride int64) bool {
	w, reach := g.Routes.way(u.Route), u.Size()+stride+geom.WallSlack
	return w.Link != 0 && !w.Marks.Has(Stale) && u.Beyond <= w.last().Beyond && w.last().Centre.Point().Sub(u.At()).LengthSq() <= reach*reach
}

// Course returns the direction of a unit's route where it aims, and the 16ths of its width that it has there.
func (g *Guide) Course(u *unit.Row) (forward geom.Direction, room int) {
	w := g.Routes.way(u.Route)
	next := min(w.after(u.Beyond), len(w.stations)-1)
	forward, _ = geom.Polar(w.stations[next].Across.Point().Perp().Neg())
	here := max(w.after(u.Beyond+min(unit.Coarse(lookAhead(u)), math.MaxInt32-u.Beyond))-1, 0)
	if w.Width == 0 {
		return forward, 16
	}
	return forward, 16 * min(w.room(here), w.room(next)) / widthParts
}

// Lead returns how far a unit is ahead of the middle of those on its route, in 16ths of the route's width.
// It is zero for one that is faster than some of them, and so is bound to leave them. An army
// too wide for most passages is a long column anyway, and its leads count for less.
func (g *Guide) Lead(u *unit.Row) int64 {
	a, width := &g.Routes.accounts[u.Route-1], int64(g.Routes.Of(u).Width)
	lead := (a.beyond - int64(u.Beyond)*int64(a.members)) << unit.CoarseShift
	if lead <= 0 || width == 0 || 8*u.Speed > 9*a.slowest {
		return 0
	}
	const wideRadii = 32
	return 16 * lead / (max(width*width/(wideRadii*u.Size()+1), width) * int64(a.members))
}

// Onward returns the point of a unit's lane that lies a distance beyond its Aim.
func (g *Guide) Onward(u *unit.Row, distance int64) geom.Point {
	return g.Routes.way(u.Route).onward(u.Beyond, u.Lane, distance).at
}

// Rejoin makes a unit take the lane where it stands, and reports whether it sees any of its route.
func (g *Guide) Rejoin(u *unit.Row) bool {
	w := g.Routes.way(u.Route)
	span := unit.Coarse(2 * (u.Aim.Point().Sub(u.At()).Length() + lookAhead(u)))
	from, to := w.after(u.Beyond+min(span, math.MaxInt32-u.Beyond)), w.after(u.Beyond-span)
	return !g.isCrowdedOff(u) && g.join(w, u, w.project(u.At(), from, to+1).beyond, false)
}

// isCrowdedOff reports whether a unit is held up well outside the room of its route. It then does better to
// find its own way: in a wood, the route has room for one gap, and the next gap is as good.
func (g *Guide) isCrowdedOff(u *unit.Row) bool {
	if u.Route == 0 || u.Stall < 4 || u.Flags.Has(unit.Ordered) {
		return false
	}
	w := g.Routes.way(u.Route)
	if w.Marks.Has(exact) || w.Width > 0 && (!w.isTight(w.after(u.Beyond)) || !w.isTight(w.after(u.Beyond-unit.Coarse(clearingRadii*u.Size())))) {
		return false // other units hold it up, or it only queues at a door
	}
	beyond := w.project(u.At(), 0, MostStations).beyond
	return w.markAt(beyond, w.laneAt(beyond, u.At())).at.Sub(u.At()).LengthSq() > 9*u.Size()*u.Size()
}

// projection is the point of a route's centre that is nearest to another.
type projection struct {
	beyond     int32
	distanceSq int64
}

// project looks at the legs that end at the stations from one up to another.
func (w way) project(p geom.Point, from, to int) projection {
	from = min(max(from, 1), len(w.stations))
	best := projection{w.stations[from-1].Beyond, w.stations[from-1].Centre.Point().Sub(p).LengthSq()}
	for i := from; i < min(to, len(w.stations)); i++ {
		a, b := &w.stations[i-1], &w.stations[i]
		if leg := (geom.Segment{A: a.Centre.Point(), B: b.Centre.Point()}); best.distanceSq > 0 && leg.Within(p, best.distanceSq) {
			foot := leg.Closest(p)
			best = projection{int32(min(int64(b.Beyond)+int64(unit.Coarse(foot.Sub(leg.B).Length())), int64(a.Beyond))), foot.Sub(p).LengthSq()}
		}
	}
	return best
}

// join aims a unit at the best that it sees of a route, from where that has so much way left. If it sees nothing, nothing changes.
func (g *Guide) join(w way, u *unit.Row, beyond int32, keepsLane bool) bool {
	lane, next := u.Lane, w.after(beyond)
	if u.Order.Formation != 0 && !w.isTight(next) {
		lane = g.slotLane(w, u)
	} else if !keepsLane {
		lane = w.laneAt(beyond, u.At())
	}
	joins := !w.isLine() && (g.try(u, w.onward(beyond, lane, lookAhead(u))) || g.try(u, w.onward(beyond, lane, lookAhead(u)/3))) ||
		w.tryLeg(u, next) || g.try(u, w.station(next, centreLane)) || g.try(u, w.markAt(beyond, centreLane))
	if joins {
		u.Lane = lane
	}
	return joins
}
