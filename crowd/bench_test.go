package crowd_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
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

// replay does some pieces of work again and again. Beside the mean it reports the sum of each piece's least time,
// which other programs disturb far less.
func replay(b *testing.B, pieces int, reset func(), work func(piece int)) {
	b.Helper()
	least := slices.Repeat([]time.Duration{time.Hour}, pieces)
	for b.Loop() {
		b.StopTimer()
		reset()
		b.StartTimer()
		for piece := range least {
			started := time.Now()
			work(piece)
			least[piece] = min(least[piece], time.Since(started))
		}
	}
	var sum time.Duration
	for _, spent := range least {
		sum += spent
	}
	b.ReportMetric(sum.Seconds()*1000, "best-ms/op")
	b.ReportMetric(sum.Seconds()*1000/float64(pieces), "best-ms/tick")
}

// benchSteps times eight steps.
func benchSteps(b *testing.B, world *crowd.World) {
	b.Helper()
	saved := world.AppendSnapshot(nil)
	replay(b, 8, func() { require.NoError(b, world.Restore(saved)) }, func(int) { world.Step() })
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

// eightArmies returns hostile armies of 1,250 where they meet among rocks, and a squad of 50.
// A third of the units walk, and the rest are vehicles of two sizes.
func eightArmies(workers int) (world *crowd.World, squad []crowd.UnitID) {
	outline := navmesh.Outline{Floors: []navmesh.Polygon{rect(0, 0, 300, 300)}}
	for i := range 36 {
		x, y := 85+24*float64(i/6), 85+24*float64(i%6)
		outline.Obstacles = append(outline.Obstacles, rect(x, y, x+8, y+8))
	}
	world = must(crowd.NewWorld(must(navmesh.Build(outline)), crowd.Config{Workers: workers}))
	kinds := []crowd.UnitDef{
		{Radius: num(0.35), Speed: num(6)},
		{Radius: num(0.5), Speed: num(7), Acceleration: num(10), TurnRate: num(360)},
		{Radius: num(0.6), Speed: num(5), Acceleration: num(5), TurnRate: num(120)},
	}
	for team, base := range [][2]float64{{40, 40}, {150, 40}, {260, 40}, {260, 150}, {260, 260}, {150, 260}, {40, 260}, {40, 150}} {
		var ids []crowd.UnitID
		for i := range 1250 {
			def := kinds[i%len(kinds)]
			def.Position, def.Layer, def.Resists = at(base[0]+1.25*float64(i%50-25), base[1]+1.25*float64(i/50-12)), uint8(team), crowd.AllLayers&^(1<<team)
			ids = append(ids, must(world.Add(def)))
		}
		_ = world.Order(to(300-base[0], 300-base[1]), ids...)
		squad = ids[:50]
	}
	for range 600 {
		world.Step()
	}
	return world, squad
}

// BenchmarkBattle compares eight steps with a rollback: a restore, an order, a building and the same steps.
func BenchmarkBattle(b *testing.B) {
	for workers := 1; workers <= 2; workers++ {
		world, squad := eightArmies(workers)
		saved := world.AppendSnapshot(nil)
		b.Run(fmt.Sprintf("plain/workers=%d", workers), func(b *testing.B) { benchSteps(b, world) })
		b.Run(fmt.Sprintf("rollback/workers=%d", workers), func(b *testing.B) {
			replay(b, 8, func() {}, func(tick int) {
				if tick == 0 {
					require.NoError(b, world.Restore(saved))
					require.NoError(b, world.Order(to(150, 10), squad...))
					must(world.AddBuilding(navmesh.ObstacleDef{Polygon: rect(120, 70, 123, 73)}))
				}
				world.Step()
			})
		})
	}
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
