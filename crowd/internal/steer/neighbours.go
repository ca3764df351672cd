package steer

import (
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/motion/kernel"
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
	mateNear                            // a settled mate is in sight ahead
	barred                              // a unit that it cannot shove, and that is not leaving, is in its way
	trafficFlows                        // a unit in sight is getting on with its order
	nearStack                           // it makes room for a stack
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
		n.toward, n.distance = geom.QuickPolar(n.offset)
	}
}

func (n *neighbour) within(distance int64) bool { return n.distanceSq < distance*distance }

// neighbourAt returns the unit at a place in the scene, until the next call.
func (m *mover) neighbourAt(place int32) *neighbour {
	n, disc := &m.neighbour, &m.scene.grid.Discs[place]
	offset := disc.Centre().Sub(m.at)
	n.body, n.place, n.index, n.distance = &m.scene.bodies[place], place, disc.ID, unmeasured
	n.offset, n.reach, n.distanceSq = offset, m.radius+int64(disc.Radius), offset.LengthSq()
	return n
}

// meetNeighbours applies the rules for a pair to each unit in sight. None of them depends on their order.
func (m *mover) meetNeighbours() {
	s, sight := m.scene, m.sight(m.radius, m.stride)
	if m.body.isStacked() {
		sight = min(sight, 2*m.stride+m.radius)
	}
	m.found = s.grid.Find(m.found, m.at, m.radius+sight)
	m.unit.Flags &^= unit.Stacked
	var self kernel.Viewer // a literal would be built aside and copied
	self.Place, self.Reach, self.Pace = m.place, int32(m.contactReach()), int32(m.stride-m.stride/8)
	self.DesireX, self.DesireY, self.HeadingX, self.HeadingY = int32(m.desire.X), int32(m.desire.Y), int32(m.heading.X), int32(m.heading.Y)
	self.Overlap, self.Patience, self.Parallel = mostOverlap, m.yieldShift, sameWay
	m.surveyed, m.near = true, m.near[:0]
	for places := range slices.Chunk(m.found, kernel.SetSize) {
		m.seen.Survey(&s.signals, &self, places)
		for i := range (m.seen.Met & m.seen.Near).All() {
			m.near = append(m.near, places[i])
		}
		m.meet(places)
	}
}

// meet hands each rule those that concern it, of the units that have been surveyed.
func (m *mover) meet(places []int32) {
	seen, met, underway := &m.seen, m.seen.Met, m.unit.State == unit.Moving
	for i := range (met & seen.Flagged[sleeping]).All() {
		m.disturb(m.neighbourAt(places[i]))
	}
	deep := kernel.Set(0)
	for i := range (met & seen.Overlapping).All() {
		if places[i] == m.place {
			met &^= 1 << i
		} else if m.leaveStack(m.neighbourAt(places[i])) {
			deep |= 1 << i
		}
	}
	if met&seen.Flagged[advancing] != 0 {
		m.touches |= trafficFlows
	}
	if met &^= deep; !underway {
		for i := range (met & seen.Flagged[stacked]).All() {
			m.makeRoom(m.neighbourAt(places[i]))
		}
		m.heedWinners(places, met&seen.Closing&^seen.Flagged[stacked])
		return
	}
	m.heedWinners(places, met&seen.Closing)
	for i := 0; m.body.target != group.NoUnit && i < len(places); i++ {
		if m.scene.grid.Discs[places[i]].ID == m.body.target {
			met &^= 1 << i
		}
	}
	for i := range (met & seen.Flagged[resting]).All() {
		m.noteStanding(m.neighbourAt(places[i]))
	}
	met &^= seen.Flagged[resting]
	m.hands += int32((met & seen.Flagged[skirtingClockwise]).Len() - (met & seen.Flagged[skirtingAnticlockwise]).Len())
	m.noteTraffic(places, met&seen.InFront)
}

// disturb wakes a sleeper that has reason to move because of this unit.
func (m *mover) disturb(n *neighbour) {
	if n.overlaps() || m.body.isStacked() || m.body.isMateOf(n.body) && (m.drifts || m.unit.Marks.Has(unit.Pressing)) ||
		yields(n.body, m.body, n.index, m.unit.Index) && m.recession(n, m.body.Intent()) > 0 {
		m.woken = append(m.woken, n.index)
	}
}

// noteStanding considers a unit that is not going anywhere.
func (m *mover) noteStanding(n *neighbour) {
	shovable, mate := mayShove(m.body, n.body, n.index), m.group != nil && m.body.isMateOf(n.body)
	switch {
	case shovable:
	case mate && m.body.polite:
		m.obstacles = append(m.obstacles, obstacle{n.offset, n.reach, n.index})
		m.touches |= mateAhead
	case !mate:
		m.noteObstacle(n)
		m.noteBarrier(n)
	}
	if mate && n.within(n.reach*3/2+m.stride) && m.heading.Dot(n.offset) > 0 && len(m.walls) == 0 {
		m.touches |= mateNear
	}
	if m.group != nil && n.within(n.reach+touchGap(n.reach)+m.stride) {
		m.noteTouch(n, shovable)
	}
}

// noteBarrier marks a unit that this one would walk into.
func (m *mover) noteBarrier(n *neighbour) {
	if aside := m.heading.Left().Along(n.offset); m.heading.Dot(n.offset) > 0 && max(aside, -aside) < n.reach {
		m.touches |= barred
	}
}
