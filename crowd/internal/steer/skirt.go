package steer

import (
	"cmp"
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
)

// The rule of skirting. A unit heads for the edge of those in its way that it cannot shove, or
// that go its way more slowly. ORCA alone would only brake behind them. It keeps to one hand until
// it is past, because between two of them the nearer edge leads into the gap that is too narrow.

// skirtPatience is how long a skirting unit stays stuck before it tries the other hand, in ms.
const skirtPatience = 1000

// obstacle is a unit to be skirted.
type obstacle struct {
	offset geom.Point
	reach  int64
	index  int32
}

// noteObstacle lists a unit to be skirted, unless it stands beyond the own Aim, or on it.
func (m *mover) noteObstacle(n *neighbour) {
	if m.group == nil || m.unit.Route != 0 || n.within(m.toAim) {
		m.obstacles = append(m.obstacles, obstacle{n.offset, n.reach, n.index})
	}
}

// skirt turns the unit's desire until no obstacle is in its way.
func (m *mover) skirt() {
	u := &m.unit
	course, speed := geom.Direction{}, int64(0)
	if len(m.obstacles) > 0 {
		course, speed = geom.Polar(m.desire)
	}
	if speed == 0 || !m.isObstructed(course) {
		if speed != 0 || u.Marks.Has(unit.Planned) {
			u.Flags &^= unit.Skirting
		}
		return
	}
	slices.SortFunc(m.obstacles, func(a, b obstacle) int { return cmp.Compare(a.index, b.index) })
	switch {
	case !u.Flags.Has(unit.Skirting):
		if u.Order.Kind.Surrounds() {
			m.hands = 0 // attackers part, and go round by both sides
		}
		if u.Flags = u.Flags&^unit.Clockwise | unit.Skirting; isClockwiseBetter(m.obstacles, course, m.hands) {
			u.Flags |= unit.Clockwise
		}
	case m.every(skirtPatience) && m.isHemmedIn() && !m.touches.has(trafficFlows):
		u.Flags ^= unit.Clockwise
	}
	m.desire = m.alongWalls(edgeOf(m.obstacles, course, u.Flags.Has(unit.Clockwise)).Times(speed))
}

// isHemmedIn reports whether the unit hardly moves, and not because it is turning or gathering speed.
func (m *mover) isHemmedIn() bool {
	slow := m.stride / 4
	if m.unit.Acceleration != 0 {
		slow = min(slow, m.gain())
	}
	return m.unit.Velocity.Point().LengthSq() < slow*slow && !m.isTurning()
}

// isObstructed reports whether an obstacle lies on a course. Those beyond where the unit comes into range do not count.
func (m *mover) isObstructed(course geom.Direction) bool {
	u := &m.unit
	if u.Marks.Has(unit.Direct) && u.Order.HasReach() {
		way := geom.Segment{B: m.heading.Times(max(m.toAim-m.group.Goal.Reach(u), 0))}
		if !slices.ContainsFunc(m.obstacles, func(o obstacle) bool { return way.Within(o.offset, deepest(o.reach)*o.reach) }) {
			return false
		}
	}
	return slices.ContainsFunc(m.obstacles, func(o obstacle) bool { return o.blocks(course) })
}

// isClockwiseBetter picks the hand that needs the lesser turn. Where there is little in it, it is that of the neighbours.
func isClockwiseBetter(obstacles []obstacle, course geom.Direction, hands int32) bool {
	const little = 1 << geom.Fine / 2
	lead := edgeOf(obstacles, course, true).Cos(course) - edgeOf(obstacles, course, false).Cos(course)
	if hands != 0 && max(lead, -lead) < little {
		return hands > 0
	}
	return lead > 0
}

// edgeOf turns a course by one hand until it is clear of the obstacles.
func edgeOf(obstacles []obstacle, course geom.Direction, clockwise bool) geom.Direction {
	for next, turns := 0, 0; next < len(obstacles) && turns < len(obstacles); next++ {
		if o := &obstacles[next]; o.blocks(course) {
			course, turns, next = o.edge(clockwise), turns+1, -1
		}
	}
	return course
}

func (o *obstacle) blocks(course geom.Direction) bool {
	aside := course.Left().Along(o.offset)
	return course.Dot(o.offset) > 0 && max(aside, -aside) < closest(o.reach) && 9*aside*aside < 8*o.offset.LengthSq()
}

// edge returns the heading that grazes the obstacle, going clockwise round it or not.
func (o *obstacle) edge(clockwise bool) geom.Direction {
	ahead, aside := int64(wide.SqrtBelow(uint64(max(o.offset.LengthSq()-o.reach*o.reach, 0)))), o.reach
	if !clockwise {
		aside = -aside
	}
	heading, _ := geom.Polar(geom.Point{X: o.offset.X*ahead - o.offset.Y*aside, Y: o.offset.Y*ahead + o.offset.X*aside})
	return heading
}
