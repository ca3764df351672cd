package state_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/state"
)

func (g *game) limits() []state.Limit {
	return []state.Limit{
		{Path: "events", Max: len(g.events)},
		{Path: "army.units.route", Max: g.route.Items()},
		{Path: "army.units", Max: len(g.position)},
		{Path: "army.units.history", Max: g.history.Items()},
	}
}

func TestMaxSizeIsExactAtTheLimits(t *testing.T) {
	empty, full := newGame(t, 1, 1, 0), newGame(t, 1, 1, 200)
	foreseen, err := empty.MaxSize(full.limits()...)
	require.NoError(t, err)
	present, err := full.MaxSize()
	require.NoError(t, err)
	assert.Len(t, full.AppendSnapshot(nil), foreseen)
	assert.Equal(t, foreseen, present)
}

func TestBadLimits(t *testing.T) {
	g := newGame(t, 1, 1, 0)
	for _, limit := range []state.Limit{{Path: "units"}, {Path: "tick"}, {Path: "army.units.alive"}, {Path: "events", Max: -1}} {
		assert.ErrorContains(t, g.Reserve(limit), limit.Path)
	}
}

func TestAReservedStateNeverAllocates(t *testing.T) {
	full := newGame(t, 1, 1, 200)
	saved := full.AppendSnapshot(nil)
	// AllocsPerRun warms up with a run of its own, so each run gets a game that has done nothing yet.
	games, buffer := []*game{newGame(t, 1, 1, 0), newGame(t, 1, 1, 0)}, make([]byte, 0, len(saved))
	for _, g := range games {
		require.NoError(t, g.Reserve(full.limits()...))
	}
	var err error
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		g := games[0]
		games = games[1:]
		for range 2 {
			err = g.Restore(saved)
			g.Hash()
			buffer = g.AppendSnapshot(buffer[:0])
		}
		for turn := range 20_000 {
			g.route.Drop(turn%200, 1)
			g.route.Append(turn%200, g.position[0])
			g.route.Drop(turn%200, g.route.Items()-full.route.Items())
		}
	}))
	require.NoError(t, err)
	assert.Equal(t, saved, buffer)
}
