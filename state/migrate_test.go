package state_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/state"
)

func TestAMigrationRenamesSplitsAndDrops(t *testing.T) {
	type stats struct {
		Health int64 // of another type
		Slots  [3]uint8
		Dead   bool
	}
	var (
		coins int32
		units []stats
		stops []uint8
		route state.Pool[uint64]
	)
	later := describe(t, func(g *state.Group) {
		g.Migrate(2, func(uint32) state.Migration {
			return state.Migration{Read: func(old *state.Group) { state.Value(old, "gold", &coins) }, Drop: []string{"weather"}}
		})
		state.Value(g, "coins", &coins)
		g.Nest("army", func(g *state.Group) {
			table := g.Table("units")
			state.Column(table, "stats", &units)
			state.Column(table, "stops", &stops)
			state.PoolColumn(table, "route", &route)
			g.Migrate(2, func(from uint32) state.Migration {
				assert.Equal(t, uint32(1), from)
				var oldStats []struct{ Health int16 }
				var oldRoute state.Pool[struct{ X int8 }]
				return state.Migration{
					Read: func(old *state.Group) {
						table := old.Table("units")
						state.Column(table, "stats", &oldStats)
						state.PoolColumn(table, "route", &oldRoute)
					},
					Drop: []string{"units.stats.luck"},
					Upgrade: func() error {
						for row, old := range oldStats {
							units[row].Health, units[row].Dead = int64(max(old.Health, 0)), old.Health < 0
							stops[row] = uint8(len(oldRoute.At(row)))
						}
						return nil
					},
				}
			})
		})
	})
	for _, snapshot := range []func([]byte) []byte{newFirstEdition(t).AppendSnapshot, later.AppendSnapshot} {
		require.NoError(t, later.Restore(snapshot(nil)))
		assert.Equal(t, int32(70), coins)
		assert.Equal(t, []stats{{0, [3]uint8{3, 4, 0}, true}, {6, [3]uint8{7, 8, 0}, false}}, units)
		assert.Equal(t, []uint8{0, 2}, stops)
		assert.Equal(t, [][]uint64{{}, {}}, lists(&route))
	}
}

func migrating[T any](name string, migration state.Migration) func(*state.Group) {
	return named(func(g *state.Group) {
		g.Migrate(2, func(uint32) state.Migration { return migration })
		state.Value(g, name, new(T))
	})
}

func reading[T any](name string, dropped ...string) state.Migration {
	return state.Migration{Read: func(old *state.Group) { state.Value(old, name, new(T)) }, Drop: dropped}
}

func dropping(paths ...string) state.Migration { return state.Migration{Drop: paths} }

func TestAMigrationAccountsForEveryStoredField(t *testing.T) {
	type (
		a      struct{ A uint8 }
		ab     struct{ A, B uint8 }
		stored struct {
			A    uint8
			List [2]ab
		}
		short struct{ List [1]ab }
		thin  struct{ List [2]a }
	)
	snapshot := describe(t, named(one[stored](1, "x"))).AppendSnapshot(nil)
	for name, c := range map[string]struct {
		loader func(*state.Group)
		want   string
	}{
		"unchanged":               {migrating[stored]("x", dropping()), ""},
		"renamed":                 {migrating[stored]("y", dropping()), `from version 1 neither reads nor drops "x"`},
		"renamed, and read":       {migrating[stored]("y", reading[stored]("x")), ""},
		"renamed, and half read":  {migrating[stored]("y", reading[a]("x")), `neither reads nor drops "x"`},
		"the rest dropped":        {migrating[stored]("y", reading[a]("x", "x")), ""},
		"member lost":             {migrating[a]("x", dropping()), `neither reads nor drops "x.list"`},
		"member dropped":          {migrating[a]("x", dropping("x.list")), ""},
		"inner member lost":       {migrating[thin]("x", dropping("x.a")), `neither reads nor drops "x.list.b"`},
		"inner member dropped":    {migrating[thin]("x", dropping("x.a", "x.list.b")), ""},
		"array shrunk":            {migrating[short]("x", dropping("x.a")), `neither reads nor drops "x.list"`},
		"array read in part":      {migrating[a]("x", reading[short]("x")), `no "x.list" like`},
		"type changed, and read":  {migrating[bool]("x", reading[stored]("x")), ""},
		"read as another type":    {migrating[a]("x", reading[struct{ A int8 }]("x")), `"x" has another type`},
		"reads an unknown field":  {migrating[stored]("x", reading[a]("y")), `no "y" like`},
		"reads an unknown member": {migrating[stored]("x", reading[ab]("x")), `no "x.b" like`},
		"reads what is no state":  {migrating[stored]("x", reading[string]("x")), "string is not a bool"},
		"drops half a name":       {migrating[stored]("x", dropping("x.li")), `lacks "x.li"`},
		"drops a requirement": {func(g *state.Group) {
			g.Migrate(2, func(uint32) state.Migration { return dropping("game") })
			g.Require("game", 8)
			state.Value(g, "x", new(stored))
		}, ""},
	} {
		if err := describe(t, c.loader).Restore(snapshot); c.want == "" {
			assert.NoError(t, err, name)
		} else {
			assert.ErrorIs(t, err, state.ErrMismatch, name)
			assert.ErrorContains(t, err, c.want, name)
		}
	}
}

func TestOnlyTheGroupThatMigratesIsStrict(t *testing.T) {
	snapshot := describe(t, named(within(1, one[uint8](1, "x")))).AppendSnapshot(nil)
	strictInside := named(within(2, migrating[uint8]("y", dropping())))
	assert.ErrorContains(t, describe(t, strictInside).Restore(snapshot), `neither reads nor drops "inner.x"`)
	assert.NoError(t, describe(t, func(g *state.Group) {
		migrating[uint8]("z", dropping())(g)
		g.Nest("inner", one[uint8](2, "y"))
	}).Restore(snapshot))
}

func TestAFailedMigrationIsUndone(t *testing.T) {
	coins := int32(1)
	later := describe(t, func(g *state.Group) {
		state.Value(g, "coins", &coins)
		g.Migrate(2, func(uint32) state.Migration {
			return state.Migration{
				Read:    func(old *state.Group) { state.Value(old, "gold", &coins) },
				Drop:    []string{"weather", "army"},
				Upgrade: func() error { return errors.New("too rich") },
			}
		})
	})
	assert.ErrorIs(t, later.Restore(newFirstEdition(t).AppendSnapshot(nil)), state.ErrInvalid)
	assert.Equal(t, int32(1), coins)
}

func TestAMigrationSeesOnlyColumnsOfOneLength(t *testing.T) {
	column := func(g *state.Group) { state.Column(g.Table("units"), "kept", new([]uint8)) }
	ragged := describe(t, func(g *state.Group) {
		table := g.Table("units")
		state.Column(table, "kept", &[]uint8{1})
		state.Column(table, "read", &[]uint8{1, 2})
	})
	later := describe(t, func(g *state.Group) {
		column(g)
		g.Migrate(2, func(uint32) state.Migration {
			return state.Migration{Read: func(old *state.Group) { state.Column(old.Table("units"), "read", new([]uint8)) }}
		})
	})
	assert.ErrorIs(t, later.Restore(ragged.AppendSnapshot(nil)), state.ErrInvalid)
}
