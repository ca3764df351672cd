package steer

import (
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
	"github.com/fixnav/fixnav/internal/motion/avoid"
)

// The rule of stacks: units that were put on top of each other push outward. Those that overlap
// deeply ignore each other's hard planes, which would pin the inner ones from all sides.

// mostOverlap is nearly 6% of the sum of two radii, in 1024ths. Contacts cause that only as their rounding adds up.
const mostOverlap = 60

func (n *neighbour) overlaps() bool { return n.within(n.reach - n.reach*mostOverlap>>10) }

// leaveStack pushes the unit out of one that it overlaps, and reports whether they overlap deeply.
func (m *mover) leaveStack(n *neighbour) (deep bool) {
	m.inStack = true
	m.unit.Flags |= unit.Stacked
	n.measure()
	if n.within(n.reach/16 + 1) {
		// Units at one point have no direction between them but that of their handles.
		n.toward, _ = geom.Polar(nudge(n.index).Sub(nudge(m.unit.Index)))
	}
	depth := n.reach - n.distance
	m.outward, m.depth = m.outward.Sub(n.toward.Times(depth)), m.depth+depth
	return n.within(deepest(n.reach))
}

// heapSize is how many centres a unit covers, its own among them, before it stops looking at them.
const heapSize = 7

// leaveHeap sends a unit that is deep in a stack its own way, at its own speed, so that the stack spreads evenly
// at a cost that does not grow with it. It reports whether the unit is that deep.
func (m *mover) leaveHeap() bool {
	if !m.body.isStacked() && m.unit.Queued != 0 || m.radius == 0 {
		return false
	}
	s, count := m.scene, 0
	for place := range s.grid.Centred(m.at, m.radius) {
		if other := &s.bodies[place]; m.body.meets(other) && !other.asleep {
			if count++; count == heapSize {
				share := int64(wide.SqrtFloor(geom.Scramble(uint64(m.unit.Index))>>32))/2 + geom.One/2
				m.heaped, m.inStack, m.outward = true, true, nudge(m.unit.Index).Scale(m.stride*share/geom.One, geom.One)
				m.unit.Flags |= unit.Stacked
				return true
			}
		}
	}
	return false
}

// wakeCovered wakes the sleepers that a unit stands on. It is for one that cannot move, and so meets no neighbours.
func (m *mover) wakeCovered() {
	r := m.scene
	m.found = r.grid.Find(m.found, m.at, m.radius)
	for _, place := range m.found {
		disc, other := &r.grid.Discs[place], &r.bodies[place]
		n := neighbour{reach: m.radius + int64(disc.Radius), distanceSq: disc.Centre().Sub(m.at).LengthSq()}
		if other.asleep && !other.isFixed() && m.body.meets(other) && n.overlaps() {
			m.woken = append(m.woken, disc.ID)
		}
	}
}

// nudge gives each row a direction of its own, a golden angle from the last.
func nudge(index int32) geom.Point {
	return geom.FromVec((fixmath.Angle(index) * 0x61c88647).Vec())
}

// makeRoom takes a standing unit away from one that is in a stack, whichever way that one wants to go.
func (m *mover) makeRoom(n *neighbour) {
	if !m.body.isStacked() && mayShove(n.body, m.body, m.unit.Index) {
		m.touches |= nearStack
		n.measure()
		m.notePush(n, n.toward.Times(-int64(n.Stride)))
	}
}

// outOfStack returns the velocity that takes the unit out of its stack. Walls push too, some
// units harder than others, or a row of them along a wall would never buckle.
func (m *mover) outOfStack() geom.Point {
	m.findWalls()
	outward := m.outward
	if m.heaped {
		return outward
	}
	for _, wall := range m.walls {
		outward = outward.Add(wall.away.Times(min(m.depth, geom.Limit) * int64(m.unit.Index&3) / 4))
	}
	heading, length := geom.Polar(outward)
	return heading.Times(min(length, 6*m.stride)) // enough to outweigh any desire
}

// isPenned reports whether a unit at rest is to stay in its stack. One without room would creep and jostle for ever,
// so each second in it counts as a return.
func (m *mover) isPenned(velocity geom.Point) bool {
	u := &m.unit
	if u.Returns < unit.MostReturns && m.every(1000) {
		u.Returns++
	}
	if u.Returns >= unit.MostReturns {
		u.Intent, u.Rank, u.Flags = unit.Spot{}, uint64(lastRank), u.Flags&^unit.Stacked
	}
	return u.Returns >= unit.MostReturns || velocity.LengthSq() <= avoid.Slack*avoid.Slack
}
