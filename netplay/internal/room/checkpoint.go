package room

import (
	"slices"
	"time"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
	"github.com/fixnav/fixnav/rollback"
)

const (
	// Each request costs a donor a snapshot's upload, so whoever keeps needing one is soon made to wait.
	asksPerSecond, askBurst = 0.2, mostRejections
	// mostRejections lets a member try every donor that there can be.
	mostRejections = rollback.MaxPlayers + 1
)

// errand is the fetching of one checkpoint, which then serves all who need one.
type errand struct {
	// donor was asked, and has not answered.
	donor *Member
	// since is when the donor was asked, or the offer came.
	since time.Time
	// turn moves on to the next donor whenever one disappoints.
	turn int
	// offer waits for the verdict on its tick.
	offer *rollback.Checkpoint
}

func isNeedy(m *Member) bool { return m.standing == needy }

func (r *Room) fetchCheckpoint(now time.Time) {
	e := &r.errand
	if !slices.ContainsFunc(r.members, isNeedy) {
		e.donor, e.offer = nil, nil
		return
	}
	if e.offer != nil && e.offer.Tick < r.verdict.next {
		r.deliver(*e.offer, now)
		e.offer = nil
		r.fetchCheckpoint(now)
		return
	}
	underWay := (e.offer != nil || e.donor != nil && !e.donor.gone) && now.Sub(e.since) < r.config.Silence
	if underWay || !r.asks.AllowN(now, 1) {
		return
	}
	if e.donor != nil || e.offer != nil {
		e.turn++
	}
	if e.donor, e.offer, e.since = r.pickDonor(), nil, now; e.donor == nil {
		r.turnAwayNeedy()
	} else if !e.donor.OwesOffer() {
		e.donor.owed = true
		e.donor.peer.Post(&protocol.Ask{})
	}
}

// pickDonor tries the arbiter first, who has no player waiting on its connection.
func (r *Room) pickDonor() *Member {
	donors := slices.DeleteFunc(slices.Clone(r.members), func(m *Member) bool { return m.weight() == 0 })
	if len(donors) == 0 {
		return nil
	}
	slices.SortStableFunc(donors, func(a, b *Member) int { return b.weight() - a.weight() })
	return donors[r.errand.turn%len(donors)]
}

func (r *Room) turnAwayNeedy() {
	for _, m := range r.members {
		if isNeedy(m) {
			r.dismiss(m, protocol.Closed.Because("nobody is left who has the state of the match"))
		}
	}
}

// takeOffer also takes one from a donor that was given up on, who may merely be slow. Its tick need not be
// complete, since the stream can overtake the donor's own turns.
func (r *Room) takeOffer(m *Member, offer rollback.Checkpoint, now time.Time) error {
	if !m.OwesOffer() {
		return protocol.Malformed.Because("a checkpoint that nobody asked for")
	}
	m.owed, r.errand.donor, r.errand.offer, r.errand.since = false, nil, &offer, now
	return nil
}

// deliver passes on an offer that has the true hash. That the snapshot has that hash, only a game can tell.
func (r *Room) deliver(offer rollback.Checkpoint, now time.Time) {
	forgotten := offer.Tick <= r.log.forgotten && r.log.forgotten > 0
	if forgotten || r.verdict.at(offer.Tick) != (verdict{offer.Hash, true}) {
		r.errand.turn++
		return
	}
	if offer.Present = 0; offer.Tick > 0 {
		offer.Present = r.log.mark(offer.Tick).present
	}
	resume := &protocol.Resume{Checkpoint: offer, Offset: r.log.after(offer.Tick)}
	for _, m := range r.members {
		if !isNeedy(m) || offer.Tick < m.badTick {
			continue
		}
		if !m.listening && !m.playing {
			m.started, m.acked, m.offered, m.heard = true, resume.Offset, resume.Offset, now
		}
		m.standing = restoring
		m.peer.Post(resume)
	}
}

func (r *Room) takeRejection(m *Member) error {
	if m.standing != restoring {
		return protocol.Malformed.Because("a rejection without a checkpoint")
	}
	if m.rejections++; m.rejections >= mostRejections {
		return protocol.Desynced.Because("none of %d checkpoints restored to its hash", m.rejections)
	}
	m.standing = needy
	r.errand.turn++
	return nil
}
