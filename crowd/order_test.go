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

func queued(order crowd.Order) crowd.Order {
	order.Queue = true
	return order
}

func TestAUnitWalksRoundAWallAndStopsOnItsGoal(t *testing.T) {
	s := newStage(t, rect(20, 0, 22, 30))
	id := s.add(10, 5)
	s.ok(s.Order(to(32.3, 5.7), id))
	s.run(1)
	assert.NotEqual(t, at(10, 5), s.get(id).Position, "it starts on the tick of its order")
	assert.NotEmpty(t, s.AppendRoute(nil, id))
	assert.Less(t, s.settle(700), 590, "the shortest way takes 570 ticks")
	assert.Equal(t, at(32.3, 5.7), s.get(id).Position)
	assert.Equal(t, []crowd.EventKind{crowd.UnitArrived}, s.eventsOf(id))
}

func TestAGoalInAWallStandsForTheNearestPlace(t *testing.T) {
	for _, size := range []int{1, 6} {
		s := newStage(t, rect(30, 10, 40, 30))
		ids := s.block(10, 15, size, size)
		s.ok(s.Order(to(31, 20), ids...))
		s.settle(900)
		assert.Equal(t, len(ids), s.count(crowd.Arrived, ids...))
		assert.Less(t, s.from(must(s.Nearest(at(31, 20), num(9), nil)), 29.5, 20), 0.7)
	}
}

func TestRangeIsFromEdgeToEdge(t *testing.T) {
	s := newStage(t)
	depot, giant := s.build(40, 3, 44, 7), s.add(40, 20, radius(2))
	toPoint, toUnit, toDepot, toTouch := s.add(10, 35), s.add(10, 20), s.add(10, 5), s.add(55, 5)
	s.ok(s.Order(crowd.Order{Target: crowd.Point(at(40, 35)), Range: num(4)}, toPoint))
	s.ok(s.Order(crowd.Order{Target: crowd.Follow(giant), Range: num(4)}, toUnit))
	s.ok(s.Order(crowd.Order{Target: crowd.Building(depot), Range: num(4)}, toDepot))
	s.ok(s.Order(crowd.Order{Target: crowd.Building(depot)}, toTouch))
	s.settle(400)
	assert.Equal(t, 4, s.count(crowd.Arrived, toPoint, toUnit, toDepot, toTouch))
	assert.InDelta(t, 3.95, s.from(toPoint, 40, 35)-0.5, 0.05)
	assert.InDelta(t, 3.95, s.gap(toUnit, giant), 0.05)
	assert.InDelta(t, 3.95, s.from(toDepot, 40, 5)-0.5, 0.05)
	assert.InDelta(t, 0.5, s.from(toTouch, 44, 5), 0.01)
	assert.Equal(t, at(40, 20), s.get(giant).Position)
}

func TestRangeReachesOverAWall(t *testing.T) {
	s := newStage(t, rect(29, -1, 31, 41))
	archer, knight, target := s.add(10, 10), s.add(10, 30), s.add(33, 20)
	s.ok(s.Order(crowd.Order{Target: crowd.Follow(target), Range: num(5)}, archer))
	s.ok(s.Order(crowd.Order{Target: crowd.Follow(target)}, knight))
	s.settle(400)
	assert.Equal(t, crowd.Arrived, s.get(archer).State)
	assert.Equal(t, crowd.Blocked, s.get(knight).State)

	s.ok(s.Teleport(target, at(20, 35)))
	s.run(40)
	s.settle(400)
	assert.Equal(t, 2, s.count(crowd.Arrived, archer, knight))
	assert.Less(t, s.gap(knight, target), 0.01)
}

