package crowd_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
)

func TestADelayIsNotAnArrival(t *testing.T) {
	for _, rows := range []int{4, 8} { // on paths, and on a field
		s := newStage(t, doorway(1.5)...)
		plug, ids := s.add(30, 20), s.block(20, 17, 5, rows)
		s.ok(s.Hold(plug))
		s.ok(s.Order(to(38, 20), ids...))
		s.run(300)
		assert.Zero(t, s.count(crowd.Arrived, ids...))
		s.ok(s.Stop(plug))
		s.settle(1200)
		for _, id := range ids {
			assert.Equal(t, crowd.Arrived, s.get(id).State)
			assert.Greater(t, s.get(id).Position.X.Float64(), 31.0)
		}
	}
}

func TestAnArmyOnAFieldGetsRoundACupOfHolders(t *testing.T) {
	s := newStage(t, rect(8, 0, 9, 25))
	var cup []crowd.UnitID
	for i := range 15 {
		cup = append(cup, s.add(35, 13+float64(i)))
	}
	for i := range 6 {
		cup = append(cup, s.add(29+float64(i), 13), s.add(29+float64(i), 27))
	}
	army := s.block(1, 10, 5, 8)
	s.ok(s.Hold(cup...))
	s.ok(s.Order(to(50, 20), army...))
	s.settle(1500)
	for _, id := range army {
		assert.Less(t, s.from(id, 50, 20), 6.0)
	}
}

func TestAGroupPacksRoundAHolderOnItsGoal(t *testing.T) {
	for _, side := range []int{1, 3, 6} {
		s := newStage(t)
		ids := s.block(5, 15, side, side)
		s.ok(s.Hold(s.add(30, 20, radius(1))))
		s.ok(s.Order(to(30, 20), ids...))
		s.settle(800)
		assert.Equal(t, len(ids), s.count(crowd.Arrived, ids...))
	}
}

func TestMovingFriendsAreNotWalls(t *testing.T) {
	s := newStage(t, rect(10, -1, 50, 18), rect(10, 22, 50, 36))
	column := s.block(12, 18.75, 8, 3)
	last := s.add(5, 20)
	s.ok(s.Order(to(56, 10), column...))
	s.ok(s.Order(to(56, 20), last))
	s.run(300)
	assert.Less(t, s.from(last, 35, 20), 2.0, "it follows through the full passage, at nearly its top speed")
}

func TestAFastUnitOvertakes(t *testing.T) {
	s := newStage(t)
	slow, fast := s.add(10, 20, speed(1)), s.add(5, 20, speed(6))
	s.ok(s.Order(to(30, 20), slow))
	s.ok(s.Order(to(55, 20), fast))
	s.run(300)
	assert.Equal(t, crowd.Arrived, s.get(fast).State)
}

func TestOpposingStreamsFormLanes(t *testing.T) {
	s := newStage(t, rect(-1, -1, 61, 14), rect(-1, 26, 61, 41))
	var east, west []crowd.UnitID
	for i := range 40 {
		x, y := 1+2*float64(i/5), 15.5+2.25*float64(i%5)
		east, west = append(east, s.add(x, y)), append(west, s.add(60-x, y))
	}
	s.ok(s.Steer(at(3, 0), east...))
	s.ok(s.Steer(at(-3, 0), west...))
	s.run(560) // alone, the last would be past the middle after 290
	for i := range east {
		assert.Greater(t, s.get(east[i]).Position.X.Float64(), 30.0)
		assert.Less(t, s.get(west[i]).Position.X.Float64(), 30.0)
	}
}

func TestMeleeUnitsSurroundAHolder(t *testing.T) {
	for size, places := range map[float64]int{3.5: 20, 3: 20, 1: 6} {
		s := newStage(t)
		target, ids := s.add(40, 20, radius(size)), s.block(20, 18, 5, 4)
		s.ok(s.Hold(target))
		s.ok(s.Order(crowd.Order{Target: crowd.Follow(target), Range: num(0.1)}, ids...))
		s.settle(1500)
		arrived := slices.DeleteFunc(slices.Clone(ids), func(id crowd.UnitID) bool { return s.get(id).State != crowd.Arrived })
		require.GreaterOrEqual(t, len(arrived), places, "round a radius of %v", size)
		assert.Equal(t, len(ids)-len(arrived), s.count(crowd.Blocked, ids...))
		for _, id := range arrived {
			assert.LessOrEqual(t, s.gap(id, target), 0.1001)
		}

		if places < len(ids) { // when those in front fall, others take their places
			for _, id := range arrived {
				s.ok(s.Remove(id))
			}
			s.run(15)
			s.settle(1500)
			assert.GreaterOrEqual(t, len(must(s.AppendInCircle(nil, at(40, 20), num(size+0.1)))), 1+places)
		}
	}
}

func TestMeleeUnitsSurroundABuilding(t *testing.T) {
	s := newStage(t)
	depot, ids := s.build(37, 17, 43, 23), s.block(20, 18, 5, 4)
	s.ok(s.Order(crowd.Order{Target: crowd.Building(depot)}, ids...))
	s.settle(1200)
	assert.Equal(t, len(ids), s.count(crowd.Arrived, ids...))
}

