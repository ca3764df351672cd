package crowd_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/navmesh"
)

func TestAGroupThatStandsTogetherSharesOneRoute(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(60, 40, rect(29, -1, 31, 28))
		s.send(50, 5, slices.Concat(s.block(5, 5, 5, 6), s.block(12, 5, 2, 6, radius(0.3)))...)
		s.run(1)
		assert.Equal(p, 1, s.Routes())
		assert.Zero(p, s.FieldsBuilt())
	})
}

func TestMembersFarApartOrPartedByAWallTakeTheirOwnWays(t *testing.T) {
	inPoses(t, func(p pose) {
		for name, c := range map[string]struct {
			wall  navmesh.Polygon
			apart float64
		}{"far apart": {rect(30, 15, 40, 45), 20}, "parted by a fence": {rect(5, 29.9, 55, 30.1), 1}} {
			s := p.field(70, 60, c.wall, rect(54, 24, 55, 36))
			south, north := s.ranks(15, 27.5-c.apart, 3, 3, 1.25, soldier), s.ranks(15, 30+c.apart, 3, 3, 1.25, soldier)
			s.send(62, 30, slices.Concat(south, north)...)
			s.run(1)
			assert.Equal(p, 2, s.Routes(), name)
			assert.Less(p, s.untilArrived(30, slices.Concat(south, north)...), 10.0, name)
		}
	})
}

func TestMembersTooLargeForAGapGoRoundWhileTheOthersUseIt(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(60, 60, rect(29, -1, 31, 9), rect(29, 11, 31, 50))
		small, large := s.ranks(15, 8, 3, 4, 1, worker), s.ranks(9, 8, 2, 2, 3, radius(1.2), speed(4))
		s.send(45, 10, slices.Concat(small, large)...)
		assert.Less(p, s.untilArrived(60, small...), 12.0)
		assert.Less(p, s.untilArrived(60, large...), 25.0)
		assert.Less(p, s.farthest(45, 10, large), 8.0)
	})
}

func TestARouteHeedsABuildingThatCrossesItAndImprovesWhenItGoes(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(60, 60, rect(29, -1, 31, 7), rect(29, 13, 31, 50))
		army := s.ranks(5, 8, 4, 4, 1, worker)
		s.send(50, 10, army...)
		s.wait(1)
		gate := s.build(29, 7, 31, 13)
		s.wait(3)
		low, _ := s.span(army)
		assert.Greater(p, low.Y.Float64(), 15.0, "they make for the far end of the wall")
		s.ok(s.RemoveBuilding(gate))
		assert.Less(p, s.untilArrived(60, army...), 14.0, "going on round it takes 20 s")
	})
}

func TestAFieldIsBuiltOnlyWhereItCostsLessThanThePaths(t *testing.T) {
	inPoses(t, func(p pose) {
		// plan sends one unit from each of so many rooms, and returns the work until all have their ways.
		plan := func(count int, spread float64) (work int64, fields int) {
			s, level := castle(p)
			x, y := level.Rooms[level.Bases[0]].Spawn.Float64()
			var ids []crowd.UnitID
			for i, room := range level.Rooms[:count] {
				ids = append(ids, s.add(room.Spawn.Float64()))
				s.send(x+spread*float64(i), y, ids[i])
			}
			require.Less(p, s.until(2, func() bool {
				work += s.Work()
				return !slices.ContainsFunc(ids, func(id crowd.UnitID) bool { return s.Delay(id).Cause == crowd.AwaitsPlan })
			}), 2.0)
			return work, s.FieldsBuilt()
		}
		_, fields := plan(4, 0)
		assert.Zero(p, fields, "for a few")
		paths, fields := plan(150, 0.001)
		assert.Zero(p, fields, "for many with a goal each")
		shared, fields := plan(150, 0)
		assert.Equal(p, 1, fields, "for many with one goal")
		assert.Less(p, shared, paths)
	})
}

func TestMembersTooLargeForTheOnlyDoorDoNotPlugIt(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(60, 40, doorway(1.5)...)
		large, small := s.ranks(20, 17, 2, 3, 2.6, radius(1.2), speed(6)), s.block(8, 18, 4, 4, worker)
		s.send(50, 20, slices.Concat(small, large)...)
		assert.Less(p, s.untilArrived(60, small...), 27.0)
		low, _ := s.span(small)
		assert.Greater(p, low.X.Float64(), 40.0)
		s.settle(s.ticks(30))
		assert.Equal(p, len(large), s.count(crowd.Blocked, large...))
	})
}

func TestAMemberThatIsCutOffDoesNotHoldItsGroupBack(t *testing.T) {
	inPoses(t, func(p pose) {
		for _, order := range []crowd.Order{{Together: true}, {Formation: crowd.Box}} {
			s := p.field(100, 40, rect(10, -1, 11, 41))
			prisoner, squad := s.add(5, 20, soldier), s.block(20, 19, 3, 3, soldier)
			order.Target = crowd.Point(s.at(90, 20))
			s.ok(s.Order(order, append(squad, prisoner)...))
			assert.Less(p, s.untilArrived(60, squad...), 14.0, "the walk takes 9 s")
			assert.Equal(p, crowd.Delay{Cause: crowd.NoWay}, s.Delay(prisoner))
		}
	})
}