func TestAFollowerPursuesRoundCornersUntilItsTargetIsGone(t *testing.T) {
	s := newStage(t, rect(20, 0, 22, 30))
	hunter, prey := s.add(5, 5, speed(4)), s.add(12, 5)
	s.ok(s.Order(crowd.Order{Target: crowd.Follow(prey), Range: num(1)}, hunter))
	s.settle(100)
	s.ok(s.Order(to(40, 5), prey))
	s.settle(900)
	assert.Equal(t, at(40, 5), s.get(prey).Position)
	assert.LessOrEqual(t, s.gap(hunter, prey), 1.0)

	s.ok(s.Remove(prey))
	s.events = nil
	s.run(1)
	assert.Equal(t, []crowd.Event{{Unit: hunter, Kind: crowd.TargetLost}}, s.events)
	assert.Equal(t, crowd.Idle, s.get(hunter).State)
}

func TestAFollowerTurnsRoundWhenItsTargetJumps(t *testing.T) {
	for wait := range 15 {
		s := newStage(t, doorway(3)...)
		follower, target := s.add(15, 5), s.add(40, 5)
		s.ok(s.Order(crowd.Order{Target: crowd.Follow(target)}, follower))
		s.run(5 + wait)
		s.ok(s.Teleport(target, at(5, 5)))
		assert.Less(t, s.settle(1000), 140)
		assert.InDelta(t, 0, s.gap(follower, target), 0.07)
	}
}

func TestAUnitThatShrinksOutOfRangeClosesIn(t *testing.T) {
	s := newStage(t)
	follower, target := s.add(5, 5, radius(2)), s.add(20, 5)
	s.ok(s.Order(crowd.Order{Target: crowd.Follow(target), Range: num(1)}, follower))
	s.settle(200)
	s.ok(s.Edit(follower, radius(0.5)))
	s.settle(200)
	assert.InDelta(t, 0.95, s.gap(follower, target), 0.06)
	assert.Equal(t, []crowd.EventKind{crowd.UnitArrived}, s.eventsOf(follower))
}

func TestALostTargetGivesWayToTheNextOrder(t *testing.T) {
	s := newStage(t)
	depot, lane := s.build(40, 3, 44, 7), must(s.AddField(crowd.FieldDef{Goals: []fixmath.Vec2{at(50, 30)}}))
	id, friend := s.add(10, 5), s.add(50, 20)
	for _, target := range []crowd.Target{crowd.Building(depot), crowd.Field(lane), crowd.Follow(friend), crowd.Point(at(10, 9))} {
		s.ok(s.Order(crowd.Order{Target: target, Queue: true}, id))
	}
	s.run(5)
	s.ok(s.RemoveBuilding(depot))
	s.ok(s.RemoveField(lane))
	s.ok(s.Garrison(friend))
	s.settle(100)
	assert.Equal(t, []crowd.EventKind{crowd.TargetLost, crowd.TargetLost, crowd.TargetLost, crowd.UnitArrived}, s.eventsOf(id))
	assert.ErrorIs(t, s.RemoveField(lane), crowd.ErrNoField)
	assert.NotEqual(t, lane, must(s.AddField(crowd.FieldDef{Goals: []fixmath.Vec2{at(1, 1)}})))
}

func TestAFieldLeadsToTheGoalThatIsNearestByTheWay(t *testing.T) {
	s := newStage(t, rect(20, 0, 22, 35))
	lane := must(s.AddField(crowd.FieldDef{Goals: []fixmath.Vec2{at(25, 5), at(3, 25)}}))
	west, east := s.add(18, 5), s.add(50, 5)
	s.ok(s.Order(crowd.Order{Target: crowd.Field(lane)}, west, east))
	s.run(20)
	s.build(35, 0, 37, 12)
	s.settle(600)
	assert.Equal(t, at(3, 25), s.get(west).Position)
	assert.Equal(t, at(25, 5), s.get(east).Position)
}

