package netplay

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zeebo/xxh3"

	"github.com/fixnav/fixnav/netplay/internal/transport"
	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/rollback"
	"github.com/fixnav/fixnav/state"
)

// patience bounds every wait. On a real clock only a hang reaches it.
const patience = 2 * time.Minute

// ledger is a game whose state is a digest of all its input.
type ledger struct {
	*state.Description
	digest uint64
	stray  uint32
	// ballast makes the snapshot large.
	ballast []uint64
	// strayAt is the ticks on which this copy alone goes wrong.
	strayAt []rollback.Tick
}

func newLedger() *ledger {
	g := &ledger{}
	g.Description, _ = state.Describe(func(group *state.Group) {
		state.Value(group, "digest", &g.digest)
		state.Value(group, "stray", &g.stray)
		state.Slice(group, "ballast", &g.ballast)
	})
	return g
}

func (g *ledger) Step(input rollback.Input) {
	g.digest = xxh3.HashSeed([]byte{byte(input.Present), byte(input.Joined), byte(input.Dropped)}, g.digest)
	for _, command := range input.Commands {
		g.digest = xxh3.HashSeed(command.Data, g.digest+uint64(command.Player))
	}
	if slices.Contains(g.strayAt, input.Tick) {
		g.stray++
	}
}

// table is a room and its clients, all of which the test's goroutine updates.
type table struct {
	*testing.T
	relay  *Relay
	room   Room
	header replay.Header
	guests []*guest
	dial   dialler
}

type guest struct {
	*Client
	game      *ledger
	recording bytes.Buffer
	desyncs   []Desync
	err       error
	// frozen is no longer updated, and quiet gives no commands.
	frozen, quiet bool
	commands      uint32
	commandedAt   rollback.Tick
}

// overQUIC opens a room on loopback, where no delay of the machine's drops anybody.
func overQUIC(t *testing.T, config RoomConfig) *table {
	t.Helper()
	t.Parallel()
	relay, err := Listen(RelayConfig{Silence: patience})
	require.NoError(t, err)
	config.Header.TickRate = cmp.Or(config.Header.TickRate, 120)
	return newTable(t, relay, config, func(to Invitation, impairment Impairment) (transport.Conn, error) {
		return dial(t.Context(), to, impairment)
	})
}

func newTable(t *testing.T, relay *Relay, config RoomConfig, dial dialler) *table {
	t.Helper()
	t.Cleanup(func() { assert.NoError(t, relay.Close()) })
	config.Header.Game, config.Header.Rules, config.Header.Level, config.Header.Simulation = "ledger", 1, 2, 3
	room, err := relay.Open(config)
	require.NoError(t, err)
	return &table{T: t, relay: relay, room: room, header: config.Header, dial: dial}
}

func (t *table) tryJoin(invitation Invitation, config Config) (*guest, error) {
	g := &guest{game: newLedger()}
	if config.Header.TickRate == 0 {
		config.Header = t.header
	}
	config.Recording, config.OnDesync = &g.recording, func(d Desync) { g.desyncs = append(g.desyncs, d) }
	conn, err := t.dial(invitation, config.Impairment)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	if g.Client, err = joinOver(ctx, conn, invitation, g.game, config); err != nil {
		return nil, err
	}
	t.guests = append(t.guests, g)
	t.Cleanup(func() { assert.NoError(t, g.Close()) })
	return g, nil
}

func (t *table) join(invitation Invitation, config Config) *guest {
	t.Helper()
	g, err := t.tryJoin(invitation, config)
	require.NoError(t, err)
	return g
}

var usual = Config{Delay: 2, Window: 8, History: 1024}

func (t *table) seat(players int) (seated []*guest) {
	for range players {
		seated = append(seated, t.join(t.room.Invitation, usual))
	}
	return seated
}

// until plays, with each player numbering a command every few ticks.
func (t *table) until(what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(4 * time.Millisecond) {
		for i, g := range t.guests {
			require.True(t, time.Now().Before(deadline), "no %s; guest %d: %+v, %v", what, i, g.Status(), g.err)
			if g.frozen {
				continue
			}
			if status := g.Status(); status.Phase == Playing && !g.quiet && status.Tick >= g.commandedAt+3 {
				require.NoError(t, g.Submit(binary.LittleEndian.AppendUint32(nil, g.commands)))
				g.commands, g.commandedAt = g.commands+1, status.Tick
			}
			_, g.err = g.Update()
		}
	}
}

// agree plays until the relay has found so many more of the guests' hashes right.
func (t *table) agree(ticks rollback.Tick, guests ...*guest) {
	t.Helper()
	var from rollback.Tick
	for _, g := range guests {
		from = max(from, g.Status().Tick)
	}
	t.until("agreement", func() bool {
		return !slices.ContainsFunc(guests, func(g *guest) bool {
			require.NoError(t, g.err)
			return g.Status().Agreed < from+ticks
		})
	})
}

func (t *table) recordingOf(g *guest) *replay.Recording {
	t.Helper()
	recording, err := replay.Parse(slices.Clone(g.recording.Bytes()))
	require.NoError(t, err)
	return recording
}

func (t *table) assertSame(first *guest, others ...*guest) {
	t.Helper()
	for _, other := range others {
		assert.Equal(t, replay.Same, replay.Compare(t.recordingOf(first), t.recordingOf(other)).Verdict)
		assert.NoError(t, t.recordingOf(other).Verify(newLedger()))
	}
}

// changes returns the ticks on which, by a guest's recording, a player joined and was dropped.
func (t *table) changes(g *guest, player rollback.Player) (joined, dropped []rollback.Tick) {
	for frame := range t.recordingOf(g).Frames(0) {
		if frame.Joined.Has(player) {
			joined = append(joined, frame.Tick)
		}
		if frame.Dropped.Has(player) {
			dropped = append(dropped, frame.Tick)
		}
	}
	return joined, dropped
}

func (t *table) commandsOf(g *guest, player rollback.Player) (commands [][]byte) {
	for frame := range t.recordingOf(g).Frames(0) {
		for _, command := range frame.Commands {
			if command.Player == player {
				commands = append(commands, command.Data)
			}
		}
	}
	return commands
}

func (t *table) finalStats() RelayStats {
	for _, g := range t.guests {
		require.NoError(t, g.Close())
	}
	t.until("end of the match", func() bool { return t.relay.Stats().Rooms+t.relay.Stats().Members == 0 })
	return t.relay.Stats()
}
