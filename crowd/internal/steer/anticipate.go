package steer

import (
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/motion/avoid"
)

// The rule of soft avoidance: ORCA against the nearest few that are not heading the same way.
// It makes units swerve before they touch, and opposing streams form lanes.

const (
	anticipated = 4
	// intentShare is how far the velocities that ORCA starts from lean from the last ones towards the
	// intended ones, in sixteenths. From the last alone, units that have been slowed only brake, and never swerve.
	intentShare = 11
	// horizonTime is how far ahead a velocity is made safe, in ms.
	horizonTime = 1800
	// loserShare is the part of the avoiding that falls to the worse rank, in sixteenths.
	loserShare = 15
)

// indexedPlane is a plane that is there because of the unit in a row.
type indexedPlane struct {
	avoid.Plane
	index int32
}

// appendInOrder appends planes by their rows, since the linear program depends on their order.
func appendInOrder(dst []avoid.Plane, planes []indexedPlane) []avoid.Plane {
	for i := 1; i < len(planes); i++ {
		for j := i; j > 0 && planes[j].index < planes[j-1].index; j-- {
			planes[j], planes[j-1] = planes[j-1], planes[j]
		}
	}
	for i := range planes {
		dst = append(dst, planes[i].Plane)
	}
	return dst
}

// shortlist keeps the places with the least keys.
type shortlist struct {
	keys   [anticipated]int64
	places [anticipated]int32
	count  int
}

func (s *shortlist) offer(key int64, place int32) {
	i := s.count
	for s.count = min(s.count+1, anticipated); i > 0 && s.keys[i-1] > key; i-- {
		if i < anticipated {
			s.keys[i], s.places[i] = s.keys[i-1], s.places[i-1]
		}
	}
	if i < anticipated {
		s.keys[i], s.places[i] = key, place
	}
}

// noteOncoming lists a unit ahead that goes another way, unless it touches already.
func (m *mover) noteOncoming(n *neighbour) {
	if !n.within(n.reach + 1) {
		m.oncoming.offer(min((n.distanceSq-n.reach*n.reach)>>16, 1<<31-1)<<32|int64(n.index), n.place)
	}
}

// anticipate sets the unit's course: its intent, bent by the soft planes.
func (m *mover) anticipate() {
	u := &m.unit
	u.Course = u.Intent
	if u.State != unit.Moving {
		return
	}
	m.program.Soft = appendInOrder(m.program.Soft, m.headways)
	if m.oncoming.count > 0 {
		m.avoidOncoming()
	}
	if len(m.program.Soft) > 0 {
		u.Course = unit.SpotOf(m.program.SolveInTurn(u.Intent.Point(), m.stride))
	}
}

// avoidOncoming adds a soft plane for each unit listed. It looks no further ahead than the end of the way.
func (m *mover) avoidOncoming() {
	horizon := m.clock.Ticks(horizonTime)
	if m.group != nil && m.left < horizon*m.stride {
		horizon = m.left/m.stride + 1
	}
	r := m.scene
	velocity := approach(m.body.velocity.Point(), m.body.Intent(), intentShare)
	for _, place := range m.oncoming.places[:m.oncoming.count] {
		disc, other := &r.grid.Discs[place], &r.bodies[place]
		encounter := avoid.Encounter{
			Offset: disc.Centre().Sub(m.at), Closing: velocity.Sub(approach(other.velocity.Point(), other.Intent(), intentShare)),
			Reach: m.radius + int64(disc.Radius),
		}
		m.program.Soft = append(m.program.Soft, encounter.Reciprocal(velocity, horizon<<16, m.shareWith(other)))
	}
}

// shareWith returns the part of the avoiding that falls to the unit being moved.
func (m *mover) shareWith(other *body) int64 {
	switch {
	case !other.minds(m.body):
		return geom.One
	case other.rank.beats(m.body.rank):
		return loserShare * geom.One / 16
	}
	return (16 - loserShare) * geom.One / 16
}
