package steer

import "github.com/fixnav/fixnav/internal/motion/kernel"

// The rule of hard contacts: no two units overlap by more than 6% of the sum of their radii. Each
// keeps to its share of the room between them, which kernel.Contacts works out.

// closest returns how near two centres may come, which leaves a little for rounding to add up to.
// With no overlap at all, a crowd locks solid.
func closest(reach int64) int64 { return kernel.Closest(reach) }

// deepest returns the distance within which two units are a stack, and no contact.
func deepest(reach int64) int64 { return kernel.Deepest(reach) }

// contactReach returns how far from its centre the unit minds contacts: it and another may both take a stride.
func (m *mover) contactReach() int64 { return closest(m.radius) + 2*m.stride }

// keepApart finds the unit's contacts. If it has just looked round, it knows who is near.
func (m *mover) keepApart() {
	if !m.surveyed {
		m.near = m.scene.grid.Find(m.near, m.at, m.contactReach())
	}
	if len(m.near) > 1 || len(m.near) == 1 && m.near[0] != m.place {
		m.contacts.Find(&m.scene.signals, m.place, m.near)
	}
}
