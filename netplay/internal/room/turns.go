package room

import (
	"slices"
	"time"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
	"github.com/fixnav/fixnav/rollback"
)

// leadSmoothing is the number of turns that a lead is averaged over. With fewer, jitter passes for a lead.
const leadSmoothing = 8

// turnLog is the match's one true order of turns. Each seat's are consecutive on the tape.
type turnLog struct {
	tape protocol.Tape
	// last is each seat's last turn, and complete the least of those.
	last     []rollback.Tick
	complete rollback.Tick
	// marks[i] is of the tick forgotten+1+i.
	marks     []mark
	forgotten rollback.Tick
	// backlog is the most complete ticks that are kept.
	backlog rollback.Tick
}

type mark struct {
	// offset is that of the tick's first turn. No turn of this or a later tick is before it.
	offset  int64
	present rollback.Players
}

func newTurnLog(players int, backlog rollback.Tick) turnLog {
	return turnLog{last: make([]rollback.Tick, players), backlog: backlog}
}

func (l *turnLog) newest() rollback.Tick { return l.forgotten + rollback.Tick(len(l.marks)) }

func (l *turnLog) mark(tick rollback.Tick) *mark { return &l.marks[tick-l.forgotten-1] }

// after returns where the turns after a tick begin.
func (l *turnLog) after(tick rollback.Tick) int64 {
	if tick == l.newest() {
		return l.tape.End()
	}
	return l.mark(tick + 1).offset
}

// write appends a seat's next turn.
func (l *turnLog) write(entry protocol.Entry) {
	if entry.Tick > l.newest() {
		l.marks = append(l.marks, mark{offset: l.tape.End()})
	}
	if entry.Kind == protocol.Played {
		l.mark(entry.Tick).present |= rollback.PlayersOf(entry.Player)
	}
	l.tape.Write(entry)
	l.last[entry.Player] = entry.Tick
	l.complete = slices.Min(l.last)
	if stale := l.complete - l.forgotten - l.backlog; stale > 0 {
		l.forgotten, l.marks = l.forgotten+stale, l.marks[stale:]
		l.tape.Forget(l.marks[0].offset)
	}
}

func (l *turnLog) writeAbsences(player rollback.Player, through rollback.Tick) {
	for l.last[player] < through {
		l.write(protocol.Entry{Kind: protocol.Absent, Player: player, Tick: l.last[player] + 1})
	}
}

func (r *Room) takeTurn(m *Member, entry protocol.Entry, now time.Time) error {
	byTheClock := rollback.Tick(now.Sub(r.began) / r.tickTime)
	switch {
	case !m.playing || entry.Player != m.seat || entry.Kind != protocol.Played:
		return protocol.Malformed.Because("a turn for seat %d, which is not the sender's to play", entry.Player)
	case entry.Tick != r.log.last[m.seat]+1:
		return protocol.Malformed.Because("the turn of tick %d after that of %d", entry.Tick, r.log.last[m.seat])
	case entry.Tick > r.log.complete+protocol.Reach || entry.Tick > byTheClock+byTheClock/clockTolerance+2*protocol.Reach:
		return protocol.Flooding.Because("the turn of tick %d is far ahead of its time", entry.Tick)
	case m.standing == inStep && entry.Tick > m.nextHash()+protocol.Reach:
		return protocol.Malformed.Because("turns up to tick %d, and no hash of tick %d", entry.Tick, m.nextHash())
	case !m.allowance.Spend(len(entry.Commands)):
		return protocol.Flooding.Because("more than %d bytes of commands a tick", protocol.TurnRate)
	}
	r.creditTurn(m, now)
	r.log.write(entry)
	r.measureLead(m)
	return nil
}

// measureLead compares players by when their turns reach the relay. Whoever evens that out has
// only its own round trip to predict across, however far away the others are.
func (r *Room) measureLead(m *Member) {
	lead := 0
	for _, other := range r.members {
		if other.playing {
			lead = max(lead, int(r.log.last[m.seat]-r.log.last[other.seat]))
		}
	}
	m.lead += (lead*protocol.LeadScale - m.lead) / leadSmoothing
}

// fillEmptySeats is how a player is dropped: after its last turn on the tape come absences,
// so all see it go on the same tick.
func (r *Room) fillEmptySeats() {
	for i := range r.seats {
		if holder := r.seats[i].holder; holder == nil || !holder.playing {
			r.log.writeAbsences(rollback.Player(i), r.log.newest())
		}
	}
}

func (r *Room) takeReady(m *Member, ready *protocol.Ready) error {
	if m.role != protocol.Player || m.playing || !m.started {
		return protocol.Malformed.Because("ready, with no seat to return to")
	}
	m.ready = ready
	return nil
}

// reseat lets a returning player play again, far enough ahead that nobody waits for it to hear so.
func (r *Room) reseat(m *Member) {
	if m.ready == nil || !r.mayReturn(m) {
		return
	}
	r.log.writeAbsences(m.seat, min(r.log.newest()+rollback.Tick(m.ready.Grace), r.log.complete+protocol.Reach-1))
	m.playing, m.ready = true, nil
	m.peer.Post(&protocol.Seat{First: r.log.last[m.seat] + 1})
	r.config.Log.Info("returned", "member", m, "tick", r.log.last[m.seat]+1)
}
