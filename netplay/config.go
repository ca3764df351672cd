package netplay

import (
	"cmp"
	"io"
	"time"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/rollback"
)

// Limits on a game.
const (
	// MaxTickRate bounds the ticks in a second.
	MaxTickRate = protocol.MaxTickRate
	// MaxTurnSize bounds the bytes of one player's commands in one tick, and MeanTurnSize their
	// average: each tick gives back that much of what was spent. A command costs a byte or two more than its length.
	MaxTurnSize  = protocol.MaxTurn
	MeanTurnSize = protocol.TurnRate
	// MaxSnapshotSize bounds the snapshot from which a client joins late or is resynchronised.
	MaxSnapshotSize = protocol.MaxSnapshot
)

// defaultHistory outlasts a lost verdict and its repeats at 30 ticks a second.
const defaultHistory = 128

// Config sets up a client. Only the header's tick rate is needed.
type Config struct {
	// Header must match the room's, and begins the recording.
	Header replay.Header
	// Spectator watches in place of taking a seat.
	Spectator bool
	// Delay is the least input delay, in ticks. The client raises it for as long as its round trip
	// would otherwise have it predict more than half the window.
	Delay int
	// Window, Prediction, SnapshotInterval and History are as in rollback.Config, but History is 128
	// by default. A spectator or an arbiter never predicts.
	Window           int
	Prediction       rollback.Prediction
	SnapshotInterval int
	History          int
	// Recording, if not nil, gets the match in the format of package replay, with a dump of each desync.
	// If a write fails, the match goes on, and Client.Close reports it.
	Recording io.Writer
	// OnConfirm is as in rollback.Config, and OnDesync hears of each mismatch, whoever's it is.
	// Both are called by Client.Update, and may call any other method of the client.
	OnConfirm func(rollback.Frame)
	OnDesync  func(Desync)
	// Impairment makes the connection worse, to try a game on a bad network.
	Impairment Impairment
}

// Impairment is applied to every UDP packet, in each direction. The zero value is none.
// A WebSocket loses nothing, so there a lost message comes late, as TCP's repeat of it would, and holds up those behind it.
type Impairment struct {
	// Loss is the share of packets, from 0 to 1, that vanish, and Reorder the share that is held back 50 ms.
	Loss, Reorder float64
	// Delay is added to each, so the round trip grows by twice as much.
	Delay time.Duration
}

func (c *Config) check() error {
	return cmp.Or(
		checkHeader(c.Header),
		checkRange("the delay", c.Delay, 0, rollback.MaxDelay),
		checkRange("the window", c.Window, 0, rollback.MaxWindow),
		checkRange("the prediction", int(c.Prediction), int(rollback.PredictNothing), int(rollback.PredictRepeat)),
		checkRange("the snapshot interval", c.SnapshotInterval, 0, maxSnapshotInterval),
		checkRange("the history", c.History, 0, rollback.MaxHistory),
		checkRange("the loss", c.Impairment.Loss, 0, 1),
		checkRange("the reordering", c.Impairment.Reorder, 0, 1),
		checkRange("the added delay", c.Impairment.Delay, 0, 2*time.Second),
	)
}

// maxSnapshotInterval bounds the ticks that one Update steps again to make a checkpoint or a dump.
const maxSnapshotInterval = 128
