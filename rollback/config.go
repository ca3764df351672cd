package rollback

import (
	"cmp"

	"github.com/fixnav/fixnav/replay"
)

// Limits on a Config.
const (
	MaxPlayers = replay.MaxPlayers
	MaxDelay   = 127
	MaxWindow  = 127
	// MaxHistory bounds History, SnapshotInterval and MaxCatchUp.
	MaxHistory = 1 << 14
)

const (
	defaultCatchUp  = 8
	defaultHistory  = 64
	defaultTurnSize = 64

	maxTurnReserve     = 1 << 12
	maxSnapshotReserve = 1 << 30
)

// Prediction is how a session guesses a turn that has not arrived.
type Prediction uint8

const (
	// PredictNothing guesses that the player gave no command. It suits orders.
	PredictNothing Prediction = iota
	// PredictRepeat guesses that the player's last turn is repeated. It suits held buttons.
	// A local player who submits nothing for a tick then repeats the last turn too.
	PredictRepeat
)

// Config sets up a session. Only Players is needed, and only Players must be the same on all peers.
type Config struct {
	// Players is the number of seats, up to MaxPlayers, including any that are empty for now.
	Players int
	// Local is the players at this machine. A spectator or an arbiter has none.
	Local Players
	// Delay is how many ticks later than the next a local command takes effect. See Session.SetDelay.
	Delay int
	// Window is how many ticks the session may run beyond the confirmed one before it stalls.
	// With 0 it never predicts, which is lockstep.
	Window     int
	Prediction Prediction
	// SnapshotInterval is the number of ticks between snapshots; the default is 1. A longer one
	// saves time and memory on every tick, and makes a rollback start up to that much earlier.
	SnapshotInterval int
	// MaxCatchUp is the most new ticks that one Advance plays. The default is 8.
	MaxCatchUp int
	// History is how many ticks before the confirmed one can still be hashed and dumped. It should
	// outlast the news of a mismatch. The default is 64.
	History int
	// SnapshotSize and TurnSize are the bytes to reserve for each snapshot, and for each player's
	// commands in each tick; by default none and 64. Larger ones allocate until the buffers have grown.
	SnapshotSize, TurnSize int
	// Start is where to join a match under way. Without it, the game is at tick 0.
	Start *Checkpoint
	// OnConfirm is called once for each tick that becomes final, in order, and with a Start frame
	// by New and Resync. The game may be further on by then. The frame's slices last for the call,
	// which must not advance, dump or resynchronise the session, or drop a player.
	OnConfirm func(Frame)
}

func (c *Config) check() error {
	err := cmp.Or(
		checkRange("the number of players", c.Players, 1, MaxPlayers),
		checkRange("the delay", c.Delay, 0, MaxDelay),
		checkRange("the window", c.Window, 0, MaxWindow),
		checkRange("the prediction", int(c.Prediction), int(PredictNothing), int(PredictRepeat)),
		checkRange("the snapshot interval", c.SnapshotInterval, 0, MaxHistory),
		checkRange("the catch-up", c.MaxCatchUp, 0, MaxHistory),
		checkRange("the history", c.History, 0, MaxHistory),
		checkRange("the snapshot size", c.SnapshotSize, 0, maxSnapshotReserve),
		checkRange("the turn size", c.TurnSize, 0, maxTurnReserve),
	)
	if err != nil {
		return err
	}
	return c.checkPlayers(c.Local)
}

func (c *Config) everyone() Players { return Players(1<<c.Players - 1) }

func (c *Config) checkPlayers(set Players) error {
	if set&^c.everyone() != 0 {
		return refuse(ErrInvalid, "players %v in a match of %d", set, c.Players)
	}
	return nil
}

func (c *Config) checkPlayer(p Player) error {
	if int(p) >= c.Players {
		return refuse(ErrInvalid, "player %d in a match of %d", p, c.Players)
	}
	return nil
}

func (c *Config) fillDefaults() {
	c.SnapshotInterval = cmp.Or(c.SnapshotInterval, 1)
	c.MaxCatchUp = cmp.Or(c.MaxCatchUp, defaultCatchUp)
	c.History = cmp.Or(c.History, defaultHistory)
	c.TurnSize = cmp.Or(c.TurnSize, defaultTurnSize)
}
