package steer

import (
	"github.com/fixnav/fixnav/crowd/internal/route"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
)

const (
	// shortcutTime is how often a unit looks past its Aim, in ms. If it never did,
	// a group would file through each corner.
	shortcutTime = 200
	// reviewTime is how often a unit that may have lost its way checks, in ms.
	reviewTime = 500
)

// findDesire finds where the unit would go if it were alone.
func (m *mover) findDesire() {
	u := &m.unit
	switch mode := u.Mode(); {
	case mode == unit.Steered:
		m.desire = geom.Shorten(u.Order.Target.Point(), m.stride)
		m.heading, _ = geom.Polar(m.desire)
	case m.group == nil:
	case m.isChasing() && m.guide.InRange(u, &m.group.Goal):
		m.keepUp()
	case mode == unit.Resting:
		m.desire = m.drift()
	case m.guide.InRange(u, &m.group.Goal):
		m.settle(unit.Arrived)
	case u.Marks.Has(unit.Planned | unit.Carried | unit.Passing):
		m.walk()
	}
}

// walk heads for the unit's Aim.
func (m *mover) walk() {
	u, goal := &m.unit, &m.group.Goal
	m.findWalls()
	if u.Route != 0 {
		m.followRoute()
	}
	if u.Marks.Has(unit.Direct) {
		u.Aim, u.Beyond = unit.SpotOf(goal.Nearest(m.at)), 0
	}
	toAim := u.Aim.Point().Sub(m.at)
	m.heading, m.toAim = geom.Polar(toAim)
	m.left = m.toAim + u.WayBeyond()
	if u.Marks.Has(unit.Direct) && goal.Flees {
		m.heading = intercept(toAim, m.toAim-goal.Reach(u), goal.Velocity, m.stride)
	}
	if m.desire = toAim; m.toAim > m.stride {
		m.desire = m.alongWalls(m.heading.Times(m.stride))
	}
	if pace := m.group.PaceOf(u); pace.Count+int64(pace.Stragglers) > 1 {
		m.keepPace(pace)
	} else if u.Route != 0 {
		m.desire = easeOff(m.desire, m.guide.Lead(u))
	}
}

// followRoute keeps the unit in its lane, and takes it off the route when it sees the end.
func (m *mover) followRoute() {
	u := &m.unit
	due := m.every(shortcutTime)
	m.guide.Advance(u, (m.lookTicks+1)*m.stride, due)
	end, near := m.guide.End(u)
	if !near || !u.Marks.Has(unit.Planned) || !due && u.Beyond != 0 || m.passes() || u.Order.Formation != 0 && !u.Marks.Has(unit.Partial|unit.Placed|unit.LeftOut) {
		return
	}
	switch goal := &m.group.Goal; {
	case u.Order.HasReach() && !u.Marks.Has(unit.Partial) && !m.scene.Routes.Of(u).Marks.Has(route.Detour) && m.guide.SeesGoal(u, goal):
		u.Route, u.Marks = 0, u.Marks|unit.Direct
	case u.Aim == unit.SpotOf(end) || m.guide.Sees(u, end, m.radius):
		u.Route, u.Aim, u.Beyond = 0, unit.SpotOf(end), 0
	case u.Beyond == 0 && u.Aim.Point().Sub(m.at).LengthSq() <= m.radius*m.radius+geom.WallSlack*geom.WallSlack:
		u.Route, u.Aim = 0, unit.SpotOf(end)
	}
}

// passes reports whether the unit's goal is only a waypoint.
func (m *mover) passes() bool {
	return m.body.goesOn && !m.unit.Order.HasReach() && !m.unit.Marks.Has(unit.Partial)
}

// onLastLeg reports whether the way ends at the unit's Aim.
func (m *mover) onLastLeg() bool { return m.unit.Route == 0 && m.unit.Marks.Has(unit.Planned) }

// review asks for help if units bar the way, and for a new plan if the unit was pushed out
// of sight of its Aim or its target has moved. One that is held up takes the lane where it stands.
func (m *mover) review() {
	u, goal := &m.unit, &m.group.Goal
	if u.Flags.Has(unit.Asking) || !m.every(reviewTime) {
		return
	}
	besieges := u.Order.Kind.Surrounds() && m.touches.has(barred|mateAhead)
	if besieges && (m.left <= goal.Reach(u)+route.BesiegeRadii*m.radius) || m.touches.has(barred) && u.Vain&1 == 0 && !u.Advances() && m.every(2*reviewTime) {
		u.Flags |= unit.HeldUp
		return
	}
	stalled := int64(u.Stall) >= m.clock.Ticks(reviewTime)/2
	var lost bool
	switch {
	case u.Marks.Has(unit.Direct):
		lost = (len(m.walls) > 0 || goal.Moves || u.Order.Options.Has(unit.InSight)) && !m.guide.SeesGoal(u, goal)
	case u.Route == 0 && u.Order.Kind == unit.ToUnit && goal.Moves:
		lost = true
	case stalled && u.Route != 0:
		lost = !m.guide.Rejoin(u)
	case stalled:
		lost = len(m.walls) > 0 && !m.guide.Sees(u, u.Aim.Point(), m.radius)
	case len(m.walls) > 0: // it will slide past a corner that it only grazes
		lost = !m.guide.Sees(u, u.Aim.Point(), m.radius/2) && (u.Route == 0 || !m.guide.Rejoin(u))
	}
	if lost {
		u.Flags |= unit.Replans
	}
}
