package replay_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/state"
)

// tally is a game that adds up its commands' bytes.
type tally struct {
	*state.Description
	tick, sum int64
	// faultAt, unless it is 0, is a tick on which the sum gains one.
	faultAt replay.Tick
	steps   int
}

func newTally(faultAt replay.Tick) *tally {
	g := &tally{faultAt: faultAt}
	g.Description = must(state.Describe(func(group *state.Group) {
		state.Value(group, "tick", &g.tick)
		state.Value(group, "sum", &g.sum)
	}))
	return g
}

func (g *tally) Step(in replay.Input) {
	g.tick, g.steps = g.tick+1, g.steps+1
	for _, command := range in.Commands {
		for _, b := range command.Data {
			g.sum += int64(b)
		}
	}
	if in.Tick == g.faultAt {
		g.sum++
	}
}

var header = replay.Header{Rules: 1, Level: 2, Simulation: 3, TickRate: 30, Game: "tally", Outline: []byte("{}"), Setup: []byte("seed")}

// framesOf plays a game from tick 0. Every frame has a snapshot.
func framesOf(game replay.Game, last replay.Tick) []replay.Frame {
	frames := []replay.Frame{{Start: true, Hash: game.Hash(), Snapshot: game.AppendSnapshot(nil)}}
	for tick := replay.Tick(1); tick <= last; tick++ {
		in := replay.Input{Tick: tick, Present: replay.PlayersOf(0, 7)}
		if tick == 1 {
			in.Joined = in.Present
		}
		if tick%3 == 0 {
			in.Commands = []replay.Command{{Player: 0, Data: []byte{byte(tick), 0}}, {Player: 7}}
		}
		game.Step(in)
		frames = append(frames, replay.Frame{Input: in, Hash: game.Hash(), Snapshot: game.AppendSnapshot(nil)})
	}
	return frames
}

func startAt(frame replay.Frame) replay.Frame {
	return replay.Frame{Input: replay.Input{Tick: frame.Tick, Present: frame.Present}, Hash: frame.Hash, Snapshot: frame.Snapshot, Start: true}
}

// stretch returns the frames of a machine that was set to one tick and played on to another.
func stretch(frames []replay.Frame, first, last int) []replay.Frame {
	return append([]replay.Frame{startAt(frames[first])}, frames[first+1:last+1]...)
}

func write(t testing.TB, interval int, frames []replay.Frame) []byte {
	t.Helper()
	var file bytes.Buffer
	w, err := replay.NewWriter(&file, header)
	require.NoError(t, err)
	w.SnapshotInterval = interval
	for _, frame := range frames {
		require.NoError(t, w.Record(frame))
	}
	require.NoError(t, w.Close())
	return file.Bytes()
}

func record(t testing.TB, frames []replay.Frame) *replay.Recording {
	t.Helper()
	r, err := replay.Parse(write(t, 10, frames))
	require.NoError(t, err)
	return r
}
