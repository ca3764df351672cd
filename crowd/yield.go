package crowd

import (
	"github.com/fixnav/fixnav/internal/avoid"
	"github.com/fixnav/fixnav/internal/geom"
)

// The rule of the right of way. Of two units, the one of the worse rank recedes from the other's
// intended velocity, and steps aside. It matters most: without it, crowds jam at every door.

const (
	// yieldTime is how soon before they would touch a loser starts to recede, in ms.
	yieldTime = 350
	// sidestep is how fast a loser steps aside, in sixteenths of how fast it recedes.
	// Without it, a loser is pushed straight ahead for ever.
	sidestep = 16
	meek     = 16
	carry    = 8
	boost    = 24
	faint    = 6
	// shoveDamping is the part of a shove that a unit at rest takes, in sixteenths.
	// Undamped, shoves echo through an arrived crowd, which then never rests.
	shoveDamping = 16
)

// mayShove reports whether the settings let one unit shove another, which is in the given row.
func mayShove(shover, other *body, index int32) bool {
	return !other.fixed && other.resists&shover.layer == 0 && shover.target != index &&
		max(shover.priority, shover.rank.priority()) >= other.priority &&
		(!shover.polite || other.pack != shover.pack || !other.state.settled())
}

// yields reports whether a unit, which is in the given row, gives way to another.
func yields(loser, winner *body, index int32) bool {
	return winner.rank.beats(loser.rank) && mayShove(winner, loser, index)
}

// push is a winner's demand: that the unit's velocity along away be at least recede.
type push struct {
	away   avoid.Direction
	recede int64
	aside  geom.Point
	rank   rank
}

// recession returns how fast the loser of a pair must recede, if the winner would close in
// along the offset at the given velocity.
func (m *mover) recession(n *neighbour, closing geom.Point) int64 {
	n.measure()
	return n.toward.Along(closing) - max(n.distance-n.reach, 0)/m.world.yieldTicks
}

// notePush records what a winner demands, unless the unit's desire meets it anyway.
func (m *mover) notePush(n *neighbour) {
	intent := n.intent.point()
	// The gap is at least (distance² − reach²)/(2·distance), which rules most pairs out without a root.
	if m.desire.Sub(intent).Dot(n.offset) <= (n.distanceSq-n.reach*n.reach)>>m.world.yieldShift {
		return
	}
	p := push{recede: m.recession(n, intent.Neg()), rank: n.rank}
	p.away = n.toward.Neg()
	if p.recede > 0 {
		if m.unit.State != Moving {
			p.recede = p.recede * shoveDamping / 16
		}
		course, speed := avoid.Polar(intent)
		if n.rank.hops() > 0 || m.unit.State.settled() && n.pack == m.body.pack {
			// carry
			approach := max(p.away.Along(intent), 1)
			across := p.away.Left()
			p.aside = across.Times(across.Along(intent) * min(p.recede, approach) / approach * carry / 16)
			p.recede = min(p.recede*boost/16, speed)
		} else {
			side := course.Left()
			if side.Dot(n.offset) > 0 {
				side = side.Neg()
			}
			p.aside = side.Times(p.recede * sidestep / 16)
		}
		m.pushed = true
		if p.recede*faint > m.stride {
			m.inherit(n.rank)
		}
	}
	m.pushes = append(m.pushes, p)
}

// giveWay bends a velocity to the pushes, the best rank last so that it has the last word.
func (m *mover) giveWay(velocity geom.Point) geom.Point {
	if m.unit.KnockTicks > 0 {
		return velocity
	}
	pushes := m.pushes
	for i := 1; i < len(pushes); i++ {
		for j := i; j > 0 && pushes[j].rank > pushes[j-1].rank; j-- {
			pushes[j], pushes[j-1] = pushes[j-1], pushes[j]
		}
	}
	if m.pushed && m.stride > 0 {
		strongest := int64(0)
		for i := range pushes {
			strongest = max(strongest, pushes[i].recede)
		}
		velocity = velocity.Scale(max(m.stride-strongest*meek/16, 0), m.stride)
	}
	for i := range pushes {
		p := &pushes[i]
		if p.away.Along(velocity) < p.recede {
			velocity = velocity.Add(p.aside)
			velocity = velocity.Add(p.away.Times(max(p.recede-p.away.Along(velocity), 0)))
			velocity = avoid.Limit(velocity, 2*m.stride)
		}
	}
	if m.inStack {
		velocity = velocity.Add(avoid.Limit(m.outward, 2*m.stride))
		m.rank = min(m.rank, m.rankAs(underWay))
	}
	if velocity = avoid.Limit(velocity, m.stride); m.pushed || m.inStack {
		return m.alongWalls(velocity)
	}
	return velocity
}
