package orca_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/orca"
)

var half = fixmath.Ratio(1, 2)

func walker(at, velocity fixmath.Vec2) orca.Agent {
	return orca.Agent{Position: at, Velocity: velocity, Preferred: velocity, Radius: half, Speed: fixmath.Int(3)}
}

func newSolver(t require.TestingT, config orca.Config, walls ...fixmath.Segment) *orca.Solver {
	solver, err := orca.NewSolver(config)
	require.NoError(t, err)
	require.NoError(t, solver.SetWalls(walls))
	return solver
}

func solve(t require.TestingT, solver *orca.Solver, agents ...orca.Agent) []fixmath.Vec2 {
	velocities, err := solver.Solve(nil, agents)
	require.NoError(t, err)
	return velocities
}

// walk takes agents towards their goals for one tick of 1/30 s.
func walk(t require.TestingT, solver *orca.Solver, agents []orca.Agent, goals []fixmath.Vec2) {
	for i := range agents {
		agents[i].Preferred = goals[i].Sub(agents[i].Position).ClampLength(agents[i].Speed)
	}
	for i, velocity := range solve(t, solver, agents...) {
		agents[i].Velocity = velocity
		agents[i].Position = agents[i].Position.Add(velocity.Div(fixmath.Int(30)))
	}
}

func randomVec(random *fixmath.Rand, size int) fixmath.Vec2 {
	low, high := fixmath.Int(-size), fixmath.Int(size)
	return fixmath.Vec2{X: random.Between(low, high), Y: random.Between(low, high)}
}

func TestSolveMatchesTheFloatReference(t *testing.T) {
	random := fixmath.NewRand(1)
	var feasible, infeasible int
	for trial := range 3000 {
		agents := make([]orca.Agent, 2+random.IntN(8))
		for i := range agents {
			agents[i] = walker(randomVec(&random, 4), randomVec(&random, 2))
			agents[i].Preferred = randomVec(&random, 4)
			agents[i].Radius = random.Between(fixmath.Ratio(1, 10), fixmath.Int(1))
		}
		if trial%2 == 1 { // a march, in which few planes or none are in the way
			for i := range agents {
				jitter := func() fixmath.Vec2 { return randomVec(&random, 1).Div(fixmath.Int(6)) }
				agents[i].Velocity, agents[i].Preferred = fixmath.V(2, 1).Add(jitter()), fixmath.V(2, 1).Add(jitter())
			}
		}
		self := agents[0]
		var walls []fixmath.Segment
		var hard, soft []halfPlane
		for range random.IntN(4) {
			if wall := (fixmath.Segment{A: randomVec(&random, 6), B: randomVec(&random, 6)}); wall.Distance(self.Position).Greater(self.Radius) {
				walls, hard = append(walls, wall), append(hard, slowWallPlane(self, wall, 0.5))
			}
		}
		for _, other := range agents[1:] {
			soft = append(soft, slowAgentPlane(self, other, 2, 1.0/32))
		}

		got := float(solve(t, newSolver(t, orca.Config{TickRate: 32, Range: fixmath.Int(20)}, walls...), agents...)[0])
		require.Less(t, violation(hard, got), 1e-4)
		require.Less(t, got.Len(), 3+1e-4)
		if want, ok := slowNearest(slices.Concat(hard, soft), slowLean(soft, float(self.Preferred)), 3); ok {
			feasible++
			require.Less(t, got.Sub(want).Len(), 5e-3, "got %v, want %v", got, want)
		} else {
			infeasible++
			require.InDelta(t, slowLeastViolation(hard, soft, 3), violation(soft, got), 2e-3)
		}
	}
	assert.Greater(t, min(feasible, infeasible), 300, "both branches must be exercised")
}

func TestAgentsAtOnePlacePart(t *testing.T) {
	agent := walker(fixmath.V(5, 5), fixmath.Vec2{})
	got := solve(t, newSolver(t, orca.Config{}), agent, agent)
	assert.Equal(t, []fixmath.Vec2{fixmath.V(-3, 0), fixmath.V(3, 0)}, got)
}

