package crowd_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

const (
	road navmesh.Kind = iota + 1
	mud
	water
	forest
	bridge
)

const (
	infantry navmesh.ProfileID = iota
	boat
	eyes
)

func profiles() []navmesh.Profile {
	return []navmesh.Profile{
		infantry: {{Kind: road, Speed: num(2)}, {Kind: mud, Speed: num(0.25)}, {Kind: water, Closed: true}, {Kind: bridge}},
		boat:     {{Closed: true}, {Kind: water}},
		eyes:     {{Kind: forest, Closed: true}},
	}
}

func paintedRoom(areas []navmesh.Area, obstacles ...navmesh.Polygon) *navmesh.Mesh {
	return must(navmesh.Build(navmesh.Outline{Floors: []navmesh.Polygon{rect(0, 0, 60, 40)}, Obstacles: obstacles, Areas: areas, Profiles: profiles()}))
}

func countryside(t *testing.T, areas []navmesh.Area, obstacles ...navmesh.Polygon) *stage {
	t.Helper()
	return stageOf(t, must(crowd.NewWorld(paintedRoom(areas, obstacles...), crowd.Config{})))
}

func afloat(d *crowd.UnitDef) { d.Profile = boat }

func keys(k navmesh.Keys) func(*crowd.UnitDef) { return func(d *crowd.UnitDef) { d.Keys = k } }

func TestUnitsMoveAtTheSpeedOfTheGround(t *testing.T) {
	s := countryside(t, []navmesh.Area{{Kind: road, Polygon: rect(0, 0, 60, 10)}, {Kind: mud, Polygon: rect(0, 30, 60, 40)}})
	for y, want := range map[float64]float64{5: 6, 20: 3, 35: 0.75} {
		id := s.add(5, y)
		s.ok(s.Steer(at(9, 0), id))
		s.run(20)
		assert.InDelta(t, want, s.get(id).Velocity.X.Float64(), 0.01)
	}
}

func TestGroupsKeepToTheRoadAndOutOfTheMud(t *testing.T) {
	for _, side := range []int{1, 5} {
		s := countryside(t, []navmesh.Area{{Kind: mud, Polygon: rect(20, 0, 40, 26)}, {Kind: road, Polygon: rect(10, 28, 50, 34)}})
		ids, muddy := s.block(5, 12, side, side), 0
		s.ok(s.Order(to(54, 14), ids...))
		seconds := s.until(60, func() bool {
			for _, id := range ids {
				if must(s.Query().KindsAt(s.get(id).Position)).Has(mud) {
					muddy++
				}
			}
			return s.count(crowd.Arrived, ids...) == len(ids)
		})
		assert.Less(t, seconds, 23.0, "straight through takes 36 s")
		assert.Less(t, muddy, 5*len(ids), "ticks in the mud")
	}
}

func TestATankCrossesABridgeWhileABoatPassesUnderIt(t *testing.T) {
	s := countryside(t, []navmesh.Area{{Kind: water, Polygon: rect(26, -1, 34, 41)}})
	tank := s.add(10, 10, func(d *crowd.UnitDef) { d.Ignores = 1 << 1 })
	ship := s.add(30, 3, afloat, func(d *crowd.UnitDef) { d.Layer, d.Ignores = 1, 1<<0 })
	s.ok(s.Order(to(50, 10), tank))
	s.settle(300)
	require.Equal(t, crowd.Delay{Cause: crowd.NoWay}, s.Delay(tank))

	planks := must(s.AddBuilding(navmesh.ObstacleDef{Polygon: rect(25, 18, 35, 22), Kind: bridge}))
	s.ok(s.Order(to(30, 38), ship))
	assert.Less(t, s.untilArrived(30, tank, ship), 16.0)

	s.ok(s.Teleport(tank, at(28, 20)))
	s.ok(s.RemoveBuilding(planks))
	assert.InDelta(t, 25.5, s.get(tank).Position.X.Float64(), 0.01, "it is put ashore when the bridge goes")
}

