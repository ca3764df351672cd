package rollback

import (
	"bytes"
	"encoding/binary"
	"iter"
)

// Commands is a list of commands as it travels: each is its length, as a uvarint, and its bytes.
type Commands []byte

// Append returns the list with one more command.
func (c Commands) Append(command []byte) Commands {
	return append(binary.AppendUvarint(c, uint64(len(command))), command...)
}

// All yields the commands, up to any that is malformed.
func (c Commands) All() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for command, rest, ok := c.cut(); ok && yield(command); {
			command, rest, ok = rest.cut()
		}
	}
}

func (c Commands) cut() (command []byte, rest Commands, ok bool) {
	length, width := binary.Uvarint(c)
	if width <= 0 || length > uint64(len(c)-width) {
		return nil, c, false
	}
	end := width + int(length)
	return c[width:end:end], c[end:], true
}

// Turn is what one seat contributes to one tick. Every seat has exactly one for every tick, even
// if it has no commands or no player, and a tick is confirmed when all of its turns are known.
type Turn struct {
	Player Player
	Tick   Tick
	// Absent says that the seat is empty. Whoever has the last word on a match, such as a relay,
	// drops a player by writing absent turns after the last that it passed on, and lets one join
	// by ceasing to. All peers then agree on the tick, in whatever order they hear of it.
	Absent   bool
	Commands Commands
}

// Valid reports whether the commands are well formed, and an absent turn has none.
// A relay should pass on no other, since no session takes it.
func (t Turn) Valid() bool {
	rest := t.Commands
	for ok := !t.Absent; ok; {
		_, rest, ok = rest.cut()
	}
	return len(rest) == 0
}

// Receipt is what became of a turn that a session was given.
type Receipt uint8

const (
	// Refused comes with an error, and changes nothing.
	Refused Receipt = iota
	// Accepted means that the turn was new, and is kept, whether or not earlier ones are missing.
	Accepted
	// Duplicate means that the same turn was known already.
	Duplicate
	// TooOld means that the tick was confirmed so long ago that the turn is ignored.
	TooOld
	// TooEarly means that the tick is more than Horizon beyond the confirmed one.
	// The turn is not kept, and must be given again later.
	TooEarly
	// Superseded means that the turn is ignored, because Drop has emptied its seat by then.
	Superseded
)

// String returns "accepted", "too old" and so on.
func (r Receipt) String() string {
	names := [...]string{"refused", "accepted", "duplicate", "too old", "too early", "superseded"}
	if int(r) >= len(names) {
		return "unknown"
	}
	return names[r]
}

// Receive takes a turn from another machine, and copies it. Turns may come in any order and any
// number of times. One that proves a prediction wrong is acted on by the next Advance.
//
// It is ErrConflict if the turn differs from one already known, which stands, or if it is a local
// player's that this session has yet to write.
func (s *Session) Receive(turn Turn) (Receipt, error) {
	if err := s.config.checkPlayer(turn.Player); err != nil {
		return Refused, err
	}
	seat := &s.seats[turn.Player]
	switch {
	case !turn.Valid():
		return Refused, refuse(ErrInvalid, "player %d's commands for tick %d are malformed", turn.Player, turn.Tick)
	case turn.Tick < s.oldestTurn():
		return TooOld, nil
	case turn.Tick > s.confirmed+Horizon:
		return TooEarly, nil
	case turn.Tick >= seat.droppedAt:
		return Superseded, nil
	}
	switch held := s.ledger.turn(turn.Tick, turn.Player); {
	case held.known && held.matches(turn):
		return Duplicate, nil
	case held.known:
		return Refused, refuse(ErrConflict, "player %d has two different turns for tick %d", turn.Player, turn.Tick)
	case s.local.Has(turn.Player) && turn.Tick > seat.written:
		return Refused, refuse(ErrConflict, "the turn of local player %d for tick %d came from elsewhere", turn.Player, turn.Tick)
	}
	s.learn(turn)
	return Accepted, nil
}

// Received returns the tick up to which all of a player's turns are known. For a remote player it
// is what to acknowledge, and for a local one it is the last turn there is to send.
func (s *Session) Received(p Player) Tick {
	if int(p) >= s.config.Players {
		return 0
	}
	return s.seats[p].received
}

// Turn returns a known turn, to be sent until it is acknowledged. Its commands last until the
// session next changes. Turns are kept for as long as another player can lack them, which is
// at least MaxDelay+MaxWindow+1 ticks after they are confirmed.
func (s *Session) Turn(p Player, tick Tick) (Turn, bool) {
	if int(p) >= s.config.Players || tick < s.oldestHeld() || tick > s.confirmed+Horizon {
		return Turn{}, false
	}
	held := s.ledger.turn(tick, p)
	if !held.known {
		return Turn{}, false
	}
	return Turn{p, tick, held.absent, held.commands}, true
}

// learn makes a turn final, and notes whether the game was stepped with another.
func (s *Session) learn(turn Turn) {
	held, seat := s.ledger.turn(turn.Tick, turn.Player), &s.seats[turn.Player]
	if turn.Tick <= s.tick && !held.matches(turn) {
		s.firstWrong = min(s.firstWrong, turn.Tick)
	}
	held.set(turn.Absent, turn.Commands)
	held.known = true
	seat.newest = max(seat.newest, turn.Tick)
	s.extendReceived(turn.Player)
}

func (s *Session) extendReceived(p Player) {
	seat := &s.seats[p]
	for seat.received < seat.newest && s.ledger.turn(seat.received+1, p).known {
		seat.received++
	}
}

// entry is a turn as a session holds it. Unless it is known, it is the guess that was last played.
type entry struct {
	known, absent bool
	commands      Commands
}

func (e *entry) matches(turn Turn) bool {
	return e.absent == turn.Absent && bytes.Equal(e.commands, turn.Commands)
}

func (e *entry) set(absent bool, commands Commands) {
	e.absent, e.commands = absent, append(e.commands[:0], commands...)
}