func TestExactHeadOnPassesOnTheRight(t *testing.T) {
	agents := []orca.Agent{walker(fixmath.V(0, 0), fixmath.V(3, 0)), walker(fixmath.V(4, 0), fixmath.V(-3, 0))}
	goals := []fixmath.Vec2{fixmath.V(10, 0), fixmath.V(-6, 0)}
	solver := newSolver(t, orca.Config{})
	assert.Negative(t, solve(t, solver, agents...)[0].Y.Sign())
	for range 400 {
		walk(t, solver, agents, goals)
		require.Greater(t, agents[0].Position.Distance(agents[1].Position).Float64(), 0.999)
	}
	assert.Less(t, agents[0].Position.Distance(goals[0]).Float64(), 0.01)
}

// Agents start at rest on one line, at any angle. The first must get past the others, which come at it or cannot move.
func TestAgentsOnOneLinePass(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		rate := rapid.SampledFrom([]int{10, 20, 30, 60, 144}).Draw(t, "rate")
		turn := fixmath.Angle(rapid.OneOf(rapid.Uint32(), rapid.SampledFrom([]uint32{0, 1 << 29, 1 << 30})).Draw(t, "turn"))
		gap := fixmath.Ratio(rapid.SampledFrom([]int{-1, 0, 1, 10, 30, 80}).Draw(t, "gap"), 10)
		radius := fixmath.Ratio(rapid.IntRange(1, 4).Draw(t, "radius"), 4)
		speed, theirs := fixmath.Int(rapid.IntRange(1, 6).Draw(t, "speed")), fixmath.Int(rapid.IntRange(0, 2).Draw(t, "their speed"))
		onLine := func(x fixmath.Num) fixmath.Vec2 { return fixmath.Vec2{X: x}.Rotate(turn) }
		agents, place := []orca.Agent{{Radius: radius, Speed: speed}}, radius.Add(half).Add(gap)
		for range rapid.IntRange(1, 3).Draw(t, "others") {
			agents, place = append(agents, orca.Agent{Position: onLine(place), Radius: half, Speed: theirs}), place.Add(fixmath.Int(4))
		}
		solver, goal := newSolver(t, orca.Config{TickRate: rate}), onLine(place)
		for tick := 0; agents[0].Position.Distance(goal).Greater(half); tick++ {
			require.Less(t, float64(tick)/float64(rate), place.Div(speed).Float64()+10)
			for i := range agents {
				agents[i].Preferred = onLine(fixmath.Int(-100)).Sub(agents[i].Position).ClampLength(theirs)
			}
			agents[0].Preferred = goal.Sub(agents[0].Position).Mul(fixmath.Int(rate)).ClampLength(speed)
			for i, velocity := range solve(t, solver, agents...) {
				agents[i].Velocity, agents[i].Position = velocity, agents[i].Position.Add(velocity.Div(fixmath.Int(rate)))
			}
		}
	})
}

func TestAgentDoesNotCircleOneThatCoversItsGoal(t *testing.T) {
	agents := []orca.Agent{walker(fixmath.V(-3, 0), fixmath.Vec2{}), {Radius: fixmath.Int(1)}}
	solver, goals := newSolver(t, orca.Config{}), []fixmath.Vec2{fixmath.V(-1, 0), {}}
	for range 600 {
		walk(t, solver, agents, goals)
	}
	rest := agents[0].Position
	assert.InDelta(t, 0, rest.Distance(fixmath.Vec2{X: fixmath.Ratio(-3, 2)}).Float64(), 0.05)
	for range 600 {
		walk(t, solver, agents, goals)
		require.Less(t, agents[0].Position.Distance(rest).Float64(), 0.01)
	}
}

