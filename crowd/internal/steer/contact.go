package steer

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/motion/avoid"
)

// The rule of hard contacts: no two units overlap by more than 6% of the sum of their radii.

// closest returns how near two centres may come, which leaves a little for rounding to add up to.
// With no overlap at all, a crowd locks solid.
func closest(reach int64) int64 { return reach - reach*56>>10 }

// indexedPlane is a plane that is there because of the unit in a row.
type indexedPlane struct {
	avoid.Plane
	index int32
}

// appendInOrder appends planes by their rows, since the rounding of the linear program depends on their order.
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

// keepApart adds a hard plane for each unit within two strides, which holds this one to its share of the room between them.
func (m *mover) keepApart() {
	s := m.scene
	m.found, m.contacts = s.grid.Find(m.found, m.at, closest(m.radius)+2*m.stride), m.contacts[:0]
	for _, place := range m.found {
		disc, other := &s.grid.Discs[place], &s.bodies[place]
		reach := m.radius + int64(disc.Radius)
		if place == m.place || reach == 0 || !m.body.meets(other) {
			continue
		}
		toward, distance := geom.Polar(disc.Centre().Sub(m.at))
		share := shareOf(m.body, other, toward, max(distance-closest(reach), 0))
		if distance >= deepest(reach) && distance > 0 && share < m.stride {
			m.contacts = append(m.contacts, indexedPlane{avoid.Plane{Normal: toward.Neg(), Least: -share}, disc.ID})
		}
	}
	m.program.Hard = appendInOrder(m.program.Hard, m.contacts)
}

// shareOf returns how much of the room to another a unit may take. Both work it out from
// the same bodies, so their shares add up to the room.
func shareOf(self, other *body, toward geom.Direction, room int64) int64 {
	if other.fixed {
		return room
	}
	// The one that is coming nearer gets more, so that a follower can keep close.
	share := (room + toward.Along(self.intent.Point().Add(other.intent.Point()))) / 2
	// One that is two strides away does not look, so it must be left a whole stride.
	theirs := int64(other.stride)
	if room < 2*theirs-avoid.Slack {
		theirs = 0
	}
	return max(0, min(share, room-theirs))
}
