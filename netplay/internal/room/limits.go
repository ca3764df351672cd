package room

import (
	"time"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
	"github.com/fixnav/fixnav/rollback"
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
	// longestSweep caps the time that is charged at once, so that a pause of the relay itself drops nobody.
	longestSweep = time.Second
)

// transfer follows a member's wait for a checkpoint.
type transfer struct {
	// streamed is what the peer had counted at the last sweep. progressed is when that last grew, or the donor's did.
	streamed               int64
	needySince, progressed time.Time
	// excused is the ticks that went by while it waited, from the tick needyFrom, and that it has yet to catch up.
	needyFrom, excused rollback.Tick
}

// Sweep drops whoever has run out of time. It wants calling several times a second.
func (r *Room) Sweep(now time.Time) {
	paused := max(now.Sub(r.swept)-longestSweep, 0)
	r.swept = now
	if len(r.members) > 0 {
		r.occupied = now
	}
	if !r.Began() {
		return
	}
	r.chargeLaggards(now)
	var excused rollback.Tick
	for _, m := range r.members {
		m.heard = m.heard.Add(paused)
		r.followTransfer(m, now)
		excused = max(excused, m.excused)
		if why := r.overstay(m, now); why != nil {
			r.dismiss(m, why)
		}
	}
	r.log.backlog = r.maxLag + spareBacklog + excused
	r.verdict.backlog = r.log.backlog
	r.settle(now)
}

func (r *Room) followTransfer(m *Member, now time.Time) {
	if streamed := m.peer.Streamed(); streamed > m.streamed {
		m.streamed, m.progressed = streamed, now
	}
	if donor := r.errand.donor; isNeedy(m) && donor != nil && donor.progressed.After(m.progressed) {
		m.progressed = donor.progressed
	}
	if m.standing == inStep {
		m.excused = min(m.excused, max(r.lag(m), 0))
	} else {
		m.excused = min(r.log.complete-m.needyFrom, protocol.TicksIn(protocol.LongestTransfer, r.config.Header.TickRate))
	}
}

func (r *Room) lag(m *Member) rollback.Tick { return r.log.complete - m.nextHash() }

// overstay returns the limit of time that a member has passed, or nil.
func (r *Room) overstay(m *Member, now time.Time) *protocol.Refusal {
	silence, waiting := r.config.Silence, m.standing != inStep
	switch {
	case (!waiting || m.playing) && now.Sub(m.heard) > silence:
		return protocol.Silent.Because("silent for %v", silence)
	case m.playing && r.seats[m.seat].debt > r.mostDebt():
		return protocol.Silent.Because("held the match up for %v, or for more than %.3g%% of the time", silence, 100*r.share())
	case waiting && now.Sub(m.progressed) > protocol.TransferPause+silence:
		return protocol.Silent.Because("its snapshot made no progress for %v", protocol.TransferPause+silence)
	case waiting && now.Sub(m.needySince) > protocol.LongestTransfer+silence:
		return protocol.Silent.Because("its snapshot took more than %v", protocol.LongestTransfer+silence)
	case !waiting && r.lag(m) > r.maxLag+m.excused:
		return r.tooFarBehind()
	}
	return nil
}

func (r *Room) tooFarBehind() *protocol.Refusal {
	return protocol.Silent.Because("more than %d ticks behind", r.maxLag)
}
