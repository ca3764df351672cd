package crowd_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/navmesh"
)

func TestAnArmyRoundsACornerAtItsWidth(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(120, 100, rect(-1, 40, 60, 44))
		army, across := s.ranks(15, 15, 10, 10, 1.2, soldier), map[crowd.UnitID]bool{}
		s.send(15, 70, army...)
		untilAcross := func(count int) float64 {
			return s.until(30, func() bool {
				for _, id := range army {
					if x, y := s.xy(id); x < 35 && y > 44 {
						across[id] = true
					}
				}
				return len(across) >= count
			})
		}
		assert.Less(p, untilAcross(1), 15.0, "seconds for the first")
		assert.Less(p, untilAcross(len(army)), 5.5, "seconds from the first to the last; in file, 10")
	})
}

func TestAnArmyPassesALakeByOneSide(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(120, 100, rect(40, 15, 70, 85))
		army := s.ranks(15, 44, 6, 8, 1.5, soldier)
		s.send(100, 50, army...)
		assert.Less(p, s.until(30, func() bool {
			_, spread := s.size(army)
			require.Less(p, spread, 45.0, "the lake is 70 wide")
			return s.count(crowd.Arrived, army...) == len(army)
		}), 25.0)
	})
}

func (s *stage) queueStraight(ids ...crowd.UnitID) {
	for x := 30.0; x <= 110; x += 20 {
		s.ok(s.Order(queued(s.to(x, 20)), ids...))
	}
}

func TestAGroupPassesWaypointsAtItsWidth(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(120, 40)
		tanks := s.ranks(5, 15, 6, 6, 2, tank)
		s.queueStraight(tanks...)
		s.wait(17)
		length, _ := s.size(tanks)
		assert.Less(p, length, 18.0, "it set out 10 long")
		assert.Less(p, s.farthest(92, 20, tanks), 15.0)
	})
}

func TestAVehiclePassesWaypointsAtSpeed(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(120, 40)
		id := s.add(10, 20, tank)
		s.queueStraight(id)
		s.wait(2)
		s.during(15, func() { require.Greater(p, s.pace(id), 4.5) })
	})
}

func TestAFastCarBrakesForASideDoor(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(100, 50, rect(-1, 20, 60, 22), rect(63, 20, 101, 22))
		car := s.add(5, 17, radius(0.75), speed(10), vehicle(5, 120))
		s.send(61.5, 40, car)
		assert.Less(p, s.untilArrived(60, car), 13.5, "stopping at the door takes 12 s")
	})
}

func TestAPackIsRoundWhenItsUnitsComeOneByOne(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(90, 80)
		var tanks []crowd.UnitID
		for i := range 40 {
			tanks = append(tanks, s.add(10, 40, tank))
			s.send(35, 40, tanks[i])
			s.wait(3)
		}
		s.settle(s.ticks(30))
		assert.Less(p, s.farthest(35, 40, tanks), 10.0, "coming together, 7.2")
	})
}

func TestALargePackIsRound(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(100, 80)
		army := s.ranks(5, 29, 20, 15, 1.5, speed(6))
		s.send(65, 40, army...)
		s.settle(s.ticks(40))
		densest := 0.5 * math.Sqrt(float64(len(army))/0.9069)
		assert.Less(p, s.farthest(65, 40, army), 1.3*densest)
	})
}

func TestNobodyArrivesShortOfADoorHoweverFast(t *testing.T) {
	inPoses(t, func(p pose) {
		p.rate /= 3
		s := p.field(50, 40, rect(24, -1, 26, 18), rect(24, 22, 26, 41))
		army := s.ranks(12, 17, 5, 5, 1.3, speed(5*float64(p.rate)))
		s.send(38, 20, army...)
		s.settle(300)
		low, _ := s.span(army)
		assert.Greater(p, low.X.Float64(), 26.0)
	})
}

func TestAnIdleUnitGoesBackToItsPost(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(100, 41, rect(25, -1, 75, 19), rect(25, 22, 75, 42))
		idler, pushed := s.add(30, 20.5, soldier), 0.0
		s.send(90, 20.5, s.ranks(6, 17.5, 6, 6, 1.2, soldier)...)
		s.during(40, func() {
			pushed = max(pushed, s.from(idler, 30, 20.5))
			require.Equal(p, crowd.Idle, s.get(idler).State)
		})
		assert.Greater(p, pushed, 0.5)
		assert.Less(p, s.from(idler, 30, 20.5), 2.0)
		assert.Empty(p, s.eventsOf(idler))
	})
}

