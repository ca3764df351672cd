package crowd

import (
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
)

// The rule of the siege. A unit or a building has only so many places in range. A latecomer
// that meets a settled mate goes once round to look for a free one, then tries to wedge itself
// in, and then rests as blocked until a mate leaves.

// wedgeTime is how long a latecomer shoves its mates before it gives up, in ms.
const wedgeTime = 4000

// besiege times a latecomer's lap. The rule of skirting takes it round, and into any gap that it passes.
func (m *mover) besiege() {
	u := &m.unit
	if u.State != unit.Moving || !u.Order.Kind.Surrounds() || u.Marks.Has(unit.Partial) {
		return
	}
	if !m.touches.has(mateAhead) {
		if m.pack.arrivedArea == 0 || m.pack.goal.moves && m.left > 4*m.pack.goal.reach(u.Order, m.radius) {
			u.Marks &^= unit.Circling | unit.Wedging
		}
		return
	}
	if !u.Marks.Has(unit.Circling) {
		u.Marks, u.Stall = u.Marks|unit.Circling, 0
	}
	// It makes about two thirds of its speed along a bumpy ring.
	g := &m.pack.goal
	distance := g.nearest(m.at).Sub(m.at).Length()
	lapTicks := min((distance*44/7+g.perimeter())*3/2/m.stride, 1<<15)
	overtime, wedgeTicks := int64(u.Stall)-lapTicks, m.world.clock.Ticks(wedgeTime)
	u.Marks &^= unit.Wedging
	switch {
	case overtime <= 0:
	case overtime <= wedgeTicks && u.Patience == 0: // or they would oust each other for ever
		u.Marks |= unit.Wedging
	case overtime <= 2*wedgeTicks && distance < g.reach(u.Order, m.radius)+m.radius: // it may be slipping into a gap
	default:
		m.settle(unit.Blocked)
		u.Marks, u.Beyond = u.Marks|unit.Crowded, m.pack.arrived()
	}
}

// keepPlace turns the shove of a wedging mate along the ring, so that an arrived unit stays in range.
func (m *mover) keepPlace(velocity geom.Point) geom.Point {
	inward, _ := geom.Polar(m.pack.goal.nearest(m.at).Sub(m.at))
	along := inward.Left().Along(velocity)
	return inward.Left().Times(along).Add(inward.Times(max(along, -along) / 4))
}

func (g *goal) perimeter() (length int64) {
	for i := range g.ring {
		side := sideOf(g.ring, i)
		length += side.B.Sub(side.A).Length()
	}
	return length
}

// isPolite reports whether a unit leaves its settled mates where they are.
func isPolite(p *unit.Progress) bool {
	return p.Marks.Has(unit.Planned) && !p.Marks.Has(unit.Wedging|unit.Partial)
}

// arrived returns a measure of the pack's arrived members that fits a progress.
func (p *pack) arrived() int32 { return int32(min(p.arrivedArea, 1<<31-1)) }

// retryTime is how often a unit that cannot reach another looks for a way again, in ms.
const retryTime = 1000

// watchTarget lets a settled unit, asleep or not, notice that its target has left or has room.
func (w *World) watchTarget(u unit.Row) {
	pack := w.packs.of(u.Index)
	switch {
	case u.Marks.Has(unit.Crowded):
		if pack.arrived() < u.Beyond || pack.arrived() == 0 {
			w.sendBack(u)
		}
	case u.Order.Kind != unit.ToUnit:
	case u.State == unit.Blocked && w.isDue(u.Index, retryTime):
		u.Flags |= unit.NeedsPlan
	case u.State == unit.Arrived && pack.goal.moves && !inRangeOf(&u, &pack.goal):
		w.setOut(u)
	}
}
