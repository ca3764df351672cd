package state_test

import (
	"encoding/binary"
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/zeebo/xxh3"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/state"
)

// event has padding, and lies differently in memory on 32 and 64 bits.
type event struct {
	Kind   uint8
	Amount fixmath.Num
	Seen   [2]bool
	tiles  [2]struct {
		X int16
		Y int8
	}
	_      uint16
	UnitID int32
	HPLeft uint16
	stamp  int64
}

// game has one of everything that can be described.
type game struct {
	level    uint64
	tick     uint32
	rng      fixmath.Rand
	last     event
	events   []event
	position []fixmath.Vec2
	alive    []bool
	target   []int32
	route    state.Pool[fixmath.Vec2]
	history  state.Pool[event]

	restores int
	*state.Description
}

var errLostTarget = errors.New("a target is not a unit")

func describe(tb testing.TB, parts func(*state.Group)) *state.Description {
	tb.Helper()
	description, err := state.Describe(parts)
	require.NoError(tb, err)
	return description
}

func newGame(tb testing.TB, level, seed uint64, units int) *game {
	tb.Helper()
	g := &game{level: level, rng: fixmath.NewRand(seed)}
	g.Description = describe(tb, func(root *state.Group) {
		state.Value(root, "tick", &g.tick)
		state.Value(root, "rng", &g.rng)
		state.Value(root, "last", &g.last)
		state.Slice(root, "events", &g.events)
		root.Nest("army", g.describeArmy)
	})
	for range units {
		g.spawn()
		g.play()
	}
	return g
}

func (g *game) describeArmy(army *state.Group) {
	army.Require("level", g.level)
	units := army.Table("units")
	state.Column(units, "position", &g.position)
	state.PoolColumn(units, "route", &g.route)
	state.Column(units, "alive", &g.alive)
	state.Column(units, "target", &g.target)
	state.PoolColumn(units, "history", &g.history)
	army.Check(func() error {
		for unit := range g.position {
			if target := g.target[unit]; target < 0 || int(target) >= len(g.position) {
				return errLostTarget
			}
		}
		return nil
	})
	army.OnRestore(func() { g.restores++ })
}

func (g *game) spawn() {
	g.position = append(g.position, g.rng.InDisc(fixmath.Int(100)))
	g.alive, g.target = append(g.alive, true), append(g.target, 0)
	g.route.Resize(len(g.position))
	g.history.Resize(len(g.position))
}

func (g *game) play() {
	unit, bits := g.rng.IntN(len(g.position)), g.rng.Uint64()
	g.tick++
	g.last = event{
		Kind: uint8(bits), Amount: g.rng.Num(), Seen: [2]bool{bits&1 == 0, bits&2 == 0},
		UnitID: int32(bits >> 8), HPLeft: uint16(bits >> 40), stamp: int64(bits),
	}
	g.last.tiles[bits%2].X, g.last.tiles[1].Y = int16(bits>>16), int8(bits>>24)
	g.events = append(g.events[:len(g.events)%3], g.last)
	g.alive[unit], g.target[unit] = bits&4 == 0, int32(g.rng.IntN(len(g.position)))
	g.route.Append(unit, g.position[unit], g.rng.Angle().Vec())
	g.route.Drop(g.rng.IntN(len(g.position)), 3)
	g.history.Set(unit, g.events)
}

// values copies the state without the help of its description.
func (g *game) values() []any {
	values := []any{
		g.tick, g.rng, g.last, append([]event{}, g.events...),
		append([]fixmath.Vec2{}, g.position...), append([]bool{}, g.alive...), append([]int32{}, g.target...),
	}
	return append(values, lists(&g.route), lists(&g.history))
}

func lists[T any](pool *state.Pool[T]) [][]T {
	rows := make([][]T, pool.Len())
	for row := range rows {
		rows[row] = append([]T{}, pool.At(row)...)
	}
	return rows
}

// resealed returns a copy of a snapshot with its size and checksum repaired.
func resealed(snapshot []byte) []byte {
	repaired := slices.Clone(snapshot)
	if end := len(repaired) - 8; end >= 16 {
		binary.LittleEndian.PutUint64(repaired[8:], uint64(len(repaired)))
		binary.LittleEndian.PutUint64(repaired[end:], xxh3.Hash(repaired[:end]))
	}
	return repaired
}
