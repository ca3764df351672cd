package steer

import (
	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/motion/avoid"
)

// The rule of arrival. A unit settles on its goal, in range of it, or on touching a settled mate
// within the radius that the settled ones would fill. Standing still is never enough.

// pressSeconds is how long a unit that a wall hides its goal from presses on in vain before it joins its pack.
const pressSeconds = 4

// touchGap returns the gap below which two units with the given sum of radii touch.
func touchGap(reach int64) int64 { return reach / 16 }

// noteTouch records what a standing unit next to this one means for its arrival.
func (m *mover) noteTouch(n *neighbour, shovable bool) {
	if len(m.walls) > 0 && !m.guide.Sees(&m.unit, m.at.Add(n.offset), 0) {
		return // a fence is between them
	}
	ahead := m.heading.Dot(n.offset) > 0
	if n.state.Settled() && ahead {
		m.touches |= settledAhead
		if m.isRival(n) {
			m.unit.Marks |= unit.Rivalled
		}
	}
	if n.state.Settled() && m.body.isMateOf(n.body) {
		if n.state == unit.Arrived || m.unit.Marks.Has(unit.Partial) { // one that gave up in a jam is no pack to join
			m.touches |= settledMate
		}
		if ahead {
			m.touches |= mateAhead
		}
	}
	if (!shovable || m.isStuck() || m.unit.Order.Kind == unit.ToPost) && m.onLastLeg() && m.unit.Aim.Point().Sub(m.at).Sub(n.offset).LengthSq() < n.reach*n.reach {
		m.touches |= immovableOnGoal
	}
}

// joinPack settles a unit that has come as near as those before it allow.
func (m *mover) joinPack() {
	u := &m.unit
	if u.State != unit.Moving || m.group == nil || m.done || !u.Marks.Has(unit.Planned) {
		return
	}
	if u.Route != 0 && m.scene.Routes.Of(u).Link != 0 || (u.Order.Kind.Surrounds() || u.Order.Options.Has(unit.InSight)) && !u.Marks.Has(unit.Partial) {
		return // only the range will do
	}
	if m.touches.has(settledMate) && m.pressesOn() {
		return
	}
	widening := m.widening()
	switch {
	case m.touches.has(immovableOnGoal),
		m.touches.has(settledMate) && m.keepsComingBack() && m.left <= m.settlingRadius()+m.mostWidening(),
		(!u.Advances() || int64(u.Stall) >= m.clock.Rate/2) && m.onLastLeg() && m.radius < speck && m.left < m.swarmRadius(),
		m.touches.has(mateNear) && m.left <= group.PackRadius(m.group.SettledArea),
		m.touches.has(settledMate) && m.left <= m.settlingRadius()+widening,
		m.touches.has(settledAhead) && m.left <= tolerance(u),
		m.touches.has(settledAhead) && u.Marks.Has(unit.Rivalled|unit.Partial) && m.left <= widening:
		m.finish()
	}
}

// speck is the radius below which units settle without touching.
const speck = geom.One / 16

// swarmRadius returns how far from their goal units count as there that are tiny, or tiny beside their
// strides, and zero for others. They are flung much farther than they are wide.
func (m *mover) swarmRadius() int64 {
	if stride := m.clock.Stride(m.unit.Speed); m.group.Members > 1 && m.radius < max(speck, stride/6) {
		return group.PackRadius(m.group.Area) + 4*stride
	}
	return 0
}

// keepsComingBack reports whether the unit has often been shoved out of its pack. Where walls bend one,
// those who come back to it would shove others out for ever.
func (m *mover) keepsComingBack() bool {
	return m.unit.Marks&(unit.Returning|unit.WasBlocked) == unit.Returning && m.unit.Returns > 2
}