func TestQueuedOrdersRunInTurnAndReadBack(t *testing.T) {
	s := newStage(t)
	id := s.add(5, 5)
	orders := []crowd.Order{to(10, 5), queued(to(10, 10)), queued(to(5, 10))}
	for _, order := range orders {
		s.ok(s.Order(order, id))
	}
	assert.Equal(t, orders, s.AppendOrders(nil, id))
	s.run(70)
	assert.Equal(t, []crowd.Order{to(10, 10), queued(to(5, 10))}, s.AppendOrders(nil, id))
	s.settle(120)
	assert.Equal(t, at(5, 10), s.get(id).Position)
	assert.Len(t, s.eventsOf(id), 3)

	s.ok(s.Order(queued(to(5, 5)), id))
	assert.Equal(t, crowd.Moving, s.get(id).State, "there is nothing to wait for")
}

func TestAGroupPassesThroughItsQueuedGoals(t *testing.T) {
	s := newStage(t)
	ids := s.block(3, 3, 7, 7)
	s.ok(s.Order(to(40, 8), ids...))
	s.ok(s.Order(queued(to(40, 30)), ids...))
	assert.Less(t, s.settle(1200), 850)
	for _, id := range ids {
		assert.Less(t, s.from(id, 40, 30), 6.5)
	}
}

func TestRepeatingAnOrderChangesNothing(t *testing.T) {
	s := newStage(t, doorway(3)...)
	ids := s.block(10, 10, 3, 3)
	s.ok(s.Order(to(50, 10), ids...))
	s.ok(s.Order(queued(to(50, 30)), ids[0]))
	for range 30 {
		before := s.Hash()
		s.ok(s.Order(to(50, 10), ids[1:]...))
		s.ok(s.Order(queued(to(50, 30)), ids[0]))
		require.Equal(t, before, s.Hash())
		s.run(30)
	}
}

func TestUnitsToldOneByOneAreOneGroup(t *testing.T) {
	together, apart := newStage(t, doorway(4)...), newStage(t, doorway(4)...)
	together.ok(together.Order(to(45, 10), together.block(15, 10, 6, 6)...))
	for _, id := range apart.block(15, 10, 6, 6) {
		apart.ok(apart.Order(to(45, 10), id))
	}
	together.settle(900)
	apart.run(int(together.Tick()))
	assert.Equal(t, together.Hash(), apart.Hash())
}

func TestAttackMove(t *testing.T) {
	s := newStage(t)
	id, enemy := s.add(5, 5), s.add(10, 12)
	s.ok(s.Order(to(20, 5), id))
	s.run(30)
	s.ok(s.Suspend(id))
	assert.Less(t, s.settle(10), 3)
	assert.True(t, s.get(id).Suspended)

	chase := crowd.Order{Target: crowd.Follow(enemy), Range: num(1), Interrupt: true}
	s.ok(s.Order(chase, id))
	s.ok(s.Order(queued(to(20, 9)), id))
	assert.Equal(t, []crowd.Order{chase, queued(to(20, 5)), queued(to(20, 9))}, s.AppendOrders(nil, id))
	s.settle(100)
	assert.Equal(t, crowd.Arrived, s.get(id).State)

	s.ok(s.Hold(id))
	s.run(5)
	s.ok(s.Resume(id, enemy))
	s.settle(300)
	assert.Equal(t, at(20, 9), s.get(id).Position)
	assert.False(t, s.get(id).Suspended)
}

func TestANewOrderDiscardsSuspendedOnes(t *testing.T) {
	s := newStage(t)
	id := s.add(5, 5)
	s.ok(s.Order(to(20, 5), id))
	s.ok(s.Suspend(id))
	s.ok(s.Order(to(5, 8), id))
	s.ok(s.Resume(id))
	assert.Equal(t, []crowd.Order{to(5, 8)}, s.AppendOrders(nil, id))
}

