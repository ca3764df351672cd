// Package route plans the ways of a crowd's units.
//
// Units that set out together share one route, which has a width. It is the shortest path of the one in
// their middle, with stations along it that say how much room there is to either side:
//
//	left edge    ·-----·-----·._
//	                            `·
//	centre       o-----o-----o.   \      o station
//	right edge   ·-----·-----o o   ·
//	                    ███████|   |
//
// A unit keeps a lane, which is a fraction of that room, and heads for a point a little way along it.
// A route is state, and its stations never change. It holds only so many stations, so it may be unfinished: a unit
// that nears its end, loses sight of it or finds it stale asks the Planner for another.
package route

import (
	"fmt"
	"math"
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/state"
)

// Route is what a route's stations have in common.
type Route struct {
	// Order is the one that it was made for, and Goal is where its target was then.
	Order unit.Order
	Goal  unit.Spot
	// Least and Radius bound the radii of the units that it serves. Width is that of their group.
	Least, Radius, Width int32 `state:"num"`
	Marks                Marks
	// Effort counts the searches in a row that ran out of work on the way here.
	Effort uint16
	// Profile and Keys are those of the units that it serves.
	Profile, Keys uint32
	// Link, unless zero, is entered at the last station.
	Link uint64
}

// Marks are facts about a route.
type Marks uint16

// The marks.
const (
	Unfinished Marks = 1 << iota // the way goes on beyond its last station
	Partial                      // the way ends short of the target
	Detour                       // it leads round units
	Priced                       // it leads round dear ground
	Private                      // nobody else may join it
	Air                          // it is for flyers
	Doubted                      // there may be a better way now
	Stale                        // its members must plan anew

	exact = Detour | Priced // nobody may cut its corners
)

// Has reports whether any of some is set.
func (m Marks) Has(some Marks) bool { return m&some != 0 }

// Station is a cross-section of a route.
type Station struct {
	Centre unit.Spot
	// Beyond is the length of the way from here on, in coarse units. It falls from each station to the next.
	Beyond int32
	// Left and Right are the room on either side, in parts of the route's width.
	Left, Right uint8
	// Across points to the left.
	Across unit.Bearing
}

// widthParts is how many parts a width has.
const widthParts = 254

// Limits on the stations, which bound the size of a snapshot.
const (
	// MostStations bounds a route. It has at most ownStations, and one more for each member.
	MostStations, ownStations = 128, 6
	// All routes together have at most StationsPerUnit for each row, and SpareStations more.
	StationsPerUnit = 8
	SpareStations   = 256
	// leastStations is what any route can have, whatever the others have taken.
	leastStations = 4
)

// Table holds the routes. A row without stations is vacant.
type Table struct {
	Routes   []Route
	Stations state.Pool[Station]
	// accounts runs beside Routes. It is counted anew on each step.
	accounts []account
}

// way is one route, for reading.
type way struct {
	*Route
	stations []Station
}

// way returns the route that a Progress.Route names.
func (t *Table) way(link int32) way { return way{&t.Routes[link-1], t.Stations.At(int(link - 1))} }

// Of returns the route of a unit that has one.
func (t *Table) Of(u *unit.Row) *Route { return &t.Routes[u.Route-1] }

func (w way) last() *Station { return &w.stations[len(w.stations)-1] }

// centreLane stands for the path itself, which need not lie in the middle of the room.
const centreLane = math.MinInt16

// point returns where a lane crosses a station.
func (w way) point(station int, lane int16) geom.Point {
	s := &w.stations[station]
	if lane == centreLane {
		return s.Centre.Point()
	}
	parts := (int64(s.Left)+int64(s.Right))*(int64(lane)+unit.MaxLane) - int64(s.Right)*2*unit.MaxLane
	offset := parts * int64(w.Width) / (2 * unit.MaxLane * widthParts)
	return unit.IntoWorld(s.Centre.Point().Add(s.Across.Point().Scale(offset, unit.BearingLength)))
}

// after returns the first station that has less than so much way left, or the number of stations.
func (w way) after(beyond int32) int {
	low := 0
	for count := len(w.stations); count > 0; count /= 2 { // without a branch on the stations, which none could foresee
		low += (count + 1) / 2 &^ int((int64(w.stations[low+count/2].Beyond)-int64(beyond))>>63)
	}
	return low
}

