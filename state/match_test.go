package state_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/state"
)

func newFirstEdition(tb testing.TB) *state.Description {
	tb.Helper()
	type stats struct {
		Luck   uint8
		Health int16
		Slots  [2]uint8
	}
	type stop struct{ X int8 }
	gold, retired, units := int32(70), uint8(1), []stats{{1, -2, [2]uint8{3, 4}}, {5, 6, [2]uint8{7, 8}}}
	var route state.Pool[stop]
	route.Resize(2)
	route.Append(1, stop{9}, stop{10})
	return describe(tb, func(g *state.Group) {
		state.Value(g, "gold", &gold)
		g.Nest("weather", func(g *state.Group) { state.Value(g, "rain", &retired) })
		g.Nest("army", func(g *state.Group) {
			table := g.Table("units")
			state.Column(table, "stats", &units)
			state.PoolColumn(table, "route", &route)
		})
	})
}

type laterStats struct {
	Slots  [3]uint8
	Armour int64
	Health int16
}

type laterStop struct{ Wait, X int8 }

type secondEdition struct {
	gold, wood int32
	stats      []laterStats
	morale     []uint8
	route      state.Pool[laterStop]
	cargo      state.Pool[uint8]
	trades     []uint8
	upgrades   []string
	*state.Description
}

func newSecondEdition(tb testing.TB) *secondEdition {
	tb.Helper()
	e := &secondEdition{wood: 5, trades: []uint8{1}}
	note := func(name string) func(uint32) {
		return func(from uint32) { e.upgrades = append(e.upgrades, fmt.Sprint(name, " from ", from)) }
	}
	e.Description = describe(tb, func(g *state.Group) {
		g.Version(2, note("game"))
		g.Require("rules", 4)
		g.Nest("army", func(g *state.Group) {
			g.Version(3, note("army"))
			table := g.Table("units")
			state.Column(table, "morale", &e.morale)
			state.PoolColumn(table, "cargo", &e.cargo)
			state.PoolColumn(table, "route", &e.route)
			state.Column(table, "stats", &e.stats)
		})
		g.Nest("market", func(g *state.Group) {
			g.Version(1, note("market"))
			state.Slice(g, "trades", &e.trades)
		})
		state.Value(g, "wood", &e.wood)
		state.Value(g, "gold", &e.gold)
	})
	return e
}

func TestAnOlderSnapshotIsMatchedByName(t *testing.T) {
	first, second := newFirstEdition(t), newSecondEdition(t)
	require.NoError(t, second.Restore(first.AppendSnapshot(nil)))
	assert.Equal(t, []int32{70, 0}, []int32{second.gold, second.wood})
	assert.Equal(t, []laterStats{{[3]uint8{3, 4, 0}, 0, -2}, {[3]uint8{7, 8, 0}, 0, 6}}, second.stats)
	assert.Equal(t, []uint8{0, 0}, second.morale)
	assert.Equal(t, [][]laterStop{{}, {{0, 9}, {0, 10}}}, lists(&second.route))
	assert.Equal(t, [][]uint8{{}, {}}, lists(&second.cargo))
	assert.Empty(t, second.trades)

	require.NoError(t, second.Restore(second.AppendSnapshot(nil)))
	assert.Equal(t, []string{"market from 0", "army from 1", "game from 1"}, second.upgrades)
	assert.ErrorIs(t, first.Restore(second.AppendSnapshot(nil)), state.ErrNewer)
}

func TestARefusedUpgradeIsUndone(t *testing.T) {
	gold := int32(1)
	later := describe(t, func(g *state.Group) {
		state.Value(g, "gold", &gold)
		g.Version(2, func(uint32) { gold *= 100 })
		g.Check(func() error { return errors.New("too rich") })
	})
	assert.ErrorIs(t, later.Restore(newFirstEdition(t).AppendSnapshot(nil)), state.ErrInvalid)
	assert.Equal(t, int32(1), gold)
}

func one[T any](version uint32, name string) func(*state.Group) {
	return func(g *state.Group) {
		g.Version(version, nil)
		state.Value(g, name, new(T))
	}
}

func within(version uint32, inner func(*state.Group)) func(*state.Group) {
	return func(g *state.Group) {
		g.Version(version, nil)
		g.Nest("inner", inner)
	}
}

// named adds a field that every version has.
func named(rest func(*state.Group)) func(*state.Group) {
	return func(g *state.Group) {
		g.Require("game", 7)
		rest(g)
	}
}

func TestChangesNeedAVersion(t *testing.T) {
	type ab struct{ A, B uint8 }
	for name, c := range map[string]struct {
		saver, loader func(*state.Group)
		want          error
	}{
		"renamed":                 {one[ab](1, "x"), one[ab](1, "y"), state.ErrMismatch},
		"field gained":            {func(*state.Group) {}, one[ab](1, "x"), state.ErrMismatch},
		"renamed, with a version": {named(one[ab](1, "x")), named(one[ab](2, "y")), nil},
		"another game, and older": {one[ab](1, "x"), named(one[ab](2, "y")), state.ErrMismatch},
		"member gained":           {one[struct{ A uint8 }](1, "x"), one[ab](1, "x"), state.ErrMismatch},
		"member lost":             {one[ab](1, "x"), one[struct{ A uint8 }](1, "x"), state.ErrMismatch},
		"member replaced":         {one[ab](1, "x"), one[struct{ A, C uint8 }](1, "x"), state.ErrMismatch},
		"members reordered":       {one[ab](1, "x"), one[struct{ B, A uint8 }](1, "x"), nil},
		"array grown":             {one[[2]uint8](1, "x"), one[[3]uint8](1, "x"), state.ErrMismatch},
		"type changed":            {one[ab](1, "x"), one[struct{ A, B int8 }](2, "x"), state.ErrMismatch},
		"only the outer version":  {within(1, one[ab](1, "x")), within(2, one[ab](1, "y")), state.ErrMismatch},
		"only the inner version":  {named(within(1, one[ab](1, "x"))), named(within(1, one[ab](2, "y"))), nil},
		"the inner is newer":      {within(1, one[ab](2, "x")), within(2, one[ab](1, "x")), state.ErrNewer},
		"slice became a value": {
			func(g *state.Group) { state.Slice(g, "x", new([]ab)) }, one[ab](2, "x"), state.ErrMismatch,
		},
	} {
		assert.ErrorIs(t, describe(t, c.loader).Restore(describe(t, c.saver).AppendSnapshot(nil)), c.want, name)
	}
}
