package crowd_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/state"
)

// One peer plays every kind of call on a random level. The other often guesses wrong for a few ticks, and rolls back.
func TestRandomGamesSurviveRollbacks(t *testing.T) {
	for seed := range *soakSeeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random := fixmath.NewRand(seed)
			rocks := make([]navmesh.Polygon, 5+random.IntN(40))
			for i := range rocks {
				rocks[i] = randomRock(&random)
			}
			mesh, config := room(rocks...), crowd.Config{TickRate: 10 + random.IntN(51), PlanningBudget: 300 << random.IntN(8)}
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
