package crowd

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/motion/avoid"
)

// The rule of arrival. A unit settles on its goal, in range of it, or on touching a settled mate
// within the radius that the settled ones would fill. Standing still is never enough.

// packDensity is the part of a disc that a pack is taken to fill, in percent.
const packDensity = 60

// touchGap returns the gap below which two units with the given sum of radii touch.
func touchGap(reach int64) int64 { return reach / 16 }

// packRadius returns the radius of the disc that units of the given area fill.
func packRadius(area int64) int64 {
	return int64(wide.SqrtBelow(uint64(area/packDensity*100))) << coarseShift
}

// dartRadii is the longest stride, in radii, at which units can pack until they touch.
const dartRadii = 4

// berth returns the radius of a unit's place in a pack. It is more than its own for a dart: a unit so
// fast for its size that mates a stride away hem it in. Darts would swarm round their goal for ever.
// Points pass through each other, and need none.
func (c clock) berth(t *traits) int64 {
	if radius := int64(t.Radius); radius == 0 || int64(t.Speed) <= dartRadii*c.rate*radius {
		return radius
	}
	return max(c.stride(t.Speed)/2, int64(t.Radius))
}

// inRange reports whether the unit is within the range of its order.
func (m *mover) inRange() bool { return m.unit.inRangeOf(&m.pack.goal) }

func (u *row) inRangeOf(g *goal) bool {
	reach := g.reach(u.order, u.radius())
	return reach > 0 && g.nearest(u.at()).Sub(u.at()).LengthSq() <= reach*reach
}

// noteTouch records what a standing unit next to this one means for its arrival.
func (m *mover) noteTouch(n *neighbour, shovable bool) {
	if len(m.walls) > 0 && !m.probe.Passes(m.world.terrain.mesh, probe.NoHint, m.at, m.at.Add(n.offset), 0) {
		return // a fence is between them
	}
	ahead := m.heading.Dot(n.offset) > 0
	if n.state.settled() && ahead {
		m.touches |= settledAhead
		if m.isRival(n) {
			m.unit.Marks |= rivalled
		}
	}
	if n.state.settled() && n.pack == m.body.pack {
		m.touches |= settledMate
		if ahead {
			m.touches |= mateAhead
		}
	}
	if (!shovable || m.isStuck()) && m.onLastLeg() && m.unit.Aim.point().Sub(m.at).Sub(n.offset).LengthSq() < n.reach*n.reach {
		m.touches |= immovableOnGoal
	}
}

// joinPack settles a unit that has come as near as those before it allow.
func (m *mover) joinPack() {
	u := &m.unit
	if u.State != Moving || m.pack == nil || u.KnockTicks > 0 || !u.Marks.has(planned) {
		return
	}
	if u.order.Kind.surrounds() && !u.Marks.has(partial) {
		return // only the range will do
	}
	widening := m.widening()
	switch {
	case m.touches.has(immovableOnGoal),
		m.touches.has(settledMate) && m.left <= m.settlingRadius()+widening,
		m.touches.has(settledAhead) && m.left <= u.tolerance(),
		m.touches.has(settledAhead) && u.Marks.has(rivalled|partial) && m.left <= widening,
		m.pack.members > 1 && m.dartsIntoPack(),
		// A group passes through the goal of a queued order, where nobody stays to be touched.
		m.pack.members > 1 && m.left <= packRadius(m.pack.area) && m.world.hasNext(u):
		m.finish()
	}
}

// dartsIntoPack reports whether the unit is a dart that is where its pack will be, touching or not.
func (m *mover) dartsIntoPack() bool {
	return m.world.berth(m.unit.traits) > m.radius && m.onLastLeg() && m.left <= packRadius(m.pack.settledArea)+m.stride
}

// settlingRadius returns how far from its goal a unit that touches its pack may settle. One that has
// pressed in vain for seconds joins the pack's farthest member, wherever walls have left that.
func (m *mover) settlingRadius() int64 {
	radius := packRadius(m.pack.settledArea) + m.radius*3/2
	if vain := int64(m.unit.Patience) - 1; vain > 0 {
		return max(radius, int64(m.pack.farthest)<<coarseShift) + vain*m.radius
	}
	return radius
}

// widening returns how much farther out a stalled unit settles, for packs that walls keep from being
// round: half its radius times the square of the seconds.
func (m *mover) widening() int64 {
	stall, rate := int64(m.unit.Stall), m.world.rate
	return stall * stall * m.radius / (2 * rate * rate)
}

// finish settles a unit at the end of its way.
func (m *mover) finish() {
	if m.unit.Marks.has(partial) {
		m.settle(Blocked)
	} else {
		m.settle(Arrived)
	}
}

func (m *mover) settle(state State) {
	u := &m.unit
	news := report{unit: u.index, event: UnitArrived, next: m.world.hasNext(u)}
	if state == Blocked {
		news.event = UnitBlocked
	}
	if u.Marks.has(returning) && u.Marks.has(wasBlocked) == (state == Blocked) && !news.next {
		news.event = 0
	}
	m.reports = append(m.reports, news)
	m.world.route.Drop(int(u.index), routeWindow)
	u.State, u.Flags = state, u.Flags&^ordered
	*u.progress = progress{Aim: spotOf(m.at), Beyond: coarse(m.left), Marks: u.Marks & rivalled}
	if !news.next {
		m.desire, m.rank = geom.Point{}, lastRank
	}
}

// judge decides, after a unit has moved, whether it has arrived or must set out again.
func (m *mover) judge() {
	u := &m.unit
	switch {
	case m.pack == nil || u.KnockTicks > 0:
	case u.State == Blocked && m.shovedByMate:
		// Its pack presses on a wall and cannot be centred. If it came back, they would take turns for ever.
		u.Aim = *u.position
	case u.State.settled():
		if !m.pushed && !m.inStack && !m.world.hasNext(u) && m.hasStrayed() {
			m.world.sendBack(*u)
		}
	case m.inRange():
		m.settle(Arrived)
	case !m.onLastLeg() || !m.hasLanded():
		m.notePressing()
		m.review()
	case u.order.Kind.surrounds() && !u.Marks.has(partial):
		m.world.setOut(*u) // the target is no longer where the path was planned to
	default:
		m.left = 0
		m.finish()
	}
}

// hasLanded reports whether the unit stands on its Aim, or as near as a wall lets it.
func (m *mover) hasLanded() bool {
	slack := int64(0)
	if len(m.walls) > 0 {
		slack = geom.WallSlack
	} else if len(m.program.Hard) > 0 {
		slack = avoid.Slack
	}
	return m.unit.Aim.point().Sub(m.at).LengthSq() <= slack*slack
}