func TestParallelWallsLeaveTheWayBetweenThem(t *testing.T) {
	// A slanted corridor exactly as wide as the agent, with one wall given twice.
	lower := fixmath.Segment{A: fixmath.V(-36, -33), B: fixmath.V(44, 27)}
	upper := fixmath.Segment{A: fixmath.V(-42, -25), B: fixmath.V(38, 35)}
	agent := walker(fixmath.V(1, 1), fixmath.V(3, 0))
	agent.Radius = fixmath.Int(5)
	got := float(solve(t, newSolver(t, orca.Config{}, lower, upper, lower), agent)[0])
	assert.InDeltaSlice(t, []float64{1.92, 1.44}, got[:], 1e-4)
}

func TestOpposedPlanesAreViolatedEqually(t *testing.T) {
	still := fixmath.Vec2{}
	middle, squeezing := walker(still, still), fixmath.Vec2{X: fixmath.Ratio(9, 10)}
	got := solve(t, newSolver(t, orca.Config{}), middle, walker(squeezing, still), walker(squeezing.Neg(), still))
	assert.Equal(t, still, got[0])
}

func TestAgentAtTheEndOfAWall(t *testing.T) {
	solver := newSolver(t, orca.Config{}, fixmath.Segment{A: fixmath.V(0, 0), B: fixmath.V(5, 0)})
	touching := walker(fixmath.Vec2{X: half.Neg()}, fixmath.V(2, 1))
	assert.Equal(t, fixmath.V(0, 1), solve(t, solver, touching)[0])
	centred := walker(fixmath.V(5, 0), fixmath.V(0, -1))
	assert.Equal(t, fixmath.V(0, 3), solve(t, solver, centred)[0])
}

func TestNoCrushTakesAPointThroughAWall(t *testing.T) {
	corners := []fixmath.Vec2{fixmath.V(-3, -4), fixmath.V(4, -3), fixmath.V(3, 4), fixmath.V(-4, 3)}
	var pen []fixmath.Segment
	for i, corner := range corners {
		pen = append(pen, fixmath.Segment{A: corner, B: corners[(i+1)%4]})
	}
	for _, rate := range []int{1, 10, 144} {
		solver, random := newSolver(t, orca.Config{TickRate: rate}, pen...), fixmath.NewRand(1)
		agents := make([]orca.Agent, 16)
		for i := range agents {
			agents[i] = orca.Agent{Position: randomVec(&random, 2), Preferred: fixmath.V(9, 2), Radius: fixmath.Ratio(i%2, 2), Speed: fixmath.Int(10)}
		}
		for range 1000 {
			for i, velocity := range solve(t, solver, agents...) {
				agent := &agents[i]
				agent.Position, agent.Velocity = agent.Position.Add(velocity.Div(fixmath.Int(rate))), velocity
				for _, wall := range pen {
					if wall.B.Sub(wall.A).Cross(agent.Position.Sub(wall.A)).Sign() <= 0 {
						t.Fatalf("at %d ticks a second, agent %d is outside at %v", rate, i, agent.Position)
					}
				}
			}
		}
	}
}

func TestAnAgentThatCannotMoveIsAvoidedInFull(t *testing.T) {
	agents := []orca.Agent{walker(fixmath.V(0, 0), fixmath.V(3, 0)), {Position: fixmath.V(3, 0), Radius: half}}
	got := solve(t, newSolver(t, orca.Config{}), agents...)
	course := fixmath.Segment{B: got[0].Mul(fixmath.Int(2))}
	assert.InDelta(t, 1, course.Distance(agents[1].Position).Float64(), 1e-3)
	assert.Zero(t, got[1])
}