func TestAnOrderAppliesToTheLivingAndReportsTheRest(t *testing.T) {
	s := newStage(t)
	dead := s.add(5, 5)
	s.ok(s.Remove(dead))
	heir := s.add(5, 5)
	assert.Equal(t, dead.Index(), heir.Index())

	err := s.Order(to(9, 9), 0, dead, heir, ^crowd.UnitID(0))
	var report *crowd.DeadError
	require.ErrorAs(t, err, &report)
	assert.Equal(t, []crowd.UnitID{0, dead, ^crowd.UnitID(0)}, report.Units)
	assert.ErrorContains(t, err, "0v1")
	assert.Equal(t, crowd.Moving, s.get(heir).State)
	for _, err := range []error{s.Remove(dead), s.Stop(dead), s.Hold(dead), s.Teleport(dead, at(1, 1)), s.Edit(dead, nil)} {
		assert.ErrorIs(t, err, crowd.ErrNoUnit)
	}
}

func TestBadInputIsNamedAndChangesNothing(t *testing.T) {
	s := newStage(t)
	id := s.add(5, 5)
	before := s.Hash()
	add := func(def crowd.UnitDef) error { return second(s.Add(def)) }
	for want, err := range map[string]error{
		"no target":           s.Order(crowd.Order{}, id),
		"16384":               s.Order(to(16384, 0), id),
		"range -1":            s.Order(crowd.Order{Target: crowd.Point(at(1, 1)), Range: num(-1)}, id),
		"unit 7v0":            s.Order(crowd.Order{Target: crowd.Follow(7)}, id),
		"building 3v0":        s.Order(crowd.Order{Target: crowd.Building(3)}, id),
		"field 2v0":           s.Order(crowd.Order{Target: crowd.Field(2)}, id),
		"Queue and Interrupt": s.Order(crowd.Order{Target: crowd.Point(at(1, 1)), Queue: true, Interrupt: true}, id),
		"velocity (1000":      s.Steer(at(1000, 1000), id),
		"-1 ticks":            s.Knock(crowd.Knock{Ticks: -1}, id),
		"-20000":              s.Teleport(id, at(0, -20000)),
		"speed 2000":          s.Edit(id, speed(2000)),
		"room for radius 30":  s.Edit(id, radius(30)),
		"radius -1":           add(crowd.UnitDef{Radius: num(-1)}),
		"room for radius 21":  add(crowd.UnitDef{Radius: num(21)}),
		"layer 16":            add(crowd.UnitDef{Layer: 16}),
		"acceleration -2":     add(crowd.UnitDef{Acceleration: num(-2)}),
		"turn rate -3":        add(crowd.UnitDef{TurnRate: num(-3)}),
		"degenerate":          second(s.AddBuilding(navmesh.ObstacleDef{Polygon: rect(1, 1, 1, 9)})),
		"no such obstacle":    s.RemoveBuilding(1),
		"change is nil":       s.Edit(id, nil),
		"one goal":            second(s.AddField(crowd.FieldDef{})),
		"reach -4":            second(s.Nearest(at(1, 1), num(-4), nil)),
		"tick rate -5":        second(crowd.NewWorld(room(), crowd.Config{TickRate: -5})),
		"-6 units":            second(crowd.NewWorld(room(), crowd.Config{Reserve: crowd.Capacity{Units: -6}})),
		"nil":                 second(crowd.NewWorld(nil, crowd.Config{})),
	} {
		assert.ErrorContains(t, err, want)
	}
	assert.Equal(t, before, s.Hash())
}

func second[T any](_ T, err error) error { return err }

func TestEventsLastOneStepAndAreNotDrained(t *testing.T) {
	s := newStage(t)
	id := s.add(5, 5)
	s.ok(s.Order(to(5, 5), id))
	s.Step()
	want := []crowd.Event{{Unit: id, Kind: crowd.UnitArrived}}
	s.build(4, 4, 6, 6)
	assert.Equal(t, want, slices.Collect(s.Events()))
	assert.Equal(t, want, slices.Collect(s.Events()))
	s.Step()
	assert.Equal(t, []crowd.Event{{Unit: id, Kind: crowd.UnitEjected}}, slices.Collect(s.Events()))
	s.Step()
	assert.Empty(t, slices.Collect(s.Events()))
}
