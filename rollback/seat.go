package rollback

import (
	"cmp"
	"math"

	"github.com/fixnav/fixnav/replay"
)

const never Tick = math.MaxInt64

// seat is what a session knows of one player.
type seat struct {
	// All turns up to received are known, and none after newest.
	received, newest Tick
	droppedAt        Tick

	// For a local player, written is the last turn that is no longer open to commands.
	written Tick
	delay   Tick
	pending Commands
}

// Submit copies a local player's command into the next turn that Advance writes. That is the turn
// of tick Tick()+1+delay; or a later one, if a stall or a longer delay has written that already.
func (s *Session) Submit(p Player, command []byte) error {
	if err := s.checkLocal(p); err != nil {
		return err
	}
	s.seats[p].pending = s.seats[p].pending.Append(command)
	return nil
}

// SetDelay changes a local player's input delay, at any time and without telling anyone.
// No command is lost, repeated or reordered by it.
func (s *Session) SetDelay(p Player, ticks int) error {
	if err := cmp.Or(s.checkLocal(p), checkRange("the delay", ticks, 0, MaxDelay)); err != nil {
		return err
	}
	s.seats[p].delay = Tick(ticks)
	return nil
}

func (s *Session) checkLocal(p Player) error {
	if !s.local.Has(p) {
		return refuse(ErrInvalid, "player %d is not one of the local players %v", p, s.local)
	}
	return nil
}

// TakeSeat makes a player local from a tick on, with the configured delay. The seat's earlier turns
// must still be received. So a returning player starts as a spectator, catches up while the
// others play on, and then takes the seat at the tick after its last absent turn.
func (s *Session) TakeSeat(p Player, first Tick) error {
	if err := cmp.Or(s.config.checkPlayer(p), checkRange("the first tick", first, 1, replay.MaxTick)); err != nil {
		return err
	}
	switch seat := &s.seats[p]; {
	case s.local.Has(p):
		return refuse(ErrConflict, "player %d is local already", p)
	case seat.droppedAt != never:
		return refuse(ErrConflict, "player %d was dropped for good at tick %d", p, seat.droppedAt)
	case first <= seat.newest:
		return refuse(ErrConflict, "player %d cannot start at tick %d, having a turn for tick %d", p, first, seat.newest)
	default:
		s.local |= PlayersOf(p)
		seat.written, seat.delay = first-1, Tick(s.config.Delay)
		return nil
	}
}

// Drop empties a seat for good, from a tick on, in place of any turns already received. It is for
// peers without a relay, who must all give the same tick: one more than the highest Received that
// any of them has for the player, whose turns up to there they pass to each other. A seat that may
// be taken again needs absent turns instead; see Turn.
func (s *Session) Drop(p Player, tick Tick) error {
	if err := cmp.Or(s.config.checkPlayer(p), checkRange("the tick", tick, 1, replay.MaxTick)); err != nil {
		return err
	}
	seat := &s.seats[p]
	switch {
	case tick == seat.droppedAt:
		return nil
	case seat.droppedAt != never:
		return refuse(ErrConflict, "player %d was dropped at tick %d, not %d", p, seat.droppedAt, tick)
	case s.local.Has(p):
		return refuse(ErrInvalid, "player %d is local", p)
	case tick <= s.confirmed:
		return refuse(ErrConflict, "player %d cannot be dropped at tick %d, since tick %d is confirmed", p, tick, s.confirmed)
	}
	seat.droppedAt, seat.written = tick, tick-1
	s.writeAbsences(p, max(seat.newest, s.tick))
	return nil
}

// writeTurns writes all that this machine owes before a tick is played.
func (s *Session) writeTurns(tick Tick) {
	for p := range s.config.everyone().All() {
		if seat := &s.seats[p]; s.local.Has(p) {
			s.writeLocalTurns(p, tick+seat.delay)
		} else if seat.droppedAt != never {
			s.writeAbsences(p, tick)
		}
	}
}

func (s *Session) writeLocalTurns(p Player, last Tick) {
	for seat := &s.seats[p]; seat.written < last; {
		seat.written++
		turn := Turn{Player: p, Tick: seat.written}
		if before := s.ledger.turn(turn.Tick-1, p); s.config.Prediction == PredictRepeat && before.known {
			turn.Commands = before.commands
		}
		if turn.Tick == last && len(seat.pending) > 0 {
			turn.Commands, seat.pending = seat.pending, seat.pending[:0]
		}
		s.learn(turn)
	}
}

func (s *Session) writeAbsences(p Player, last Tick) {
	for seat := &s.seats[p]; seat.written < last; {
		seat.written++
		s.learn(Turn{Player: p, Tick: seat.written, Absent: true})
	}
}
