package room

import (
	"cmp"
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
	// donor was asked last.
	donor *Member
	// since is when the donor was asked, or its offer came.
	since time.Time
	// offer waits for the verdict on its tick.
	offer *rollback.Checkpoint
}

func isNeedy(m *Member) bool { return m.standing == needy }

func (r *Room) fetchCheckpoint(now time.Time) {
	e := &r.errand
	if e.offer != nil && e.offer.Tick < r.verdict.next {
		r.deliver(*e.offer, e.donor, now)
		*e = errand{}
	}
	if !slices.ContainsFunc(r.members, isNeedy) {
		*e = errand{}
		for _, m := range r.members {
			m.oversized = false
		}
		return
	}
	if r.isUnderWay(now) {
		return
	}
	if e.donor != nil {
		e.donor.letDowns++
	}
	*e = errand{}
	if donor := r.pickDonor(); donor == nil {
		r.turnAwayNeedy()
	} else if r.asks.AllowN(now, 1) {
		if *e = (errand{donor: donor, since: now}); !donor.owed {
			donor.owed = true
			donor.peer.Post(&protocol.Ask{})
		}
	}
}

// isUnderWay waits for a donor whose upload makes progress, but not for so long that one could keep the others from being asked.
func (r *Room) isUnderWay(now time.Time) bool {
	e := &r.errand
	if e.donor == nil || e.donor.gone && e.offer == nil {
		return false
	}
	uploading := e.offer == nil && now.Sub(e.donor.progressed) < r.config.Silence && now.Sub(e.since) < protocol.TransferPause
	return uploading || now.Sub(e.since) < r.config.Silence
}

// pickDonor takes the best connected of those who have let the room down least. On a tie it is the arbiter, whom nobody waits for.
func (r *Room) pickDonor() *Member {
	donors := slices.DeleteFunc(slices.Clone(r.members), func(m *Member) bool { return m.weight() == 0 || m.oversized })
	if len(donors) == 0 {
		return nil
	}
	return slices.MinFunc(donors, func(a, b *Member) int {
		return cmp.Or(a.letDowns-b.letDowns, cmp.Compare(a.peer.Slowness(), b.peer.Slowness()), b.weight()-a.weight())
	})
}

// turnAwayNeedy believes that the state is too large only once every donor has said so.
func (r *Room) turnAwayNeedy() {
	why := protocol.Closed.Because("nobody is left who has the state of the match")
	if slices.ContainsFunc(r.members, func(m *Member) bool { return m.oversized }) {
		why = protocol.Flooding.Because("the match's snapshot has more than %d bytes", protocol.MaxSnapshot)
	}
	for _, m := range r.members {
		if isNeedy(m) {
			r.dismiss(m, why)
		}
	}
}

// takeOffer also takes one from a donor that was given up on, who may merely be slow. Its tick need not be
// complete, since the stream can overtake the donor's own turns.
func (r *Room) takeOffer(m *Member, offer rollback.Checkpoint, now time.Time) error {
	if !m.OwesOffer() {
		return protocol.Malformed.Because("a checkpoint that nobody asked for")
	}
	if m.owed, m.oversized = false, len(offer.Snapshot) == 0; !m.oversized {
		r.errand = errand{m, now, &offer}
	} else if r.errand.donor == m {
		r.errand = errand{}
	}
	return nil
}

// deliver passes on an offer that has the true hash. That the snapshot has that hash, only a game can tell.
func (r *Room) deliver(offer rollback.Checkpoint, donor *Member, now time.Time) {
	forgotten := offer.Tick <= r.log.forgotten && r.log.forgotten > 0
	if forgotten || r.verdict.at(offer.Tick) != (verdict{offer.Hash, true}) {
		donor.letDowns++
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
		m.standing, m.source, m.progressed = restoring, donor, now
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
	m.source.letDowns++
	return nil
}
