package steer

import (
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
)

// The rule of patience. A unit that gets no nearer to its goal for long enough rests as blocked, so nobody is
// Moving for ever. It waits on while its group, or the traffic ahead, is getting on: they can only do so for a while.

const (
	// patienceSeconds is how long a unit tries in vain, and mostSeconds how long it waits for others.
	patienceSeconds, mostSeconds = 12, 200
	// mostPloughs is the count of returns from which a unit no longer shoves another aside to get back.
	mostPloughs = 24
	// promotionRadii is how far a unit is pushed back before it gets the top rank, in its radii. Without that,
	// armies carry their enemies away. It keeps the rank until it has regained the ground that it lost.
	promotionRadii = 30
)

// noteHeadway keeps the count that tells a delay from a walk.
func (m *mover) noteHeadway(velocity geom.Point) {
	u, stride := &m.unit, m.stride
	if u.Order.KeepsPace() {
		stride = m.clock.Stride(m.scene.Groups.At(m.body.group).PaceOf(u).Slowest) / slowestShare
	}
	stall, more := uint16(uint32(u.Stall)*15/16), max(u.Stall+1, u.Stall)
	if 4*u.Bearing.Along(velocity) < stride {
		stall = more
	}
	u.Stall = stall
}

// noteProgress compares the way left with the best that the unit has had.
func (m *mover) noteProgress() {
	u := &m.unit
	if u.Vain == unit.Hopeless || !u.Marks.Has(unit.Planned) {
		return
	}
	if u.Vain < mostSeconds && m.every(1000) {
		u.Vain++
	}
	if m.ploughs() && !m.touches.has(settledMate) && m.every(reviewTime) {
		u.CountReturns(1)
	}
	left, enough := unit.Coarse(m.left), max(unit.Coarse(min(max(m.radius/2, geom.One/16), int64(u.Speed)/8)), 1)
	switch {
	case left <= u.Best-enough, m.group.Goal.Flees && m.group.Goal.Prey != u.Index: // or a circle of followers would never tire
		u.Best, u.Vain, u.Marks = left, 0, u.Marks&^unit.Promoted
	case left-u.Best > unit.Coarse(promotionRadii*m.radius):
		u.Marks |= unit.Promoted
	}
}

// ploughs reports whether the unit shoves another off its place to get back, which will then do the same to it.
// Mates make room for each other, but not round a target.
func (m *mover) ploughs() bool {
	u := &m.unit
	return u.Marks.Has(unit.Returning) && m.touches.has(settledAhead) && (!m.touches.has(settledMate) || u.Order.Kind.Surrounds())
}

// givesUp reports whether the unit has tried for long enough. One that is slow to turn or to get going has longer.
func (m *mover) givesUp() bool {
	u := &m.unit
	if u.Returns >= mostPloughs && m.ploughs() {
		return true
	}
	if m.group.Shut && !u.Advances() && m.touches&(mateAhead|settledMate) == mateAhead && !u.Order.Kind.Surrounds() {
		return true // it waits behind those who wait
	}
	if u.Vain < patienceSeconds || u.Vain >= mostSeconds {
		return u.Vain >= mostSeconds
	}
	seconds := int64(patienceSeconds)
	if u.TurnRate != 0 {
		seconds += 180 * geom.One / int64(u.TurnRate)
	}
	if u.Acceleration != 0 {
		seconds += 2 * int64(u.Speed) / int64(u.Acceleration)
	}
	return int64(u.Vain) >= seconds && !m.group.Advancing && !m.touches.has(trafficFlows)
}

// giveUp leaves the unit waiting. A further try that took all of its patience counts as several returns.
func (m *mover) giveUp() {
	const price = 2
	u := &m.unit
	if u.Marks.Has(unit.WasBlocked) && u.Vain >= patienceSeconds {
		u.CountReturns(price)
	}
	if m.settle(unit.Blocked); u.State == unit.Blocked {
		u.Flags |= unit.Waiting
	}
}
