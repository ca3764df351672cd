package crowd

import "github.com/fixnav/fixnav/internal/base/geom"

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
	u, w := &m.unit, m.world
	if u.State != Moving || m.pack == nil || u.KnockTicks > 0 || !m.isStuck() {
		u.Flags &^= backing
		return
	}
	dice := int64(geom.Scramble(w.tick<<rowBits|uint64(u.index)) >> 1)
	if u.Flags.has(backing) {
		if dice%(w.ticks(backingTime)/w.lookTicks) == 0 {
			u.Flags &^= backing
		}
	} else if m.isWedged() && dice%(int64(u.Stall)/w.lookTicks/2) == 0 {
		u.Flags, u.Marks = u.Flags|backing, u.Marks^clockwise
	}
	if u.Flags.has(backing) {
		aside := m.heading.Left()
		if u.Marks.has(clockwise) {
			aside = aside.Neg()
		}
		m.desire, m.rank = m.alongWalls(aside.Times(m.stride).Sub(m.heading.Times(m.stride))), m.rankAs(urgent)
	}
}

func (m *mover) isStuck() bool { return int64(m.unit.Stall) >= m.world.ticks(stuckTime) }

// isWedged reports whether the unit stands still at a wall or a settled unit, and not because it waits for a holder or a place.
func (m *mover) isWedged() bool {
	return (len(m.walls) > 0 || m.touches.has(settledAhead)) && !m.touches.has(holderAhead|settledMate) && !m.unit.Marks.has(circling) &&
		m.unit.Velocity.point().LengthSq() < m.stride*m.stride/64
}