func TestTwoWhoCannotSwapEndsOfATubeComeToRest(t *testing.T) {
	inPoses(t, func(p pose) {
		for other := range uint8(2) {
			s := p.field(40, 1.5)
			west, east := s.add(10, 0.75, soldier, team(0)), s.add(30, 0.75, soldier, team(other))
			s.send(30, 0.75, west)
			s.send(10, 0.75, east)
			s.wait(60)
			walked := 0.0
			s.during(30, func() { walked += s.stride(west) + s.stride(east) })
			assert.Less(p, walked, 1.0)
			assert.Zero(p, s.count(crowd.Moving, west, east))
			assert.NotEmpty(p, s.eventsOf(west))
			assert.NotEmpty(p, s.eventsOf(east))
		}
	})
}

func TestAnIdleUnitMakesWayForOneThatItIgnores(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(60, 40, doorway(1.5)...)
		s.add(30, 20, soldier, func(d *crowd.UnitDef) { d.Layer, d.Ignores = 1, 1<<0 })
		walker := s.add(20, 20, soldier)
		s.send(40, 20, walker)
		assert.Less(p, s.untilArrived(60, walker), 8.0)
	})
}

func TestUnitsThatResistEachOtherShareADoor(t *testing.T) {
	inPoses(t, func(p pose) {
		for _, width := range []float64{1.2, 3} {
			s := p.field(60, 40, doorway(width)...)
			west, east := s.ranks(20, 18, 3, 3, 2, worker, team(0)), s.ranks(36, 18, 3, 3, 2, worker, team(1))
			s.send(50, 20, west...)
			s.send(10, 20, east...)
			assert.Less(p, s.untilArrived(60, append(west, east...)...), 35.0, "a door %v wide", width)
		}
	})
}

func TestAWaypointBehindAWallIsNotPassedFromThisSide(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(80, 60, rect(30, -1, 31, 40))
		army, visited := s.block(8, 10, 4, 4, soldier), map[crowd.UnitID]bool{}
		s.send(36, 10, army...)
		s.ok(s.Order(queued(s.to(10, 50)), army...))
		assert.Less(p, s.until(60, func() bool {
			for _, id := range army {
				if s.from(id, 36, 10) < 5 {
					visited[id] = true
				}
			}
			return s.count(crowd.Arrived, army...) == len(army)
		}), 28.0)
		assert.Len(p, visited, len(army))
	})
}

func TestWorkersShuttleBetweenTwoBuildingsWithoutAJam(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(40, 30)
		workers := s.ranks(14, 12, 4, 4, 1, worker)
		for _, end := range []navmesh.ObstacleID{s.build(8, 13, 10, 17), s.build(24, 12, 30, 18)} {
			s.ok(s.Order(crowd.Order{Target: crowd.Building(end), Queue: true, Repeat: true}, workers...))
		}
		s.wait(40)
		for _, id := range workers {
			assert.InDelta(p, 10, len(s.eventsOf(id)), 3, "alone, it would make 12 trips")
			assert.NotContains(p, s.eventsOf(id), crowd.UnitBlocked)
		}
	})
}

func TestAPointWithATurnRateGrazesABox(t *testing.T) {
	inPoses(t, func(p pose) {
		p.rate = 60
		s := p.field(24, 24, rect(7, 4, 12, 8))
		id := s.add(1, 8, radius(0), speed(5), vehicle(0, 90))
		s.send(23, 8, id)
		assert.Less(p, s.untilArrived(60, id), 8.0)
	})
}

func TestAnArmyCrossesAWoodByManyGaps(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(160, 100, posts(160, 30, 80)...)
		s.referee.wallsOnly = true
		army := s.block(10, 43, 10, 20)
		s.send(110, 55, army...)
		// The walk takes 32 s.
		assert.Less(p, s.until(150, func() bool { return s.count(crowd.Moving, army...) < 10 }), 90.0)
	})
}

func TestAnArmyDoesNotCarryAwayOneWhoMeetsIt(t *testing.T) {
	s := field(t, 30, 400, 5)
	s.referee.wallsOnly = true
	army, giant := s.block(160, 0.6, 50, 4), s.add(240, 2.5, radius(1.1))
	s.send(390, 2.5, army...)
	s.send(5, 2.5, giant)
	var farthest float64
	s.during(60, func() {
		x, _ := s.xy(giant)
		farthest = max(farthest, x)
	})
	assert.Less(t, farthest, 280.0)
}
