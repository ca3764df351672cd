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
	// TransferPause is how long a checkpoint may make no progress, besides the room's time of silence.
	TransferPause = time.Minute
	// LongestTransfer ends even one that does, since the room keeps every turn that is played meanwhile.
	LongestTransfer = 10 * time.Minute
	// MaxSilence bounds a room's time of silence.
	MaxSilence = time.Hour
	// MaxName bounds the name of a game.
	MaxName = 128
	// MaxTickRate bounds the ticks in a second, and with them the packets.
	MaxTickRate = 240
	// Reach is the most that an honest player's last turn lies beyond a tick that it has confirmed.
	Reach = rollback.MaxWindow + rollback.MaxDelay + 1
	// LeadScale is the parts of a tick that Packet.Lead counts.
	LeadScale = 16
)

// MaxLag returns the ticks by which a member may trail the match, besides those that its checkpoint took to come.
func MaxLag(tickRate uint32) rollback.Tick {
	return max(TicksIn(90*time.Second, tickRate), 4*Reach)
}

// TicksIn returns the ticks of a whole number of seconds.
func TicksIn(duration time.Duration, tickRate uint32) rollback.Tick {
	return rollback.Tick(tickRate) * rollback.Tick(duration/time.Second)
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
