package crowd_test

import (
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// Law 10: the work of a tick is bounded by its units and its budget.

// mostWork is a budget, and the one search that may begin just before it is spent.
const mostWork = 2 * crowd.DefaultPlanningBudget

// busiest runs for so many seconds, and returns the most work that a step did.
func (s *stage) busiest(seconds float64) (most int64) {
	s.t.Helper()
	s.during(seconds, func() { most = max(most, s.Work()) })
	return most
}

// allocated returns the megabytes that some work allocates. No other test may run meanwhile.
func allocated(work func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc-before.TotalAlloc) / 1e6
}

func TestABuildingThatFillsAWalledYardCostsWhatItTouches(t *testing.T) {
	inPosesAlone(t, func(p pose) {
		s, level := castle(p)
		x, y := level.Rooms[0].Spawn.Float64()
		for _, wall := range [][4]float64{{-3, -3, 3, -2}, {-3, 2, 3, 3}, {-3, -2, -2, 2}, {2, -2, 3, 2}} {
			s.build(x+wall[0], y+wall[1], x+wall[2], y+wall[3])
		}
		inmates := s.ranks(x-1, y-1, 3, 3, 1)
		s.run(1)
		assert.Less(p, allocated(func() { s.build(x-2, y-2, x+2, y+2) }), 0.5)
		assert.Less(p, s.busiest(1), int64(1000))
		for _, id := range inmates {
			assert.Equal(p, []crowd.EventKind{crowd.UnitEjected}, s.eventsOf(id))
			assert.InDelta(p, 5, s.from(id, x, y), 2)
		}
	})
}

func TestARowOfPostsStallsNoTick(t *testing.T) {
	inPoses(t, func(p pose) {
		var row []navmesh.Polygon
		for x := 5.0; x < 1005; x += 2 {
			row = append(row, rect(x, 505, x+0.5, 505.5))
		}
		s := p.field(1010, 1010, row...)
		army := s.ranks(126, 252, 6, 4, 1.2, soldier)
		s.send(884, 757, army...)
		assert.Less(p, s.busiest(5), int64(mostWork))
		assert.Less(p, s.farthest(884, 757, army), 885.0, "they set out 911 away")
	})
}

func TestOrdersAcrossClutterStallNoTickAndKeepNoMemory(t *testing.T) {
	inPosesAlone(t, func(p pose) {
		s, random := p.field(200, 200, posts(4000, 10, 190)...), fixmath.NewRand(1)
		army := s.ranks(2, 2, 6, 5, 1, worker)
		s.send(195, 195, army...)
		assert.Less(p, s.busiest(8), int64(mostWork))
		assert.Less(p, s.farthest(195, 195, army), 260.0, "they set out 273 away")
		assert.Less(p, allocated(func() {
			for range 24 {
				s.send(float64(random.IntN(200)), float64(random.IntN(200)), army...)
				require.Less(p, s.busiest(0.5), int64(mostWork))
			}
		}), 8.0)
	})
}

func TestAHoldAndAFelledTreeCostWhatTheyTouchInAForest(t *testing.T) {
	inPosesAlone(t, func(p pose) {
		s := p.field(400, 400)
		var trees []navmesh.ObstacleID
		for _, tree := range posts(3000, 80, 350) {
			trees = append(trees, must(s.AddBuilding(navmesh.ObstacleDef{Polygon: s.place(tree)})))
		}
		guard, army := s.add(9, 9), s.ranks(60, 60, 6, 5, 1.2, soldier)
		s.wait(1)
		s.ok(s.Hold(guard))
		assert.Zero(p, s.busiest(1))
		s.send(370, 370, army...)
		assert.Less(p, s.busiest(2), int64(mostWork))
		for i, tree := range trees[:6] {
			megabytes := allocated(func() {
				s.ok(s.RemoveBuilding(tree))
				assert.Less(p, s.busiest(0.5), int64(mostWork))
			})
			assert.True(p, i == 0 || megabytes < 0.5, "%v MB for tree %d; the first may grow the buffers", megabytes, i)
		}
	})
}

func TestAStackOfSpawnsSpreadsWithoutPlansOrMemory(t *testing.T) {
	inPosesAlone(t, func(p pose) {
		s := p.field(200, 200)
		stack := s.ranks(100, 100, 2000, 1, 0, soldier)
		assert.Less(p, allocated(func() {
			for range s.ticks(1) {
				s.Step() // the referee would look at every pair
				require.Zero(p, s.Work())
			}
		}), 1.0, "a list of the pairs would take 8 MB")
		assert.Greater(p, s.farthest(100, 100, stack), 5.0)
		assert.Less(p, len(must(s.AppendInCircle(nil, s.at(100, 100), num(0.5)))), 100)
	})
}

