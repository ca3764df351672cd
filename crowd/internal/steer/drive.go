package steer

import (
	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/unit"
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
		u.Way, u.Facing = uint16(way>>16), u.Facing.TurnTowards(way, m.clock.Turn(u.TurnRate))
		// Full speed straight ahead, and none from 60° off.
		share := max(2*(way-u.Facing).Cos().Raw()-geom.One, 0)
		velocity, m.manoeuvres = geom.Point{X: velocity.X * share / geom.One, Y: velocity.Y * share / geom.One}, share == 0
	}
	if u.Acceleration != 0 && u.State == unit.Moving && m.group != nil {
		most := m.brake()
		velocity, m.manoeuvres = geom.QuickShorten(velocity, most), m.manoeuvres || most < m.cruisingSpeed()
	}
	return velocity
}

// cruisingSpeed returns what the brakes must allow now, if they are to allow a whole stride until the next look.
func (m *mover) cruisingSpeed() int64 { return m.stride + (m.lookTicks-1)*min(m.gain(), m.stride) }

// brake returns the speed from which the unit can still stop at the end of its way, and take the bend at its Aim.
func (m *mover) brake() int64 {
	u, gain, most := &m.unit, m.gain(), m.cruisingSpeed()
	if u.Order.HasReach() || !m.passes() {
		way := m.left
		if u.Marks.Has(unit.Direct) || m.isChasing() {
			way -= m.group.Goal.Reach(u)
		}
		if u.Flags.Has(unit.Skirting) {
			way += 4 * m.radius
		}
		if centres(u.Order) && m.group.SettledArea > 0 { // it creeps into its pack
			way = max(way-group.PackRadius(m.group.SettledArea), min(way, m.radius/2))
		}
		most = brakingSpeed(gain, way) + max(m.heading.Along(m.group.Goal.Velocity), 0)
	}
	if 2*gain*(m.toAim-(m.lookTicks-1)*m.stride) >= m.stride*m.stride {
		return most
	}
	onward := m.beyondAim().Sub(u.Aim.Point())
	if onward == (geom.Point{}) {
		return most
	}
	// What it has across the next leg carries it wide, which may be by its radius.
	next, _ := geom.Polar(onward)
	across, leeway := int64(geom.One), max(m.radius, geom.One/8)
	if next.Cos(m.heading) > 0 {
		across = max(next.Left().Cos(m.heading), -next.Left().Cos(m.heading))>>(geom.Fine-16) + 1
	}
	return min(most, brakingSpeed(gain, m.toAim+leeway*geom.One/across*geom.One/across))
}

// brakingSpeed returns the speed from which a unit stops within a way: braking by gain a tick from v covers v·(v + gain)/(2·gain).
func brakingSpeed(gain, way int64) int64 {
	return max(int64(wide.SqrtFloor(uint64(gain*gain/4+2*gain*max(0, min(way, 1<<31)))))-gain/2, gain)
}

// beyondAim returns a point that the unit will head for after its Aim, or the Aim if it knows none.
func (m *mover) beyondAim() geom.Point {
	u := &m.unit
	if u.Route != 0 && u.Beyond != 0 {
		return m.guide.Onward(u, 4*m.radius+m.stride)
	}
	if later := m.scene.Units.Later.At(int(u.Index)); m.passes() && later[0].Order.Kind == unit.ToPoint {
		return u.Aim.Point().Add(later[0].Order.Target.Point().Sub(m.group.Goal.Centre))
	}
	return u.Aim.Point()
}

// isTurning reports whether the unit stands only because it does not yet face its way.
func (m *mover) isTurning() bool { return m.unit.TurnRate != 0 && m.unit.Intent == unit.Spot{} }

// gain returns by how much the unit's acceleration changes its velocity in a tick.
func (m *mover) gain() int64 {
	return max(int64(m.unit.Acceleration)/(m.clock.Rate*m.clock.Rate), 1)
}

// accelerate returns the velocity nearest to a course that the unit's acceleration allows. Its intent
// is not limited so, or a unit that has been stopped would never push hard enough to get going.
func (m *mover) accelerate(course geom.Point) geom.Point {
	last := geom.QuickShorten(m.unit.Velocity.Point(), m.stride)
	next := last.Add(geom.QuickShorten(course.Sub(last), m.gain()))
	if m.group != nil && m.onLastLeg() && !m.passes() && next.LengthSq() > m.toAim*m.toAim {
		return course // it brakes harder rather than overshoot
	}
	return next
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
	lands := u.State == unit.Moving && m.group != nil && m.toAim <= 3*m.stride && (m.onLastLeg() || m.isFast())
	m.exact = alone && (lands || u.Acceleration != 0 || u.State != unit.Moving) || m.heaped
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
	case u.Acceleration != 0 && (!u.State.Settled() || m.group.Goal.Flees):
		return m.accelerate(u.Course.Point())
	}
	return u.Course.Point()
}

// approach returns a vector moved some sixteenths of the way to another. It rounds towards that one, and so gets there.
func approach(from, to geom.Point, sixteenths int64) geom.Point {
	return geom.Point{X: to.X + (from.X-to.X)*(16-sixteenths)/16, Y: to.Y + (from.Y-to.Y)*(16-sixteenths)/16}
}
