package crowd

import (
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
)

// drive returns the part of its desire that a unit's turn rate and its brakes allow.
func (m *mover) drive() geom.Point {
	u, velocity := &m.unit, m.desire
	if velocity == (geom.Point{}) {
		return velocity
	}
	if u.TurnRate != 0 {
		way := velocity.Vec().Angle()
		u.Facing = u.Facing.TurnTowards(way, m.turnStep())
		// Full speed straight ahead, and none from 60° off.
		velocity = velocity.Scale(max(2*(way-u.Facing).Cos().Raw()-geom.One, 0), geom.One)
	}
	if u.Acceleration != 0 && u.State == unit.Moving && m.pack != nil && !m.world.hasNext(u) {
		// Braking by gain a tick from speed v covers v·(v + gain)/(2·gain).
		gain, way := m.gain(), max(0, min(m.wayToRange(), 1<<31))
		velocity = geom.Shorten(velocity, max(int64(wide.SqrtFloor(uint64(gain*gain/4+2*gain*way)))-gain/2, gain))
	}
	return velocity
}

// gain returns by how much the unit's acceleration changes its velocity in a tick.
func (m *mover) gain() int64 {
	return max(int64(m.unit.Acceleration)/(m.world.clock.Rate*m.world.clock.Rate), 1)
}

// accelerate returns the velocity nearest to a course that the unit's acceleration allows. Its intent
// is not limited so, or a unit that has been stopped would never push hard enough to get going.
func (m *mover) accelerate(course geom.Point) geom.Point {
	last := geom.Shorten(m.unit.Velocity.Point(), m.stride)
	next := last.Add(geom.Shorten(course.Sub(last), m.gain()))
	if m.pack != nil && m.onLastLeg() && next.LengthSq() > m.toAim*m.toAim {
		return course // it brakes harder rather than overshoot
	}
	return next
}

// wayToRange returns the way left until the unit is in range. A path ends there; other ways go on to the goal.
func (m *mover) wayToRange() int64 {
	if u := &m.unit; u.Marks.Has(unit.Direct) || u.Flags.Has(unit.OnField) {
		return m.left - m.pack.goal.reach(u.Order, m.radius)
	}
	return m.left
}

func (m *mover) turnStep() fixmath.Angle {
	degrees := min(int64(m.unit.TurnRate)/m.world.clock.Rate+1, 180*geom.One)
	return fixmath.Degrees(fixmath.FromRaw(degrees))
}

// face turns a unit that has no turn rate the way it walks. Shoves do not turn it.
func (m *mover) face(velocity geom.Point) {
	u := &m.unit
	if u.TurnRate == 0 && 8*u.Bearing.Along(velocity) > m.stride {
		u.Facing = velocity.Vec().Angle()
	}
}

const (
	// intentGain and velocityGain are how far the intent moves towards its new value on a look,
	// and the velocity on a tick, in sixteenths.
	intentGain   = 11
	velocityGain = 8
)

// intend and preferred are the rule of smoothing, without which units in a crowd tremble.
// It stands aside for a unit that has an acceleration of its own and is left alone,
// or that is about to land on its goal and would orbit it.
func (m *mover) intend(want geom.Point) {
	u := &m.unit
	alone := !m.pushed && !m.inStack
	lands := u.State == unit.Moving && m.pack != nil && m.toAim <= 3*m.stride && (m.onLastLeg() || m.isFast())
	m.exact = alone && (lands || u.Acceleration != 0 || u.State != unit.Moving)
	if !m.exact {
		want = approach(u.Intent.Point(), want, intentGain)
	}
	u.Intent = unit.SpotOf(want)
}

// preferred returns the velocity that the unit aims for on this tick.
func (m *mover) preferred() geom.Point {
	u := &m.unit
	switch {
	case !m.exact:
		return approach(u.Velocity.Point(), u.Course.Point(), velocityGain)
	case u.Acceleration != 0 && !u.State.Settled():
		return m.accelerate(u.Course.Point())
	}
	return u.Course.Point()
}

// approach returns a vector moved some sixteenths of the way to another. It rounds towards that one, and so gets there.
func approach(from, to geom.Point, sixteenths int64) geom.Point {
	return geom.Point{X: to.X + (from.X-to.X)*(16-sixteenths)/16, Y: to.Y + (from.Y-to.Y)*(16-sixteenths)/16}
}
