package crowd

import "github.com/fixnav/fixnav/crowd/internal/unit"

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
	u, w := &m.unit, m.world
	if u.State != unit.Moving || u.Acceleration|u.TurnRate != 0 ||
		u.Order.Kind.Surrounds() || m.body.fixed || w.beat(u.Index)%uint32(w.lookTicks) == 0 {
		return looking
	}
	if u.Queued == 0 {
		return glancing
	}
	if near := int64(u.Order.Range) + m.radius + (w.lookTicks+1)*m.stride; u.Aim.Point().Sub(m.at).LengthSq() <= near*near {
		return looking
	}
	return coasting
}

// look picks the unit's course.
func (m *mover) look(attention attention) {
	m.beginLook(attention)
	m.guide()
	m.rank, m.traffic.queued = m.ownRank(), unit.Coarse(m.left)
	if m.takeIn() {
		m.pickLane()
		m.joinPack()
		m.besiege()
		m.skirt()
		m.backOff()
		m.intend(m.giveWay(m.drive()))
		m.anticipate()
	}
	m.unit.Rank, m.unit.Bearing = uint64(m.rank), unit.BearingOf(m.heading)
}

func (m *mover) beginLook(attention attention) {
	m.view = view{glances: attention == glancing}
	m.pushes, m.obstacles = m.pushes[:0], m.obstacles[:0]
	m.oncoming.Reset(anticipated)
	if m.body.pack != noPack {
		m.pack = &m.world.packs.list[m.body.pack]
	}
}

// takeIn meets the unit's neighbours, and reports whether it can move at all.
func (m *mover) takeIn() bool {
	u := &m.unit
	if m.body.fixed {
		u.Intent, u.Flags = unit.Spot{}, u.Flags&^unit.Bursting
		m.wakeCovered()
		return false
	}
	if !m.glances {
		m.meetNeighbours()
	}
	u.Queued = max(min(m.traffic.queued, unit.Coarse(m.left+queueRadii*m.radius)), 1)
	return true
}
