package rules

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/rollback"
	"github.com/fixnav/fixnav/rollback/rollbacktest"
)

func newGame() *Game {
	arena, err := NewArena(9)
	must(err)
	g, err := New(arena)
	must(err)
	return g
}

func (g *Game) play(ticks int, redCommands ...[]byte) {
	for range ticks {
		input := rollback.Input{Tick: rollback.Tick(g.Tick + 1), Present: rollback.PlayersOf(0, 1)}
		for _, data := range redCommands {
			input.Commands = append(input.Commands, rollback.Command{Data: data})
		}
		g.Step(input)
	}
}

// put spawns a cube somewhere else than at its base.
func (g *Game) put(team Team, kind Kind, at fixmath.Vec2) *fighter {
	g.spawn(team, kind, 1)
	for unit := range g.world.Units() {
		if Name(unit.Tag) == nameOf(g.Tick, 0, kind, team) {
			must(g.world.Teleport(unit.ID, at))
			return &g.fighters[unit.ID.Index()]
		}
	}
	return nil
}

func (g *Game) count(kind Kind, team Team) (n int) {
	for cube := range g.Cubes() {
		if cube.Name.Kind() == kind && cube.Name.Team() == team {
			n++
		}
	}
	return n
}

func TestCubesSpawnInSquadsAndOnTheButton(t *testing.T) {
	g := newGame()
	g.play(BigCooldown, SpawnBig())
	assert.Equal(t, []int{SquadSize, SquadSize, 1, 0}, []int{g.count(Small, Red), g.count(Small, Blue), g.count(Big, Red), g.count(Big, Blue)})
	g.play(1, SpawnBig(), SpawnBig())
	assert.Equal(t, 2, g.count(Big, Red))

	for range MaxCubes {
		g.spawn(Red, Small, 1)
		g.Tick++
	}
	assert.Equal(t, ArmyFull, g.CheckBig(Red))
	assert.Equal(t, MaxCubes, g.count(Small, Red)+g.count(Big, Red))
}

func TestEachKindHitsAsHardAndAsOftenAsItShould(t *testing.T) {
	g := newGame()
	g.fighters = make([]fighter, 0, 2*MaxCubes)
	big, small := g.put(Red, Big, fixmath.V(-1, 0)), g.put(Blue, Small, fixmath.Vec2{X: fixmath.Ratio(1, 2)})
	big.health, small.health = 1000, 1000
	g.play(2 * TickRate)
	assert.Equal(t, int32(1000-8*25), small.health)
	assert.Equal(t, int32(1000-4*8), big.health)
}

func TestEqualCubesKillEachOtherOnOneTick(t *testing.T) {
	g := newGame()
	g.put(Red, Small, fixmath.V(-1, 0))
	g.put(Blue, Small, fixmath.V(1, 0))
	for len(g.Blasts) == 0 {
		g.play(1)
	}
	assert.Len(t, g.Blasts, 2)
}

func TestNobodyFightsThroughAWall(t *testing.T) {
	g := newGame()
	door := g.Arena.Level.Doors[0].Center
	across := door.Normalize()
	wall := door.Add(across.Perp().Mul(fixmath.Ratio(7, 2)))
	g.put(Red, Small, wall.Add(across))
	g.put(Blue, Small, wall.Sub(across))
	g.play(1)
	assert.Equal(t, []crowd.UnitID{0, 0}, []crowd.UnitID{g.fighters[0].target, g.fighters[1].target})
}

func TestACubeExplodesForItsHealthAndADestroyedBaseScores(t *testing.T) {
	g := newGame()
	g.put(Red, Big, g.Arena.Bases[Blue]).health = 70
	g.play(1)
	assert.Equal(t, int32(BaseHealth-70), g.Sides[Blue].Health)
	assert.True(t, g.Blasts[0].AtBase)

	g.Sides[Blue].Health = 30
	g.put(Red, Big, g.Arena.Bases[Blue])
	g.play(1, PlaceBarricade(fixmath.Vec2{}))
	assert.Equal(t, Round{Began: 3 + RoundBreak, Number: 2, LastWinner: Red, LastHealth: [2]int32{BaseHealth, 0}}, g.Round)
	assert.Equal(t, [2]Side{{Health: BaseHealth, Score: 1, Present: true}, {Health: BaseHealth, Present: true}}, g.Sides)
	assert.Empty(t, g.Barricades)

	g.play(RoundBreak, SpawnBig())
	assert.Equal(t, BetweenRounds, g.CheckBig(Red))
	assert.Zero(t, g.Sides[Red].Cubes)
	g.play(1, SpawnBig())
	assert.Equal(t, 1, g.count(Big, Red))
}

func TestTimeGoesToTheHealthierBaseAndThenTheLargerArmy(t *testing.T) {
	for want, prepare := range map[Team]func(*Game){
		Nobody: func(*Game) {},
		Red:    func(g *Game) { g.spawn(Red, Small, 1) },
		Blue:   func(g *Game) { g.spawn(Red, Small, 1); g.Sides[Red].Health-- },
	} {
		g := newGame()
		g.Tick = RoundTime - 2
		prepare(g)
		g.play(1)
		require.Equal(t, int32(1), g.Round.Number)
		g.play(1)
		assert.Equal(t, int32(2), g.Round.Number)
		assert.Equal(t, want, g.Round.LastWinner)
	}
}

func TestPressingTheButtonBeatsDoingNothing(t *testing.T) {
	g := newGame()
	for g.Round.Number == 1 {
		g.play(1, SpawnBig())
	}
	assert.Equal(t, Red, g.Round.LastWinner)
	assert.Less(t, g.Tick, int64(RoundTime), "by destroying the base")
}

