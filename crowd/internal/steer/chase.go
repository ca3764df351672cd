package steer

import (
	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
)

// The rule of pursuit. A unit heads for where its target will be, and once in range it goes along with it.

// keepUpTime is how soon a unit in range means to be at the distance that it likes, in ms.
const keepUpTime = 300

// intercept returns the heading towards a target at an offset, of which a gap is still to close.
// It leads by at most half the gap: the target may turn, or pass behind a wall.
func intercept(offset geom.Point, gap int64, velocity geom.Point, stride int64) geom.Direction {
	lead := geom.Shorten(velocity, stride).Scale(max(gap, 0), max(stride, 1))
	heading, _ := geom.Polar(offset.Add(geom.Shorten(lead, max(gap, 0)*3/4)))
	return heading
}

// isChasing reports whether the unit's target may move in this step. Whether it is in range is then for closeUp to say.
func (m *mover) isChasing() bool {
	return m.group.Goal.Moves && m.unit.State != unit.Blocked && m.unit.Order.Kind == unit.ToUnit
}

// keepUp holds the unit a little inside its range.
func (m *mover) keepUp() {
	goal := &m.group.Goal
	m.heading, m.toAim = geom.Polar(goal.Centre.Sub(m.at))
	m.left = m.toAim
	if goal.Flees {
		speed := max(m.heading.Along(goal.Velocity)+(m.toAim-m.likedDistance())/m.clock.Ticks(keepUpTime), 0)
		m.desire = m.alongWalls(geom.Shorten(m.heading.Times(speed).Add(m.sideways(goal.Velocity)), m.stride))
	}
}

// sideways returns the part of its target's velocity that a member of a pack needs to keep its side. Heading
// straight for it, all would fall in behind and squeeze each other out of range.
func (m *mover) sideways(velocity geom.Point) geom.Point {
	if m.group.Members == 1 {
		return geom.Point{}
	}
	return m.heading.Left().Times(m.heading.Left().Along(velocity))
}

func (m *mover) likedDistance() int64 {
	return m.group.Goal.Reach(&m.unit) - max(min(int64(m.unit.Order.Range)/2, m.radius/2), group.Touching/2)
}

// closeUp runs once all have moved, for one chaser at a time. Contacts leave room for a target to stop dead, which
// would keep a chaser a stride behind, so it now takes the rest of its stride. Then it has arrived, or no longer has.
func (m *mover) closeUp(place int32) {
	m.takeUp(place)
	u, c := &m.unit, m.scene.Units
	m.at, m.group = u.At(), &m.solo
	m.solo.Goal = m.scene.Groups.At(m.body.group).Goal
	goal := &m.solo.Goal
	goal.Centre = c.Position[goal.Unit].Point()
	toward, distance := geom.Polar(goal.Centre.Sub(m.at))
	spare := toward.Along(u.Course.Point().Sub(u.Velocity.Point())) + m.stride/8
	step := toward.Times(min(distance-goal.Reach(u)+group.Touching/4, spare))
	step = geom.Shorten(step.Add(u.Velocity.Point()), m.stride).Sub(u.Velocity.Point())
	if goal.Flees && spare > 0 && !m.guide.InRange(u, goal) && m.isFree(step) {
		m.at = m.at.Add(step)
		*u.Position, u.Velocity = unit.SpotOf(m.at), unit.SpotOf(u.Velocity.Point().Add(step))
	}
	m.left = distance
	switch inRange := m.guide.InRange(u, goal); {
	case inRange && u.State == unit.Moving:
		m.settle(unit.Arrived)
	case !inRange && u.State == unit.Arrived:
		u.Pursue()
	}
}

// isFree reports whether the unit, which has moved already, can take a further step among those that have too.
func (m *mover) isFree(step geom.Point) bool {
	u, s := &m.unit, m.scene
	to, start := m.at.Add(step), s.grid.Discs[m.place].Centre()
	m.found = s.grid.Find(m.found, start, m.radius+m.sight(m.radius, m.stride))
	for _, place := range m.found {
		disc := &s.grid.Discs[place]
		other, least := s.Units.Position[disc.ID].Point(), closest(m.radius+int64(disc.Radius))
		if place != m.place && m.body.meets(&s.bodies[place]) && other.Sub(to).LengthSq() < min(least*least, other.Sub(m.at).LengthSq()) {
			return false
		}
	}
	*u.Position = unit.SpotOf(start)
	sees := m.guide.Sees(u, to, m.radius+geom.WallSlack/2)
	*u.Position = unit.SpotOf(m.at)
	return sees
}

// keepPlace turns the shove of a wedging mate along the rim or inward, so that an arrived unit stays in range.
func keepPlace(velocity, toTarget geom.Point, liked int64) geom.Point {
	inward, distance := geom.Polar(toTarget)
	along := inward.Left().Along(velocity)
	return inward.Left().Times(along).Add(inward.Times(max(max(along, -along)/4+max(distance-liked, 0)/2, inward.Along(velocity))))
}