func TestUnitsWithAFieldEachCostNoMoreThanTheirPaths(t *testing.T) {
	inPoses(t, func(p pose) {
		work := func(rows int) (sum int64) {
			s := p.field(400, 400, rect(150, 5, 151, 395))
			for _, id := range s.ranks(5, 5, 30, rows, 2, speed(1)) {
				x, y := s.xy(id)
				field := must(s.AddField(crowd.FieldDef{Goals: []fixmath.Vec2{s.at(x+200, y)}}))
				s.ok(s.Order(crowd.Order{Target: crowd.Field(field)}, id))
			}
			s.during(1, func() { sum += s.Work() })
			assert.Zero(p, s.FieldsBuilt())
			assert.Equal(p, s.Len(), s.Routes())
			return sum
		}
		assert.Less(p, work(30), 13*work(3))
	})
}

func TestASearchAfterARemovalOrASpawnKeepsTheGrid(t *testing.T) {
	s := field(t, 30, 100, 100)
	s.block(5, 5, 50, 40)
	s.Step()
	for i := range 100 {
		s.ok(s.Remove(must(s.Nearest(at(30, 20), num(30), nil))))
		recruit := s.add(90, float64(i))
		require.True(t, s.HasGrid())
		require.Contains(t, must(s.AppendInCircle(nil, at(90, float64(i)), num(0.5))), recruit)
	}
}

func TestARestoredWorldDoesTheWorkOfThePlainRunAndNoMore(t *testing.T) {
	inPoses(t, func(p pose) {
		s, level := castle(p)
		s.marches(level, 40)
		assert.Less(p, s.busiest(2), int64(mostWork))
		saved := s.AppendSnapshot(nil)
		replay := func(s *stage) (work []int64) {
			for tick := range 8 {
				s.Step()
				work = append(work, s.Work())
				x, y := level.Rooms[tick].Spawn.Float64()
				s.build(x, y, x+1, y+1)
			}
			return work
		}
		plain := replay(s)
		assert.Less(p, slices.Max(plain), int64(mostWork))
		cold, _ := castle(p)
		for _, restored := range []*stage{s, cold} {
			restored.ok(restored.Restore(saved))
			assert.Equal(p, plain, replay(restored))
		}
		assert.Equal(p, s.Hash(), cold.Hash())
	})
}

func TestASaveRestoresIntoAWorldWithAnotherPlanningBudget(t *testing.T) {
	inPoses(t, func(p pose) {
		mesh := p.mesh(navmesh.Outline{Floors: []navmesh.Polygon{rect(0, 0, 60, 40)}, Obstacles: doorway(6)})
		for _, budgets := range [][2]int{{20, 0}, {0, 20}} {
			saved, s := p.stage(mesh, crowd.Config{PlanningBudget: budgets[0]}), p.stage(mesh, crowd.Config{PlanningBudget: budgets[1]})
			ids := saved.block(15, 3, 3, 4, soldier)
			for i, id := range ids {
				saved.send(45+2*float64(i/4), 3+2*float64(i%4), id)
			}
			saved.run(3)
			s.ok(s.Restore(saved.AppendSnapshot(nil)))
			assert.Equal(p, saved.Hash(), s.Hash())
			assert.Less(p, s.untilArrived(30, ids...), 15.0, "budgets %v", budgets)
		}
	})
}

func TestManyFormationsThatAreOrderedAtOnceKeepToTheBudget(t *testing.T) {
	s := field(t, 30, 200, 200, posts(1500, 40, 190)...)
	var all []crowd.UnitID
	for i := range 200 {
		squad := s.block(3+float64(i/40)*6, 3+float64(i%40)*4.8, 2, 2)
		s.lineUp(195, 3+float64(i)*0.9, 0, squad...)
		all = append(all, squad...)
	}
	assert.Less(t, s.until(30, func() bool {
		assert.Less(t, s.Work(), int64(3*30_000))
		return !slices.ContainsFunc(all, func(id crowd.UnitID) bool { return s.Delay(id).Cause == crowd.AwaitsPlan })
	}), 10.0)
}
