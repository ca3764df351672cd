package crowd_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// army returns units 1.5 apart, in columns of 125. If it marches, parts of it cross.
func army(count int, marches bool, config crowd.Config) *crowd.World {
	const side = 125
	size := 1.5*float64(max(count/side, side)) + 40
	world := must(crowd.NewWorld(must(navmesh.Build(navmesh.Outline{Floors: []navmesh.Polygon{rect(0, 0, size, size)}})), config))
	for i := range count {
		x, y := 20+1.5*float64(i/side), 20+1.5*float64(i%side)
		id := must(world.Add(crowd.UnitDef{Position: at(x, y), Radius: num(0.5), Speed: num(3)}))
		// Bands of twenty columns head opposite ways, so that every size has the same share of fronts.
		goal := at(x+18, y)
		if i/side/20%2 == 1 {
			goal = at(x-18, y)
		}
		if !marches {
			goal = at(x, y)
		}
		_ = world.Order(crowd.Order{Target: crowd.Point(goal)}, id)
	}
	for range 60 {
		world.Step()
	}
	return world
}

// benchSteps times steps, and goes back to the first after every few.
func benchSteps(b *testing.B, world *crowd.World) {
	b.Helper()
	saved := world.AppendSnapshot(nil)
	for i := 1; b.Loop(); i++ {
		if world.Step(); i%60 == 0 {
			b.StopTimer()
			require.NoError(b, world.Restore(saved))
			b.StartTimer()
		}
	}
}

func BenchmarkStep(b *testing.B) {
	for _, c := range [][2]int{{10_000, 1}, {10_000, 2}, {100_000, 1}} {
		b.Run(fmt.Sprintf("units=%d/workers=%d", c[0], c[1]), func(b *testing.B) {
			benchSteps(b, army(c[0], true, crowd.Config{Workers: c[1]}))
		})
	}
}

func BenchmarkSleepers(b *testing.B) {
	b.Run("all", func(b *testing.B) { benchSteps(b, army(10_000, false, crowd.Config{})) })
	b.Run("but one", func(b *testing.B) {
		world := army(10_000, false, crowd.Config{})
		require.NoError(b, world.Order(to(150, 5), must(world.Add(crowd.UnitDef{Position: at(5, 5), Speed: num(3)}))))
		benchSteps(b, world)
	})
}

// pilgrims returns 10,000 units in mid-march, each with a goal and so a full route of its own.
func pilgrims() *crowd.World {
	outline := navmesh.Outline{Floors: []navmesh.Polygon{rect(0, 0, 400, 160)}}
	for i := range 8 {
		x, y := 170+8*float64(i), float64(i%2*40)
		outline.Obstacles = append(outline.Obstacles, rect(x, y, x+3, y+120))
	}
	world := must(crowd.NewWorld(must(navmesh.Build(outline)), crowd.Config{PlanningBudget: 1 << 30}))
	for i := range 10_000 {
		x, y := 5+1.5*float64(i/100), 5+1.5*float64(i%100)
		_ = world.Order(to(x+240, y), must(world.Add(crowd.UnitDef{Position: at(x, y), Radius: num(0.5), Speed: num(3)})))
	}
	for range 30 {
		world.Step()
	}
	return world
}

func BenchmarkSnapshot(b *testing.B) {
	b.Run("no routes", func(b *testing.B) { benchSnapshot(b, army(10_000, true, crowd.Config{})) })
	b.Run("full routes", func(b *testing.B) { benchSnapshot(b, pilgrims()) })
}

func benchSnapshot(b *testing.B, world *crowd.World) {
	b.Helper()
	saved := world.AppendSnapshot(nil)
	spare := make([]byte, len(saved))
	for _, c := range []struct {
		name string
		work func()
	}{
		{"copy", func() { copy(spare, saved) }},
		{"save", func() { spare = world.AppendSnapshot(spare[:0]) }},
		{"hash", func() { world.Hash() }},
		{"restore", func() { _ = world.Restore(saved) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.SetBytes(int64(len(saved)))
			for b.Loop() {
				c.work()
			}
			b.ReportMetric(float64(len(saved))/float64(world.Len()), "B/unit")
		})
	}
}

// BenchmarkRollback compares eight steps of 1,000 units on a field with the same after a restore, with a building among them.
func BenchmarkRollback(b *testing.B) {
	world := must(crowd.NewWorld(room(doorway(12)...), crowd.Config{}))
	for i := range 1000 {
		position := fixmath.Vec2{X: fixmath.Ratio(2+i/40*2, 2), Y: fixmath.Ratio(1+i%40*2, 2)}
		_ = world.Order(to(55, 35), must(world.Add(crowd.UnitDef{Position: position, Radius: num(0.35), Speed: num(3)})))
	}
	for range 30 {
		world.Step()
	}
	saved := world.AppendSnapshot(nil)
	b.Run("plain", func(b *testing.B) {
		for b.Loop() {
			b.StopTimer()
			_ = world.Restore(saved)
			b.StartTimer()
			for range 8 {
				world.Step()
			}
		}
	})
	b.Run("rollback", func(b *testing.B) {
		hut := navmesh.ObstacleDef{Polygon: rect(40, 20, 44, 24)}
		for b.Loop() {
			_ = world.Restore(saved)
			for tick := range 8 {
				if tick == 4 {
					must(world.AddBuilding(hut))
				}
				world.Step()
			}
		}
	})
}

// BenchmarkNearest has each of 10,000 units look for another within 8, when all match, one in two, and none.
func BenchmarkNearest(b *testing.B) {
	world := army(10_000, true, crowd.Config{})
	for _, c := range []struct {
		name  string
		match func(self, other crowd.UnitID) bool
	}{
		{"all", func(self, other crowd.UnitID) bool { return self != other }},
		{"half", func(self, other crowd.UnitID) bool { return (self^other)&1 != 0 }},
		{"none", func(_, _ crowd.UnitID) bool { return false }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				for self := range world.Units() {
					must(world.Nearest(self.Position, num(8), func(other crowd.Unit) bool { return c.match(self.ID, other.ID) }))
				}
			}
		})
	}
}
