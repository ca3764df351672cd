package replay_test

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/state"
)

func TestVerifyNamesTheFirstWrongTick(t *testing.T) {
	frames := framesOf(newTally(0), 30)
	r, faulty := record(t, frames), newTally(17)
	require.NoError(t, r.Verify(newTally(0)))

	err := r.Verify(faulty)
	assert.Equal(t, &replay.DivergenceError{Tick: 17, Recorded: frames[17].Hash, Got: faulty.Hash()}, err)
	assert.ErrorContains(t, err, "tick 17")

	assert.ErrorIs(t, record(t, nil).Verify(faulty), replay.ErrNotRecorded)
	assert.ErrorIs(t, r.Verify(newBallistics()), state.ErrMismatch)
}

func TestARecordingOfAnEarlierVersionIsRefusedByName(t *testing.T) {
	r := record(t, framesOf(newBallistics(), 30))
	game, wind := new(ballistics), int32(0)
	game.Description = must(state.Describe(func(group *state.Group) {
		group.Version(2, nil)
		state.Value(group, "aim", &game.aim)
		state.Value(group, "wind", &wind)
	}))
	for _, err := range []error{r.Verify(game), r.Seek(game, 25)} {
		assert.ErrorIs(t, err, replay.ErrOlder)
		assert.ErrorContains(t, err, "the state: 1 != 2")
		assert.ErrorAs(t, err, new(*replay.DivergenceError))
	}
}

func TestSeekStartsFromTheNearestSnapshot(t *testing.T) {
	frames := framesOf(newTally(0), 30)
	r := record(t, frames)
	for _, frame := range frames {
		game := newTally(0)
		require.NoError(t, r.Seek(game, frame.Tick))
		assert.Equal(t, frame.Hash, game.Hash())
		assert.EqualValues(t, frame.Tick%10, game.steps)
	}
	assert.ErrorIs(t, r.Seek(newTally(0), 31), replay.ErrNotRecorded)
}

// ballistics is a game with a float in it. From tick 40 on it aims with a product and a sum,
// which Go rounds twice on amd64 and once on arm64.
type ballistics struct {
	*state.Description
	aim uint64
}

func newBallistics() *ballistics {
	g := new(ballistics)
	g.Description = must(state.Describe(func(group *state.Group) { state.Value(group, "aim", &g.aim) }))
	return g
}

func (g *ballistics) Step(in replay.Input) {
	if in.Tick >= 40 {
		g.aim = math.Float64bits(lead(float64(in.Tick), 0.1, -4))
	}
}

//go:noinline
func lead(time, speed, position float64) float64 { return time*speed + position }

func TestGoldenAFloatIsCaughtOnAnotherMachine(t *testing.T) {
	const name = "replay/float.recording"
	fused := lead(40, 0.1, -4) != 0
	if !fused {
		golden.Bytes(t, name, write(t, 20, framesOf(newBallistics(), 60)))
	}
	theirs := must(replay.Parse(must(os.ReadFile(filepath.Join(golden.Root(t), "testdata", "golden", name)))))
	game := newBallistics()
	err := theirs.Verify(game)
	if !fused {
		require.NoError(t, err)
		return
	}
	divergence, _ := errors.AsType[*replay.DivergenceError](err)
	require.NotNil(t, divergence)
	assert.EqualValues(t, 40, divergence.Tick)
	fields := must(state.Diff(must(theirs.Snapshot(40)), game.AppendSnapshot(nil)))
	require.Len(t, fields, 1)
	assert.Equal(t, "aim", fields[0].Path)
	assert.Equal(t, replay.Comparison{Verdict: replay.StatesDiffer, Tick: 40, Agreed: 40, Exact: true},
		replay.Compare(theirs, record(t, framesOf(newBallistics(), 60))))
	t.Logf("caught at tick %d: %v", divergence.Tick, fields[0])
}