func TestAShovedUnitComesBackWithoutASecondEvent(t *testing.T) {
	s := newStage(t, rect(20, -1, 30, 19.3), rect(20, 20.7, 30, 41))
	guard, walker := s.add(26, 20), s.add(15, 20)
	s.ok(s.Order(to(27, 20), guard))
	s.ok(s.Order(to(45, 25), walker))
	s.settle(600)
	assert.Equal(t, at(45, 25), s.get(walker).Position)
	assert.Less(t, s.from(guard, 27, 20), 0.51)
	assert.Equal(t, []crowd.EventKind{crowd.UnitArrived}, s.eventsOf(guard))
}

func TestGoalsTooCloseTogetherAreNotFoughtOverForEver(t *testing.T) {
	s := newStage(t)
	ids := s.block(10, 15, 6, 6)
	for i, id := range ids {
		s.ok(s.Order(to(30+math.Cos(float64(i))/2, 20+math.Sin(float64(i))/2), id))
	}
	s.settle(1500)
	for _, id := range ids {
		assert.Less(t, s.from(id, 30, 20), 8.0)
	}
}

func TestAPackFitsADeadEnd(t *testing.T) {
	s := newStage(t, rect(30, -1, 61, 19), rect(30, 21, 61, 41))
	ids := s.block(15, 15, 6, 6)
	s.ok(s.Order(to(59, 20), ids...))
	s.settle(2000)
	for _, id := range ids {
		assert.Greater(t, s.get(id).Position.X.Float64(), 32.0)
	}
}

func TestAGroupComesToRestHoweverFastForItsSize(t *testing.T) {
	for _, size := range []float64{0, 0.001, 0.02, 0.1, 0.25} {
		s := newStage(t)
		army := s.block(5, 15, 5, 6, radius(size), speed(30))
		s.ok(s.Order(to(40, 10), army...))
		s.settle(200)
		assert.Equal(t, len(army), s.count(crowd.Arrived, army...), "radius %v", size)
		for _, id := range army {
			assert.Less(t, s.from(id, 40, 10), 6.0, "radius %v", size)
		}
	}
}

func TestStacksSeparate(t *testing.T) {
	for _, corner := range []float64{0.5, 20} {
		s := newStage(t)
		for range 20 {
			s.add(corner, corner)
		}
		assert.Less(t, s.settle(200), 150)
		s.run(128)
	}
}

func TestASleeperLeavesWhatCannotMoveAndLandsOnIt(t *testing.T) {
	for name, land := range map[string]func(s *stage, holder crowd.UnitID) crowd.UnitID{
		"a turret is added": func(s *stage, _ crowd.UnitID) crowd.UnitID { return s.add(10.2, 10, speed(0)) },
		"a holder is teleported": func(s *stage, holder crowd.UnitID) crowd.UnitID {
			s.ok(s.Teleport(holder, at(10, 10)))
			return holder
		},
		"a holder grows": func(s *stage, holder crowd.UnitID) crowd.UnitID {
			s.ok(s.Edit(holder, radius(3)))
			return holder
		},
	} {
		s := newStage(t)
		sleeper, holder := s.add(10, 10), s.add(12, 10)
		s.ok(s.Hold(holder))
		s.settle(5)
		other := land(s, holder)
		s.settle(100)
		assert.Greater(t, s.gap(sleeper, other), -0.3, name)
	}
}

func TestSleepersFarFromAWalkerStayAsleep(t *testing.T) {
	s := newStage(t)
	s.block(5, 5, 20, 20)
	s.ok(s.Order(to(55, 35), s.add(55, 5)))
	s.run(10)
	assert.Equal(t, 1, s.Awake())
}

func TestNobodyIsForgottenUnderATinyBudget(t *testing.T) {
	const budget = 20
	s := stageOf(t, must(crowd.NewWorld(room(doorway(6)...), crowd.Config{PlanningBudget: budget})))
	ids := s.block(5, 3, 5, 4)
	for i, id := range ids {
		s.ok(s.Order(to(45+2*float64(i/4), 3+2*float64(i%4)), id))
	}
	s.run(1)
	planned := 0
	for _, id := range ids {
		planned += min(len(s.AppendRoute(nil, id)), 1)
	}
	assert.Equal(t, 1, planned)
	s.settle(1500)
	assert.Equal(t, len(ids), s.count(crowd.Arrived, ids...))
}

func TestAPackBehindAFenceIsNotReached(t *testing.T) {
	s := newStage(t, rect(30, -1, 30.02, 19.25), rect(30, 20.75, 30.02, 41))
	plug, early, late := s.add(30, 20), s.block(31, 14, 4, 4), s.block(20, 14, 4, 4)
	s.ok(s.Hold(plug))
	s.ok(s.Order(to(30.52, 18), slices.Concat(early, late)...))
	s.run(600)
	assert.Equal(t, len(early), s.count(crowd.Arrived, early...))
	assert.Equal(t, len(late), s.count(crowd.Blocked, late...))
}
