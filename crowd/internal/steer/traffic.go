package steer

import (
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/motion/avoid"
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
	// opposed says that someone comes towards it, and mixed that someone goes another way.
	opposed, mixed bool
}

// noteTraffic considers a unit ahead that is on its way.
func (m *mover) noteTraffic(n *neighbour) {
	if n.stuck && !n.advances && n.group != m.body.group {
		m.noteBarrier(n)
	}
	t, left := &m.traffic, m.heading.Left()
	aside, cos := left.Along(n.offset), m.heading.Along(n.bearing.Point())
	if cos > sameWay {
		m.follow(n, aside)
		return
	}
	t.mixed, t.crossing = true, t.crossing+left.Along(n.bearing.Point())
	if cos < 0 {
		t.opposed, t.oncoming = true, t.oncoming-(aside>>63|1)
	}
	if m.body.minds&n.layer != 0 {
		m.noteOncoming(n)
	}
}

// follow considers a unit ahead that goes the same way.
func (m *mover) follow(n *neighbour, aside int64) {
	slower := 8*int64(n.stride) < 7*m.stride
	if n.group == m.body.group && m.unit.Order.KeepsPace() {
		slower = n.rank.standing() == comingBack && !m.dawdles
	}
	if slower {
		m.noteObstacle(n)
	}
	t, ahead := &m.traffic, m.heading.Along(n.offset)
	t.leaders += max(-2*m.radius, min(aside, 2*m.radius))
	if max(aside, -aside) < 2*n.reach && 3*ahead > n.reach {
		t.queued = max(t.queued, min(n.queued, 1<<leftBits)+int32(ahead>>(unit.CoarseShift+1)))
	}
	if 2*max(aside, -aside) < n.reach && 2*ahead > n.reach {
		most := max(m.heading.Along(n.velocity.Point()), 0) + max(ahead-n.reach, 0)/m.headwayTicks
		if most < m.stride {
			n.measure()
			m.headways = append(m.headways, indexedPlane{avoid.Plane{Normal: n.toward.Neg(), Least: -max(most, m.stride/16)}, n.index})
		}
	}
}

// pickLane turns the unit's desire towards its lane, unless it is so near its goal that it would circle it.
func (m *mover) pickLane() {
	t := &m.traffic
	if !t.mixed || m.group != nil && m.left < 4*m.radius {
		return
	}
	pull := int64(crossingLeaderVeer)
	if t.opposed {
		pull = leaderVeer
	}
	veer := t.oncoming*oncomingVeer + t.leaders*pull/(2*m.radius+1) - t.crossing*crossingVeer/128
	veer = max(-mostVeer, min(veer, mostVeer)) * m.stride / 64
	m.desire = geom.Shorten(m.desire.Add(m.heading.Left().Times(veer)), m.stride)
}
