package crowd

// The rule of the leash: a settled unit that is shoved well away from its place comes back.
// The leash lengthens each time, so that every crowd comes to rest.

// hasStrayed reports whether a settled unit has been shoved well away from its place.
func (m *mover) hasStrayed() bool {
	u := &m.unit
	if u.Marks.has(crowded) || u.Aim == *u.position || m.inRange() {
		return false
	}
	if u.State == Arrived && u.order.Kind.surrounds() {
		return true
	}
	if inside := packRadius(m.pack.settledArea) + m.radius; m.pack.members > 1 && u.order.centres() &&
		m.pack.goal.centre.Sub(m.at).LengthSq() <= inside*inside {
		return false
	}
	leash := m.world.leash(u, m.pack)
	return u.Aim.point().Sub(m.at).LengthSq() > leash*leash
}

// leash returns how far a settled unit may be shoved before it comes back: its radius, or to the edge of its pack.
func (c clock) leash(u *row, pack *pack) int64 {
	if pack.members == 1 {
		return u.radius() + u.tolerance()
	}
	berth := c.berth(u.traits)
	spare := berth + int64(u.Patience)*berth/2
	return max(packRadius(pack.settledArea)+berth-u.beyond(), 0) + spare + u.tolerance()
}

// sendBack sets a settled unit going again, without a new order.
func (w *World) sendBack(u row) {
	u.Patience = max(u.Patience+1, u.Patience)
	u.Marks |= returning
	if u.State == Blocked {
		u.Marks |= wasBlocked
	}
	w.setOut(u)
}

// tolerance returns how far from its goal a unit settles for, because it has been shoved off so often.
// Goals nearer to each other than their units are wide would otherwise be fought over for ever.
func (u *row) tolerance() int64 {
	const passersBy = 12 // shoves that an ordinary crossing may bring
	if u.Marks.has(rivalled) {
		return (2 + int64(u.Patience)) * u.radius()
	}
	return max(int64(u.Patience)-passersBy, 0) * u.radius() / 4
}

// isRival reports whether a settled neighbour has another goal, so near to the own that one must do without.
func (m *mover) isRival(n *neighbour) bool {
	other, own, least := &m.world.packs.keys[n.pack].order, m.unit.order, closest(n.reach)
	return n.pack != m.body.pack && other.Kind == toPoint && own.Kind == toPoint &&
		other.Target.point().Sub(own.Target.point()).LengthSq() < least*least
}
