package room

import (
	"slices"
	"time"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
	"github.com/fixnav/fixnav/rollback"
)

// The arbiter breaks any tie and outweighs one player, but not two who agree.
const playerWeight, arbiterWeight = 2, 3

// mostAlarms is how often in a match a spectator's mismatch makes everybody else dump a tick.
const mostAlarms = 4

// record is what is held against a seat, or a member without one.
type record struct {
	diverged bool
	// barred is why it may not return.
	barred *protocol.Refusal
}

// verdicts holds the true hashes of the last ticks before next.
type verdicts struct {
	next, backlog rollback.Tick
	recent        []verdict
}

// verdict is not known for a tick that every voter skipped by taking a checkpoint.
type verdict struct {
	hash  uint64
	known bool
}

func (v *verdicts) add(latest verdict) {
	v.next, v.recent = v.next+1, append(v.recent, latest)
	v.recent = v.recent[max(len(v.recent)-int(v.backlog), 0):]
}

func (v *verdicts) at(tick rollback.Tick) verdict {
	if age := v.next - tick; age > 0 && age <= rollback.Tick(len(v.recent)) {
		return v.recent[len(v.recent)-int(age)]
	}
	return verdict{}
}

// weight is 0 for whoever is checked but has no say: a spectator, or a player who is catching up.
func (m *Member) weight() int {
	switch {
	case m.standing != inStep || m.gone:
		return 0
	case m.role == protocol.Arbiter:
		return arbiterWeight
	case m.playing:
		return playerWeight
	}
	return 0
}

func (r *Room) takeHash(m *Member, entry protocol.Entry) error {
	switch {
	case entry.Tick > r.log.complete:
		return protocol.Malformed.Because("a hash of tick %d, which nobody can have confirmed", entry.Tick)
	case entry.Kind == protocol.Restarted && m.standing == restoring:
		m.standing, m.unchecked, m.rejections = inStep, entry.Tick, 0
	case entry.Kind == protocol.Restarted:
		return protocol.Malformed.Because("a restart without a checkpoint")
	case m.standing != inStep:
		return nil
	case entry.Tick != m.nextHash():
		return protocol.Malformed.Because("the hash of tick %d in place of %d", entry.Tick, m.nextHash())
	}
	m.hashes = append(m.hashes, entry.Hash)
	return nil
}

// judge decides every tick on which all voters have reported, and holds all members to the verdicts.
func (r *Room) judge(now time.Time) {
	r.checkAll(now)
	for !r.void && r.votesAreIn() {
		winner, tied := r.tally()
		if tied {
			r.declareVoid()
			return
		}
		r.verdict.add(winner)
		r.checkAll(now)
	}
}

func (r *Room) votesAreIn() bool {
	anyVoter := false
	for _, m := range r.members {
		if m.weight() > 0 {
			if m.nextHash() <= r.verdict.next {
				return false
			}
			anyVoter = true
		}
	}
	return anyVoter
}

// vote returns a member's hash of the tick to be decided, and its weight.
func (r *Room) vote(m *Member) (hash uint64, weight int) {
	if m.weight() == 0 || m.unchecked != r.verdict.next {
		return 0, 0
	}
	return m.hashes[0], m.weight()
}

func (r *Room) tally() (winner verdict, tied bool) {
	most := 0
	for _, m := range r.members {
		hash, weight := r.vote(m)
		if weight == 0 || winner.known && hash == winner.hash {
			continue
		}
		support := 0
		for _, other := range r.members {
			if theirs, weight := r.vote(other); theirs == hash {
				support += weight
			}
		}
		if support > most {
			winner, most, tied = verdict{hash, true}, support, false
		} else if support == most {
			tied = true
		}
	}
	return winner, tied
}

func (r *Room) declareVoid() {
	r.void, r.desynced = true, true
	r.config.Log.Warn("desync, with the vote tied", "tick", r.verdict.next)
	for _, m := range r.members {
		m.peer.Post(&protocol.Mismatch{Tick: r.verdict.next, Fate: protocol.Undecided})
		r.dismiss(m, protocol.Desynced.Because("the vote on tick %d was tied", r.verdict.next))
	}
}

// checkAll takes from each member the hashes that are right, and deals with any that is wrong.
func (r *Room) checkAll(now time.Time) {
	for _, m := range r.members {
		for len(m.hashes) > 0 && m.unchecked < r.verdict.next && !r.isWrong(m) {
			m.hashes, m.unchecked = m.hashes[1:], m.unchecked+1
		}
	}
	for _, m := range r.members {
		if r.isWrong(m) {
			r.correct(m.unchecked, now)
		}
	}
}

func (r *Room) isWrong(m *Member) bool {
	truth := r.verdict.at(m.unchecked)
	return len(m.hashes) > 0 && truth.known && truth.hash != m.hashes[0]
}

// correct has everybody dump a tick, and resynchronises or removes those who got it wrong.
func (r *Room) correct(tick rollback.Tick, now time.Time) {
	isOdd := func(m *Member) bool { return m.unchecked == tick && r.isWrong(m) }
	var odd rollback.Players
	for _, m := range r.members {
		if isOdd(m) && m.role == protocol.Player {
			odd |= rollback.PlayersOf(m.seat)
		}
	}
	serious := slices.ContainsFunc(r.members, func(m *Member) bool { return isOdd(m) && m.role != protocol.Spectator })
	if r.desynced = r.desynced || serious; !serious {
		r.alarms++
	}
	for _, m := range r.members {
		if mismatch := (&protocol.Mismatch{Tick: tick, Odd: odd}); isOdd(m) {
			r.overrule(m, mismatch, now)
		} else if serious || r.alarms <= mostAlarms {
			m.peer.Post(mismatch)
		}
	}
}

// overrule counts a player's divergences by the seat, so that a new connection is no fresh start.
func (r *Room) overrule(m *Member, mismatch *protocol.Mismatch, now time.Time) {
	r.config.Log.Warn("desync", "tick", mismatch.Tick, "member", m)
	m.need(r.log.complete, now)
	m.badTick = mismatch.Tick
	record := &m.record
	if m.role == protocol.Player {
		record = &r.seats[m.seat].record
	}
	if !record.diverged {
		record.diverged, mismatch.Fate = true, protocol.Resynchronised
		m.peer.Post(mismatch)
		return
	}
	record.barred, mismatch.Fate = protocol.Desynced.Because("diverged for the second time, at tick %d", mismatch.Tick), protocol.Removed
	m.peer.Post(mismatch)
	r.dismiss(m, record.barred)
}
