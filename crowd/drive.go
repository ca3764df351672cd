package crowd

import (
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/avoid"
	"github.com/fixnav/fixnav/internal/geom"
	"github.com/fixnav/fixnav/internal/wide"
)

// drive returns the part of its desire that a unit's turn rate and acceleration allow.
func (m *mover) drive() geom.Point {
	u, velocity := &m.unit, m.desire
	if u.KnockTicks > 0 {
		return velocity
	}
	if u.TurnRate != 0 && velocity != (geom.Point{}) {
		u.Facing = u.Facing.TurnTowards(velocity.Vec().Angle(), m.turnStep())
		// Full speed straight ahead, and none from 60° off.
		cos := m.heading.Along(geom.FromVec(u.Facing.Vec()))
		velocity = velocity.Scale(max(min(2*cos-geom.One+8, geom.One), 0), geom.One)
	}
	if u.Acceleration == 0 || u.State.settled() {
		return velocity
	}
	rate := m.world.rate
	gain := max(int64(u.Acceleration)/(rate*rate), 1)
	if m.pack != nil && !m.world.hasNext(u) {
		// Braking by gain a tick from speed v covers v·(v + gain)/(2·gain).
		way := min(m.left-m.pack.goal.reach(u.order, m.radius)*m.aimsAtCentre(), 1<<31)
		velocity = avoid.Limit(velocity, max(int64(wide.SqrtFloor(uint64(gain*gain/4+2*gain*max(way, 0))))-gain/2, gain))
	}
	last := avoid.Limit(u.Velocity.point(), m.stride)
	next := last.Add(avoid.Limit(velocity.Sub(last), gain))
	if m.pack != nil && u.State == Moving && m.onLastLeg() && next.LengthSq() > m.toAim*m.toAim {
		return velocity // it brakes harder rather than overshoot
	}
	return next
}

// aimsAtCentre returns 1 if the way left runs to the goal itself, and 0 if it ends in range of it.
func (m *mover) aimsAtCentre() int64 {
	if m.unit.Marks.has(direct) || m.unit.Flags.has(onField) {
		return 1
	}
	return 0
}

func (m *mover) turnStep() fixmath.Angle {
	degrees := min(int64(m.unit.TurnRate)/m.world.rate+1, 180*geom.One)
	return fixmath.Degrees(fixmath.FromRaw(degrees))
}

// face turns a unit that has no turn rate the way it walks. Shoves do not turn it.
func (m *mover) face(velocity geom.Point) {
	u := &m.unit
	if u.TurnRate == 0 && u.KnockTicks == 0 && 8*u.Bearing.along(velocity) > m.stride {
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
// It stands aside for a unit that is thrown, that has an acceleration of its own and is left alone,
// or that is about to land on its goal and would orbit it.
func (m *mover) intend(want geom.Point) {
	u := &m.unit
	alone := !m.pushed && !m.inStack
	lands := u.State == Moving && m.pack != nil && m.toAim <= 3*m.stride && (m.onLastLeg() || m.isFast())
	m.exact = u.KnockTicks > 0 || alone && (lands || u.Acceleration != 0 || u.State != Moving)
	if !m.exact {
		want = approach(u.Intent.point(), want, intentGain)
	}
	u.Intent = spotOf(want)
}

// preferred returns the velocity that the unit aims for on this tick.
func (m *mover) preferred() geom.Point {
	if m.exact {
		return m.unit.Course.point()
	}
	return approach(m.unit.Velocity.point(), m.unit.Course.point(), velocityGain)
}

// approach returns a vector moved some sixteenths of the way to another. It rounds towards that one, and so gets there.
func approach(from, to geom.Point, sixteenths int64) geom.Point {
	return geom.Point{X: to.X + (from.X-to.X)*(16-sixteenths)/16, Y: to.Y + (from.Y-to.Y)*(16-sixteenths)/16}
}
