package room

import (
	"slices"
	"time"
)

// headroom is the stall that a player must be able to afford before it gets its seat back.
// With none, it would be dropped again by the first late packet.
const headroom = 500 * time.Millisecond

// chargeLaggards keeps each seat's debt. A player is charged for as long as the match awaits it, and each turn that
// was awaited earns a tick's time back. What remains is the time that the match lost, whether to freezes, a slow
// machine or a bad connection; a lag that is caught up costs nothing. Every seat is forgiven its share all the while.
func (r *Room) chargeLaggards(now time.Time) {
	elapsed := min(now.Sub(r.charged), longestSweep)
	r.charged = now
	for i := range r.seats {
		s := &r.seats[i]
		if s.holder != nil && r.isAwaited(s.holder) {
			s.debt += elapsed
		}
		s.debt = max(s.debt-time.Duration(float64(elapsed)*r.config.StallShare), 0)
	}
}

// isAwaited blames nobody when all are equally late, as when the relay's own network has failed.
func (r *Room) isAwaited(m *Member) bool {
	return m.playing && r.log.last[m.seat] == r.log.complete &&
		slices.ContainsFunc(r.members, func(other *Member) bool { return other.playing && r.log.last[other.seat] > r.log.complete })
}

// mostDebt is what one unbroken stall of the room's time of silence runs up.
func (r *Room) mostDebt() time.Duration {
	return time.Duration(float64(r.config.Silence) * (1 - r.config.StallShare))
}

// mayReturn holds a seat's debt against each new connection, so that coming back is no way round the share.
func (r *Room) mayReturn(m *Member) bool {
	return r.seats[m.seat].debt <= max(r.mostDebt()-headroom, 0)
}
