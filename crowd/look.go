package crowd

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
	if u.State != Moving || u.Acceleration|u.TurnRate|int32(u.KnockTicks) != 0 ||
		u.order.Kind.surrounds() || m.body.fixed || w.beat(u.index)%uint32(w.lookTicks) == 0 {
		return looking
	}
	if u.Queued == 0 {
		return glancing
	}
	if near := int64(u.order.Range) + m.radius + (w.lookTicks+1)*m.stride; u.Aim.point().Sub(m.at).LengthSq() <= near*near {
		return looking
	}
	return coasting
}

// look picks the unit's course.
func (m *mover) look(attention attention) {
	u := &m.unit
	m.view = view{}
	m.glances = attention == glancing
	m.pushes, m.obstacles = m.pushes[:0], m.obstacles[:0]
	m.oncoming.Reset(anticipated)
	if m.body.pack != noPack {
		m.pack = &m.world.packs.list[m.body.pack]
	}
	m.guide()
	m.rank, m.traffic.queued = m.ownRank(), coarse(m.left)
	if m.body.fixed {
		u.Intent, u.Flags = spot{}, u.Flags&^bursting
		m.wakeCovered()
	} else {
		if !m.glances {
			m.meetNeighbours()
		}
		m.pickLane()
		m.joinPack()
		m.besiege()
		m.skirt()
		m.backOff()
		m.intend(m.giveWay(m.drive()))
		m.anticipate()
	}
	u.Rank, u.Bearing = m.rank, bearingOf(m.heading)
}
