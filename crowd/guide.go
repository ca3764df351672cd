package crowd

import (
	"github.com/fixnav/fixnav/crowd/internal/unit"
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
	switch mode := u.Mode(); {
	case mode == unit.Resting:
		m.desire = m.drift()
	case mode == unit.Steered:
		m.desire = geom.Shorten(u.Order.Target.Point(), m.stride)
		m.heading, _ = geom.Polar(m.desire)
	case m.inRange():
		m.settle(unit.Arrived)
	default:
		m.findWalls()
		m.chooseAim()
		toAim := u.Aim.Point().Sub(m.at)
		m.heading, m.toAim = geom.Polar(toAim)
		m.left = m.toAim + u.WayBeyond()
		if m.desire = toAim; m.toAim > m.stride {
			m.desire = m.alongWalls(m.heading.Times(m.stride))
		}
	}
}

// chooseAim brings the unit's Aim and Beyond up to date.
func (m *mover) chooseAim() {
	u := &m.unit
	switch {
	case u.Flags.Has(unit.OnField) && (!m.glances || !u.Marks.Has(unit.Direct)):
		m.followField()
	case u.Marks.Has(unit.Direct):
		u.Aim, u.Beyond = unit.SpotOf(m.pack.goal.nearest(m.at)), 0
	default:
		m.followRoute()
	}
}

// followRoute passes the waypoints that the unit has reached or can cut, and asks for more in time.
func (m *mover) followRoute() {
	u, w := &m.unit, m.world
	route := w.units.Route.At(int(u.Index))
	due, near := len(route) > 0 && m.every(shortcutTime), max(m.radius/2, geom.WallSlack)
	passed := 0
	for _, next := range route {
		toAimSq := u.Aim.Point().Sub(m.at).LengthSq()
		looks := due || toAimSq <= m.stride*m.stride
		if toAimSq > near*near && (!looks || !w.sees(&m.probe, u, next.Point(), m.radius)) {
			break
		}
		u.Beyond = max(u.Beyond-unit.Coarse(next.Point().Sub(u.Aim.Point()).Length()), 0)
		u.Aim = next
		passed++
	}
	if passed > 0 {
		w.units.Route.Drop(int(u.Index), passed)
	}
	switch {
	case passed < len(route):
	case u.Marks.Has(unit.Whole):
		u.Beyond = 0
	default:
		u.Flags |= unit.NeedsPlan
	}
}

// onLastLeg reports whether the way ends at the unit's Aim.
func (m *mover) onLastLeg() bool {
	return m.unit.Beyond == 0 && m.unit.Marks.Has(unit.Direct|unit.Whole)
}

// review asks for a new plan if the unit was pushed out of sight of its waypoint,
// if a holder is in its way, or if its target is on the move.
func (m *mover) review() {
	u, w := &m.unit, m.world
	if m.touches.has(holderAhead) && !u.Marks.Has(unit.Detour|unit.Detoured) {
		u.Marks |= unit.Detour
		u.Flags |= unit.NeedsPlan
	}
	if u.Flags.Has(unit.NeedsPlan|unit.OnField) || u.Flies() || !m.every(reviewTime) {
		return
	}
	stalled := int64(u.Stall) >= w.clock.Ticks(reviewTime)/2
	var lost bool
	switch {
	case m.touches.has(holderAhead):
		if lost = stalled; lost {
			u.Marks |= unit.Detour
		}
	case u.Marks.Has(unit.Direct):
		lost = (len(m.walls) > 0 || m.pack.goal.moves) && !w.seesGoal(&m.probe, u, &m.pack.goal)
	case m.pack.goal.moves:
		lost = true
	case len(m.walls) > 0 && stalled:
		lost = !w.sees(&m.probe, u, u.Aim.Point(), m.radius)
	case len(m.walls) > 0: // it will slide past a corner that it only grazes
		lost = !w.sees(&m.probe, u, u.Aim.Point(), m.radius/2)
	}
	if lost {
		u.Flags |= unit.NeedsPlan
	}
}

// noteHeadway keeps the counts that tell a delay from a walk.
func (m *mover) noteHeadway(velocity geom.Point) {
	u := &m.unit
	headway := u.Bearing.Along(velocity)
	if 4*headway < m.stride || u.Marks.Has(unit.Circling) {
		u.Stall = max(u.Stall+1, u.Stall)
	} else {
		u.Stall = uint16(uint32(u.Stall) * 15 / 16)
	}
	m.noteSetback(headway)
}
