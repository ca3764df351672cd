package steer

import (
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/motion/avoid"
	"github.com/fixnav/fixnav/internal/motion/kernel"
)

// The rules of traffic, between units that are both on their way.
//
// Lanes: a unit veers away from oncoming traffic, in behind those who go its own way, and round the
// back of those who cross. Without that, armies press into one front that none gets through.
//
// Queues: a unit counts its way as no shorter than that of anyone it follows. Otherwise those at the
// back of a jam, who have walked farther, would outrank those at the front and only press it tighter.
//
// Headway: it closes up on the one just ahead no faster than that one really moves, or queues would tremble.

// How much one unit ahead makes another veer, in 64ths of its speed.
const (
	oncomingVeer = 6
	crossingVeer = 11
	// leaderVeer applies while there is oncoming traffic, and crossingLeaderVeer while there is only crossing.
	leaderVeer         = 13
	crossingLeaderVeer = 4
	// mostVeer bounds the sum, so that a unit never turns back.
	mostVeer = 96
)

const (
	// sameWay is the cosine of 45°, as long as a bearing.
	sameWay = 90
	// queueRadii bounds what a queue adds to a unit's way, in its radii. Without it, a ring of
	// followers would count up for ever, and an army take the rank of another that it runs beside.
	queueRadii = 48
	// headwayTime is the time in which a unit would close the gap to one that has stopped, in ms.
	headwayTime = 170
)

// traffic is what a unit has made of those ahead of it.
type traffic struct {
	// oncoming counts those that come towards it on its right, less those on its left. leaders sums
	// how far to its left those are that go its way, and crossing how much the others head to its left.
	oncoming, leaders, crossing int64
	// queued is the way left, in coarse units, by the rule of queues.
	queued int32
	// opposed counts those that come towards it, and mixed says that someone goes another way.
	opposed int64
	mixed   bool
}

// noteTraffic considers the units in front that are on their way.
func (m *mover) noteTraffic(places []int32, inFront kernel.Set) {
	seen, t := &m.seen, &m.traffic
	for i := range (inFront & seen.Flagged[jammed]).All() {
		if m.scene.bodies[places[i]].group != m.body.group && !m.touches.has(trafficFlows) { // or the jam will clear by itself
			m.noteBarrier(m.neighbourAt(places[i]))
		}
	}
	for i := range (inFront &^ seen.Parallel).All() {
		n := m.neighbourAt(places[i])
		opposed := int64(one(m.heading.Along(n.Bearing()) < 0))
		t.mixed, t.crossing = true, t.crossing+m.heading.Left().Along(n.Bearing())
		t.opposed, t.oncoming = t.opposed+opposed, t.oncoming-opposed*int64(seen.Aside[i]>>31|1)
		if m.body.minds(n.body) {
			m.noteOncoming(n)
		}
	}
	m.follow(places, inFront&seen.Parallel)
}

// follow considers the units in front that go the same way.
func (m *mover) follow(places []int32, leaders kernel.Set) {
	seen, bodies := &m.seen, m.scene.bodies
	most, sum, queued, slower := int32(2*m.radius), int64(0), m.traffic.queued, leaders&seen.Slower
	if m.traffic.mixed || len(m.found) > len(places) { // or no lane will be picked
		for i := range leaders.All() {
			sum += int64(max(-most, min(seen.Aside[i], most)))
		}
	}
	for i := range (leaders & seen.InQueue).All() {
		queued = max(queued, min(bodies[places[i]].queued, 1<<leftBits)+seen.Ahead[i]>>(unit.CoarseShift+1))
	}
	m.traffic.leaders, m.traffic.queued = m.traffic.leaders+sum, queued
	if m.unit.Order.KeepsPace() {
		for i := range leaders.All() {
			if other := &bodies[places[i]]; other.group == m.body.group {
				slower = slower&^(1<<i) | kernel.Set(one(other.rank.standing() == comingBack && !m.dawdles))<<i
			}
		}
	}
	for i := range slower.All() {
		m.noteObstacle(m.neighbourAt(places[i]))
	}
	for i := range (leaders & seen.InLine).All() {
		m.keepHeadway(m.neighbourAt(places[i]), int64(m.seen.Ahead[i]))
	}
}

// keepHeadway considers a leader that is in line with the unit, and so far ahead.
func (m *mover) keepHeadway(n *neighbour, ahead int64) {
	if most := max(m.heading.Along(n.velocity.Point()), 0) + m.headwayTicks.Into(max(ahead-n.reach, 0)); most < m.stride {
		n.measure()
		m.headways = append(m.headways, indexedPlane{avoid.Plane{Normal: n.toward.Neg(), Least: -max(most, m.stride/16)}, n.index})
	}
}

// pickLane turns the unit's desire towards its lane, unless it is so near its goal that it would circle it.
func (m *mover) pickLane() {
	t := &m.traffic
	if !t.mixed || m.group != nil && m.left < 4*m.radius {
		return
	}
	pull := int64(crossingLeaderVeer)
	if t.opposed > 0 {
		pull = leaderVeer
	}
	veer := t.oncoming*oncomingVeer + t.leaders*pull/(2*m.radius+1) - t.crossing*crossingVeer/128
	veer = max(-mostVeer, min(veer, mostVeer)) * m.stride / 64
	m.desire = geom.QuickShorten(m.desire.Add(m.heading.Left().Times(veer)), m.stride)
}
