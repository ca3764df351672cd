package crowd

import (
	"github.com/fixnav/fixnav/internal/base/geom"
)

const (
	// shortcutTime is how often a unit looks past its waypoint, in ms. If it never did,
	// a group would file through each waypoint.
	shortcutTime = 200
	// reviewTime is how often a unit that may have lost its way checks, in ms.
	reviewTime = 500
)

// guide finds where the unit would go if it were alone.
func (m *mover) guide() {
	u := &m.unit
	switch {
	case u.KnockTicks > 0:
		m.desire = u.Course.point()
	case u.State != Moving:
		m.desire = m.drift()
	case u.order.Kind == steering:
		m.desire = geom.Shorten(u.order.Target.point(), m.stride)
		m.heading, _ = geom.Polar(m.desire)
	case m.inRange():
		m.settle(Arrived)
	default:
		m.findWalls()
		m.chooseAim()
		toAim := u.Aim.point().Sub(m.at)
		m.heading, m.toAim = geom.Polar(toAim)
		m.left = m.toAim + u.beyond()
		if m.desire = toAim; m.toAim > m.stride {
			m.desire = m.alongWalls(m.heading.Times(m.stride))
		}
	}
}

// chooseAim brings the unit's Aim and Beyond up to date.
func (m *mover) chooseAim() {
	u := &m.unit
	switch {
	case u.Flags.has(onField) && (!m.glances || !u.Marks.has(direct)):
		m.followField()
	case u.Marks.has(direct):
		u.Aim, u.Beyond = spotOf(m.pack.goal.nearest(m.at)), 0
	default:
		m.followRoute()
	}
}

// followRoute passes the waypoints that the unit has reached or can cut, and asks for more in time.
func (m *mover) followRoute() {
	u, w := &m.unit, m.world
	route := w.route.At(int(u.index))
	due, near := len(route) > 0 && m.every(shortcutTime), max(m.radius/2, geom.WallSlack)
	passed := 0
	for _, next := range route {
		toAimSq := u.Aim.point().Sub(m.at).LengthSq()
		looks := due || toAimSq <= m.stride*m.stride
		if toAimSq > near*near && (!looks || !w.sees(&m.probe, u, next.point(), m.radius)) {
			break
		}
		u.Beyond = max(u.Beyond-coarse(next.point().Sub(u.Aim.point()).Length()), 0)
		u.Aim = next
		passed++
	}
	if passed > 0 {
		w.route.Drop(int(u.index), passed)
	}
	switch {
	case passed < len(route):
	case u.Marks.has(whole):
		u.Beyond = 0
	default:
		u.Flags |= needsPlan
	}
}

// onLastLeg reports whether the way ends at the unit's Aim.
func (m *mover) onLastLeg() bool { return m.unit.Beyond == 0 && m.unit.Marks.has(direct|whole) }

// review asks for a new plan if the unit was pushed out of sight of its waypoint,
// if a holder is in its way, or if its target is on the move.
func (m *mover) review() {
	u, w := &m.unit, m.world
	if m.touches.has(holderAhead) && !u.Marks.has(detour|detoured) {
		u.Marks |= detour
		u.Flags |= needsPlan
	}
	if u.Flags.has(needsPlan|onField) || u.flies() || !m.every(reviewTime) {
		return
	}
	stalled := int64(u.Stall) >= w.ticks(reviewTime)/2
	var lost bool
	switch {
	case m.touches.has(holderAhead):
		if lost = stalled; lost {
			u.Marks |= detour
		}
	case u.Marks.has(direct):
		lost = (len(m.walls) > 0 || m.pack.goal.moves) && !w.seesGoal(&m.probe, u, &m.pack.goal)
	case m.pack.goal.moves:
		lost = true
	case len(m.walls) > 0 && stalled:
		lost = !w.sees(&m.probe, u, u.Aim.point(), m.radius)
	case len(m.walls) > 0: // it will slide past a corner that it only grazes
		lost = !w.sees(&m.probe, u, u.Aim.point(), m.radius/2)
	}
	if lost {
		u.Flags |= needsPlan
	}
}

// noteHeadway keeps the counts that tell a delay from a walk.
func (m *mover) noteHeadway(velocity geom.Point) {
	u := &m.unit
	headway := u.Bearing.along(velocity)
	if 4*headway < m.stride || u.Marks.has(circling) {
		u.Stall = max(u.Stall+1, u.Stall)
	} else {
		u.Stall = uint16(uint32(u.Stall) * 15 / 16)
	}
	m.noteSetback(headway)
}
