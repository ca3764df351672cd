package crowd_test

import (
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/navmesh"
)

func TestBuildingsHaveHandlesAndTags(t *testing.T) {
	s := newStage(t)
	def := navmesh.ObstacleDef{Polygon: rect(10, 10, 14, 14), Tag: 7}
	query, building := s.Query(), must(s.AddBuilding(def))
	assert.Equal(t, map[navmesh.ObstacleID]navmesh.ObstacleDef{building: def}, maps.Collect(s.Buildings()))
	assert.False(t, must(query.IsClear(navmesh.Agent{}, at(12, 12))))
	s.ok(s.RemoveBuilding(building))
	_, ok := s.Building(building)
	assert.False(t, ok)
	assert.True(t, must(query.IsClear(navmesh.Agent{}, at(12, 12))))
}

func TestWaysFollowTheBuildings(t *testing.T) {
	for _, side := range []int{1, 6} {
		s := newStage(t)
		ids := s.block(3, 3, side, side)
		s.ok(s.Order(to(50, 6), ids...))
		s.run(30)
		wall := s.build(25, -1, 27, 35)
		s.run(90)
		assert.Greater(t, s.get(ids[0]).Position.Y.Float64(), 8.0, "it makes for the end of the wall")
		s.ok(s.RemoveBuilding(wall))
		assert.Less(t, s.settle(900), 560, "it takes the shortcut")
		assert.Equal(t, len(ids), s.count(crowd.Arrived, ids...))
	}
}

func TestBlockedUnitsRestAndGoOnWhenTheWayOpens(t *testing.T) {
	for _, side := range []int{1, 6} {
		s := newStage(t, doorway(4)...)
		gate, ids := s.build(29, 17, 31, 23), s.block(15, 17, side, side)
		s.ok(s.Order(to(45, 20), ids...))
		s.settle(600)
		assert.Equal(t, len(ids), s.count(crowd.Blocked, ids...))
		assert.Less(t, s.from(must(s.Nearest(at(45, 20), num(30), nil)), 28.5, 20), 1.0)

		s.build(50, 30, 54, 34)
		s.run(30)
		assert.Zero(t, s.Awake(), "a building elsewhere stirs nobody")
		s.ok(s.RemoveBuilding(gate))
		s.settle(700)
		for _, id := range ids {
			assert.Equal(t, []crowd.EventKind{crowd.UnitBlocked, crowd.UnitArrived}, s.eventsOf(id))
		}
	}
}

func TestEjectionNeverCrossesAnotherWall(t *testing.T) {
	s := newStage(t, rect(20, 0, 20.1, 35))
	holder, walker := s.add(19.4, 10), s.add(19.4, 11.5)
	s.ok(s.Hold(holder))
	s.ok(s.Order(to(5, 30), walker))
	s.build(14, 5, 20, 15)
	assert.Equal(t, at(19.4, 15.5), s.get(walker).Position)
	assert.Less(t, s.get(holder).Position.X.Float64(), 20.0)
	s.settle(300)
	assert.Equal(t, crowd.Holding, s.get(holder).State)
	assert.Equal(t, []crowd.EventKind{crowd.UnitEjected, crowd.UnitArrived}, s.eventsOf(walker))
}

func TestEjectionFromAnAlcoveThatIsFilled(t *testing.T) {
	// The way out of the alcove bends, so no clear point is in sight. Beyond its thin wall is nearer than its mouth.
	s := newStage(t, rect(10, 10, 10.1, 20), rect(10, 10, 20, 10.1), rect(12, 12, 20, 20), rect(10, 20, 20, 20.1))
	id := s.add(11, 19)
	s.build(10, 10, 13, 20)
	assert.Less(t, s.from(id, 13.5, 11), 1.0)
}

func TestAUnitWithNoRoomAnywhereWaitsUnderTheBuilding(t *testing.T) {
	s := newStage(t)
	id := s.add(5, 5)
	s.ok(s.Order(to(9, 5), id))
	lid := s.build(-1, -1, 61, 41)
	for range 10 {
		s.Step()
	}
	assert.Equal(t, at(5, 5), s.get(id).Position)
	s.ok(s.RemoveBuilding(lid))
	s.settle(60)
	assert.Equal(t, at(9, 5), s.get(id).Position)
}
