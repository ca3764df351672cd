package crowd

import "github.com/fixnav/fixnav/internal/avoid"

// The rule of the siege. A unit or a building has only so many places in range. A latecomer
// that meets a settled mate goes once round to look for a free one, then tries to wedge itself
// in, and then rests as blocked until a mate leaves.

// wedgeTime is how long a latecomer shoves its mates before it gives up, in ms.
const wedgeTime = 4000

// circleTarget turns a latecomer's desire along the ring of its mates.
func (m *mover) circleTarget() {
	u := &m.unit
	if u.State != Moving || !u.order.Kind.surrounds() || u.Marks.has(partial) || u.KnockTicks > 0 {
		return
	}
	if !m.touches.has(mateAhead) {
		if m.pack.arrivedArea == 0 {
			u.Marks &^= circling | wedging
		}
		return
	}
	g := &m.pack.goal
	inward, distance := avoid.Polar(g.nearest(m.at).Sub(m.at))
	if !u.Marks.has(circling) {
		u.Marks, u.Stall = u.Marks&^clockwise|circling, 0
		if side := inward.Left().Dot(u.Velocity.point()); side > 0 || side == 0 && u.index&1 == 0 {
			u.Marks |= clockwise
		}
	}
	// It makes about two thirds of its speed along a bumpy ring.
	lapTicks := min((distance*44/7+g.perimeter())*3/2/m.stride, 1<<15)
	switch {
	case int64(u.Stall) <= lapTicks:
		along := inward.Left()
		if !u.Marks.has(clockwise) {
			along = along.Neg()
		}
		m.desire = avoid.Limit(along.Times(m.stride).Add(inward.Times(m.stride*3/4)), m.stride)
	case int64(u.Stall) <= lapTicks+m.world.ticks(wedgeTime) && u.Patience == 0: // or they would oust each other for ever
		u.Marks |= wedging
	default:
		m.settle(Blocked)
		u.Marks, u.Beyond = u.Marks|crowded, m.pack.arrived()
	}
}

func (g *goal) perimeter() (length int64) {
	for i := range g.ring {
		side := sideOf(g.ring, i)
		length += side.B.Sub(side.A).Length()
	}
	return length
}

// isPolite reports whether a unit leaves its settled mates where they are.
func isPolite(p *progress) bool {
	return p.Marks.has(planned) && !p.Marks.has(wedging|partial)
}

// arrived returns a measure of the pack's arrived members that fits a progress.
func (p *party) arrived() int32 { return int32(min(p.arrivedArea, 1<<31-1)) }

// retryTime is how often a unit that cannot reach another looks for a way again, in ms.
const retryTime = 1000

// watchTarget lets a settled unit, asleep or not, notice that its target has left or has room.
func (w *World) watchTarget(u row) {
	_, pack := w.parties.partyOf(u.index)
	switch {
	case u.Marks.has(crowded):
		if pack.arrived() < u.Beyond || pack.arrived() == 0 {
			w.sendBack(u)
		}
	case u.order.Kind != toUnit:
	case u.State == Blocked && w.isDue(u.index, retryTime):
		u.Flags |= needsPlan
	case u.State == Arrived && pack.goal.moves && !u.inRangeOf(&pack.goal, 0):
		w.setOut(u)
	}
}
