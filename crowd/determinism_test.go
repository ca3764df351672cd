package crowd_test

import (
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/golden"
)

var whole = flag.Bool("whole", false, "play every scene of up to 1,000 units to its end in the tests of restores and caches")

// game is a run that can be played on any world.
type game struct {
	name  string
	ticks int
	// empty returns a world on the game's level, and first one as it is before tick 0.
	empty, first func(crowd.Config) *crowd.World
	apply        func(*crowd.World)
}

func (g game) step(world *crowd.World) {
	g.apply(world)
	world.Step()
}

// sceneGame plays a scene for at most so many steps of one unit.
func sceneGame(t *testing.T, name string, unitSteps int) game {
	t.Helper()
	s := loadScene(t, name)
	run := start(t, s, crowd.Config{})
	return game{
		name: name, ticks: min(s.Ticks, max(unitSteps/s.UnitCount(), 4)),
		empty: func(config crowd.Config) *crowd.World {
			config.TickRate = s.TickRate
			return must(crowd.NewWorld(run.Mesh, config))
		},
		first: func(config crowd.Config) *crowd.World { return must(s.StartOn(run.Mesh, config)).World },
		apply: func(world *crowd.World) { require.NoError(t, run.Apply(world, int(world.Tick()))) },
	}
}

// chaosGame has a budget so small that the planner is often in debt.
func chaosGame(seed uint64, ticks int) game {
	mesh, player := chaosLevel(), &chaos{seed: seed}
	empty := func(config crowd.Config) *crowd.World {
		config.PlanningBudget = 300 << (seed % 3 * 3)
		return must(crowd.NewWorld(mesh, config))
	}
	return game{name: fmt.Sprint("chaos-", seed), ticks: ticks, empty: empty, first: empty, apply: player.play}
}

func allGames(t *testing.T) []game {
	t.Helper()
	effort := 30_000
	if testing.Short() {
		effort /= 6
	}
	files := must(filepath.Glob(filepath.Join(sceneFolder, "*.json")))
	require.NotEmpty(t, files)
	games := []game{chaosGame(0, effort/100), chaosGame(1, effort/100), chaosGame(2, effort/100)}
	if *whole {
		effort = 3_000_000
	}
	for _, file := range files {
		games = append(games, sceneGame(t, strings.TrimSuffix(filepath.Base(file), ".json"), effort))
	}
	return games
}

// matchPlainRun plays every game twice, plainly and by a twisted step, which returns the world to go on with.
func matchPlainRun(t *testing.T, config crowd.Config, twist func(*testing.T, game) func(*crowd.World) *crowd.World) {
	t.Helper()
	for _, g := range allGames(t) {
		t.Run(g.name, func(t *testing.T) {
			t.Parallel()
			plain, twisted, step := g.first(crowd.Config{}), g.first(config), twist(t, g)
			for tick := range g.ticks {
				g.step(plain)
				twisted = step(twisted)
				require.Equal(t, plain.Hash(), twisted.Hash(), "tick %d", tick)
			}
		})
	}
}

func TestARunRestoredOnEveryTickIsThePlainRun(t *testing.T) {
	matchPlainRun(t, crowd.Config{}, func(t *testing.T, g game) func(*crowd.World) *crowd.World {
		t.Helper()
		var saved []byte
		used := g.first(crowd.Config{})
		return func(world *crowd.World) *crowd.World {
			saved = world.AppendSnapshot(saved[:0])
			next := used
			if world.Tick()%3 == 0 {
				next = g.empty(crowd.Config{})
			}
			require.NoError(t, next.Restore(saved))
			g.step(next)
			used = world
			return next
		}
	})
}

func TestQuestionsAndDroppedCachesChangeNothing(t *testing.T) {
	matchPlainRun(t, crowd.Config{}, func(_ *testing.T, g game) func(*crowd.World) *crowd.World {
		random := fixmath.NewRand(5)
		return func(world *crowd.World) *crowd.World {
			askAround(world, &random)
			g.apply(world)
			world.DropCaches()
			askAround(world, &random)
			world.Step()
			return world
		}
	})
}

func TestRunningAheadAndRestoringChangesNothing(t *testing.T) {
	matchPlainRun(t, crowd.Config{}, func(t *testing.T, g game) func(*crowd.World) *crowd.World {
		t.Helper()
		var saved []byte
		daydream := chaos{seed: 99}
		return func(world *crowd.World) *crowd.World {
			if world.Tick()%24 == 1 {
				saved = world.AppendSnapshot(saved[:0])
				for range 8 {
					daydream.play(world)
					daydream.editGround()
					world.Step()
				}
				require.NoError(t, world.Restore(saved))
			}
			g.step(world)
			return world
		}
	})
}

func TestWorkersChangeNothing(t *testing.T) {
	for _, g := range []game{sceneGame(t, "crossing-1000", 120_000), sceneGame(t, "rally", 280_000), crowdedChaos(t)} {
		t.Run(g.name, func(t *testing.T) {
			if testing.Short() {
				g.ticks /= 4
			}
			want := finalHash(g, crowd.Config{})
			for _, workers := range []int{2, 7} {
				require.Equal(t, want, finalHash(g, crowd.Config{Workers: workers}), "%d workers", workers)
			}
		})
	}
}

// crowdedChaos has enough units for several workers.
func crowdedChaos(t *testing.T) game {
	t.Helper()
	g := chaosGame(2, 200)
	g.first = func(config crowd.Config) *crowd.World {
		s := stageOf(t, g.empty(config))
		s.ok(s.Order(to(50, 30), s.block(1, 1, 20, 30, radius(0.3))...))
		return s.World
	}
	return g
}

func finalHash(g game, config crowd.Config) uint64 {
	world := g.first(config)
	for range g.ticks {
		g.step(world)
	}
	return world.Hash()
}

func TestChaosKeepsUnitsOutOfWallsAndItsStateValid(t *testing.T) {
	for seed := range uint64(6) {
		g := chaosGame(seed+10, 500)
		world := g.first(crowd.Config{})
		judge := referee{world: world, thrown: true, wallsOnly: true}
		var saved []byte
		for range g.ticks {
			g.apply(world)
			saved = world.AppendSnapshot(saved[:0])
			require.NoError(t, world.Restore(saved))
			world.Step()
			judge.watch()
			require.Empty(t, judge.breach, "seed %d", seed)
		}
	}
}

// Raise SimulationVersion whenever these change.
func TestGoldenRuns(t *testing.T) {
	games := []game{chaosGame(1, 400), chaosGame(2, 400)}
	for _, name := range []string{"head-on", "single-file", "queue", "pen", "round-holders", "through-idlers", "sizes", "stacked", "buildings"} {
		games = append(games, sceneGame(t, name, 1<<30))
	}
	for _, g := range games {
		golden.Hash(t, "crowd/"+g.name, finalHash(g, crowd.Config{}))
	}
}
