package crowd

import "github.com/fixnav/fixnav/crowd/internal/unit"

// The rule of the leash: a settled unit that is shoved well away from its place comes back.
// The leash lengthens each time, so that every crowd comes to rest.

// hasStrayed reports whether a settled unit has been shoved well away from its place.
func (m *mover) hasStrayed() bool {
	u := &m.unit
	if u.Marks.Has(unit.Crowded) || u.Aim == *u.Position || m.inRange() {
		return false
	}
	if u.State == unit.Arrived && u.Order.Kind.Surrounds() {
		return true
	}
	if inside := packRadius(m.pack.settledArea) + m.radius; m.pack.members > 1 && centres(u.Order) &&
		m.pack.goal.centre.Sub(m.at).LengthSq() <= inside*inside {
		return false
	}
	leash := m.world.leash(u, m.pack)
	return u.Aim.Point().Sub(m.at).LengthSq() > leash*leash
}

// leash returns how far a settled unit may be shoved before it comes back: its radius, or to the edge of its pack.
func (c timing) leash(u *unit.Row, pack *pack) int64 {
	if pack.members == 1 {
		return u.Size() + tolerance(u)
	}
	packedRadius := c.packedRadius(u.Traits)
	spare := packedRadius + int64(u.Patience)*packedRadius/2
	return max(packRadius(pack.settledArea)+packedRadius-u.WayBeyond(), 0) + spare + tolerance(u)
}

// sendBack sets a settled unit going again, without a new order.
func (w *World) sendBack(u unit.Row) {
	u.Patience = max(u.Patience+1, u.Patience)
	u.Marks |= unit.Returning
	if u.State == unit.Blocked {
		u.Marks |= unit.WasBlocked
	}
	w.setOut(u)
}

// tolerance returns how far from its goal a unit settles for, because it has been shoved off so often.
// Goals nearer to each other than their units are wide would otherwise be fought over for ever.
func tolerance(u *unit.Row) int64 {
	const passersBy = 12 // shoves that an ordinary crossing may bring
	if u.Marks.Has(unit.Rivalled) {
		return (2 + int64(u.Patience)) * u.Size()
	}
	return max(int64(u.Patience)-passersBy, 0) * u.Size() / 4
}

// isRival reports whether a settled neighbour has another goal, so near to the own that one must do without.
func (m *mover) isRival(n *neighbour) bool {
	other, own, least := &m.world.packs.keys[n.pack].order, m.unit.Order, closest(n.reach)
	return n.pack != m.body.pack && other.Kind == unit.ToPoint && own.Kind == unit.ToPoint &&
		other.Target.Point().Sub(own.Target.Point()).LengthSq() < least*least
}
