package crowd

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/motion/avoid"
)

// The rule of hard contacts: no two units overlap by more than 6% of the sum of their radii.

// closest returns how near two centres may come. With no overlap at all, a crowd locks solid.
func closest(reach int64) int64 { return reach - reach*61>>10 }

// keepApart adds a hard plane for each unit within two strides, which holds this one to its share of
// the room between them. Both work it out from the same bodies, so their shares add up to the room.
func (m *mover) keepApart() {
	r, self := &m.world.scene, m.body
	m.found = r.grid.Find(m.found, m.at, closest(m.radius)+2*m.stride)
	for _, place := range m.found {
		disc, other := &r.grid.Discs[place], &r.bodies[place]
		reach := m.radius + int64(disc.Radius)
		if place == m.place || self.meets&other.layer == 0 || reach == 0 { // two points never meet
			continue
		}
		toward, distance := geom.Polar(disc.Centre().Sub(m.at))
		room := max(distance-closest(reach), 0)
		share := room
		if !other.fixed && other.meets&self.layer != 0 {
			// The one that is coming nearer gets more, so that a follower can keep close.
			share = (room + toward.Along(self.intent.Point().Add(other.intent.Point()))) / 2
			// One that is two strides away does not look, so it must be left a whole stride.
			theirs := int64(other.stride)
			if room < 2*theirs-avoid.Slack {
				theirs = 0
			}
			share = max(0, min(share, room-theirs))
		}
		if distance >= deepest(reach) && distance > 0 {
			m.program.Hard = append(m.program.Hard, avoid.Plane{Normal: toward.Neg(), Least: -share})
		}
	}
}
