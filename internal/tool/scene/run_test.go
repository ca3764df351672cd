package scene_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/internal/tool/scene"
)

func start(t *testing.T, text string) *scene.Run {
	t.Helper()
	s, err := load(text)
	require.NoError(t, err)
	run, err := s.Start(crowd.Config{})
	require.NoError(t, err)
	return run
}

func finish(t *testing.T, run *scene.Run) uint64 {
	t.Helper()
	for !run.Done() {
		require.NoError(t, run.Step())
	}
	return run.World.Hash()
}

func TestOrdersTakeEffect(t *testing.T) {
	run := start(t, busy)
	run.Scene.Ticks = 400
	finish(t, run)
	for i, id := range run.Members("scouts") {
		unit, _ := run.World.Unit(id)
		assert.Equal(t, crowd.Arrived, unit.State)
		assert.InDelta(t, 0, unit.Position.Distance(run.Scene.Orders[4].MoveEach[i]).Float64(), 0.1)
	}
	standing := 0
	for range run.World.Buildings() {
		standing++
	}
	assert.Equal(t, 1, standing)
}

func TestRunGoesOnFromASnapshot(t *testing.T) {
	first, second := start(t, busy), start(t, busy)
	for range 5 {
		require.NoError(t, first.Step())
	}
	require.NoError(t, second.World.Restore(first.World.AppendSnapshot(nil)))
	assert.Equal(t, finish(t, first), finish(t, second))
}
