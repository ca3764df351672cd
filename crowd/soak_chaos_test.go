package crowd_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/state"
)

// One peer plays every kind of call on a random level. The other often guesses wrong for a few ticks, and rolls back.
func TestRandomGamesSurviveRollbacks(t *testing.T) {
	for _, seed := range seedsAnd(1731) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random := fixmath.NewRand(seed)
			mesh, config := randomLevel(seed, &random), crowd.Config{TickRate: 10 + random.IntN(51), PlanningBudget: 300 << random.IntN(8)}
			sure, guessing := must(crowd.NewWorld(mesh, config)), must(crowd.NewWorld(mesh, config))
			truth, guess := chaos{seed: seed}, chaos{seed: ^seed}
			judge := referee{world: sure, thrown: true, wallsOnly: true}
			var saved []byte
			for tick := range 200 {
				if random.IntN(12) == 0 {
					saved = guessing.AppendSnapshot(saved[:0])
					for range 1 + random.IntN(8) {
						guess.play(guessing)
						guessing.Step()
					}
					require.NoError(t, guessing.Restore(saved))
				}
				for _, world := range []*crowd.World{sure, guessing} {
					truth.play(world)
					world.Step()
				}
				judge.watch()
				require.Empty(t, judge.breach)
				if sure.Hash() != guessing.Hash() {
					require.Empty(t, must(state.Diff(sure.AppendSnapshot(nil), guessing.AppendSnapshot(nil))), "tick %d", tick)
				}
			}
		})
	}
}

// Left alone after any game, every unit arrives or rests as blocked, and the game hears of it.
func TestRandomGamesComeToRest(t *testing.T) {
	for _, seed := range seedsAnd(101, 336, 574, 576, 712, 1337, 1425, 1817, 1899) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random := fixmath.NewRand(seed)
			world := must(crowd.NewWorld(randomLevel(seed, &random), crowd.Config{TickRate: 10 + random.IntN(31)}))
			player := chaos{seed: seed, finite: true}
			for range 200 {
				player.play(world)
				world.Step()
			}
			// Units that were only going back to their places have been heard of already.
			unheard := map[crowd.UnitID]bool{}
			for unit := range world.Units() {
				unheard[unit.ID] = unit.State == crowd.Moving && !world.IsReturning(unit.ID)
			}
			for quiet, last := 0, world.Tick()+uint64(240*world.TickRate()); quiet < 6*world.TickRate(); quiet++ {
				world.Step()
				for event := range world.Events() {
					unheard[event.Unit] = false
				}
				if world.IsAstir() {
					quiet = 0
					if world.Tick() > last {
						require.Fail(t, "no rest", world.Restless())
					}
				}
			}
			for unit := range world.Units() {
				require.False(t, unit.Link == 0 && (unit.State == crowd.Moving || unheard[unit.ID]), "%+v", unit)
			}
		})
	}
}
