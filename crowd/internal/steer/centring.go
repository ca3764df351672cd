package steer

import (
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
)

// The rule of centring. While latecomers press on a pack, its arrived members walk on together
// until they are round and their middle is on the goal. Latecomers all push towards one point, so shoves alone lock
// into an arch, and leave the pack on the near side of its goal and twice as far across.

const (
	// centringTime and roundingTime are how soon a pack means to be centred, and round, in ms.
	centringTime = 250
	roundingTime = 1500
)

// centres reports whether the rule applies to an order: a pack must have one point to be round.
func centres(o *unit.Order) bool { return o.Kind == unit.ToPoint && o.Range == 0 }

// drift returns the velocity of an arrived unit, if its pack is being centred.
func (m *mover) drift() geom.Point {
	g := m.group
	if m.unit.State != unit.Arrived || g.Shape.Count == 0 {
		return geom.Point{}
	} else if !g.Shape.Pressed {
		return m.closeRanks()
	}
	s := &g.Shape
	fromGoal := m.at.Sub(g.Goal.Centre)
	velocity := s.Middle.Sub(s.Sum.Scale(1, s.Count)).Scale(1, m.clock.Ticks(centringTime))
	// A shear that shortens the long axis and lengthens the short one, and so keeps the density.
	shear := s.Stretch.Scale(geom.One, s.Spread+1)
	sheared := geom.Point{X: shear.Dot(fromGoal), Y: -shear.Cross(fromGoal)}
	velocity = geom.Shorten(velocity.Sub(sheared.Scale(1, geom.One*m.clock.Ticks(roundingTime))), m.stride)
	// Where walls bend a pack, its shape says little: nobody walks out of it, and those outside close in.
	if fromGoal.LengthSq() > s.Radius*s.Radius {
		if fromGoal.Dot(velocity) > 0 {
			velocity = geom.Point{}
		}
		velocity = geom.Shorten(velocity.Sub(geom.Shorten(fromGoal, m.stride/2)), m.stride)
	}
	m.drifts = true
	return velocity
}

// closingTime is how long a member of a loose pack tries in vain to get nearer, in ms.
const closingTime = 400

// closeRanks takes a member of a pack that shoves have left loose towards its goal, until it gets no nearer.
func (m *mover) closeRanks() geom.Point {
	u, g := &m.unit, m.group
	patience := m.clock.Ticks(closingTime)
	if u.TurnRate != 0 {
		patience += m.clock.Rate * 180 * geom.One / int64(u.TurnRate)
	}
	if !centres(u.Order) || g.Shape.Crossed || int64(u.Stall) >= min(patience, 4*m.clock.Rate) || !g.IsLoose() || m.swarmRadius() > 0 || !m.guide.Sees(u, g.Goal.Centre, 0) {
		return geom.Point{}
	}
	inward, distance := geom.Polar(g.Goal.Centre.Sub(m.at))
	if 8*inward.Along(u.Velocity.Point()) <= m.stride {
		u.Stall++
	}
	m.drifts, u.Aim = true, *u.Position
	return inward.Times(min(m.stride/2, distance))
}

// notePressing tells the next step whether the unit presses on its pack.
func (m *mover) notePressing() {
	u := &m.unit
	u.Marks &^= unit.Pressing
	if m.touches.has(settledMate) && centres(u.Order) && !u.Marks.Has(unit.Partial) && !u.ComesBack(u.Returns) {
		u.Marks |= unit.Pressing
	}
}
