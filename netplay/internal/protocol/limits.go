package protocol

import (
	"time"

	"github.com/fixnav/fixnav/rollback"
)

// Limits that both ends know.
const (
	// MaxPacket leaves room for QUIC's own framing in the 1,200 bytes that every path carries.
	MaxPacket = 1100
	// MaxBurst is the most packets that carry one stretch of a tape.
	MaxBurst = 8
	// MaxTurn bounds the commands of one turn, and TurnRate their average size, in bytes.
	MaxTurn  = 16 << 10
	TurnRate = 256
	// MaxMessage bounds every message that has no snapshot.
	MaxMessage = 512
	// MaxSnapshot bounds a snapshot, and MaxCheckpoint a message that has one, compressed.
	MaxSnapshot   = 16 << 20
	MaxCheckpoint = MaxSnapshot + MaxSnapshot/256
	// TransferTime is how long a member may take to get a checkpoint, besides the room's time of silence.
	TransferTime = time.Minute
	// MaxName bounds the name of a game.
	MaxName = 128
	// MaxTickRate bounds the ticks in a second, and with them the packets.
	MaxTickRate = 240
	// Reach is the most that an honest player's last turn lies beyond a tick that it has confirmed.
	Reach = rollback.MaxWindow + rollback.MaxDelay + 1
	// LeadScale is the parts of a tick that Packet.Lead counts.
	LeadScale = 16
)

// MaxLag returns the ticks by which a member may trail the match. They outlast TransferTime, since
// whoever gets a checkpoint starts as far behind as that took to come.
func MaxLag(tickRate uint32) rollback.Tick {
	return max(rollback.Tick(tickRate)*rollback.Tick(TransferTime*3/2/time.Second), 4*Reach)
}

// Allowance meters a player's commands by the tick, so that a client knows exactly what the relay
// will take. Its zero value is full.
type Allowance struct{ used int }

// Left returns the most bytes of commands that the next turn may have.
func (a Allowance) Left() int { return MaxTurn - a.used }

// Spend accounts for a turn, and reports whether it was allowed.
func (a *Allowance) Spend(size int) bool {
	if size > a.Left() {
		return false
	}
	a.used = max(a.used+size-TurnRate, 0)
	return true
}
