package crowd_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/rooms"
)

// castle returns a stage of 150 rooms, and its level.
func castle(p pose) (*stage, *rooms.Level) {
	level := must(rooms.Generate(rooms.Options{Seed: 1, Rooms: 150, CellSize: num(16), DoorWidth: num(9), Loops: num(0.3), Pillars: num(0.3)}))
	return p.stage(p.mesh(level.Outline), crowd.Config{}), level
}

// march is a group and its goal.
type march struct {
	army []crowd.UnitID
	x, y float64
}

// marches sends groups of 16 between the rooms of a level.
func (s *stage) marches(level *rooms.Level, count int) (marches []march) {
	for i := range count {
		x, y := level.Rooms[3*i].Spawn.Float64()
		m := march{army: s.ranks(x-2, y-2, 4, 4, 1.2, soldier)}
		m.x, m.y = level.Rooms[len(level.Rooms)-1-2*i].Spawn.Float64()
		s.send(m.x, m.y, m.army...)
		marches = append(marches, m)
	}
	return marches
}

func TestClickingAgainAndAgainCostsNoTime(t *testing.T) {
	inPoses(t, func(p pose) {
		roundWall := func(clicks bool) float64 {
			s := p.field(80, 60, rect(35, -1, 38, 40))
			army := s.ranks(10, 10, 6, 6, 2, radius(0.75), speed(5))
			s.send(65, 12, army...)
			return s.until(60, func() bool {
				if sin, cos := math.Sincos(float64(s.Tick())); clicks && s.every(0.2) {
					s.send(65+0.3*cos, 12+0.3*sin, army...)
				}
				return s.farthest(65, 12, army) < 12
			})
		}
		once := roundWall(false)
		require.Less(p, once, 25.0)
		assert.Less(p, roundWall(true), 1.1*once)
	})
}

func TestAnArmyOfThreeSizesSetsOutAcrossALevelAtOnce(t *testing.T) {
	inPoses(t, func(p pose) {
		progress := func(secondsPerClick float64) float64 {
			s, level := castle(p)
			fromX, fromY := level.Rooms[level.Bases[0]].Spawn.Float64()
			x, y := level.Rooms[level.Bases[1]].Spawn.Float64()
			var army []crowd.UnitID
			for i := range 48 {
				army = append(army, s.add(fromX+1.3*float64(i%7-3), fromY+1.3*float64(i/7-3), radius(0.6-0.1*float64(i%3)), speed(10)))
			}
			before := s.wayLeft(x, y, army)
			s.send(x, y, army...)
			s.run(1)
			for _, id := range army {
				require.Zero(p, s.Delay(id))
			}
			s.during(5, func() {
				if s.every(secondsPerClick) {
					s.send(x+float64(s.Tick())/300, y, army...)
				}
			})
			return before - s.wayLeft(x, y, army)
		}
		once := progress(60)
		assert.Greater(p, once, 40.0, "of 50 at top speed")
		assert.Greater(p, progress(1.0/6), 0.93*once)
	})
}

func TestFellingAndBuildingElsewhereCostNoProgress(t *testing.T) {
	inPoses(t, func(p pose) {
		wayLeft := func(busy bool) (left []float64) {
			s, level := castle(p)
			x, y := level.Rooms[100].Spawn.Float64()
			var trees []navmesh.ObstacleID
			for i := range 100 {
				x, y := x+float64(i%10)/2, y+float64(i/10)/2
				trees = append(trees, s.build(x, y, x+0.5, y+0.5))
			}
			marches := s.marches(level, 8)
			s.during(8, func() {
				if busy && s.every(0.1) {
					s.ok(s.RemoveBuilding(trees[0]))
					trees = trees[1:]
				}
				if x, y := level.Rooms[len(trees)+20].Spawn.Float64(); busy && s.every(1) {
					s.build(x+3, y+3, x+4, y+4)
				}
			})
			for _, m := range marches {
				left = append(left, s.wayLeft(m.x, m.y, m.army))
			}
			return left
		}
		assert.InDeltaSlice(p, wayLeft(false), wayLeft(true), 2, "of the 60 that each army walks")
	})
}

