package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/rollback"
	"github.com/fixnav/fixnav/rollback/rollbacktest"
)

func opened(t *testing.T) *game {
	t.Helper()
	g, err := newGame()
	require.NoError(t, err)
	require.NoError(t, opening(g))
	return g
}

func TestBlueWinsTwiceAlike(t *testing.T) {
	var out strings.Builder
	require.NoError(t, play(&out))
	lines := strings.Split(out.String(), "\n")
	assert.Contains(t, lines[0], "20 blue, 10 red")
	assert.Contains(t, lines[1], " 0 red")
	assert.Equal(t, lines[1], lines[2])
}

func TestAttackersGoRoundTheWallAndOnAfterTheFight(t *testing.T) {
	g := opened(t)
	fought := false
	for range 40 * tickRate {
		require.NoError(t, g.step())
		for unit := range g.world.Units() {
			fought = fought || unit.Tag == blue && unit.Suspended
			if unit.Position.X.Floor() == 16 {
				require.GreaterOrEqual(t, unit.Position.Y.Floor(), int64(11))
			}
		}
	}
	assert.True(t, fought)
	require.Positive(t, g.world.Len())
	for unit := range g.world.Units() {
		assert.Equal(t, crowd.Arrived, unit.State)
		assert.Less(t, unit.Position.Distance(g.camps[red]).Float64(), 4.0)
	}
}

func TestMarchersHoldTheirFireAndTheDeadArePassedOver(t *testing.T) {
	g := opened(t)
	squad, err := g.selectBox(blue, fixmath.V(32, 16), fixmath.V(0, 0))
	require.NoError(t, err)
	require.Len(t, squad, 20)
	require.NoError(t, g.world.Remove(squad[0]))
	require.NoError(t, g.send(squad, g.camps[red], march))
	for g.world.Len() == 29 && g.world.Tick() < 30*tickRate {
		require.NoError(t, g.step())
	}
	require.Less(t, g.world.Len(), 29, "red has shot somebody")
	for unit := range g.world.Units() {
		if unit.Tag == red {
			assert.EqualValues(t, fullHealth, g.health[unit.ID.Index()])
		}
	}
}

func TestASiteCanBeBuiltOnOnce(t *testing.T) {
	assert.ErrorIs(t, opened(t).build(fixmath.V(15, 2), fixmath.V(17, 5)), errSiteTaken)
}

// stepper is the game as a rollback session sees it.
type stepper struct {
	*game

	t *testing.T
}

func (s stepper) Step(rollback.Input) { require.NoError(s.t, s.step()) }

func TestRewindingOnEveryTickChangesNothing(t *testing.T) {
	require.NoError(t, rollbacktest.SyncTest[stepper]{
		NewGame: func() stepper { return stepper{opened(t), t} },
		Ticks:   15 * tickRate,
	}.Run())
}

func TestTheManualQuotesThisProgram(t *testing.T) {
	unindented := func(path string) string {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		return strings.ReplaceAll(string(text), "\t", "")
	}
	files, err := filepath.Glob("*.go")
	require.NoError(t, err)
	var source strings.Builder
	for _, file := range files {
		source.WriteString(unindented(file))
	}
	snippets := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(unindented("../../docs/getting-started.md"), -1)
	require.NotEmpty(t, snippets)
	for _, snippet := range snippets {
		assert.Contains(t, source.String(), snippet[1])
	}
}
