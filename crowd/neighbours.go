package crowd

import (
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
)

const (
	// sightTime, in ms, and sightRadii bound the gap across which a unit notices another.
	// With less it swerves late; with more a step costs more and crowds move no better.
	sightTime  = 700
	sightRadii = 4
)

// sight returns the widest gap across which a unit notices another. It always covers the contacts.
func (c timing) sight(radius, stride int64) int64 {
	return max(2*stride, min(stride*c.sightTicks, sightRadii*radius)) + touchGap(2*radius)
}

// touches is what a unit has found about those next to it.
type touches uint8

const (
	settledMate     touches = 1 << iota // of its own pack, at rest
	settledAhead                        // any unit at rest, between it and its aim
	immovableOnGoal                     // a unit that it cannot shove, or has long failed to, stands on its aim
	mateAhead                           // a settled mate stands between it and its aim
	holderAhead                         // a holder is in its way, if not yet next to it
)

func (t touches) has(some touches) bool { return t&some != 0 }

// neighbour is another unit, as the one being moved sees it.
type neighbour struct {
	*body
	place, index int32
	// offset leads to its centre, and reach is the sum of the radii.
	offset            geom.Point
	reach, distanceSq int64
	// toward and distance are the offset in polar form, once measure has been called.
	toward   geom.Direction
	distance int64
}

const unmeasured = -1

// measure is put off because most neighbours turn out to need no square root.
func (n *neighbour) measure() {
	if n.distance == unmeasured {
		n.toward, n.distance = geom.Polar(n.offset)
	}
}

func (n *neighbour) within(distance int64) bool { return n.distanceSq < distance*distance }

// meetNeighbours applies the rules for a pair to each unit in sight.
func (m *mover) meetNeighbours() {
	r, n := &m.world.scene, &m.neighbour
	m.found = r.grid.Find(m.found, m.at, m.radius+m.world.sight(m.radius, m.stride))
	m.unit.Flags &^= unit.Bursting
	underway := m.unit.State == unit.Moving
	for _, place := range m.found {
		disc, other := &r.grid.Discs[place], &r.bodies[place]
		offset := disc.Centre().Sub(m.at)
		n.body, n.place, n.index, n.distance = other, place, disc.ID, unmeasured
		n.offset, n.distanceSq, n.reach = offset, offset.LengthSq(), m.radius+int64(disc.Radius)
		if other.asleep {
			m.disturb(n)
		}
		if m.body.meets&other.layer == 0 || place == m.place || n.reach == 0 || n.stacked() && m.leaveStack(n) {
			continue
		}
		if other.bursting && !underway {
			m.makeRoom(n)
		} else if m.isClosedOnBy(n) && yields(m.body, other, m.unit.Index) {
			m.notePush(n, other.intent.Point())
		}
		switch {
		case !underway:
		case other.state != unit.Moving || other.fixed:
			m.noteStanding(n)
		case m.heading.Dot(offset) > 0:
			m.noteTraffic(n)
		}
	}
}

// disturb wakes a sleeper that has reason to move because of this unit.
func (m *mover) disturb(n *neighbour) {
	if n.fixed || n.meets&m.body.layer == 0 {
		return
	}
	if n.stacked() || m.body.bursting || n.pack == m.body.pack && (m.drifts || m.unit.Marks.Has(unit.Pressing)) ||
		yields(n.body, m.body, n.index) && m.recession(n, m.body.intent.Point()) > 0 {
		m.woken = append(m.woken, n.index)
	}
}

// noteStanding considers a unit that is not going anywhere.
func (m *mover) noteStanding(n *neighbour) {
	if n.index == m.body.target {
		return
	}
	shovable := mayShove(m.body, n.body, n.index)
	switch {
	case n.state == unit.Holding && !m.unit.Flies() && m.pack != nil:
		m.noteHolder(n.offset, n.reach)
	case !shovable && n.pack == m.body.pack && m.body.polite:
		m.obstacles = append(m.obstacles, obstacle{n.offset, n.reach})
		m.touches |= mateAhead
	case !shovable && (m.pack == nil || n.pack != m.body.pack):
		m.noteObstacle(n)
	}
	if m.pack != nil && n.within(n.reach+touchGap(n.reach)+m.stride) {
		m.noteTouch(n, shovable)
	}
}