func TestALandUnitFollowsABoatToTheShore(t *testing.T) {
	s := countryside(t, []navmesh.Area{{Kind: water, Polygon: rect(30, -1, 61, 41)}})
	walker, ship := s.add(5, 5), s.add(45, 30, afloat)
	s.ok(s.Order(crowd.Order{Target: crowd.Follow(ship)}, walker))
	s.settle(600)
	assert.Equal(t, crowd.Blocked, s.get(walker).State)
	assert.Less(t, s.from(walker, 29.5, 30), 0.1)
	assert.Greater(t, must(s.FreeSpotNear(at(20, 20), navmesh.Agent{Radius: num(1), Profile: boat})).X.Float64(), 30.9)
}

func TestAGateLetsThroughThoseWithAKey(t *testing.T) {
	s := newStage(t, doorway(4)...)
	gate := must(s.AddBuilding(navmesh.ObstacleDef{Polygon: rect(29, 17, 31, 23), Keys: 1}))
	own, allies := s.block(10, 22, 3, 3, keys(1)), s.block(10, 8, 3, 3, keys(2))
	s.ok(s.Order(to(50, 30), own...))
	s.settle(900)
	s.ok(s.Order(to(50, 10), allies...))
	s.settle(900)
	assert.Equal(t, len(own), s.count(crowd.Arrived, own...))
	assert.Equal(t, len(allies), s.count(crowd.Blocked, allies...))

	s.ok(s.SetKeys(gate, 1|2))
	assert.Less(t, s.untilArrived(30, allies...), 30.0)

	s.ok(s.Teleport(own[0], at(30.5, 20)))
	s.ok(s.SetKeys(gate, 2))
	assert.Equal(t, at(31.5, 20), s.get(own[0]).Position, "it is put outside a gate that is shut on it")
	assert.ErrorIs(t, s.SetKeys(gate+1, 1), navmesh.ErrNoObstacle)
}

func TestAnArmyQueuesForALinkAndComesOutOnFreeGround(t *testing.T) {
	for _, seconds := range []float64{0, 2} {
		s := newStage(t, rect(29, -1, 31, 41))
		army := s.block(8, 15, 6, 6)
		s.ok(s.Order(to(50, 20), army...))
		s.run(30)
		link := must(s.AddLink(navmesh.LinkDef{From: at(35, 8), To: at(25, 8), TwoWay: true, Duration: num(seconds)}))
		onLink := 0
		assert.Less(t, s.until(60, func() bool {
			if unit := s.get(army[0]); unit.Link == link && unit.State == crowd.Moving {
				onLink++
			}
			for event := range s.Events() {
				if event.Kind == crowd.UnitLeftLink {
					assert.Equal(t, link, event.Link)
					assert.Len(t, must(s.AppendInCircle(nil, s.get(event.Unit).Position, num(0.49))), 1)
				}
			}
			return s.count(crowd.Arrived, army...) == len(army)
		}), 30.0)
		assert.Equal(t, s.ticks(seconds), onLink)
		for _, id := range army {
			assert.Equal(t, []crowd.EventKind{crowd.UnitEnteredLink, crowd.UnitLeftLink, crowd.UnitArrived}, s.eventsOf(id))
		}
	}
}

func TestUnitsTakeALinkOnlyWhileItServesThem(t *testing.T) {
	s := newStage(t)
	link := must(s.AddLink(navmesh.LinkDef{From: at(8, 30), To: at(52, 30), Price: num(1), Keys: 1}))
	holder, other, late, follower := s.add(5, 25, keys(1)), s.add(5, 5), s.add(5, 10, keys(1)), s.add(3, 25, keys(1))
	s.ok(s.Order(to(55, 25), holder))
	s.ok(s.Order(to(55, 20), other, late))
	s.ok(s.Order(crowd.Order{Target: crowd.Follow(holder), Range: num(1)}, follower))
	assert.Less(t, s.untilArrived(30, holder), 5.0)
	s.ok(s.RemoveLink(link))
	s.settle(900)
	assert.Equal(t, []crowd.EventKind{crowd.UnitArrived}, s.eventsOf(other))
	assert.Equal(t, []crowd.EventKind{crowd.UnitArrived}, s.eventsOf(late))
	assert.LessOrEqual(t, s.gap(holder, follower), 1.0)
	assert.ErrorIs(t, s.RemoveLink(link), navmesh.ErrNoLink)
}

