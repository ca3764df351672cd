package rollback

import (
	"cmp"
	"fmt"

	"github.com/fixnav/fixnav/replay"
)

// Checkpoint is a confirmed tick that another session can start from, or be resynchronised to.
type Checkpoint struct {
	Tick     Tick
	Present  Players
	Hash     uint64
	Snapshot []byte
}

// Checkpoint returns the last confirmed tick that has a snapshot, of which it makes a copy.
// Whoever starts from it needs every turn after it.
func (s *Session) Checkpoint() Checkpoint {
	tick := s.snapshots.latest(s.confirmed)
	page := s.ledger.page(tick)
	return Checkpoint{tick, page.present, page.hash, append([]byte(nil), s.snapshots.at(tick)...)}
}

// Hash returns the hash of a confirmed tick that is within the history.
func (s *Session) Hash(tick Tick) (uint64, bool) {
	if tick < s.oldestKept() || tick > s.confirmed {
		return 0, false
	}
	return s.ledger.page(tick).hash, true
}

func (s *Session) oldestKept() Tick {
	return max(s.snapshots.start, s.confirmed-Tick(s.config.History))
}

// AppendDump appends the snapshot of a confirmed tick within the history, for state.Diff or
// replay.Writer.Dump. A tick between two snapshots is simulated again, and the game is then put
// back. If that gives another hash than the first time, the result comes with ErrUnrepeatable.
func (s *Session) AppendDump(dst []byte, tick Tick) ([]byte, error) {
	want, kept := s.Hash(tick)
	if !kept {
		return dst, refuse(ErrNotKept, "tick %d is outside %d to %d", tick, s.oldestKept(), s.confirmed)
	}
	from := s.snapshots.latest(tick)
	if from == tick {
		return append(dst, s.snapshots.at(tick)...), nil
	}
	s.park()
	if err := s.rewind(from); err != nil {
		return dst, err
	}
	for next := from + 1; next <= tick; next++ {
		s.repeat(next)
	}
	dst = s.game.AppendSnapshot(dst)
	unrepeatable := s.checkHash(tick, want)
	return dst, cmp.Or(s.unpark(), unrepeatable)
}

// Resync replaces a state that has diverged with another peer's checkpoint, which may be before
// or after the confirmed tick, and plays on from it to the present tick. It keeps the turns, and
// forgets the history, so dump the bad tick first. No tick is confirmed twice: OnConfirm gets
// a Start frame for the later of the two ticks. An error changes nothing.
func (s *Session) Resync(from Checkpoint) error {
	if from.Tick >= 0 && from.Tick < s.oldestTurn()-1 {
		return refuse(ErrNotKept, "the turns after tick %d are gone; the oldest is of tick %d", from.Tick, s.oldestTurn())
	}
	if err := s.adopt(from); err != nil {
		return err
	}
	start, present, reached := from.Tick, from.Present, s.tick
	for ; start < s.confirmed; start++ {
		s.repeat(start + 1)
		present = s.ledger.page(start + 1).present
	}
	if s.missing(start) != 0 || start > reached {
		s.origin = start
	}
	// Ticks that the checkpoint skips were last played on guesses, and a later Resync may repeat them.
	for tick := max(s.confirmed, s.origin) + 1; tick <= start; tick++ {
		s.predict(tick)
	}
	s.begin(start, present)
	for s.tick < reached {
		s.tick++
		s.play(s.tick, true)
	}
	s.confirm()
	return nil
}

// adopt sets the game to a checkpoint, or leaves it as it was.
func (s *Session) adopt(from Checkpoint) error {
	if err := cmp.Or(checkRange("the checkpoint's tick", from.Tick, 0, replay.MaxTick), s.config.checkPlayers(from.Present)); err != nil {
		return err
	}
	s.park()
	if err := s.game.Restore(from.Snapshot); err != nil {
		return fmt.Errorf("rollback: the checkpoint of tick %d: %w", from.Tick, err)
	}
	if err := s.checkHash(from.Tick, from.Hash); err != nil {
		return cmp.Or(s.unpark(), err)
	}
	return nil
}

// begin takes the game's state as that of a confirmed tick, before which there is no history.
func (s *Session) begin(tick Tick, present Players) {
	s.confirmed, s.tick, s.firstWrong, s.snapshots.start = tick, tick, never, tick
	for p := range s.config.everyone().All() {
		seat := &s.seats[p]
		seat.received, seat.newest, seat.written = max(seat.received, tick), max(seat.newest, tick), max(seat.written, tick)
		s.extendReceived(p)
	}
	page := s.ledger.page(tick)
	page.present, page.hash = present, s.game.Hash()
	s.snapshots.take(tick, s.game)
	if s.config.OnConfirm != nil {
		s.config.OnConfirm(Frame{Input: Input{Tick: tick, Present: present}, Hash: page.hash, Snapshot: s.snapshots.at(tick), Start: true})
	}
}

func (s *Session) checkHash(tick Tick, want uint64) error {
	if got := s.game.Hash(); got != want {
		return refuse(ErrUnrepeatable, "tick %d had the hash %016x, and now has %016x", tick, want, got)
	}
	return nil
}

func (s *Session) park() { s.parked = s.game.AppendSnapshot(s.parked[:0]) }

func (s *Session) unpark() error {
	if err := s.game.Restore(s.parked); err != nil {
		return fmt.Errorf("rollback: the game cannot restore its own snapshot: %w", err)
	}
	return nil
}
