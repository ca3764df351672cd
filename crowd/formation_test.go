package crowd_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// mixedArmy adds 60 units of three speeds.
func mixedArmy(s *stage, x, y float64) (ids []crowd.UnitID) {
	for i := range 60 {
		ids = append(ids, s.add(x+1.3*float64(i%6), y+1.3*float64(i/6), speed(float64(3+i%3))))
	}
	return ids
}

// disorder returns how far the worst unit is from its slot, in a formation that faces +X.
func (s *stage) disorder(ids []crowd.UnitID) (worst float64) {
	var sum fixmath.Vec2
	for _, id := range ids {
		sum = sum.Add(s.get(id).Position.Sub(s.Slot(id)))
	}
	for _, id := range ids {
		worst = max(worst, distance(s.get(id).Position.Sub(s.Slot(id)), sum.Div(fixmath.Int(len(ids)))))
	}
	return worst
}

func TestALineKeepsItsShapePassesADoorAndFormsAgain(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		t.Helper()
		s := field(t, rate, 220, 60, rect(99, -1, 101, 28.5), rect(99, 31.5, 101, 61))
		army := mixedArmy(s, 8, 24)
		s.ok(s.Order(crowd.Order{Target: crowd.Point(at(200, 30)), Formation: crowd.Line}, army...))
		require.Less(t, s.until(20, func() bool { return s.disorder(army) < 0.8 }), 10.0, "seconds to form up")
		s.until(60, func() bool {
			require.Less(t, s.disorder(army), 1.0, "on open ground")
			_, high := s.span(army)
			return high.X.Float64() > 80
		})
		require.Less(t, s.until(90, func() bool {
			low, _ := s.span(army)
			return low.X.Float64() > 101
		}), 35.0, "seconds to pass the door")
		assert.Less(t, s.until(20, func() bool { return s.disorder(army) < 1 }), 5.0, "seconds to form again")
		s.settle(s.ticks(60))
		assert.Less(t, s.disorder(army), 0.5)
		for _, id := range army {
			assert.Equal(t, []crowd.EventKind{crowd.UnitArrived}, s.eventsOf(id))
		}
	})
}

func TestFormationsStandInTheirShapesAndFaceAsTold(t *testing.T) {
	for formation, size := range map[crowd.Formation][2]float64{crowd.Line: {15, 1.25}, crowd.Box: {5, 5}, crowd.Wedge: {10, 5}, crowd.Column: {1.25, 15}} {
		s := newStage(t)
		army := s.block(5, 5, 5, 5, vehicle(10, 360))
		s.ok(s.Order(crowd.Order{Target: crowd.Point(at(40, 20)), Formation: formation, Face: true, Facing: fixmath.QuarterTurn}, army...))
		s.settle(1200)
		s.run(30)
		low, high := s.span(army)
		assert.InDelta(t, 0, distance(high.Sub(low), at(size[0], size[1])), 0.8, "formation %d", formation)
		for _, id := range army {
			assert.Equal(t, crowd.Arrived, s.get(id).State)
			assert.Equal(t, fixmath.QuarterTurn, s.get(id).Facing)
		}
	}
}

func TestPrecedencePutsMeleeInFrontAndRanksClose(t *testing.T) {
	s := newStage(t)
	melee, archers := s.block(3, 17, 1, 6), s.block(5, 17, 2, 6)
	order := crowd.Order{Target: crowd.Point(at(45, 20)), Formation: crowd.Line, Width: num(6.25), Face: true}
	s.ok(s.Order(order, melee...))
	order.Precedence = 1
	s.ok(s.Order(order, archers...))
	s.settle(900)
	rear, _ := s.span(melee)
	_, front := s.span(archers)
	assert.InDelta(t, 1.25, rear.X.Sub(front.X).Float64(), 0.5)

	for _, id := range melee {
		s.ok(s.Remove(id))
	}
	s.wait(0.5)
	s.settle(300)
	low, high := s.span(archers)
	assert.InDelta(t, 0, distance(low.Add(high), at(90, 40)), 0.6, "the others are centred on the goal again")
	assert.Len(t, s.eventsOf(archers[0]), 1)
}

func TestAGamesOwnSlots(t *testing.T) {
	s := newStage(t, rect(43, 10, 44, 30))
	slots := []fixmath.Vec2{at(0, 0), at(-2, 3), at(-2, -3), at(-2, -3), at(5, 0)}
	own := must(s.AddFormation(slots))
	assert.Equal(t, own, must(s.AddFormation(slots)))
	ids := s.block(5, 15, 1, 7)
	for i, id := range ids {
		s.ok(s.Order(crowd.Order{Target: crowd.Point(at(40, 20)), Formation: own, Face: true, Precedence: uint16(i)}, id))
	}
	s.settle(900)
	assert.Equal(t, len(ids), s.count(crowd.Arrived, ids...))
	assert.Less(t, s.from(ids[0], 40, 20), 0.6)
	assert.Less(t, s.from(ids[1], 38, 23), 0.6)
	assert.Less(t, s.farthest(38, 17, ids[2:4]), 2.5, "two with one slot stand together")
	assert.Less(t, s.from(ids[4], 42.5, 20), 0.6, "a slot behind a wall is before it")
	assert.Less(t, s.farthest(36.75, 20, ids[5:]), 1.3, "those without stand behind")

	before := s.Hash()
	for want, err := range map[string]error{
		"no slots":          second(s.AddFormation(nil)),
		"slot 0 at (2000":   second(s.AddFormation([]fixmath.Vec2{at(2000, 0)})),
		"no such formation": s.Order(crowd.Order{Target: crowd.Point(at(1, 1)), Formation: own + 1}, ids...),
		"needs a point":     s.Order(crowd.Order{Target: crowd.Follow(ids[0]), Formation: crowd.Box}, ids...),
		"width -1":          s.Order(crowd.Order{Target: crowd.Point(at(1, 1)), Width: num(-1)}, ids...),
	} {
		assert.ErrorContains(t, err, want)
	}
	assert.Equal(t, before, s.Hash())
}