// pressesOn reports whether a wall hides the end of the unit's way, and it still hopes to get round.
func (m *mover) pressesOn() bool {
	u := &m.unit
	if u.Marks.Has(unit.Partial) || m.keepsComingBack() || u.Vain >= pressSeconds && (!m.group.Advancing || u.Vain >= 2*pressSeconds) {
		return false
	}
	end := u.Aim.Point()
	if u.Route != 0 {
		end, _ = m.guide.End(u)
	}
	return !m.guide.Sees(u, end, 0)
}

// settlingRadius returns how far from its goal a unit that touches its pack may settle. One that has
// pressed in vain for seconds joins the pack's farthest member, wherever walls have left that.
func (m *mover) settlingRadius() int64 {
	radius := max(group.PackRadius(m.group.SettledArea), m.group.Shape.Radius) + m.radius*3/2
	if vain := int64(m.unit.Vain) - 1; vain > 0 {
		return max(radius, int64(m.group.Farthest)<<unit.CoarseShift) + min(vain*m.radius, m.mostWidening())
	}
	return radius
}

// widening returns how much farther out a stalled unit settles, for packs that walls keep from being
// round: half its radius times the square of the seconds.
func (m *mover) widening() int64 {
	if m.unit.Advances() && !m.unit.Marks.Has(unit.Partial) {
		return 0
	}
	stall, rate := int64(m.unit.Stall), m.clock.Rate
	return min(stall*stall*m.radius/(2*rate*rate), m.mostWidening())
}

// mostWidening keeps a unit that has long stood in a jam from arriving there.
func (m *mover) mostWidening() int64 {
	if m.unit.Marks.Has(unit.Partial) {
		return geom.Limit
	}
	return group.PackRadius(m.group.Area) + 8*m.radius
}

// finish settles a unit at the end of its way.
func (m *mover) finish() {
	if m.unit.Marks.Has(unit.Partial) {
		m.settle(unit.Blocked)
	} else {
		m.settle(unit.Arrived)
	}
}

// settle ends the unit's way. If another order follows, the unit does not stop.
func (m *mover) settle(state unit.State) {
	u := &m.unit
	report := Report{Unit: u.Index, State: state, News: true, GoesOn: m.body.goesOn && u.Speed != 0}
	switch m.done = true; {
	case u.Order.Kind == unit.ToPost:
		u.TakePost()
	case report.GoesOn && u.Order.Options.Has(unit.Repeats) && u.Velocity == (unit.Spot{}) && !m.every(1000):
		// A patrol with nowhere to go would run through its orders, a search and an event on each tick.
	case report.GoesOn:
		m.reports = append(m.reports, report)
		return
	default:
		report.News = u.Settle(state, m.left)
		m.reports = append(m.reports, report)
	}
	m.desire, m.rank = geom.Point{}, lastRank
}

// judge decides, after a unit has moved, whether it has arrived or must set out again.
func (m *mover) judge() {
	u := &m.unit
	switch {
	case m.done:
	case u.Order.Kind == unit.NoOrder:
		m.keepPost()
	case m.group == nil:
	case u.State == unit.Moving:
		m.judgeWay()
	case m.isChasing():
		m.chasers = append(m.chasers, m.place)
	case u.State == unit.Blocked && u.Order.HasReach() && m.guide.InRange(u, &m.group.Goal):
		u.Flags &^= unit.Waiting
		m.settle(unit.Arrived)
	case u.Flags.Has(unit.Waiting):
	case u.State == unit.Blocked && m.shovedByMate:
		// Its pack presses on a wall and cannot be centred. If it came back, they would take turns for ever.
		u.Aim = *u.Position
	case m.pushed || u.Marks.Has(unit.Displaced) && m.touches.has(trafficFlows):
		u.Stall, u.Marks, m.watchful = 0, u.Marks|unit.Displaced, true
	case u.Marks.Has(unit.Displaced):
		u.Marks, m.watchful = u.Marks&^unit.Displaced, true
	case m.inStack || !m.hasStrayed():
	case u.Returns >= unit.MostReturns && u.State == unit.Arrived && !m.group.Goal.Moves:
		m.settle(unit.Blocked) // it has lost its place in range too often
		u.Flags |= unit.Waiting
	default:
		const mostWedges = 3 // or those round a full target would oust each other for ever
		if u.SendBack(); u.Order.Kind.Surrounds() && u.Returns <= mostWedges && !u.Marks.Has(unit.WasBlocked) {
			u.Marks |= unit.Wedging // back into the place that it had
		}
	}
}

