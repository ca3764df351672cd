package steer

import (
	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/motion/avoid"
)

// The rule of arrival. A unit settles on its goal, in range of it, or on touching a settled mate
// within the radius that the settled ones would fill. Standing still is never enough.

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
		m.touches |= settledMate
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
	widening, fullStride := m.widening(), m.clock.Stride(u.Speed)
	switch {
	case m.touches.has(immovableOnGoal),
		// Where walls bend a pack, those who come back to it would shove others out for ever.
		m.touches.has(settledMate) && u.Marks.Has(unit.Returning) && u.Returns > 2,
		// Specks never get to touch.
		!u.Advances() && m.group.Members > 1 && m.onLastLeg() && m.radius < geom.One/16 && m.left <= group.PackRadius(m.group.Area)+4*fullStride,
		m.touches.has(mateNear) && m.left <= group.PackRadius(m.group.SettledArea),
		m.touches.has(settledMate) && m.left <= m.settlingRadius()+widening,
		m.touches.has(settledAhead) && m.left <= tolerance(u),
		m.touches.has(settledAhead) && u.Marks.Has(unit.Rivalled|unit.Partial) && m.left <= widening:
		m.finish()
	}
}

// settlingRadius returns how far from its goal a unit that touches its pack may settle. One that has
// pressed in vain for seconds joins the pack's farthest member, wherever walls have left that.
func (m *mover) settlingRadius() int64 {
	radius := group.PackRadius(m.group.SettledArea) + m.radius*3/2
	if vain := int64(m.unit.Vain) - 1; vain > 0 {
		return max(radius, int64(m.group.Farthest)<<unit.CoarseShift) + vain*m.radius
	}
	return radius
}

// widening returns how much farther out a stalled unit settles, for packs that walls keep from being
// round: half its radius times the square of the seconds.
func (m *mover) widening() int64 {
	stall, rate := int64(m.unit.Stall), m.clock.Rate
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

// settle ends the unit's way. If another order follows, the unit does not stop.
func (m *mover) settle(state unit.State) {
	u := &m.unit
	report := Report{Unit: u.Index, State: state, News: true, GoesOn: m.goesOn() && u.Speed != 0}
	switch m.done = true; {
	case u.Order.Kind == unit.ToPost:
		u.TakePost()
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
	case u.State == unit.Blocked && m.shovedByMate:
		// Its pack presses on a wall and cannot be centred. If it came back, they would take turns for ever.
		u.Aim = *u.Position
	case !m.pushed && !m.inStack && m.hasStrayed():
		u.SendBack()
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
		m.reports = append(m.reports, Report{Unit: u.Index, Link: m.scene.Routes.Of(u).Link})
	case m.givesUp():
		if m.settle(unit.Blocked); u.State == unit.Blocked {
			u.Flags |= unit.Waiting
		}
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
	return u.WayLeft() <= near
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
