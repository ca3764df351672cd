package crowd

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
	// patienceTime is how long pressing on a pack counts as much as one shove, in ms.
	patienceTime = 1000
	// shapeReach is how far from its goal a unit counts towards the shape, which keeps the sums in 64 bits.
	shapeReach = 512 * geom.One
)

// shape holds the moments of a pack's arrived members about its goal, in coarse units.
type shape struct {
	count int64
	sum   geom.Point
	// spread is Σ(x²+y²). stretch is Σ(x²−y², 2xy), which is zero for a round pack.
	spread  int64
	stretch geom.Point
	// pressed says that a latecomer has touched the pack, and could not settle.
	pressed bool
}

func (s *shape) add(fromGoal geom.Point) {
	if fromGoal.LengthSq() < shapeReach*shapeReach {
		x, y := fromGoal.X>>unit.CoarseShift, fromGoal.Y>>unit.CoarseShift
		s.count++
		s.sum = s.sum.Add(fromGoal)
		s.spread += x*x + y*y
		s.stretch = s.stretch.Add(geom.Point{X: x*x - y*y, Y: 2 * x * y})
	}
}

// centres reports whether the rule applies to an order: a pack must have one point to be round.
func centres(o *unit.Order) bool { return o.Kind == unit.ToPoint && o.Range == 0 }

// drift returns the velocity of an arrived unit, if its pack is being centred.
func (m *mover) drift() geom.Point {
	pack := m.pack
	if m.unit.State != unit.Arrived || !pack.shape.pressed || pack.shape.count == 0 {
		return geom.Point{}
	}
	s := &pack.shape
	fromGoal := m.at.Sub(pack.goal.centre)
	velocity := s.sum.Scale(-1, s.count*m.world.clock.Ticks(centringTime))
	// A shear that shortens the long axis and lengthens the short one, and so keeps the density.
	shear := s.stretch.Scale(geom.One, s.spread+1)
	sheared := geom.Point{X: shear.Dot(fromGoal), Y: -shear.Cross(fromGoal)}
	velocity = geom.Shorten(velocity.Sub(sheared.Scale(1, geom.One*m.world.clock.Ticks(roundingTime))), m.stride)
	// Where walls bend a pack, its shape says little: nobody walks out of it.
	if radius := packRadius(pack.settledArea); fromGoal.LengthSq() > radius*radius && fromGoal.Dot(velocity) > 0 {
		return geom.Point{}
	}
	m.drifts = true
	return velocity
}

// notePressing tells the next round whether the unit presses on its pack.
func (m *mover) notePressing() {
	u := &m.unit
	u.Marks &^= unit.Pressing
	if m.touches.has(settledMate) && centres(u.Order) && !u.Marks.Has(unit.Returning|unit.Partial) {
		u.Marks |= unit.Pressing
	}
	if m.touches.has(settledMate) && !u.Order.Kind.Surrounds() && m.every(patienceTime) {
		u.Patience = max(u.Patience+1, u.Patience)
	}
}