func TestAScoutNeverWalksTheWrongWayWhileOthersFight(t *testing.T) {
	inPoses(t, func(p pose) {
		// Its cup opens away from its goal.
		s := p.field(200, 80, rect(160, 20, 161, 40), rect(150, 20, 161, 21), rect(150, 39, 161, 40))
		b, scout := s.battle(25.5, 10, 0.1), s.add(155, 30, team(2))
		s.during(8, func() {
			b.fight()
			if x, _ := s.xy(scout); s.every(0.5) {
				if s.get(scout).State == crowd.Moving {
					require.Less(p, x, 154.5)
				}
				s.ok(s.Stop(scout))
				s.ok(s.Teleport(scout, s.at(155, 30)))
				s.send(170, 30+float64(s.Tick())/3000, scout)
			} else {
				require.Less(p, x, 155.01)
			}
		})
	})
}

func TestAUnitThatWaitsForAPlanSaysSoAndDoesNotWalkTheWrongWay(t *testing.T) {
	inPoses(t, func(p pose) {
		outline := navmesh.Outline{Floors: []navmesh.Polygon{rect(0, 0, 60, 60)}, Obstacles: []navmesh.Polygon{rect(30, -1, 31, 50), rect(10, 49, 31, 50)}}
		s := p.stage(p.mesh(outline), crowd.Config{PlanningBudget: 1})
		ids := s.ranks(25, 5, 1, 10, 3)
		for i, id := range ids {
			s.send(40, 5+3*float64(i), id)
		}
		s.run(2)
		assert.Equal(p, crowd.Delay{Cause: crowd.AwaitsPlan}, s.Delay(ids[9]))
		s.during(2, func() {
			_, high := s.span(ids)
			require.Less(p, high.X.Float64(), 25.01)
		})
		assert.Zero(p, s.Delay(ids[9]))
	})
}

func TestAPlayersOrderGoesBeforeUpkeep(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.stage(p.mesh(navmesh.Outline{Floors: []navmesh.Polygon{rect(0, 0, 60, 40)}, Obstacles: doorway(20)}), crowd.Config{PlanningBudget: 20})
		for i, id := range s.ranks(3, 12, 2, 8, 2) {
			s.send(55, 12+float64(i), id)
		}
		scout := s.add(25, 3)
		s.wait(2)
		s.build(29, 10, 31, 27) // all the others need a new way
		s.run(1)
		s.send(35, 3, scout)
		s.run(1)
		assert.Zero(p, s.Delay(scout))
		assert.Positive(p, s.stride(scout))
	})
}

func TestAClickInAWallMeansItsNearSide(t *testing.T) {
	inPoses(t, func(p pose) {
		for _, c := range []struct {
			why         string
			wall        navmesh.Polygon
			click, want float64
		}{
			{"past the middle of a long cliff", rect(40, -1, 42, 90), 41.1, 39.5},
			{"at the far face of a long cliff", rect(40, -1, 42, 90), 41.9, 39.5},
			{"in the middle of a rock", rect(40, 7, 44, 17), 42.1, 39.5},
			{"at the far face of a rock", rect(34, 9, 44, 15), 43.8, 44.5},
		} {
			for _, side := range []int{1, 3} {
				s := p.field(80, 100, c.wall)
				ids := s.block(20, 12, side, side, soldier)
				s.send(c.click, 12, ids...)
				assert.Less(p, s.untilStopped(30, ids...), 8.0, c.why)
				assert.Less(p, s.farthest(c.want, 12, ids), 1.3*float64(side), c.why)
			}
		}
	})
}

func TestAnEditKeepsThePlanAndThePlaceInTheCrowd(t *testing.T) {
	inPoses(t, func(p pose) {
		roundWall := func(change func(d *crowd.UnitDef, tick uint64)) (seconds float64, work int64, end []fixmath.Vec2) {
			s := p.field(80, 60, rect(38, 10, 42, 50))
			army := s.ranks(10, 27, 5, 4, 1, worker)
			s.send(70, 30, army...)
			seconds = s.until(60, func() bool {
				for i := 0; change != nil && i < len(army); i++ {
					s.ok(s.Edit(army[i], func(d *crowd.UnitDef) { change(d, s.Tick()) }))
				}
				work += s.Work()
				return s.count(crowd.Arrived, army...) == len(army)
			})
			return seconds, work, s.positions(army)
		}
		seconds, work, end := roundWall(nil)
		require.Less(p, seconds, 25.0)
		_, _, same := roundWall(func(*crowd.UnitDef, uint64) {})
		assert.Equal(p, end, same, "an edit that changes nothing")
		slowed, slowedWork, _ := roundWall(func(d *crowd.UnitDef, tick uint64) { d.Speed = num(3.8 + 0.4*float64(tick%2)) })
		assert.Less(p, slowed, 1.1*seconds, "a new speed on every tick")
		assert.Less(p, slowedWork, 2*work)
	})
}

