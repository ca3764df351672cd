package rollbacktest_test

import (
	"flag"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/internal/tool/army"
	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/rollback"
	"github.com/fixnav/fixnav/rollback/rollbacktest"
)

var full = flag.Bool("full", false, "play the crowd's matches at their full length")

var badNetwork = rollbacktest.Impairment{Seed: 5, Loss: 0.17, Reorder: 0.28, Duplicate: 0.03, Delay: 50 * time.Millisecond, Jitter: 30 * time.Millisecond}

func TestACrowdStaysInSyncOverABadNetwork(t *testing.T) {
	ticks := 600
	if *full {
		ticks = 19_012
	} else if testing.Short() {
		ticks = 150
	}
	for _, size := range []struct{ players, units, patience, interval int }{{2, 100, 15, 1}, {8, 12, 60, 2}} {
		t.Run(fmt.Sprint(size.players, " players"), func(t *testing.T) {
			t.Parallel()
			arena := must(army.NewArena(size.players, size.units, size.patience))
			outcome, err := rollbacktest.Match[*army.Game]{
				NewGame: arena.NewGame, Ticks: ticks, Script: arena.Bot, Header: arena.Header, Network: badNetwork,
				Config: rollback.Config{Players: size.players, Delay: 1, Window: 8, SnapshotInterval: size.interval},
			}.Run()
			require.NoError(t, err)
			t.Logf("%+v; player 0: %+v", outcome.Traffic, outcome.Peers[0].Stats)

			first := must(replay.Parse(outcome.Peers[0].Recording))
			require.NoError(t, first.Verify(must(army.Open(first.Header))), "a run without any rollback must agree")
			for _, peer := range outcome.Peers {
				assert.Greater(t, peer.Stats.Rollbacks, int64(ticks/50))
				assert.Equal(t, replay.Comparison{Verdict: replay.Same, Tick: replay.Tick(ticks), Agreed: int64(ticks) + 1},
					replay.Compare(first, must(replay.Parse(peer.Recording))))
				assert.Equal(t, outcome.Peers[0].Recording, peer.Recording)
			}
			buildings := 0
			for range outcome.Peers[0].Game.Buildings() {
				buildings++
			}
			assert.Positive(t, buildings)
		})
	}
}

func TestEverySettingGetsThrough(t *testing.T) {
	for _, config := range []rollback.Config{
		{},
		{Players: 3, Delay: 5},
		{Players: 3, Window: 2, Prediction: rollback.PredictRepeat},
		{Window: rollback.MaxWindow, Delay: rollback.MaxDelay, SnapshotInterval: 50, History: 1},
	} {
		outcome, err := rollbacktest.Match[*bank]{NewGame: newBank, Ticks: 1000, Script: deposit, Config: config, Network: badNetwork}.Run()
		require.NoError(t, err, "%+v", config)
		assert.Positive(t, outcome.Peers[1].Game.gold)
	}
}

// counterfeiter is a bank that gains gold of its own accord on one tick.
type counterfeiter struct {
	*bank
	at rollback.Tick
}

func (c counterfeiter) Step(input rollback.Input) {
	if c.bank.Step(input); input.Tick == c.at {
		c.gold++
	}
}

func TestEveryPeerDumpsTheFirstTickOnWhichAnyTwoDiffer(t *testing.T) {
	for seed := range uint64(20) {
		faults := []rollback.Tick{0, 101, 0, 100}
		outcome, err := rollbacktest.Match[counterfeiter]{
			NewGame: func() (game counterfeiter) {
				game, faults = counterfeiter{newBank(), faults[0]}, faults[1:]
				return game
			},
			Ticks: 200, Config: rollback.Config{Players: 4, Window: 30, Delay: 10, History: 1},
			Network: rollbacktest.Impairment{Seed: seed, Loss: 0.8, Delay: 100 * time.Millisecond},
		}.Run()
		require.EqualError(t, err, "rollbacktest: tick 100 differs between players 0 and 3\n\tgold: 0 != 1")
		for _, peer := range outcome.Peers {
			assert.Contains(t, must(replay.Parse(peer.Recording)).Snapshots(), rollback.Tick(100))
		}
	}
}

func TestAMatchThatCannotGoOn(t *testing.T) {
	match := rollbacktest.Match[*bank]{NewGame: newBank, Ticks: 10, Network: rollbacktest.Impairment{Loss: 1}}
	_, err := match.Run()
	assert.ErrorContains(t, err, "no further than tick 0")

	match.Config.Window = -1
	_, err = match.Run()
	assert.ErrorIs(t, err, rollback.ErrInvalid)
}