func TestExtremeInputKeepsToTheTopSpeed(t *testing.T) {
	amount := func(t *rapid.T, low, high int64) fixmath.Num {
		return fixmath.FromRaw(rapid.OneOf(rapid.Int64Range(low, high), rapid.SampledFrom([]int64{low, high})).Draw(t, "raw"))
	}
	vec := func(t *rapid.T, limit int64) fixmath.Vec2 {
		return fixmath.Vec2{X: amount(t, -limit, limit), Y: amount(t, -limit, limit)}
	}
	golden.Check(t, func(t *rapid.T) {
		config := orca.Config{
			TickRate: rapid.IntRange(0, orca.MaxTickRate).Draw(t, "rate"), Range: amount(t, 0, 1<<26),
			Horizon: amount(t, 0, orca.MaxHorizon<<16), WallHorizon: amount(t, 0, orca.MaxHorizon<<16),
		}
		agents := make([]orca.Agent, 6)
		for i := range agents {
			agents[i] = orca.Agent{
				Position: vec(t, 1<<30-1), Velocity: vec(t, 1<<26), Preferred: vec(t, 1<<26),
				Radius: amount(t, 0, 1<<26), Speed: amount(t, 0, 1<<26),
			}
		}
		wall := fixmath.Segment{A: vec(t, 1<<30-1), B: vec(t, 1<<30-1)}
		for i, velocity := range solve(t, newSolver(t, config, wall), agents...) {
			require.LessOrEqual(t, velocity.Length().Float64(), agents[i].Speed.Float64()*1.00001+1e-4)
		}
	})
}

func TestBadInputIsNamed(t *testing.T) {
	for want, config := range map[string]orca.Config{
		"tick rate -1": {TickRate: -1}, "neighbors -2": {Neighbors: -2},
		"horizon 61": {Horizon: fixmath.Int(61)}, "range -1": {Range: fixmath.Int(-1)},
	} {
		_, err := orca.NewSolver(config)
		require.ErrorIs(t, err, fixmath.ErrOutOfRange)
		assert.ErrorContains(t, err, want)
	}
	solver := newSolver(t, orca.Config{})
	for want, agent := range map[string]orca.Agent{
		"agent 0: position": {Position: fixmath.V(16384, 0)}, "radius -1": {Radius: fixmath.Int(-1)},
		"speed 1025": {Speed: fixmath.Int(1025)}, "preferred velocity": {Preferred: fixmath.V(0, 2000)},
	} {
		_, err := solver.Solve(nil, []orca.Agent{agent})
		assert.ErrorContains(t, err, want)
	}
	assert.ErrorContains(t, solver.SetWalls([]fixmath.Segment{{}, {B: fixmath.V(0, -16384)}}), "wall 1")
}

// crossing returns two blocks of agents that swap places.
func crossing(side int) (agents []orca.Agent, goals []fixmath.Vec2) {
	for i := range 2 * side * side {
		at := fixmath.Vec2{X: fixmath.Ratio(3*(i/side-side), 2), Y: fixmath.Ratio(3*(i%side), 2)}
		agents, goals = append(agents, walker(at, fixmath.Vec2{})), append(goals, fixmath.Vec2{X: at.X.Neg(), Y: at.Y.Add(half)})
	}
	return agents, goals
}

func TestGoldenCrossing(t *testing.T) {
	agents, goals := crossing(5)
	solver := newSolver(t, orca.Config{}, fixmath.Segment{A: fixmath.V(-20, -1), B: fixmath.V(20, -2)})
	sum := uint64(0)
	for range 200 {
		walk(t, solver, agents, goals)
		for _, agent := range agents {
			sum = (sum*31+uint64(agent.Position.X.Raw()))*31 + uint64(agent.Position.Y.Raw())
		}
	}
	golden.Hash(t, "orca/crossing", sum)
}

func TestSolveAllocatesNothing(t *testing.T) {
	agents, _ := crossing(5)
	solver := newSolver(t, orca.Config{}, fixmath.Segment{A: fixmath.V(-20, -1), B: fixmath.V(20, -1)})
	velocities := solve(t, solver, agents...)
	assert.Zero(t, testing.AllocsPerRun(5, func() { velocities, _ = solver.Solve(velocities[:0], agents) }))
}

func BenchmarkSolve10000(b *testing.B) {
	agents, goals := crossing(71)
	solver := newSolver(b, orca.Config{})
	for range 30 {
		walk(b, solver, agents, goals)
	}
	var velocities []fixmath.Vec2
	for b.Loop() {
		velocities, _ = solver.Solve(velocities[:0], agents)
	}
}
