package crowd

import (
	"github.com/fixnav/fixnav/internal/avoid"
	"github.com/fixnav/fixnav/internal/geom"
)

// The rules of traffic, between units that are both on their way.
//
// Lanes: a unit that sees oncoming traffic veers away from it, and in behind those who go its own
// way. Without that, two armies press into one front that neither gets through.
//
// Queues: a unit counts its way as no shorter than that of anyone it follows. Otherwise those at the
// back of a jam, who have walked farther, would outrank those at the front and only press it tighter.
//
// Headway: it closes up on the one just ahead no faster than that one really moves,
// which keeps a jam loose enough for the lanes to open.

const (
	// laneRepulsion and laneAttraction are how much one unit ahead makes another veer, in 64ths of its speed.
	laneRepulsion  = 10
	laneAttraction = 10
	// headwayTime is the time in which a unit would close the gap to one that has stopped, in ms.
	headwayTime = 450
)

// bearing is a heading as others see it, 127 long.
type bearing struct{ X, Y int8 }

func bearingOf(d avoid.Direction) bearing {
	v := d.Times(127)
	return bearing{int8(v.X), int8(v.Y)}
}

// along returns the component of v along b, to within a part in a hundred.
func (b bearing) along(v geom.Point) int64 { return (int64(b.X)*v.X + int64(b.Y)*v.Y) >> 7 }

// Cosines between a heading and a bearing.
const (
	sameWay         = 95
	oppositeWay     = -32
	queueCap        = 40
	queueWidth      = 32
	headwayWidth    = 12
	winnerSoft      = 1
	winnerVeers     = 1
	headwayFloor    = 1
	crossVeer       = 0
	keepRight       = 0
	crossAttraction = 0
	veerMost        = 64
	headwayGap      = 0
)

// traffic is what a unit has made of those ahead of it.
type traffic struct {
	// oncoming counts those that come towards it on its right, less those on its left.
	// leaders sums how far to its left those are that go its way.
	oncoming, leaders, crossing, others int64
	opposed                             bool
	// queued is the way left, in coarse units, by the rule of queues.
	queued int32
}

// noteTraffic considers another unit that is on its way.
func (m *mover) noteTraffic(n *neighbour) {
	ahead := m.heading.Along(n.offset)
	if n.index == m.body.target {
		return
	}
	aside := m.heading.Left().Along(n.offset)
	cos := m.heading.Along(geom.Point{X: int64(n.bearing.X), Y: int64(n.bearing.Y)})
	if cos > sameWay {
		m.follow(n, ahead, aside)
		return
	}
	m.traffic.crossing += m.heading.Left().Along(geom.Point{X: int64(n.bearing.X), Y: int64(n.bearing.Y)})
	m.traffic.others++
	if cos < oppositeWay && (winnerVeers == 1 || n.rank.beats(m.body.rank)) {
		m.traffic.opposed = true
		m.traffic.oncoming -= aside>>63 | 1
	}
	if winnerSoft == 1 || n.rank.beats(m.body.rank) {
		m.noteOncoming(n)
	}
}

// follow considers a unit ahead that goes the same way.
func (m *mover) follow(n *neighbour, ahead, aside int64) {
	if 8*int64(n.stride) < 7*m.stride {
		m.noteObstacle(n)
	}
	m.traffic.leaders += max(-2*m.radius, min(aside, 2*m.radius))
	aside = max(aside, -aside)
	if 16*aside < queueWidth*n.reach && 3*ahead > n.reach {
		m.traffic.queued = max(m.traffic.queued, min(n.queued, 1<<leftBits)+coarse(ahead/2))
	}
	if 16*aside < headwayWidth*n.reach && 2*ahead > n.reach {
		most := max(m.heading.Along(n.velocity.point()), 0) + (ahead-n.reach-n.reach*headwayGap/16)/m.world.headwayTicks
		if most < m.stride {
			n.measure()
			m.program.Soft = append(m.program.Soft, avoid.Plane{Normal: n.toward.Neg(), Least: -max(most, m.stride*headwayFloor/16)})
		}
	}
}

// pickLane turns the unit's desire towards its lane.
func (m *mover) pickLane() {
	t := &m.traffic
	m.unit.Queued = max(min(t.queued, coarse(m.left+queueCap*m.radius)), 1)
	if t.others == 0 || m.unit.State != Moving || m.unit.KnockTicks > 0 {
		return
	}
	veer := t.oncoming*laneRepulsion + t.leaders*laneAttraction/(2*m.radius+1)
	if !t.opposed {
		veer = t.leaders * crossAttraction / (2*m.radius + 1)
	}
	veer += t.crossing*crossVeer/128 - min(t.others, 3)*keepRight
	veer = max(-veerMost, min(veer, veerMost)) * m.stride / 64
	//veer = max(-64, min(veer, 64)) * m.stride / 64
	if m.pack != nil && m.left < 4*m.radius { // it would circle its goal
		return
	}
	m.desire = avoid.Limit(m.desire.Add(m.heading.Left().Times(veer)), m.stride)
}
