package crowd

import (
	"github.com/fixnav/fixnav/crowd/internal/unit"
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
	return int64(wide.SqrtBelow(uint64(area/packDensity*100))) << unit.CoarseShift
}

// packingRadii is the longest stride, in radii, at which units can pack until they touch.
const packingRadii = 4

// packedRadius returns the radius of a unit's place in a pack. It is more than its own for a unit so
// fast for its size that mates a stride away hem it in. Such units would swarm round their goal for ever.
// Points pass through each other, and need none.
func (c timing) packedRadius(t *unit.Traits) int64 {
	if radius := int64(t.Radius); radius == 0 || int64(t.Speed) <= packingRadii*c.clock.Rate*radius {
		return radius
	}
	return max(c.clock.Stride(t.Speed)/2, int64(t.Radius))
}

// inRange reports whether the unit is within the range of its order.
func (m *mover) inRange() bool { return inRangeOf(&m.unit, &m.pack.goal) }

func inRangeOf(u *unit.Row, g *goal) bool {
	reach := g.reach(u.Order, u.Size())
	return reach > 0 && g.nearest(u.At()).Sub(u.At()).LengthSq() <= reach*reach
}

// noteTouch records what a standing unit next to this one means for its arrival.
func (m *mover) noteTouch(n *neighbour, shovable bool) {
	if len(m.walls) > 0 && !m.probe.Passes(m.world.terrain.mesh, probe.NoHint, m.at, m.at.Add(n.offset), 0) {
		return // a fence is between them
	}
	ahead := m.heading.Dot(n.offset) > 0
	if n.state.Settled() && ahead {
		m.touches |= settledAhead
		if m.isRival(n) {
			m.unit.Marks |= unit.Rivalled
		}
	}
	if n.state.Settled() && n.pack == m.body.pack {
		m.touches |= settledMate
		if ahead {
			m.touches |= mateAhead
		}
	}
	if (!shovable || m.isStuck()) && m.onLastLeg() && m.unit.Aim.Point().Sub(m.at).Sub(n.offset).LengthSq() < n.reach*n.reach {
		m.touches |= immovableOnGoal
	}
}

// joinPack settles a unit that has come as near as those before it allow.
func (m *mover) joinPack() {
	u := &m.unit
	if u.State != unit.Moving || m.pack == nil || !u.Marks.Has(unit.Planned) {
		return
	}
	if u.Order.Kind.Surrounds() && !u.Marks.Has(unit.Partial) {
		return // only the range will do
	}
	widening := m.widening()
	switch {
	case m.touches.has(immovableOnGoal),
		m.touches.has(settledMate) && m.left <= m.settlingRadius()+widening,
		m.touches.has(settledAhead) && m.left <= tolerance(u),
		m.touches.has(settledAhead) && u.Marks.Has(unit.Rivalled|unit.Partial) && m.left <= widening,
		m.pack.members > 1 && m.fastIntoPack(),
		// A group passes through the goal of a queued order, where nobody stays to be touched.
		m.pack.members > 1 && m.left <= packRadius(m.pack.area) && m.world.hasNext(u):
		m.finish()
	}
}

// fastIntoPack reports whether the unit is too fast to pack, and is where its pack will be, touching or not.
func (m *mover) fastIntoPack() bool {
	return m.world.packedRadius(m.unit.Traits) > m.radius && m.onLastLeg() && m.left <= packRadius(m.pack.settledArea)+m.stride
}

// settlingRadius returns how far from its goal a unit that touches its pack may settle. One that has
// pressed in vain for seconds joins the pack's farthest member, wherever walls have left that.
func (m *mover) settlingRadius() int64 {
	radius := packRadius(m.pack.settledArea) + m.radius*3/2
	if vain := int64(m.unit.Patience) - 1; vain > 0 {
		return max(radius, int64(m.pack.farthest)<<unit.CoarseShift) + vain*m.radius
	}
	return radius
}

// widening returns how much farther out a stalled unit settles, for packs that walls keep from being
// round: half its radius times the square of the seconds.
func (m *mover) widening() int64 {
	stall, rate := int64(m.unit.Stall), m.world.clock.Rate
	return stall * stall * m.radius / (2 * rate * rate)
}

// finish settles a unit at the end of its way.
func (m *mover) finish() {
	if m.unit.Marks.Has(unit.Partial) {
		m.settle(unit.Blocked)
	} else {
		m.settle(unit.Arrived)
	}
}

func (m *mover) settle(state unit.State) {
	u := &m.unit
	news := report{unit: u.Index, event: UnitArrived, next: m.world.hasNext(u)}
	if state == unit.Blocked {
		news.event = UnitBlocked
	}
	if u.Marks.Has(unit.Returning) && u.Marks.Has(unit.WasBlocked) == (state == unit.Blocked) && !news.next {
		news.event = 0
	}
	m.reports = append(m.reports, news)
	m.world.units.Route.Drop(int(u.Index), routeWindow)
	u.State, u.Flags = state, u.Flags&^unit.Ordered
	*u.Progress = unit.Progress{Aim: unit.SpotOf(m.at), Beyond: unit.Coarse(m.left), Marks: u.Marks & unit.Rivalled}
	if !news.next {
		m.desire, m.rank = geom.Point{}, lastRank
	}
}

// judge decides, after a unit has moved, whether it has arrived or must set out again.
func (m *mover) judge() {
	u := &m.unit
	switch {
	case m.pack == nil:
	case u.State == unit.Blocked && m.shovedByMate:
		// Its pack presses on a wall and cannot be centred. If it came back, they would take turns for ever.
		u.Aim = *u.Position
	case u.State.Settled():
		if !m.pushed && !m.inStack && !m.world.hasNext(u) && m.hasStrayed() {
			m.world.sendBack(*u)
		}
	case m.inRange():
		m.settle(unit.Arrived)
	case !m.onLastLeg() || !m.hasLanded():
		m.notePressing()
		m.review()
	case u.Order.Kind.Surrounds() && !u.Marks.Has(unit.Partial):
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
	return m.unit.Aim.Point().Sub(m.at).LengthSq() <= slack*slack
}
