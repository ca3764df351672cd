package rollbacktest_test

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/army"
	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/rollback"
	"github.com/fixnav/fixnav/rollback/rollbacktest"
	"github.com/fixnav/fixnav/state"
)

const faultTick = 57

// planted is a crowd within a game that has a fault.
type planted struct {
	*state.Description
	army  *army.Game `rollback:"-"`
	gold  int32
	waves int32 // is not described
	fault func(*planted)
}

func plant(arena *army.Arena, fault func(*planted)) func() *planted {
	return func() *planted {
		g := &planted{army: arena.NewGame(), fault: fault}
		g.Description = must(state.Describe(func(group *state.Group) {
			state.Value(group, "gold", &g.gold)
			group.Nest("world", g.army.Describe)
		}))
		return g
	}
}

func (g *planted) Step(input rollback.Input) {
	if g.army.Step(input); input.Tick == faultTick {
		g.fault(g)
	}
}

func (g *planted) spawn(x fixmath.Num) {
	must(g.army.Add(crowd.UnitDef{Position: fixmath.Vec2{X: x.Add(fixmath.Int(2)), Y: fixmath.Int(4)}, Radius: fixmath.Ratio(1, 2)}))
}

func scriptOf(arena *army.Arena) rollbacktest.Script[*planted] {
	return func(g *planted, player rollback.Player, tick rollback.Tick, submit func([]byte)) {
		arena.Bot(g.army, player, tick, submit)
	}
}

func spawnByTheClock(g *planted) {
	time.Sleep(time.Millisecond) // some clocks are no finer
	g.spawn(fixmath.FromRaw(time.Now().UnixNano() % 999_983))
}

func spawnInMapOrder(g *planted) {
	places := map[int]bool{}
	for x := range 60 {
		places[x] = true
	}
	for x := range places {
		g.spawn(fixmath.Ratio(x, 3))
	}
}

func payForAWave(g *planted) {
	g.waves++
	g.gold += 100 * g.waves
}

func mismatchOf(t *testing.T, err error) *rollbacktest.MismatchError {
	t.Helper()
	mismatch, found := errors.AsType[*rollbacktest.MismatchError](err)
	require.True(t, found, "got %v", err)
	return mismatch
}

func TestPlantedFaultsAreReportedWithTheirTickAndField(t *testing.T) {
	arena := must(army.NewArena(2, 8, 1))
	for _, c := range []struct {
		name, field string
		fault       func(*planted)
	}{
		{"wall clock", `^world\.units\[\d+\]\.position\.x$`, spawnByTheClock},
		{"map order", `^world\.units\[\d+\]\.position\.x$`, spawnInMapOrder},
		{"missing field", `^gold$`, payForAWave},
	} {
		t.Run(c.name, func(t *testing.T) {
			newGame := plant(arena, c.fault)
			alone := mismatchOf(t, rollbacktest.SyncTest[*planted]{NewGame: newGame, Ticks: 100, Script: scriptOf(arena)}.Run())

			// Only player 1 gives commands, so only player 0 ever rewinds.
			outcome, err := rollbacktest.Match[*planted]{
				NewGame: newGame, Ticks: 100, Config: rollback.Config{Window: 8}, Network: badNetwork,
				Script: func(g *planted, player rollback.Player, tick rollback.Tick, submit func([]byte)) {
					if player == 1 {
						arena.Bot(g.army, player, tick, submit)
					}
				},
			}.Run()
			for _, mismatch := range []*rollbacktest.MismatchError{alone, mismatchOf(t, err)} {
				assert.EqualValues(t, faultTick, mismatch.Tick)
				assert.Regexp(t, c.field, mismatch.Fields[0].Path)
			}

			a, b := must(replay.Parse(outcome.Peers[0].Recording)), must(replay.Parse(outcome.Peers[1].Recording))
			assert.Equal(t, replay.Comparison{Verdict: replay.StatesDiffer, Tick: faultTick, Agreed: faultTick, Exact: true}, replay.Compare(a, b))
			assert.Regexp(t, c.field, must(state.Diff(must(a.Snapshot(faultTick)), must(b.Snapshot(faultTick))))[0].Path)
		})
	}
}

func TestTheMissingFieldItselfIsNamed(t *testing.T) {
	newGame := plant(must(army.NewArena(2, 8, 1)), payForAWave)
	assert.EqualError(t, rollbacktest.SyncTest[*planted]{NewGame: newGame, Ticks: 100}.Run(),
		"rollbacktest: tick 57 differs between the first run and a rewind of 1 tick\n\tgold: 100 != 200\n\tnot restored by the snapshot: waves")
	assert.EqualError(t, rollbacktest.CheckCopy(newGame, func(dst, src *planted) error { return dst.Restore(src.AppendSnapshot(nil)) }),
		"rollbacktest: the copy leaves behind waves")
}
