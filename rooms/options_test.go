package rooms_test

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/rooms"
)

func TestZeroOptionsWork(t *testing.T) {
	level := generate(t, rooms.Options{})
	assert.Equal(t, rooms.Options{
		Rooms: 7, MinCells: 3, MaxCells: 5,
		CellSize: fixmath.Int(10), DoorWidth: fixmath.Int(4), WallThickness: fixmath.Int(1),
	}, level.Options)
	assert.Len(t, level.Rooms, 7)
	assert.Len(t, level.Doors, 6)
}

func TestFilledOptionsGiveTheSameLevel(t *testing.T) {
	for _, grid := range grids {
		for _, options := range []rooms.Options{
			{Grid: grid}, {Grid: grid, MaxCells: 3}, {Grid: grid, MinCells: 2},
			{Grid: grid, CellSize: fixmath.Int(1)}, {Grid: grid, WallThickness: fixmath.Ratio(5, 2)},
		} {
			level := generate(t, options)
			assert.Equal(t, level, generate(t, level.Options))
		}
	}
}

func TestRegularCells(t *testing.T) {
	for grid, sides := range map[rooms.Grid]int{rooms.Hex: 6, rooms.Square: 4, rooms.Triangle: 3, rooms.Octagon: 8} {
		floor := generate(t, rooms.Options{Grid: grid, Rooms: 1, MinCells: 1}).Rooms[0].Floor
		require.Len(t, floor, sides)
		for _, side := range sidesOf(floor) {
			// Half a wall comes off a cell with sides of 10.
			assert.InDelta(t, 10-math.Tan(math.Pi/float64(sides)), distance(side.A, side.B), 1e-3, grid)
		}
	}
}

func TestImpossibleOptionsAreNamed(t *testing.T) {
	n := fixmath.MustParse
	for message, options := range map[string]rooms.Options{
		"Grid 4 is not one of hex, square, triangle, octagon":    {Grid: 4},
		"Symmetry 3 is not one of none, mirror, half-turn":       {Symmetry: 3},
		"Rooms -1 is not between 1 and 10000":                    {Rooms: -1},
		"Rooms 10001 is not":                                     {Rooms: 10001},
		"Rooms 500 do not fit within ±16384":                     {Rooms: 500, CellSize: n("1000")},
		"MinCells -2 is not between 1 and 64":                    {MinCells: -2},
		"MinCells 65 is not":                                     {MinCells: 65},
		"MaxCells 2 is not between 3 and 64":                     {MinCells: 3, MaxCells: 2},
		"MaxCells 65 is not":                                     {MaxCells: 65},
		"CellSize 0.5 is not between 1 and 1024":                 {CellSize: n("0.5")},
		"CellSize 1025 is not":                                   {CellSize: n("1025")},
		"WallThickness 3 is not between 0.01563 and 2.5":         {WallThickness: n("3")},
		"WallThickness -1 is not":                                {WallThickness: n("-1")},
		"DoorWidth 8.5 is not between 0.01563 and 8":             {DoorWidth: n("8.5")},
		"DoorWidth 5 is not between 0.01563 and 4.7":             {DoorWidth: n("5"), Grid: rooms.Triangle},
		"Sprawl 2 is not between 0 and 1":                        {Sprawl: n("2")},
		"Loops -0.5 is not":                                      {Loops: n("-0.5")},
		"Pillars 1.5 is not":                                     {Pillars: n("1.5")},
		"Pillars 1 needs rooms of 3 cells or more":               {Pillars: always, MaxCells: 2},
		"Pillars 1 needs doors at most 9 wide":                   {Pillars: always, DoorWidth: n("9.5"), WallThickness: n("0.1")},
		"Symmetry half-turn with an odd number of rooms needs a": {Grid: rooms.Triangle, Symmetry: rooms.HalfTurn, MinCells: 3},
	} {
		level, err := rooms.Generate(options)
		assert.Nil(t, level)
		var refusal *rooms.OptionError
		require.ErrorAs(t, err, &refusal, message)
		assert.ErrorContains(t, err, "rooms: "+message)
		assert.Regexp(t, "^"+refusal.Option+" ", message)
	}
}