func TestUnitsLeaveABuildingOnTheSideThatIsNotASealedYard(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(60, 40, rect(24, 16, 28, 19), rect(24, 21, 28, 24), rect(26, 19, 28, 21))
		builder := s.add(23, 20, worker)
		barracks := s.build(20, 18, 24, 22)
		x, y := s.local(must(s.FreeSpot(barracks, navmesh.Agent{Radius: num(0.4)}, s.at(50, 20))))
		recruit := s.add(x, y, worker)
		s.send(50, 20, builder, recruit)
		assert.Less(p, s.untilArrived(30, builder, recruit), 15.0)
	})
}

func TestDelayNamesItsCause(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(60, 40, append(doorway(1.5), rect(50, -1, 51, 41))...)
		plug, stopped, cutOff, free := s.add(30, 20), s.add(25, 20), s.add(45, 5), s.add(2, 2, speed(1))
		gun, stunned, suspended := s.add(5, 30, speed(0)), s.add(10, 30), s.add(15, 30)
		s.ok(s.Hold(plug))
		s.send(40, 20, stopped)
		s.send(55, 5, cutOff)
		s.send(25, 2, free)
		s.send(5, 38, gun, stunned, suspended)
		s.ok(s.Knock(crowd.Knock{Ticks: 1000}, stunned))
		s.ok(s.Suspend(suspended))
		s.wait(5)
		for id, want := range map[crowd.UnitID]crowd.Delay{
			plug: {}, free: {}, 0: {}, stopped: {Cause: crowd.HeldUp, By: plug}, cutOff: {Cause: crowd.NoWay},
			gun: {Cause: crowd.Immobile}, stunned: {Cause: crowd.Immobile}, suspended: {Cause: crowd.AwaitsGame},
		} {
			assert.Equal(p, want, s.Delay(id), "unit %v", id)
		}
	})
	assert.Equal(t, "held up, Cause(9)", fmt.Sprint(crowd.HeldUp, ", ", crowd.Cause(9)))
}

func TestAnOrderThatUnitsBlockIsReportedBeforeTheNextBegins(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(60, 40, doorway(1.5)...)
		s.ok(s.Hold(s.add(30, 20)))
		squad := s.block(22, 19, 2, 2)
		s.ok(s.Order(crowd.Order{Target: crowd.Point(s.at(40, 20)), Tag: 1}, squad...))
		s.ok(s.Order(crowd.Order{Target: crowd.Point(s.at(20, 10)), Tag: 2, Queue: true}, squad...))
		s.untilArrived(90, squad...)
		for _, id := range squad {
			events := slices.DeleteFunc(slices.Clone(s.events), func(e crowd.Event) bool { return e.Unit != id })
			assert.Equal(p, []crowd.Event{{Unit: id, Kind: crowd.UnitBlocked, Tag: 1}, {Unit: id, Kind: crowd.UnitArrived, Tag: 2}}, events)
		}
	})
}

func TestAnArmyThatIsClickedGetsRoundAWallThatIsBeingBuilt(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(80, 60)
		army, length := s.block(5, 25, 5, 5, worker), 0.0
		s.send(70, 30, army...)
		assert.Less(p, s.until(60, func() bool {
			if s.every(0.5) && length < 20 {
				s.build(35, 30+length, 36, 31+length)
				s.build(35, 29-length, 36, 30-length)
				length++
			}
			if s.every(0.2) {
				s.send(70+length/50, 30, army...)
			}
			return s.count(crowd.Arrived, army...) == len(army)
		}), 30.0, "the way round the whole wall takes 19 s")
	})
}