func TestARangeCanAskForALineOfFire(t *testing.T) {
	s := countryside(t, []navmesh.Area{{Kind: forest, Polygon: rect(28, 28, 30, 36)}, {Kind: water, Polygon: rect(28, 2, 30, 9)}}, rect(29.9, 14, 30.1, 24))
	for y, walks := range map[float64]bool{5: false, 19: true, 32: true} {
		archer, target := s.add(20, y), s.add(32, y)
		s.ok(s.Order(crowd.Order{Target: crowd.Follow(target), Range: num(5), InSight: true, Sight: eyes}, archer))
		s.settle(600)
		assert.Equal(t, crowd.Arrived, s.get(archer).State)
		assert.True(t, must(s.Query().Sees(navmesh.Agent{Profile: eyes}, s.get(archer).Position, s.get(target).Position)))
		assert.Equal(t, walks, s.from(archer, 26, y) > 0.2)
		if !walks { // a new wall spoils its aim
			s.build(31, 3, 31.2, 7)
			s.settle(600)
			assert.True(t, must(s.Query().Sees(navmesh.Agent{Profile: eyes}, s.get(archer).Position, s.get(target).Position)))
		}
	}
}

func TestBadGroundIsRefused(t *testing.T) {
	s := countryside(t, nil)
	id, before := s.add(5, 5), s.Hash()
	for want, err := range map[string]error{
		"profile 3":     second(s.Add(crowd.UnitDef{Profile: 3})),
		"profile 9":     s.Order(crowd.Order{Target: crowd.Follow(id), InSight: true, Sight: 9}, id),
		"needs a range": s.Order(crowd.Order{Target: crowd.Point(at(1, 1)), InSight: true}, id),
		"room":          s.Edit(id, afloat),
		"price -1":      second(s.AddLink(navmesh.LinkDef{Price: num(-1)})),
		"has none":      second(s.AddBuilding(navmesh.ObstacleDef{Polygon: rect(1, 1, 9, 9), Kind: mud, Keys: 1})),
	} {
		assert.ErrorContains(t, err, want)
	}
	assert.Equal(t, before, s.Hash())
}

func TestAnEditLeavesNoPointInsideAWall(t *testing.T) {
	for seed := range uint64(40) {
		s, random := newStage(t), fixmath.NewRand(seed)
		var buildings []navmesh.ObstacleID
		for range 20 {
			s.add(30, 20, radius(0), func(d *crowd.UnitDef) { d.Position = randomPoint(&random) })
		}
		for edit := range 12 {
			if edit < 8 {
				triangle := navmesh.Polygon{randomPoint(&random), randomPoint(&random), randomPoint(&random)}
				buildings = append(buildings, must(s.AddBuilding(navmesh.ObstacleDef{Polygon: triangle})))
			} else {
				s.ok(s.RemoveBuilding(buildings[edit-8]))
			}
			for unit := range s.Units() {
				require.True(t, must(s.Query().IsClear(navmesh.Agent{}, unit.Position)), "seed %d, edit %d", seed, edit)
			}
		}
	}
}

func TestNobodyStaysOnALinkWhoseExitIsFull(t *testing.T) {
	s := newStage(t, rect(29, -1, 31, 41))
	s.referee.wallsOnly = true
	must(s.AddLink(navmesh.LinkDef{From: at(27, 20), To: at(33, 20)}))
	s.add(33, 20)
	point := s.add(24, 20, radius(0))
	s.send(50, 20, point)
	assert.Less(t, s.untilArrived(30, point), 10.0)
}
