package room

import (
	"cmp"
	"slices"
	"time"
)

const (
	// headroom is the stall that a player must be able to afford before it gets its seat back.
	// With none, it would be dropped again by the first late packet.
	headroom = 500 * time.Millisecond
	// hiccup is the longest wait for one turn that is not a freeze.
	hiccup = 500 * time.Millisecond
	// FreezeShare is the share in a room with no StallShare, where only freezes count.
	FreezeShare = 0.2
)

func (r *Room) share() float64 { return cmp.Or(r.config.StallShare, FreezeShare) }

// chargeLaggards keeps each seat's debt. A player is charged for as long as the match awaits it, and each turn that
// was awaited earns a tick's time back. What remains is the time that the match lost, whether to freezes, a slow
// machine or a bad connection; a lag that is caught up costs nothing. Every seat is forgiven its share all the while.
func (r *Room) chargeLaggards(now time.Time) {
	elapsed := min(now.Sub(r.charged), longestSweep)
	r.charged = now
	for i := range r.seats {
		s := &r.seats[i]
		if s.holder != nil && r.isAwaited(s.holder) {
			s.debt, s.awaited = s.debt+elapsed, s.awaited+elapsed
		} else {
			s.awaited = 0
		}
		s.debt = max(s.debt-time.Duration(float64(elapsed)*r.share()), 0)
	}
}

// creditTurn is called before a player's turn is written.
func (r *Room) creditTurn(m *Member, now time.Time) {
	if r.chargeLaggards(now); !r.isAwaited(m) {
		return
	}
	s, earned := &r.seats[m.seat], r.tickTime
	if r.config.StallShare == 0 && s.awaited <= hiccup {
		earned = max(earned, s.awaited)
	}
	s.debt, s.awaited = s.debt-earned, 0
}

// isAwaited blames nobody when all are equally late, as when the relay's own network has failed.
func (r *Room) isAwaited(m *Member) bool {
	return m.playing && r.log.last[m.seat] == r.log.complete &&
		slices.ContainsFunc(r.members, func(other *Member) bool { return other.playing && r.log.last[other.seat] > r.log.complete })
}

// mostDebt is what one unbroken stall of the room's time of silence runs up.
func (r *Room) mostDebt() time.Duration {
	return time.Duration(float64(r.config.Silence) * (1 - r.share()))
}

// mayReturn holds a seat's debt against each new connection, so that coming back is no way round the share.
func (r *Room) mayReturn(m *Member) bool {
	return r.seats[m.seat].debt <= max(r.mostDebt()-headroom, 0)
}
