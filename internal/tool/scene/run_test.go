package scene_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/scene"
)

func start(t *testing.T, text string) *scene.Run {
	t.Helper()
	s, err := load(text)
	require.NoError(t, err)
	run, err := s.Start(crowd.Config{})
	require.NoError(t, err)
	return run
}

func finish(t *testing.T, run *scene.Run) uint64 {
	t.Helper()
	for !run.Done() {
		require.NoError(t, run.Step())
	}
	return run.World.Hash()
}

func TestOrdersTakeEffect(t *testing.T) {
	run := start(t, busy)
	run.Scene.Ticks = 400
	finish(t, run)
	for i, id := range run.Members("scouts") {
		unit, _ := run.World.Unit(id)
		assert.Equal(t, crowd.Arrived, unit.State)
		assert.InDelta(t, 0, unit.Position.Distance(run.Scene.Orders[4].MoveEach[i]).Float64(), 0.1)
	}
	standing := 0
	for range run.World.Buildings() {
		standing++
	}
	assert.Equal(t, 1, standing)
}

func TestRunGoesOnFromASnapshot(t *testing.T) {
	first, second := start(t, busy), start(t, busy)
	for range 5 {
		require.NoError(t, first.Step())
	}
	require.NoError(t, second.World.Restore(first.World.AppendSnapshot(nil)))
	assert.Equal(t, finish(t, first), finish(t, second))
}

func TestEveryActionTakesEffect(t *testing.T) {
	s, err := scene.Load("testdata/everything.json")
	require.NoError(t, err)
	run, err := s.Start(crowd.Config{})
	require.NoError(t, err)
	at := func(tick, number int) crowd.Unit {
		s.Ticks = tick
		finish(t, run)
		unit, _ := run.World.Unit(run.Units[number])
		return unit
	}
	near := func(x, y int, unit crowd.Unit, within float64) {
		t.Helper()
		assert.InDelta(t, 0, unit.Position.Distance(fixmath.V(x, y)).Float64(), within, "unit %v", unit.ID)
	}

	cart, _ := run.World.Def(run.Units[8])
	assert.Equal(t, crowd.UnitDef{
		Position: fixmath.V(4, 30), Facing: fixmath.QuarterTurn, Radius: fixmath.Ratio(4, 5), Speed: fixmath.Int(3), Acceleration: fixmath.Int(6),
		TurnRate: fixmath.Int(180), Priority: 2, Layer: 1, Ignores: 1 << 3, Resists: 1 | 1<<2, Tag: 1<<64 - 1,
	}, cart)
	near(5, 2, at(30, 12), 0.1)
	assert.Equal(t, []crowd.Order{{Target: crowd.Point(fixmath.V(50, 20)), Formation: crowd.Line, Width: fixmath.Int(5), Face: true, Precedence: 1, Tag: 7}},
		run.World.AppendOrders(nil, run.Units[0]))
	assert.Equal(t, crowd.Garrisoned, at(41, 15).State)
	assert.Zero(t, at(41, 12).ID, "removed")
	assert.True(t, at(70, 14).Suspended)
	near(40, 6, at(101, 15), 0)
	near(4, 12, at(130, 16), 0.1)
	assert.InDelta(t, -90, at(130, 16).Facing.Degrees().Float64(), 1)
	near(34, 37, at(240, 17), 2)
	near(14, 34, at(299, 8), 2)
	assert.Equal(t, crowd.AwaitsGame, run.World.Delay(run.Units[8]).Cause)
	assert.Less(t, at(315, 17).Position.Y.Float64(), 28.0, "the spy goes round the bog")
	near(56, 36, at(700, 17), 1.5)
	near(10, 6, at(700, 13), 1)
	near(20, 2, at(700, 14), 0.5)
	assert.InDelta(t, 4, at(700, 8).Position.Distance(at(700, 9).Position).Float64(), 0.5, "the carts' own slots")
	near(50, 20, at(900, 0), 3)
	near(42, 6, at(900, 15), 0.1)
	assert.Equal(t, crowd.Moving, at(900, 10).State, "on patrol")
}

func TestAWrittenSceneReadsBack(t *testing.T) {
	s, err := scene.Load("testdata/everything.json")
	require.NoError(t, err)
	again, err := load(string(s.AppendJSON(nil, "a \"comment\"")))
	require.NoError(t, err)
	assert.Equal(t, s, again)
}

func TestAnAttackMoveFightsAndGoesOn(t *testing.T) {
	run := start(t, `{"level": {"floors": [[[0,0],[60,0],[60,20],[0,20]]], "obstacles": [[[26,13],[34,13],[34,14],[26,14]]]}, "ticks": 900,
		"groups": [{"name": "ours", "radius": 0.5, "speed": 4, "at": [[4,9],[4,11]]},
			{"name": "theirs", "radius": 0.5, "speed": 4, "team": 1, "at": [[20,6],[30,14.6],[58,1]]}],
		"orders": [{"tick": 0, "group": "ours", "move": [40,10], "attack": true}]}`)
	finish(t, run)
	var alive []bool
	for _, id := range run.Units {
		_, ok := run.World.Unit(id)
		alive = append(alive, ok)
	}
	assert.Equal(t, []bool{true, true, false, true, true}, alive, "one enemy is behind a wall, and one far off")
	first, _ := run.World.Unit(run.Units[0])
	assert.Equal(t, crowd.Arrived, first.State)
	assert.InDelta(t, 0, first.Position.Distance(fixmath.V(40, 10)).Float64(), 2)
}
