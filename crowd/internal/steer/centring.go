package steer

import (
	"github.com/fixnav/fixnav/crowd/internal/group"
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
	if m.unit.State != unit.Arrived || !g.Shape.Pressed || g.Shape.Count == 0 {
		return geom.Point{}
	}
	s := &g.Shape
	fromGoal := m.at.Sub(g.Goal.Centre)
	velocity := s.Sum.Scale(-1, s.Count*m.clock.Ticks(centringTime))
	// A shear that shortens the long axis and lengthens the short one, and so keeps the density.
	shear := s.Stretch.Scale(geom.One, s.Spread+1)
	sheared := geom.Point{X: shear.Dot(fromGoal), Y: -shear.Cross(fromGoal)}
	velocity = geom.Shorten(velocity.Sub(sheared.Scale(1, geom.One*m.clock.Ticks(roundingTime))), m.stride)
	// Where walls bend a pack, its shape says little: nobody walks out of it, and those outside close in.
	if radius := group.PackRadius(g.SettledArea); fromGoal.LengthSq() > radius*radius {
		if fromGoal.Dot(velocity) > 0 {
			velocity = geom.Point{}
		}
		velocity = geom.Shorten(velocity.Sub(geom.Shorten(fromGoal, m.stride/2)), m.stride)
	}
	m.drifts = true
	return velocity
}

// notePressing tells the next step whether the unit presses on its pack.
func (m *mover) notePressing() {
	u := &m.unit
	u.Marks &^= unit.Pressing
	if m.touches.has(settledMate) && centres(u.Order) && !u.Marks.Has(unit.Returning|unit.Partial) {
		u.Marks |= unit.Pressing
	}
}
