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
	if speed == 0 || !slices.ContainsFunc(m.obstacles, func(o obstacle) bool { return o.blocks(course) }) {
		if speed != 0 || u.Marks.Has(unit.Planned) {
			u.Flags &^= unit.Skirting
		}
		return
	}
	slices.SortFunc(m.obstacles, func(a, b obstacle) int { return cmp.Compare(a.index, b.index) })
	switch {
	case !u.Flags.Has(unit.Skirting):
		if u.Flags = u.Flags&^unit.Clockwise | unit.Skirting; isClockwiseBetter(m.obstacles, course, m.hands) {
			u.Flags |= unit.Clockwise
		}
	case u.Velocity.Point().LengthSq() < m.stride*m.stride/16 && m.every(skirtPatience) && !m.isTurning():
		u.Flags ^= unit.Clockwise
	}
	m.desire = m.alongWalls(edgeOf(m.obstacles, course, u.Flags.Has(unit.Clockwise)).Times(speed))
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