func TestABarricadeBlocksForAWhile(t *testing.T) {
	g := newGame()
	huge := fixmath.Vec2{X: fixmath.FromRaw(math.MinInt64), Y: fixmath.MaxNum()}
	g.play(1, PlaceBarricade(g.Arena.Bases[Blue]), PlaceBarricade(fixmath.V(500, 0)), PlaceBarricade(huge), PlaceBarricade(fixmath.Vec2{})[:9], nil, []byte{9})
	assert.Empty(t, g.Barricades)
	g.play(BarricadeLife, PlaceBarricade(fixmath.Vec2{}), PlaceBarricade(fixmath.V(4, 0)))
	assert.Len(t, g.Barricades, 1)
	assert.Equal(t, CoolingDown, g.CheckBarricade(Red, fixmath.V(4, 0)))
	for at, want := range map[fixmath.Vec2]Verdict{fixmath.V(1, 1): OnABarricade, fixmath.V(4, 0): Allowed, g.Arena.Bases[Red]: NearABase, fixmath.V(500, 0): InAWall, huge: InAWall} {
		assert.Equal(t, want, g.CheckBarricade(Blue, at), at)
	}
	g.play(1, PlaceBarricade(fixmath.Vec2{}))
	assert.Equal(t, Allowed, g.CheckBarricade(Blue, fixmath.Vec2{}))
}

func TestAnEscortKeepsToItsBigCube(t *testing.T) {
	g := newGame()
	g.play(1, SpawnBig())
	g.play(SpawnEvery - 1)
	var big Cube
	for cube := range g.Cubes() {
		if cube.Name.Kind() == Big {
			big = cube
		}
	}
	marched := func(cube Cube) fixmath.Num { return cube.Position.Distance(g.Arena.Bases[cube.Name.Team()]) }
	var ahead [2]fixmath.Num
	for cube := range g.Cubes() {
		ahead[cube.Name.Team()] = ahead[cube.Name.Team()].Add(marched(cube).Sub(marched(big)).Div(fixmath.Int(SquadSize)))
	}
	assert.Less(t, ahead[Red].Float64(), 1.5)
	assert.Greater(t, ahead[Blue].Float64(), ahead[Red].Float64()+1, "a squad by itself is faster")
}

func TestSquadsReachTheBaseWithoutWaitingForLaterOnes(t *testing.T) {
	g := newGame()
	// No squads come by themselves before a round.
	g.Round.Began, g.Sides[Blue].Health = RoundTime, 100*BaseHealth
	var early []Name
	for squad := range 8 {
		g.spawn(Red, Small, SquadSize)
		g.spawn(Red, Big, squad%2)
		for cube := range g.Cubes() {
			if squad < 2 {
				early = append(early, cube.Name)
			}
		}
		g.play(SpawnEvery)
	}
	for cube := range g.Cubes() {
		assert.NotContains(t, early, cube.Name)
	}
	g.play(60 * TickRate)
	assert.Equal(t, int32(100*BaseHealth-8*SquadSize*50-4*100), g.Sides[Blue].Health)
}

func TestABarricadeStopsOnlyTheEnemy(t *testing.T) {
	for team, passes := range map[Team]bool{Red: true, Blue: false} {
		g := newGame()
		g.play(1, PlaceBarricade(fixmath.Vec2{}))
		g.put(team, Big, fixmath.V(-4, 0))
		var id crowd.UnitID
		for unit := range g.world.Units() {
			if Name(unit.Tag).Kind() == Big {
				id = unit.ID
			}
		}
		require.NoError(t, g.world.Order(crowd.Order{Target: crowd.Point(fixmath.V(4, 0))}, id))
		entered := false
		for range BarricadeLife - 1 {
			g.play(1)
			unit, _ := g.world.Unit(id)
			entered = entered || unit.Position.Length().Less(fixmath.Int(1))
		}
		assert.Equal(t, passes, entered, team)
	}
}

// script presses the button, and drops barricades on cubes and in doors.
func script(g *Game, player rollback.Player, tick rollback.Tick, submit func([]byte)) {
	if (tick+rollback.Tick(player)*7)%20 != 0 {
		return
	}
	submit(SpawnBig())
	at := g.Arena.Level.Doors[int(tick/20)%len(g.Arena.Level.Doors)].Center
	for cube := range g.Cubes() {
		if player == 1 && cube.Position.Length().Less(at.Length()) {
			at = cube.Position
		}
	}
	submit(PlaceBarricade(at))
}

func TestRewindingChangesNothing(t *testing.T) {
	assert.NoError(t, rollbacktest.SyncTest[*Game]{NewGame: newGame, Ticks: 600, Script: script}.Run())
}

func TestTwoSessionsAgreeAcrossARoundsEnd(t *testing.T) {
	ticks := RoundTime + 100
	if testing.Short() {
		ticks = 400
	}
	outcome, err := rollbacktest.Match[*Game]{
		NewGame: newGame, Ticks: ticks, Script: script, Config: rollback.Config{Delay: 2, Window: 8},
		Network: rollbacktest.Impairment{Loss: 0.17, Reorder: 0.28, Delay: 80 * time.Millisecond},
	}.Run()
	require.NoError(t, err)
	assert.Positive(t, outcome.Peers[0].Stats.Rollbacks)
}

func TestThePlantedBugStrikesOnItsTick(t *testing.T) {
	right, wrong := newGame(), newGame()
	wrong.WallClockBug = true
	for right.Hash() == wrong.Hash() && right.Tick < RoundTime {
		right.play(1)
		wrong.play(1)
	}
	assert.Equal(t, int64(BugFrom), right.Tick)
}
