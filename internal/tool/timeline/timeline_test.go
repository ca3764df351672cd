package timeline

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/scene"
)

func everything(t *testing.T) *scene.Scene {
	t.Helper()
	s, err := scene.Load("../scene/testdata/everything.json")
	require.NoError(t, err)
	return s
}

func start(t *testing.T) *Timeline {
	t.Helper()
	line, err := New(everything(t), crowd.Config{})
	require.NoError(t, err)
	return line
}

func seek(t *testing.T, line *Timeline, tick int) uint64 {
	t.Helper()
	for line.Tick() != tick {
		require.NoError(t, line.Approach(tick))
	}
	return line.Hash()
}

func give(t *testing.T, line *Timeline, text string) error {
	t.Helper()
	orders, err := line.Run().Scene.ReadOrders([]byte(text))
	require.NoError(t, err)
	return line.Give(orders...)
}

// replay saves the past, and plays the file as navviz sim does.
func replay(t *testing.T, line *Timeline) uint64 {
	t.Helper()
	past, err := line.Past()
	require.NoError(t, err)
	s, err := scene.LoadFS(fstest.MapFS{"saved": {Data: past.AppendJSON(nil, "")}}, "saved")
	require.NoError(t, err)
	run, err := s.Start(crowd.Config{})
	require.NoError(t, err)
	for !run.Done() {
		require.NoError(t, run.Step())
	}
	return run.World.Hash()
}

func TestAnyTickIsTheSameFromAnywhere(t *testing.T) {
	line, hashes := start(t), []uint64{}
	for tick := range 901 {
		hashes = append(hashes, seek(t, line, tick))
	}
	line.bytes = mostKeyframeBytes
	seek(t, line, 930)
	require.Equal(t, 60, line.spacing)
	random := fixmath.NewRand(1)
	for range 40 {
		tick := random.IntN(901)
		require.Equal(t, hashes[tick], seek(t, line, tick), "tick %d", tick)
	}
	seek(t, line, 899)
	assert.Equal(t, hashes[899], replay(t, line))
}

func TestAnOrderMakesANewFuture(t *testing.T) {
	line := start(t)
	old := seek(t, line, 400)
	seek(t, line, 60)
	ground := line.Ground()
	require.NoError(t, give(t, line, `[{"demolish": "mill"}, {"spawn": {"name": "new", "radius": 0.5, "speed": 4, "team": 2, "at": [[10, 20], [10, 22]]}},
		{"units": [17, 18], "move": [50, 20], "attack": true, "facing": 0}]`))
	assert.Equal(t, 60, line.End())
	assert.Greater(t, line.Ground(), ground)
	assert.Equal(t, replay(t, line), line.Hash())
	assert.Equal(t, 61, line.Tick(), "the orders needed a step")

	changed := seek(t, line, 400)
	assert.NotEqual(t, old, changed)
	assert.Equal(t, changed, replay(t, line))
	seek(t, line, 0)
	assert.Equal(t, changed, seek(t, line, 400))

	again, lost, err := line.Redo(everything(t), crowd.Config{})
	require.NoError(t, err)
	assert.Zero(t, lost)
	assert.Equal(t, changed, seek(t, again, 400))

	bare := everything(t)
	bare.Orders = nil
	_, lost, err = again.Redo(bare, crowd.Config{})
	require.NoError(t, err)
	assert.Equal(t, 2, lost, "there is no mill, and no unit 17")
}

func TestARefusedOrderChangesNothing(t *testing.T) {
	line := start(t)
	want := seek(t, line, 400)
	seek(t, line, 45)
	assert.ErrorContains(t, give(t, line, `[{"group": "pikes", "hold": true}, {"group": "pikes", "edit": {"profile": 9}}]`), "profile")
	assert.Equal(t, 900, line.End())
	assert.Equal(t, want, seek(t, line, 400))
}

func TestAScriptedOrderThatFailsEndsTheScript(t *testing.T) {
	s := everything(t)
	s.Orders[s.CountBefore(50)].Edit.Profile = new(uint8(9))
	line, err := New(s, crowd.Config{})
	require.NoError(t, err)
	seek(t, line, 49)
	assert.ErrorContains(t, line.Step(), "tick 50")
	assert.Equal(t, []int{50, 50}, []int{line.Tick(), line.End()})
	assert.Equal(t, seek(t, line, 70), replay(t, line))
}
