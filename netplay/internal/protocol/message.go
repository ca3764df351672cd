package protocol

import (
	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/rollback"
)

// Message is anything that travels on the stream. It is a pointer to one of this file's structs.
type Message interface {
	// fields shows each field to a coder, which makes writing and reading one description.
	fields(*coder)
}

// Role is what a member of a room does.
type Role uint8

// The roles.
const (
	Player Role = iota
	Spectator
	Arbiter
)

// Fate is what a mismatch means for the member who is told of it.
type Fate uint8

const (
	// Unaffected is a member whose state stands.
	Unaffected Fate = iota
	// Resynchronised is one that is about to get a checkpoint.
	Resynchronised
	// Removed is one that diverged for the second time.
	Removed
	// Undecided is everybody, when no state had the most votes. The match is over.
	Undecided
)

// Open asks a relay for a room, as the first message of a connection. Opened is the answer.
type Open struct {
	Secret  Secret
	Header  replay.Header
	Players uint8
	Arbiter bool
}

// Opened gives the secrets of a new room.
type Opened struct{ Guests, Arbiter Secret }

// Hello asks to enter a room, as the first message of a connection. Welcome is the answer.
type Hello struct {
	Secret    Secret
	Header    replay.Header
	Spectator bool
}

// Welcome gives a member its place. A player's Ticket is the secret that leads back to its seat.
type Welcome struct {
	Role    Role
	Seat    rollback.Player
	Players uint8
	Ticket  Secret
}

// Begin starts the match at tick 0, with every seat taken.
type Begin struct{}

// Ask asks a member for an Offer.
type Ask struct{}

// Offer is a checkpoint, whose snapshot is compressed. The relay never looks into that.
// Without a snapshot, it says that the state is larger than MaxSnapshot.
type Offer struct{ Checkpoint rollback.Checkpoint }

// Resume passes an offer on to a member that joins late or has diverged. The turns after it are
// on the room's tape from Offset. The answer is a Restarted entry, or Reject.
type Resume struct {
	Checkpoint rollback.Checkpoint
	Offset     int64
}

// Reject says that a checkpoint did not restore to its hash.
type Reject struct{}

// Ready says that a returning player has caught up, and can play in Grace ticks. Seat is the answer.
type Ready struct{ Grace uint8 }

// Seat gives the tick of a returning player's first turn.
type Seat struct{ First rollback.Tick }

// Mismatch gives the first tick on which somebody's hash differed, and the players who were outvoted.
type Mismatch struct {
	Tick rollback.Tick
	Odd  rollback.Players
	Fate Fate
}

// Goodbye asks the relay to hang up. Unlike the packet that closes a connection, it is repeated if lost.
type Goodbye struct{}

// IsLast reports whether whoever gets a message hangs up on it.
func IsLast(m Message) bool {
	switch m := m.(type) {
	case *Opened, *Goodbye:
		return true
	case *Mismatch:
		return m.Fate >= Removed
	}
	return false
}

func (m *Open) fields(c *coder) {
	c.secret(&m.Secret)
	c.header(&m.Header)
	small(c, &m.Players, rollback.MaxPlayers)
	c.flag(&m.Arbiter)
}

func (m *Opened) fields(c *coder) {
	c.secret(&m.Guests)
	c.secret(&m.Arbiter)
}

func (m *Hello) fields(c *coder) {
	c.secret(&m.Secret)
	c.header(&m.Header)
	c.flag(&m.Spectator)
}

func (m *Welcome) fields(c *coder) {
	small(c, &m.Role, Arbiter)
	small(c, &m.Seat, rollback.MaxPlayers-1)
	small(c, &m.Players, rollback.MaxPlayers)
	c.secret(&m.Ticket)
}

func (m *Resume) fields(c *coder) {
	c.checkpoint(&m.Checkpoint)
	small(c, &m.Offset, maxOffset)
}

func (m *Mismatch) fields(c *coder) {
	small(c, &m.Tick, replay.MaxTick)
	small(c, &m.Odd, ^rollback.Players(0))
	small(c, &m.Fate, Undecided)
}

func (m *Offer) fields(c *coder) { c.checkpoint(&m.Checkpoint) }
func (m *Ready) fields(c *coder) { small(c, &m.Grace, rollback.MaxDelay) }
func (m *Seat) fields(c *coder)  { small(c, &m.First, replay.MaxTick) }
func (*Begin) fields(*coder)     {}
func (*Goodbye) fields(*coder)   {}
func (*Ask) fields(*coder)       {}
func (*Reject) fields(*coder)    {}