func TestAnyOptionsGiveALevelOrARefusal(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		number := func(name string, limit int64) fixmath.Num {
			return fixmath.FromRaw(rapid.OneOf(rapid.Just[int64](0), rapid.Int64Range(0, limit<<16), rapid.Int64()).Draw(t, name))
		}
		level, err := rooms.Generate(rooms.Options{
			Grid: rooms.Grid(rapid.Uint8Max(4).Draw(t, "grid")), Symmetry: rooms.Symmetry(rapid.Uint8Max(3).Draw(t, "symmetry")),
			Rooms: rapid.IntRange(-1, 20).Draw(t, "rooms"), MinCells: rapid.IntRange(-1, 65).Draw(t, "cells"),
			CellSize: number("size", 1024), DoorWidth: number("door", 10), WallThickness: number("wall", 3), Pillars: number("pillars", 1),
		})
		if err == nil {
			_, err = navmesh.Build(level.Outline)
			require.NoError(t, err)
			return
		}
		var refusal *rooms.OptionError
		require.ErrorAs(t, err, &refusal)
	})
}

// The middle room is the hard one: it must be symmetric and of the exact size.
func TestEverySizeOfRoomWorksWithEverySymmetry(t *testing.T) {
	for _, grid := range grids {
		for _, symmetry := range symmetries {
			for cells := 1; cells <= 64; cells++ {
				if grid == rooms.Triangle && symmetry == rooms.HalfTurn && cells%2 == 1 {
					continue
				}
				level := generate(t, rooms.Options{Seed: uint64(cells), Grid: grid, Symmetry: symmetry, Rooms: 3, MinCells: cells})
				for _, room := range level.Rooms {
					require.Len(t, room.Cells, cells)
				}
			}
		}
	}
}

func TestLevelsStayInsideTheWorld(t *testing.T) {
	for i, grid := range grids {
		level := generate(t, rooms.Options{Grid: grid, Symmetry: symmetries[i%3], Rooms: 30, CellSize: fixmath.Int(1024), Sprawl: always})
		_, err := navmesh.Build(level.Outline)
		require.NoError(t, err)
	}
}

func TestSprawlSpreadsRoomsOut(t *testing.T) {
	for _, grid := range grids {
		var last float64
		for quarters := range 5 {
			var spread float64
			for seed := range uint64(10) {
				for _, room := range generate(t, rooms.Options{Seed: seed, Grid: grid, Rooms: 30, Sprawl: fixmath.Ratio(quarters, 4)}).Rooms {
					spread += room.Spawn.Length().Float64()
				}
			}
			assert.Greater(t, spread, last, "%v at %d/4", grid, quarters)
			last = spread
		}
	}
}

func TestCertainLoopsJoinAllNeighbours(t *testing.T) {
	for _, symmetry := range symmetries {
		level := generate(t, rooms.Options{Rooms: 40, MinCells: 1, Symmetry: symmetry, Loops: always})
		neighbours := 0
		for i, room := range level.Rooms {
			for _, other := range level.Rooms[:i] {
				if distance(room.Spawn, other.Spawn) < 18 {
					neighbours++
				}
			}
		}
		assert.Len(t, level.Doors, neighbours)
	}
}

func TestChancesAddTheirShareAndMoveNothing(t *testing.T) {
	for _, grid := range grids {
		with := func(chance fixmath.Num) *rooms.Level {
			return generate(t, rooms.Options{Grid: grid, Rooms: 300, Loops: chance, Pillars: chance})
		}
		none, some, all := with(fixmath.Num{}), with(fixmath.Ratio(3, 10)), with(always)
		assert.InDelta(t, 0.3, float64(len(some.Doors)-len(none.Doors))/float64(len(all.Doors)-len(none.Doors)), 0.07)
		assert.InDelta(t, 0.3, float64(len(some.Outline.Obstacles))/float64(len(all.Outline.Obstacles)), 0.07)

		doors := map[fixmath.Vec2]bool{}
		for _, door := range all.Doors {
			doors[door.Center] = true
		}
		for _, door := range append(none.Doors, some.Doors...) {
			assert.True(t, doors[door.Center])
		}
		for i, room := range none.Rooms {
			assert.Equal(t, room.Cells, all.Rooms[i].Cells)
		}
	}
}

func TestOptionsTravelAsJSON(t *testing.T) {
	for seed := range uint64(12) {
		sent, received := legalOptions(grids[seed%4], seed), rooms.Options{}
		text, err := json.Marshal(sent)
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(text, &received))
		assert.Equal(t, sent, received)
	}
	var options rooms.Options
	require.NoError(t, json.Unmarshal([]byte(`{"Grid": "Octagon", "Symmetry": "half-turn"}`), &options))
	assert.Equal(t, rooms.Options{Grid: rooms.Octagon, Symmetry: rooms.HalfTurn}, options)
	assert.EqualError(t, options.Grid.UnmarshalText([]byte("round")), `rooms: Grid "round" is not one of hex, square, triangle, octagon`)
	assert.Equal(t, "Symmetry(9)", rooms.Symmetry(9).String())
}
