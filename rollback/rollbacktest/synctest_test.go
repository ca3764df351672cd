package rollbacktest_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/fixnav/fixnav/internal/tool/army"
	"github.com/fixnav/fixnav/rollback"
	"github.com/fixnav/fixnav/rollback/rollbacktest"
)

func TestACrowdPassesTheSyncTest(t *testing.T) {
	arena := must(army.NewArena(2, 15, 6))
	assert.NoError(t, rollbacktest.SyncTest[*army.Game]{NewGame: arena.NewGame, Ticks: 300, Script: arena.Bot, Fresh: true}.Run())
}

// manual is a game with a snapshot of its own making, which holds only saved.
type manual struct {
	saved, unsaved byte
	step           func(*manual, rollback.Tick)
	hash           func(*manual) uint64
	restoreErr     error
}

func (g *manual) Step(in rollback.Input)           { g.step(g, in.Tick) }
func (g *manual) AppendSnapshot(dst []byte) []byte { return append(dst, 0, g.saved) }
func (g *manual) Hash() uint64                     { return g.hash(g) }

func (g *manual) Restore(snapshot []byte) error {
	g.saved = snapshot[1]
	return g.restoreErr
}

func syncTestOf(game manual) rollbacktest.SyncTest[*manual] {
	if game.hash == nil {
		game.hash = func(g *manual) uint64 { return uint64(g.saved) }
	}
	return rollbacktest.SyncTest[*manual]{NewGame: func() *manual { return new(game) }, Ticks: 30}
}

func TestUnsavedStateThatOnlyANewGameShows(t *testing.T) {
	test := syncTestOf(manual{step: func(g *manual, tick rollback.Tick) {
		switch tick {
		case 5:
			g.unsaved = 1
		case 20:
			g.saved += g.unsaved
		default:
		}
	}})
	assert.NoError(t, test.Run())
	test.Fresh = true
	assert.EqualError(t, test.Run(), "rollbacktest: tick 20 differs between the first run and a new game restored from it\n"+
		"\tsnapshot[1]: 1 != 0\n\tnot restored by the snapshot: unsaved")
}

func TestUnsavedStateThatOnlyADeepRewindShows(t *testing.T) {
	test := syncTestOf(manual{step: func(g *manual, tick rollback.Tick) {
		switch tick {
		case 10:
			g.saved += g.unsaved
		case 12:
			g.unsaved = 1
		default:
		}
	}})
	assert.ErrorContains(t, test.Run(), "tick 10 differs between the first run and a rewind of 4 ticks from tick 12")
	test.Depth = 2
	assert.NoError(t, test.Run())
}

func TestTheHashAndTheSnapshotAreBothChecked(t *testing.T) {
	count := func(g *manual, _ rollback.Tick) { g.unsaved++ }
	assert.ErrorContains(t, syncTestOf(manual{step: count, hash: func(g *manual) uint64 { return uint64(g.unsaved) }}).Run(),
		"the hash covers something that they leave out\n\tnot restored by the snapshot: unsaved")

	leak := func(g *manual, _ rollback.Tick) { g.unsaved, g.saved = g.unsaved+1, g.unsaved }
	assert.ErrorContains(t, syncTestOf(manual{step: leak, hash: func(*manual) uint64 { return 0 }}).Run(), "tick 1 differs")
}

func TestASyncTestThatCannotRun(t *testing.T) {
	broken := errors.New("broken")
	test := syncTestOf(manual{step: func(*manual, rollback.Tick) {}, restoreErr: broken})
	assert.ErrorIs(t, test.Run(), broken)
	test.Depth = -1
	assert.ErrorContains(t, test.Run(), "the depth is -1")
	test.Players = 9
	assert.ErrorContains(t, test.Run(), "9 players")
	test.Ticks = 0
	assert.ErrorContains(t, test.Run(), "0 ticks")
	test.NewGame = nil
	assert.ErrorContains(t, test.Run(), "NewGame is nil")
}