// mark is a point in a lane, and the way left from there.
type mark struct {
	at     geom.Point
	beyond int32
}

func (w way) station(station int, lane int16) mark {
	station = min(station, len(w.stations)-1)
	return mark{w.point(station, lane), w.stations[station].Beyond}
}

// markAt returns the point of a lane that has so much way left, or its nearer end.
func (w way) markAt(beyond int32, lane int16) mark {
	next := w.after(beyond)
	if next == 0 || next == len(w.stations) {
		return w.station(next, lane)
	}
	from, to := w.station(next-1, lane), w.station(next, lane)
	return mark{from.at.Add(to.at.Sub(from.at).Scale(int64(from.beyond-beyond), int64(from.beyond-to.beyond))), beyond}
}

// onward returns the point of a lane that lies a distance farther than the one with so much way left, or its end.
func (w way) onward(beyond int32, lane int16, distance int64) mark {
	from := w.markAt(beyond, lane)
	for next := w.after(from.beyond); next < len(w.stations); next++ {
		to := w.station(next, lane)
		_, leg := geom.Polar(to.at.Sub(from.at))
		if leg > distance {
			return mark{from.at.Add(to.at.Sub(from.at).Scale(distance, leg)), from.beyond - int32(int64(from.beyond-to.beyond)*distance/leg)}
		}
		from, distance = to, distance-leg
	}
	return from
}

// laneAt returns the lane nearest to a point that lies beside the route where it has so much way left.
func (w way) laneAt(beyond int32, p geom.Point) int16 {
	right := w.markAt(beyond, -unit.MaxLane).at
	across, room := geom.Polar(w.markAt(beyond, unit.MaxLane).at.Sub(right))
	if room == 0 {
		return 0
	}
	return int16(max(0, min(across.Along(p.Sub(right)), room))*2*unit.MaxLane/room - unit.MaxLane)
}

// AppendLane appends the points that a unit will pass after its Aim, if it keeps a lane.
func (t *Table) AppendLane(dst []fixmath.Vec2, u *unit.Row, lane int16) []fixmath.Vec2 {
	if u.Route == 0 {
		return dst
	}
	w := t.way(u.Route)
	for next := w.after(u.Beyond); next < len(w.stations); next++ {
		dst = append(dst, w.point(next, lane).Vec())
	}
	return dst
}

// AppendOutline appends the ring round a row's route: up its right edge, and back down its left.
func (t *Table) AppendOutline(dst []fixmath.Vec2, row int) []fixmath.Vec2 {
	w := t.way(int32(row + 1))
	for i := range w.stations {
		dst = append(dst, w.point(i, -unit.MaxLane).Vec())
	}
	for i := range slices.Backward(w.stations) {
		dst = append(dst, w.point(i, unit.MaxLane).Vec())
	}
	return dst
}

// DropLink makes stale the routes that lead to a link.
func (t *Table) DropLink(link uint64) {
	for i := range t.Routes {
		if t.Routes[i].Link == link {
			t.Routes[i].Marks |= Stale
		}
	}
}

func (r *Route) isFor(t *unit.Traits) bool {
	return r.Marks.Has(Air) == t.Flies() && r.Profile == uint32(t.Profile) && r.Keys == t.Keys
}

// Check tests all that a step relies on.
func (t *Table) Check() error {
	for row, r := range t.Routes {
		stations := t.Stations.At(row)
		valid := len(stations) <= MostStations && r.Goal.InWorld() && uint32(r.Width) <= mostWidth &&
			uint32(r.Radius) <= navmesh.MaxRadius*geom.One && r.Effort <= mostEffort
		for i, s := range stations {
			valid = valid && s.Centre.InWorld() && s.Beyond >= 0 && (i == 0 || s.Beyond < stations[i-1].Beyond)
		}
		if !valid {
			return fmt.Errorf("routes[%d] is bad", row)
		}
	}
	return nil
}

// Holds reports whether a Progress.Route names a route, or none.
func (t *Table) Holds(link int32) bool {
	return link == 0 || link > 0 && int(link) <= len(t.Routes) && len(t.Stations.At(int(link-1))) > 0
}
