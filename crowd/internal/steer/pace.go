package steer

import (
	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
)

// The rule of pace. A group that keeps together goes at the speed of its slowest. A member that is ahead of
// its place goes slower, and one that is behind goes faster if it can.

const (
	// paceTime is how soon a member means to be back in its place, in ms.
	paceTime = 600
	// stragglerRadii is the lag, beyond the width of the group's pack, for which the others no longer wait, in its radii.
	// They then go at stragglersPace, in 16ths, so that it gains on them.
	stragglerRadii, stragglersPace = 48, 12
	// waitingRadii is how far a member must be ahead to go at less than half the pace. Nearer, it is still
	// in the way of those who lag, or in the crowd that holds them up.
	waitingRadii = 6
	// slowestShare is the least part of the pace that a member keeps, or one that cannot come would stop them all.
	slowestShare = 16
)

// paceFor returns the speed along the route for a member with a lag. Within slack of its place it keeps the pace.
func paceFor(pace *group.Pace, clock unit.Clock, lag, slack, radius int64) int64 {
	mean, stride := pace.MeanLag(), clock.Stride(pace.Slowest)
	if pace.Stragglers > 0 {
		stride = stride * stragglersPace / 16
	}
	behind := lag - mean - max(pace.WorstLag<<unit.CoarseShift-mean-slack, 0)/2
	behind -= max(-slack, min(behind, slack))
	ticks := clock.Ticks(paceTime)
	return max(stride+behind/ticks, min(stride/2, stride+(behind+waitingRadii*radius)/ticks), stride/slowestShare, 1)
}

// keepPace slows the part of the unit's desire that runs along its route. Where the group has
// not its whole width nobody waits, since that would hold up those who are waited for. In a narrow place all hurry.
func (m *mover) keepPace(pace *group.Pace) {
	u := &m.unit
	const narrow, whole = 8, 14 // 16ths of the width
	forward, room, slack := m.heading, whole, int64(0)
	if u.Route != 0 {
		forward, room = m.guide.Course(u)
	}
	if u.Order.Formation == 0 {
		slack = 2 * group.PackRadius(m.group.Area)
	}
	lag := group.Lag(m.scene.Units, u, m.left)
	most := paceFor(pace, m.clock, lag, slack, m.radius)
	if u.Marks &^= unit.Straggling; pace.Count > 0 && lag-pace.MeanLag() > stragglerRadii*m.radius+2*group.PackRadius(m.scene.Groups.At(m.body.group).Area) {
		u.Marks |= unit.Straggling
	}
	if room < narrow || pace.Count == 0 {
		return
	}
	if room < whole || u.Marks.Has(unit.Placed) {
		most = max(most, m.clock.Stride(pace.Slowest))
	}
	m.dawdles = 2*most < m.clock.Stride(pace.Slowest) && m.scene.Units.DetailOf(u.Index).Extras.Precedence > 0
	if plain := m.clock.Stride(u.Speed); m.stride > plain { // a road speeds them all up
		most = most * m.stride / plain
	}
	if along := forward.Along(m.desire); along > most {
		m.desire = m.desire.Sub(forward.Times(along - most))
	}
}

const (
	// A unit that leads its group by freeLead, in 16ths of the route's width, eases off by up to mostEase,
	// in 64ths of its speed. Without that, each corner and each door would string a group out for good.
	freeLead, mostEase = 11, 14
)

func easeOff(desire geom.Point, lead int64) geom.Point {
	if lead <= freeLead {
		return desire
	}
	return desire.Scale(64-min(3*(lead-freeLead), mostEase), 64)
}