func TestAGroupKeepsTogetherAtThePaceOfItsSlowest(t *testing.T) {
	s := field(t, 30, 200, 60, rect(90, -1, 95, 40))
	army := slices.Concat(s.block(5, 10, 2, 4, speed(3), vehicle(5, 120)), s.block(8, 10, 4, 4, speed(8)))
	s.ok(s.Order(crowd.Order{Target: crowd.Point(at(190, 10)), Together: true}, army...))
	assert.Less(t, s.until(90, func() bool {
		low, high := s.span(army)
		require.Less(t, distance(low, high), 20.0)
		return s.count(crowd.Arrived, army...) == len(army)
	}), 74.0, "the slowest alone takes 66 s")
}

func TestAPatrolGoesToAndFroAsAGroup(t *testing.T) {
	for _, formation := range []crowd.Formation{0, crowd.Box} {
		s := newStage(t)
		squad := s.block(8, 18, 4, 4)
		for i, x := range []float64{50, 10} {
			s.ok(s.Order(crowd.Order{Target: crowd.Point(at(x, 20)), Queue: true, Repeat: true, Formation: formation, Tag: uint64(i)}, squad...))
		}
		s.until(85, func() bool {
			low, high := s.span(squad)
			require.Less(t, distance(low, high), 14.0)
			return false
		})
		for _, id := range squad {
			var tags []uint64
			for _, event := range s.events {
				if event.Unit == id {
					tags = append(tags, event.Tag)
				}
			}
			require.GreaterOrEqual(t, len(tags), 5)
			assert.Equal(t, []uint64{0, 1, 0, 1, 0}, tags[:5])
		}
	}
}

func TestAnOrderWaitsForTheGameAndItsEventsCarryItsTag(t *testing.T) {
	s := newStage(t, rect(40, -1, 41, 41))
	worker := s.add(5, 5)
	orders := []crowd.Order{
		{Target: crowd.Point(at(10, 5)), Wait: true, Tag: 1},
		{Target: crowd.Point(at(50, 5)), Queue: true, Tag: 2},
		{Target: crowd.Point(at(35, 9)), Queue: true, Tag: 3, Face: true, Facing: fixmath.HalfTurn},
	}
	for _, order := range orders {
		s.ok(s.Order(order, worker))
	}
	s.settle(200)
	assert.Equal(t, orders, s.AppendOrders(nil, worker))
	assert.Equal(t, crowd.Delay{Cause: crowd.AwaitsGame}, s.Delay(worker))
	s.ok(s.Proceed(worker))
	s.settle(600)
	assert.Equal(t, []crowd.Event{
		{Unit: worker, Kind: crowd.UnitArrived, Tag: 1}, {Unit: worker, Kind: crowd.UnitBlocked, Tag: 2}, {Unit: worker, Kind: crowd.UnitArrived, Tag: 3},
	}, s.events)
	assert.Equal(t, fixmath.HalfTurn, s.get(worker).Facing)
}

func TestATurretTracksItsPreyWithoutMoving(t *testing.T) {
	s := newStage(t)
	turret, prey := s.add(30, 20, vehicle(0, 90)), s.add(30, 30)
	s.ok(s.Hold(turret))
	s.ok(s.Face(crowd.Follow(prey), turret))
	s.run(15)
	assert.InDelta(t, 45, s.get(turret).Facing.Degrees().Float64(), 0.1)
	s.ok(s.Order(to(20, 30), prey))
	s.run(150)
	assert.InDelta(t, 135, s.get(turret).Facing.Degrees().Float64(), 0.1)
	assert.Equal(t, crowd.Holding, s.get(turret).State)
	s.ok(s.Remove(prey))
	s.run(5)
	assert.ErrorIs(t, s.Face(crowd.Follow(prey), turret), crowd.ErrNoUnit)
}

func TestATransportUnloadsOntoFreeGround(t *testing.T) {
	s := newStage(t, rect(31, -1, 31.1, 41))
	assert.True(t, s.get(s.add(30, 20, func(d *crowd.UnitDef) { d.Flying = true })).Flying)
	for range 20 {
		place := must(s.FreeSpotNear(at(30, 20), navmesh.Agent{Radius: num(0.5)}))
		assert.Less(t, distance(place, at(30, 20)), 4.5)
		assert.Less(t, place.X.Float64(), 31.0)
		s.add(place.Float64())
	}
	assert.Less(t, s.settle(10), 2, "nobody has to make room")
}

func TestAPatrolThatIsGivenTwiceHasEachPostOnce(t *testing.T) {
	s := newStage(t)
	guard := s.add(5, 5)
	for range 2 {
		for i, post := range []fixmath.Vec2{at(50, 10), at(50, 30), at(10, 30)} {
			s.ok(s.Order(crowd.Order{Target: crowd.Point(post), Repeat: true, Queue: i > 0}, guard))
		}
		s.run(1)
	}
	assert.Len(t, s.AppendOrders(nil, guard), 3)
}
