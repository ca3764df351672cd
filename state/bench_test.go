package state_test

import (
	"fmt"
	"testing"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/state"
)

// describeArmy gives each unit about 180 bytes: eight columns and a list of 0 to 6 waypoints.
func describeArmy(units int) func(*state.Group) {
	return func(g *state.Group) {
		rng, table := fixmath.NewRand(1), g.Table("units")
		for i := range 8 {
			column := make([]fixmath.Vec2, units)
			for unit := range column {
				column[unit] = rng.Angle().Vec()
			}
			state.Column(table, fmt.Sprint("column", i), &column)
		}
		var routes state.Pool[fixmath.Vec2]
		routes.Resize(units)
		for range 5 * units {
			routes.Set(rng.IntN(units), make([]fixmath.Vec2, rng.IntN(7)))
		}
		state.PoolColumn(table, "route", &routes)
		g.Check(func() error { return nil })
	}
}

func describePadded(units int) func(*state.Group) {
	return func(g *state.Group) {
		events := make([]event, units)
		state.Slice(g, "events", &events)
	}
}

func BenchmarkDescription(b *testing.B) {
	for _, c := range []struct {
		name  string
		parts func(*state.Group)
	}{{"1000", describeArmy(1000)}, {"10000", describeArmy(10_000)}, {"padded", describePadded(10_000)}} {
		description := describe(b, c.parts)
		saved := description.AppendSnapshot(nil)
		buffer := make([]byte, len(saved))
		measure := func(name string, operation func()) {
			b.Run(c.name+"/"+name, func(b *testing.B) {
				b.SetBytes(int64(len(saved)))
				for b.Loop() {
					operation()
				}
			})
		}
		measure("copy", func() { copy(buffer, saved) })
		measure("save", func() { buffer = description.AppendSnapshot(buffer[:0]) })
		measure("hash", func() { description.Hash() })
		measure("restore", func() {
			if err := description.Restore(saved); err != nil {
				b.Fatal(err)
			}
		})
	}
}
