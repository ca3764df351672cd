package steer

import (
	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/route"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
)

// lookTime is how often a unit in mid-stride looks round and picks its course, in ms. In between
// it only keeps off walls and out of those next to it, for a fifth of the cost.
const lookTime = 100

// attention is how much a unit takes in on a tick.
type attention uint8

const (
	// coasting keeps the course.
	coasting attention = iota
	// glancing sets out on a new way without regard to others, so that an army's order is no spike.
	glancing
	looking
)

// attention returns looking if it is the unit's turn, or it cannot wait for that.
func (m *mover) attention() attention {
	u := &m.unit
	if m.body.isDue() || m.body.isFixed() || m.body.isStacked() ||
		(u.Acceleration|u.TurnRate != 0 || u.Order.Kind.Surrounds()) && (u.Queued == 0 || !u.Marks.Has(unit.Cruising)) {
		return looking
	}
	if u.Queued == 0 {
		return glancing
	}
	if near := int64(u.Order.Range) + m.radius + (m.lookTicks+1)*m.stride; u.Aim.Point().Sub(m.at).LengthSq() <= near*near {
		return looking
	}
	return coasting
}

// look picks the unit's course.
func (m *mover) look(attention attention) {
	m.beginLook()
	m.findDesire()
	m.rank, m.traffic.queued = m.ownRank(), unit.Coarse(m.left)
	if m.takeIn(attention) {
		m.pickLane()
		m.joinPack()
		m.skirt()
		m.backOff()
		m.intend(m.giveWay(m.drive()))
		m.anticipate()
	}
	u := &m.unit
	u.Rank, u.Bearing, u.Marks = uint64(m.rank), unit.BearingOf(m.heading), u.Marks&^(unit.Cruising|unit.Jostled)
	if m.cruises() {
		u.Marks |= unit.Cruising | unit.Jostled*unit.Marks(one(!m.exact))
	}
}

// cruises reports whether the course of a vehicle or a follower will do until its next look.
func (m *mover) cruises() bool {
	u := &m.unit
	if u.State != unit.Moving || m.group == nil || m.manoeuvres || m.desire == (geom.Point{}) {
		return false
	}
	return !u.Order.Kind.Surrounds() || m.left > m.group.Goal.Reach(u)+route.BesiegeRadii*m.radius+2*(m.lookTicks+1)*m.stride
}

// coast goes on with what a vehicle decided at its last look.
func (m *mover) coast() {
	if u := &m.unit; u.Acceleration|u.TurnRate != 0 {
		m.group, m.exact = nil, u.Acceleration != 0 && !u.Marks.Has(unit.Jostled)
		if u.TurnRate != 0 {
			u.Facing = u.Facing.TurnTowards(fixmath.Angle(u.Way)<<16, m.clock.Turn(u.TurnRate))
		}
	}
}

func (m *mover) beginLook() {
	m.view = view{}
	m.pushes, m.obstacles, m.headways, m.oncoming.count = m.pushes[:0], m.obstacles[:0], m.headways[:0], 0
	switch {
	case m.body.placed:
		m.group, m.solo = &m.solo, *m.scene.Groups.At(m.body.group)
		m.solo.Goal.Centre = m.scene.Groups.PointOf(m.unit.Index, true)
		m.solo.Members, m.solo.SettledArea, m.solo.Shape = 1, 0, group.Shape{}
	case m.body.group != noGroup:
		m.group = m.scene.Groups.At(m.body.group)
	}
}

// takeIn meets the unit's neighbours, and reports whether it can move at all.
func (m *mover) takeIn(attention attention) bool {
	u := &m.unit
	if m.body.isFixed() {
		u.Intent, u.Flags = unit.Spot{}, u.Flags&^unit.Stacked
		m.wakeCovered()
		return false
	}
	if !m.leaveHeap() && attention == looking {
		m.meetNeighbours()
	}
	u.Queued = max(min(m.traffic.queued, unit.Coarse(m.left+queueRadii*m.radius)), 1)
	return true
}
