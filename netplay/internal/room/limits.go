package room

import (
	"time"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
)

const (
	// spareBacklog is the ticks whose turns and hashes are kept beyond protocol.MaxLag, so that
	// a sweep finds whoever is too far behind before anything that it needs is forgotten.
	spareBacklog = 1024
	// LobbyTime is how long a room that has not begun may stand empty.
	LobbyTime = 10 * time.Minute
	// PacketsPerTick bounds a member's datagrams, averaged over a second. A client sends two bursts at most.
	PacketsPerTick = 2*protocol.MaxBurst + 4

	messagesPerSecond, messageBurst = 2, 16
	entriesPerSecond, entryBurst    = 1, 8

	// clockTolerance is the inverse of the share by which a player's clock may run fast.
	clockTolerance = 10
	// hiccup is the longest pause of a match that is held against nobody.
	hiccup = 500 * time.Millisecond
	// forgiveness is the inverse of the rate at which a player's pauses are forgotten. Without a memory,
	// one turn every few seconds would hold a match up for good.
	forgiveness = 4
	// longestSweep caps the time that one sweep charges, so that a pause of the relay itself drops nobody.
	longestSweep = time.Second
)

// Sweep drops whoever has run out of time. It wants calling several times a second.
func (r *Room) Sweep(now time.Time) {
	elapsed := now.Sub(r.swept)
	paused := max(elapsed-longestSweep, 0)
	r.swept = now
	for _, m := range r.members {
		r.occupied, m.heard = now, m.heard.Add(paused)
		if !r.Began() {
			continue
		}
		if r.holdsUp(m, now) {
			m.overdue += elapsed - paused
		} else {
			m.overdue = max(m.overdue-elapsed/forgiveness, 0)
		}
		switch {
		case (m.standing == inStep || m.playing) && now.Sub(m.heard) > r.config.Silence:
			r.dismiss(m, protocol.Silent.Because("silent for %v", r.config.Silence))
		case m.overdue > r.config.Silence:
			r.dismiss(m, protocol.Silent.Because("held the match up for %v", r.config.Silence))
		case m.standing != inStep && now.Sub(m.needySince) > protocol.TransferTime+r.config.Silence:
			r.dismiss(m, protocol.Silent.Because("no checkpoint restored in %v", protocol.TransferTime+r.config.Silence))
		case m.standing == inStep && r.log.complete-m.nextHash() > r.maxLag:
			r.dismiss(m, protocol.Silent.Because("more than %d ticks behind", r.maxLag))
		}
	}
	r.settle(now)
}

func (r *Room) holdsUp(m *Member, now time.Time) bool {
	return m.playing && r.log.last[m.seat] == r.log.complete && now.Sub(r.log.completed) > hiccup
}
