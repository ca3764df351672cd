package steer

import (
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
)

// The rule of backing off. Now and then a few units wedge between two walls, in a ring in which
// each gives way to the next and none can. A unit that has long stood stuck at a wall steps back,
// to the left and the right in turn, for a moment, with the top rank. It does so at random, or both ends of the arch would at once,
// and ever more rarely, because it may only be waiting.

const (
	// stuckTime is how long a unit stands stuck before it may back off, and backingTime about how long it does, in ms.
	stuckTime   = 3000
	backingTime = 700
)

// backOff turns the unit's desire round while it is backing off.
func (m *mover) backOff() {
	u := &m.unit
	if u.State != unit.Moving || m.group == nil || !m.isStuck() {
		u.Flags &^= unit.Backing
		return
	}
	dice := int64(geom.Scramble(m.scene.tick<<rowBits|uint64(u.Index)) >> 1)
	if u.Flags.Has(unit.Backing) {
		if dice%(m.clock.Ticks(backingTime)/m.lookTicks) == 0 {
			u.Flags &^= unit.Backing
		}
	} else if m.isWedged() && dice%(int64(u.Stall)/m.lookTicks/2) == 0 {
		u.Flags = (u.Flags | unit.Backing) ^ unit.Clockwise
	}
	if u.Flags.Has(unit.Backing) {
		aside := m.heading.Left()
		if u.Flags.Has(unit.Clockwise) {
			aside = aside.Neg()
		}
		m.desire, m.rank = m.alongWalls(aside.Times(m.stride).Sub(m.heading.Times(m.stride))), m.rankAs(urgent)
	}
}

func (m *mover) isStuck() bool { return int64(m.unit.Stall) >= m.clock.Ticks(stuckTime) }

// isWedged reports whether the unit stands still at a wall or a settled unit, and not because it waits for a place.
func (m *mover) isWedged() bool {
	return (len(m.walls) > 0 || m.touches.has(settledAhead)) && !m.touches.has(settledMate|mateAhead) && !m.isTurning() &&
		m.unit.Velocity.Point().LengthSq() < m.stride*m.stride/64
}
