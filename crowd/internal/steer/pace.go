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
	// slowestShare is the least part of the pace that a member keeps, or one that cannot come would stop them all.
	slowestShare = 16
)

// paceFor returns the speed along the route for a member with a lag. Within slack of its place it keeps the pace.
func paceFor(pace *group.Pace, clock unit.Clock, lag, slack int64) int64 {
	mean, stride := pace.MeanLag(), clock.Stride(pace.Slowest)
	if pace.Stragglers > 0 {
		stride = stride * stragglersPace / 16
	}
	behind := lag - mean - max(pace.WorstLag<<unit.CoarseShift-mean-slack, 0)/2
	behind -= max(-slack, min(behind, slack))
	return max(stride+behind/clock.Ticks(paceTime), stride/slowestShare, 1)
}

// keepPace slows the part of the unit's desire that runs along its route. In a narrow place
// all hurry, since those who lag are waiting to get in.
func (m *mover) keepPace() {
	u := &m.unit
	forward, roomy, slack := m.heading, true, int64(0)
	if u.Route != 0 {
		forward, roomy = m.guide.Course(u)
	}
	if u.Order.Formation == 0 {
		slack = 2 * group.PackRadius(m.group.Area)
	}
	lag := group.Lag(m.scene.Units, u, m.left)
	most := paceFor(&m.group.Pace, m.clock, lag, slack)
	if u.Marks &^= unit.Straggling; m.group.Pace.Count > 0 && lag-m.group.Pace.MeanLag() > stragglerRadii*m.radius+2*group.PackRadius(m.scene.Groups.At(m.body.group).Area) {
		u.Marks |= unit.Straggling
	}
	if !roomy || m.group.Pace.Count == 0 {
		return
	}
	m.dawdles = 2*most < m.clock.Stride(m.group.Pace.Slowest) && m.scene.Units.DetailOf(u.Index).Extras.Precedence > 0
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