func (m *mover) judgeWay() {
	u, goal := &m.unit, &m.group.Goal
	m.noteProgress()
	switch {
	case !m.isChasing() && m.guide.InRange(u, goal):
		m.settle(unit.Arrived)
	case !u.Marks.Has(unit.Planned):
	case u.Route != 0 && m.guide.IsAtLink(u, m.lookTicks*m.stride):
		m.enterLink()
	case m.givesUp():
		m.giveUp()
	case m.passes() && m.isPassing():
		m.settle(unit.Arrived)
	case m.isChasing() && m.left <= goal.Reach(u)+3*m.stride && !u.Marks.Has(unit.Partial):
		m.chasers = append(m.chasers, m.place)
		m.review()
	case !m.onLastLeg() || !m.hasLanded():
		if goal.Flees && m.left > goal.Reach(u)+4*m.radius+3*m.stride {
			u.Marks &^= unit.Returning // it has been left behind, so catching up is news
		}
		m.notePressing()
		m.review()
	case u.Order.HasReach() && !u.Marks.Has(unit.Partial):
		u.Flags |= unit.Replans // the target is not in range of where the path was planned to
	default:
		m.left = 0
		m.finish()
	}
}

// enterLink counts as a return, so that no unit goes round through links for ever.
func (m *mover) enterLink() {
	const mostCrossings = 32
	if u := &m.unit; u.Returns >= mostCrossings && !m.group.Goal.Moves {
		m.settle(unit.Blocked)
	} else if m.reports = append(m.reports, Report{Unit: u.Index, Link: m.scene.Routes.Of(u).Link}); !m.group.Goal.Moves {
		u.Returns++
	}
}

// isPassing reports whether the unit is as near to a waypoint as it need come: at the end of its
// lane, or where its pack would be if it has none or is held up.
func (m *mover) isPassing() bool {
	u := &m.unit
	near := max(m.radius, m.stride)
	if m.group.Members > 1 {
		if near += m.radius; u.Route == 0 || !u.Advances() {
			near += group.PackRadius(m.group.Area)
		}
	}
	if next, ok := m.nextPoint(); ok && u.WayLeft() <= near+group.PackRadius(m.group.Area)+m.stride*m.clock.Ticks(overrunTime) {
		if velocity := u.Velocity.Point(); velocity.Dot(u.Aim.Point().Sub(m.at)) < 0 && velocity.Dot(next.Sub(m.at)) > 0 && u.Beyond == 0 {
			return true // it has overrun this one on its way to the next
		}
	}
	return u.WayLeft() <= near
}

// overrunTime is how far a unit may be past a waypoint, and not turn back for it, in ms at its speed.
const overrunTime = 500

// nextPoint returns the point that the unit goes to after the waypoint that it is passing.
func (m *mover) nextPoint() (geom.Point, bool) {
	next := &m.scene.Units.Later.At(int(m.unit.Index))[0].Order
	return next.Target.Point(), next.Kind == unit.ToPoint
}

// hasLanded reports whether the unit stands on its Aim, or as near as a wall lets it.
func (m *mover) hasLanded() bool {
	slack := int64(0)
	if len(m.walls) > 0 {
		slack = geom.WallSlack
	} else if m.contacts.Any() {
		slack = avoid.Slack
	}
	return m.unit.Aim.Point().Sub(m.at).LengthSq() <= slack*slack
}
