package crowd

import "github.com/fixnav/fixnav/internal/avoid"

// The rule of hard contacts: no two units overlap by more than 6% of the sum of their radii.

// closest returns how near two centres may come. With no overlap at all, a crowd locks solid.
func closest(reach int64) int64 { return reach - reach*61>>10 }

// keepApart adds a hard plane that holds the unit to its share of the room left between two.
// Both work it out from the same bodies, so their shares add up to the room whatever else they do.
func (m *mover) keepApart(n *neighbour) {
	least := closest(n.reach)
	if !n.within(least + 2*m.stride) {
		return
	}
	n.measure()
	room := max(n.distance-least, 0)
	share := room
	if !n.fixed && n.meets&m.body.layer != 0 {
		// The one that is coming nearer gets more, so that a follower can keep close.
		share = (room + n.toward.Along(m.body.intent.point().Add(n.intent.point()))) / 2
		// One that is two strides away does not look, so it must be left a whole stride.
		theirs := int64(0)
		if room >= 2*int64(n.stride)-avoid.Slack {
			theirs = int64(n.stride)
		}
		share = max(0, min(share, room-theirs))
	}
	if share < m.stride {
		m.program.Hard = append(m.program.Hard, avoid.Plane{Normal: n.toward.Neg(), Least: -share})
	}
}
