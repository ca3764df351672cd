package steer

import (
	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/motion/kernel"
)

// The rule of the right of way. Of two units, the one of the worse rank recedes from the other's
// intended velocity, and steps aside. It matters most: without it, crowds jam at every door.

const (
	// yieldTime is how soon before they would touch a loser starts to recede, in ms.
	yieldTime = 500
	// The rest are in sixteenths.
	// sidestep is how fast a loser steps aside for the unit that a rank comes from, as a part of
	// how fast it recedes. Without it, a loser is pushed straight ahead for ever.
	sidestep = 8
	// carry is how much of a passed-on push's sideways motion a loser takes up. The boosts are how much
	// faster than it must it recedes. Without them, a push curls back or fades within a few hops.
	carry         = 8
	movingBoost   = 24
	standingBoost = 18
	// springiness is how much of their overlap a moving loser undoes on a tick, or queues would lock solid.
	springiness = 8
	// faintest is the weakest push that passes a rank on, as a part of the loser's speed.
	// Without it, the ranks of units long gone haunt a crowd.
	faintest = 2
)

// courtesyTime is how long a unit stands stuck on its way before it gives way even to those that it resists, in ms.
// Without that, enemies jam a door for good.
const courtesyTime = 2000

// mayShove reports whether the settings let one unit shove another, which is in the given row.
func mayShove(shover, other *body, index int32) bool {
	return !other.isFixed() && (other.resists&uint16(shover.Layers) == 0 || other.stuck) && shover.target != index &&
		max(shover.priority, shover.rank.priority()) >= other.priority &&
		(!shover.polite || other.group != shover.group || other.state != unit.Arrived || shover.rank.row() == shover.target)
}

// yields reports whether one unit gives way to another, given their rows. An escort always does to its ward.
func yields(loser, winner *body, loserRow, winnerRow int32) bool {
	return (winner.rank.beats(loser.rank) || loser.target == winnerRow && winner.rank != lastRank) && mayShove(winner, loser, loserRow)
}

// push is a winner's demand: that the unit's velocity along away be at least recede.
type push struct {
	away   geom.Direction
	recede int64
	aside  geom.Point
	rank   rank
	index  int32
	// turn is the number of the push that is applied in this one's place.
	turn int32
}

// recession returns how fast the loser of a pair must recede, if the winner would close in
// along the offset at the given velocity.
func (m *mover) recession(n *neighbour, closing geom.Point) int64 {
	n.measure()
	return n.toward.Along(closing) - m.yieldTicks.Into(max(n.distance-n.reach, 0))
}

// heedWinners notes the pushes of those that the unit yields to, of some whose intents may be at odds with its desire.
func (m *mover) heedWinners(places []int32, closing kernel.Set) {
	s, winners := m.scene, closing
	if m.body.target == group.NoUnit { // half of them lose, which no branch would foresee
		for i := range closing.All() {
			winners &^= kernel.Set(one(!s.bodies[places[i]].rank.beats(m.body.rank))) << i
		}
	}
	for i := range winners.All() {
		if n := m.neighbourAt(places[i]); yields(m.body, n.body, m.unit.Index, n.index) {
			m.notePush(n, n.Intent())
		}
	}
}

// notePush records what a winner demands.
func (m *mover) notePush(n *neighbour, intent geom.Point) {
	m.pushes = append(m.pushes, push{})
	p := &m.pushes[len(m.pushes)-1]
	p.recede, p.rank, p.index = m.recession(n, intent.Neg()), n.rank, n.index
	p.away = n.toward.Neg()
	if p.recede > 0 {
		m.pushed = true
		m.shovedByMate = m.shovedByMate || m.unit.State.Settled() && m.body.isMateOf(n.body)
		if 16*p.recede > faintest*m.stride {
			m.inherit(n.rank)
		}
		switch {
		case n.rank.hops() == 0 && (m.unit.State != unit.Blocked || !m.body.isMateOf(n.body)): // a blocked pack has no room aside
			p.stepAside(intent)
		case m.unit.State == unit.Moving:
			p.passOn(intent, movingBoost)
		default:
			p.passOn(intent, standingBoost)
		}
	}
	if m.unit.State == unit.Moving {
		p.recede += max(n.reach-n.distance, 0) * springiness / 16
	}
}

func (p *push) beats(other *push) bool {
	return p.rank < other.rank || p.rank == other.rank && p.index < other.index
}

// stepAside makes the loser leave the winner's course on the side that it is on already.
func (p *push) stepAside(intent geom.Point) {
	side, _ := geom.QuickPolar(intent.Perp())
	if side.Cos(p.away) < 0 {
		side = side.Neg()
	}
	p.aside = side.Times(p.recede * sidestep / 16)
}

// passOn makes the loser go along with a winner that is itself being pushed.
func (p *push) passOn(intent geom.Point, boost int64) {
	across, approach := p.away.Left(), max(p.away.Along(intent), p.recede)
	sideways := across.Along(intent)
	p.aside = across.Times(sideways * p.recede / approach * carry / 16)
	p.recede = min(p.recede*boost/16, approach+max(sideways, -sideways)/2)
}

// giveWay bends a velocity to all that push the unit.
func (m *mover) giveWay(velocity geom.Point) geom.Point {
	velocity = recede(velocity, m.pushes, m.stride)
	if m.shovedByMate && m.unit.State == unit.Arrived && m.unit.Order.Kind.Surrounds() && m.rank.row() != m.body.target {
		velocity = keepPlace(velocity, m.group.Goal.Nearest(m.at).Sub(m.at), m.likedDistance())
	}
	if m.inStack {
		velocity = velocity.Add(m.outOfStack())
		m.rank = min(m.rank, m.rankAs(underWay))
	}
	if velocity = geom.QuickShorten(velocity, m.stride); m.pushed || m.inStack {
		return m.alongWalls(velocity)
	}
	return velocity
}

// recede bends a velocity to the pushes, the best rank last so that it has the last word.
func recede(velocity geom.Point, pushes []push, stride int64) geom.Point {
	for i := range pushes { // only their numbers are sorted, since they are large
		j := i
		for ; j > 0 && pushes[pushes[j-1].turn].beats(&pushes[i]); j-- {
			pushes[j].turn = pushes[j-1].turn
		}
		pushes[j].turn = int32(i)
	}
	for i := range pushes {
		p := &pushes[pushes[i].turn]
		if p.away.Along(velocity) < p.recede {
			velocity = velocity.Add(p.aside)
			velocity = velocity.Add(p.away.Times(max(p.recede-p.away.Along(velocity), 0)))
			velocity = geom.QuickShorten(velocity, 2*stride)
		}
	}
	return velocity
}
