package steer

import "github.com/fixnav/fixnav/crowd/internal/unit"

// rank decides the right of way: the lower wins. From the top bit down it holds the priority
// (inverted), the standing, the way left, the row that the rank came from, and the hops since.
type rank uint64

const (
	hopBits, rowBits, leftBits, standingBits = 5, 24, 25, 2

	rowShift      = hopBits
	leftShift     = rowShift + rowBits
	standingShift = leftShift + leftBits
	priorityShift = standingShift + standingBits

	// lastRank is that of a unit that wants to go nowhere.
	lastRank = rank(unit.LastRank)
	// maxHops is how far a rank is passed on. It ends the rings in which a rank would go round for ever.
	maxHops = 30
)

// standing orders units of one priority before the way left does.
type standing rank

const (
	urgent     standing = iota // knocked back, or promoted
	underWay                   // moving, or leaving a stack
	comingBack                 // to a place that it was shoved from, or dawdling
)

// ownRank returns the unit's rank before anyone pushes it: the less way it has left, the better.
func (m *mover) ownRank() rank {
	u := &m.unit
	switch {
	case u.State != unit.Moving || m.body.isFixed() || u.Flags.Has(unit.Ordered) && m.left == 0:
		return lastRank
	case u.Marks.Has(unit.Promoted):
		return m.rankAs(urgent)
	case u.ComesBack(u.Returns) && u.Order.Kind != unit.ToUnit, m.dawdles:
		return m.rankAs(comingBack)
	}
	return m.rankAs(underWay)
}

func (m *mover) rankAs(s standing) rank {
	left := rank(min(max(unit.Coarse(m.left), m.unit.Queued), 1<<leftBits-1))
	return rank(^m.unit.Priority)<<priorityShift | rank(s)<<standingShift | left<<leftShift | rank(m.unit.Index)<<rowShift
}

func (r rank) hops() rank { return r & (1<<hopBits - 1) }

// row returns that of the unit that the rank came from.
func (r rank) row() int32 { return int32(r >> rowShift & (1<<rowBits - 1)) }

func (r rank) standing() standing { return standing(r >> standingShift & (1<<standingBits - 1)) }

func (r rank) priority() uint8 { return ^uint8(r >> priorityShift) }

// beats reports whether r has the right of way. Copies of one unit's rank are of different ages,
// so between them only the hops count.
func (r rank) beats(other rank) bool {
	if r.row() == other.row() {
		return r.hops() < other.hops()
	}
	return r < other
}

// inherit is the rule of inheritance: a pushed unit passes the pusher's rank on, a hop a tick.
// Without it, the pushed unit would be stopped by whoever stands behind it.
func (m *mover) inherit(pusher rank) {
	if pusher.hops() < maxHops {
		m.rank = min(m.rank, pusher+1)
	}
}
