package steer

import (
	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/unit"
)

// The rule of the leash: a unit at rest that is shoved well away from its post comes back.
// The leash lengthens each time, so that every crowd comes to rest.

// hasStrayed reports whether a settled unit has been shoved well away from its post.
func (m *mover) hasStrayed() bool {
	u, g := &m.unit, m.group
	if u.Aim == *u.Position && !u.Order.Options.Has(unit.InSight) || m.guide.InRange(u, &g.Goal) {
		return false
	}
	if u.State == unit.Arrived && (u.Order.Kind.Surrounds() || u.Order.Options.Has(unit.InSight) && g.Goal.InRange(u)) {
		return true
	}
	if inside := group.PackRadius(g.SettledArea) + m.radius; u.Returns >= unit.MostReturns ||
		g.Members > 1 && centres(u.Order) && g.Goal.Centre.Sub(m.at).LengthSq() <= inside*inside {
		return false
	}
	length := max(leash(u, g), m.swarmRadius())
	return u.Aim.Point().Sub(m.at).LengthSq() > length*length
}

// leash returns how far a settled unit may be shoved before it comes back: its radius, or to the edge of its pack.
func leash(u *unit.Row, g *group.Group) int64 {
	if g.Members == 1 {
		return u.Size() + tolerance(u)
	}
	spare := u.Size() + int64(u.Returns)*u.Size()/2
	return max(group.PackRadius(g.SettledArea)+u.Size()-u.WayBeyond(), 0) + spare + tolerance(u)
}

// keepPost sends an idle unit back once those who pushed it have gone by. Until it is pushed, its post is where it stands.
func (m *mover) keepPost() {
	u := &m.unit
	length := 2*m.radius + tolerance(u)
	switch {
	case m.inStack || m.touches.has(nearStack) || !m.pushed && !u.Marks.Has(unit.Displaced) || u.Returns >= unit.MostReturns:
		u.TakePost()
	case m.pushed:
		u.Marks |= unit.Displaced
	case u.Aim.Point().Sub(m.at).LengthSq() <= length*length:
	case m.touches.has(trafficFlows):
		m.watchful = true
	default:
		*u.Order = unit.Order{Kind: unit.ToPost, Target: u.Aim}
		u.SendBack()
	}
}

// tolerance returns how far from its goal a unit settles for, because it has been shoved off so often.
// Goals nearer to each other than their units are wide would otherwise be fought over for ever.
func tolerance(u *unit.Row) int64 {
	const passersBy = 12 // shoves that an ordinary crossing may bring
	if u.Marks.Has(unit.Rivalled) {
		return (2 + int64(u.Returns)) * u.Size()
	}
	return max(int64(u.Returns)-passersBy, 0) * u.Size() / 4
}

// isRival reports whether a settled neighbour has another goal, so near to the own that one must do without.
func (m *mover) isRival(n *neighbour) bool {
	groups, least := m.scene.Groups, closest(n.reach)
	kind := m.unit.Order.Kind
	return !m.body.isMateOf(n.body) && groups.OrderAt(n.group).Kind == unit.ToPoint && (kind == unit.ToPoint || kind == unit.ToPost) &&
		groups.PointOf(n.index, n.placed).Sub(m.group.Goal.Centre).LengthSq() < least*least
}
