package crowd_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/navmesh"
)

// These are formations whose places, or whose ways to them, are not free.

func pike(d *crowd.UnitDef) { d.Radius, d.Speed = num(0.4), num(2.5) }

// valley is 80 by 44. A river runs from x = 34 to 44, with a road for a bridge at y = 22.
func (p pose) valley(obstacles ...navmesh.Polygon) *stage {
	const river, bridge = 1, 2
	return p.stage(p.mesh(navmesh.Outline{
		Floors: []navmesh.Polygon{rect(0, 0, 80, 44)}, Obstacles: obstacles,
		Areas: []navmesh.Area{{Kind: river, Polygon: rect(34, -1, 44, 45)}, {Kind: bridge, Polygon: rect(33, 20, 45, 24)}},
		Profiles: []navmesh.Profile{
			{{Kind: river, Closed: true}, {Kind: bridge, Speed: num(1.5)}},
			{{Kind: 0, Closed: true}, {Kind: river}},
		},
	}), crowd.Config{})
}

// rampart is a wall with a door from y = 20 to 24.
func rampart() []navmesh.Polygon {
	return []navmesh.Polygon{rect(22, -1, 23, 20), rect(22, 24, 23, 45)}
}

func (s *stage) lineUp(x, y, width float64, ids ...crowd.UnitID) {
	order := s.to(x, y)
	order.Formation, order.Width = crowd.Line, num(width)
	s.ok(s.Order(order, ids...))
}

func TestAFormationGoesOnWhenItsGateOpensAgain(t *testing.T) {
	inPoses(t, func(p pose) {
		for _, shutAfter := range []float64{3, 6} { // before the first is through, and after some are
			s := p.field(80, 44, rampart()...)
			gate := must(s.AddBuilding(navmesh.ObstacleDef{Polygon: s.place(rect(22, 20, 23, 24)), Keys: navmesh.Anyone}))
			army := s.ranks(10, 20, 6, 5, 0.92, pike)
			s.lineUp(60, 22, 8, army...)
			s.wait(shutAfter)
			s.ok(s.SetKeys(gate, 0))
			assert.Less(p, s.untilStopped(60, army...), 30.0)
			s.ok(s.SetKeys(gate, navmesh.Anyone))
			assert.Less(p, s.untilArrived(120, army...), 30.0)
			assert.Less(p, s.farthest(60, 22, army), 6.0)
		}
	})
}

func TestAFormationStandsAgainAfterFriendsHaveMarchedThrough(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(80, 44)
		passing, resting := s.ranks(5, 20, 4, 5, 0.92, pike), s.ranks(35, 18, 5, 8, 0.92, pike)
		s.lineUp(37, 22, 10, resting...)
		assert.Less(p, s.untilArrived(60, resting...), 8.0)
		s.lineUp(70, 22, 8, passing...)
		assert.Less(p, s.untilArrived(90, passing...), 36.0)
		assert.Less(p, s.untilArrived(60, resting...), 5.0)
		assert.Less(p, s.farthest(37, 22, resting), 6.5)
	})
}

func TestAFormationRestsWhereItsSlotsLieInARiver(t *testing.T) {
	inPoses(t, func(p pose) {
		for _, y := range []float64{22, 8} { // on the bridge, and in the water
			s := p.valley()
			army := s.ranks(10, 20, 6, 5, 0.92, pike)
			s.lineUp(38.5, y, 0, army...)
			assert.Less(p, s.untilArrived(120, army...), 30.0)
		}
	})
}

func TestABoatInTheSelectionDoesNotSpreadALine(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.valley()
		army := s.ranks(28, 4, 3, 4, 0.92, pike)
		boat := s.add(37, 4, radius(1), vehicle(4, 120), func(d *crowd.UnitDef) { d.Profile = 1 })
		all := slices.Concat(army, []crowd.UnitID{boat})
		s.lineUp(15, 36, 0, all...)
		assert.Less(p, s.untilStopped(60, all...), 22.0)
		assert.Less(p, s.farthest(15, 36, army), 6.5)
		assert.Less(p, s.from(boat, 35, 36), 1.0)
	})
}

func TestNewcomersJoinAStandingFormationAndDoNotTurnIt(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(100, 60, rect(49, -1, 51, 61))
		must(s.AddLink(navmesh.LinkDef{From: s.at(47, 30), To: s.at(53, 30), TwoWay: true}))
		early, late := s.block(80, 28, 1, 4), s.block(30, 28, 2, 4)
		s.lineUp(60, 30, 0, early...)
		s.untilArrived(30, early...)
		s.lineUp(60, 30, 0, late...)
		s.ok(s.Suspend(early[1]))
		s.ok(s.Face(crowd.Point(s.at(60, 59)), early[1]))
		s.wait(1)
		s.ok(s.Resume(early[1]))
		all := slices.Concat(early, late)
		assert.Less(p, s.untilArrived(60, all...), 25.0)
		depth, _ := s.size(all)
		assert.Less(p, depth, 2.0)
		assert.Less(p, s.farthest(60, 30, all), 7.5)
	})
}

func TestAFormationWhoseMembersComeAndGoKeepsNobodyWaiting(t *testing.T) {
	s := field(t, 30, 160, 100)
	army, scout := s.block(70, 35, 20, 25), s.add(5, 5)
	s.lineUp(85, 50, 30, army...)
	s.untilStopped(30, army...)
	for i := 1; i < 40; i++ {
		s.ok(s.Resume(army[i-1]))
		s.ok(s.Suspend(army[i]))
		s.send(5+float64(i%2*50), 90, scout)
		s.run(1)
		assert.Zero(t, s.Delay(scout), "on tick %d", i)
	}
}

func TestAFormationClosesUpAfterEveryLoss(t *testing.T) {
	s := field(t, 30, 100, 60)
	army := s.block(44, 24, 9, 9)
	s.lineUp(50, 30, 10, army...)
	s.untilArrived(30, army...)
	for len(army) > 40 {
		s.ok(s.Remove(army[len(army)/3]))
		army = slices.Delete(army, len(army)/3, len(army)/3+1)
		s.wait(1)
	}
	assert.Less(t, s.untilArrived(30, army...), 5.0)
	assert.False(t, slices.ContainsFunc(s.events, func(e crowd.Event) bool { return e.Kind == crowd.UnitBlocked }))
}

func TestAFormationThatCrossesALinkHeadsNowhereButToItsGoal(t *testing.T) {
	for i := range 12 {
		s := field(t, 30, 100, 60, rect(49, -1, 51, 61))
		must(s.AddLink(navmesh.LinkDef{From: at(47, 30), To: at(53, 30), TwoWay: true, Duration: num(float64(i%4) / 2)}))
		army := s.block(38, 26, 3+i%3, 5)
		s.lineUp(56+float64(i), 30, 5, army...)
		assert.Less(t, s.until(60, func() bool {
			for _, id := range army {
				if route := s.AppendRoute(nil, id); len(route) > 0 {
					require.Greater(t, route[len(route)-1].X.Float64(), 35.0)
				}
			}
			return s.count(crowd.Arrived, army...) == len(army)
		}), 40.0)
	}
}

func TestAMemberThatIsCutOffFromAWaypointDoesNotArriveThere(t *testing.T) {
	s := field(t, 30, 100, 60, rect(-1, 20, 101, 21))
	army, outsider := s.block(20, 38, 3, 3), s.add(20, 17)
	for i, post := range []float64{40, 90} {
		order := to(post, 40)
		order.Together, order.Queue = true, i > 0
		s.ok(s.Order(order, append(army, outsider)...))
	}
	s.wait(30)
	assert.Equal(t, []crowd.EventKind{crowd.UnitBlocked, crowd.UnitBlocked}, s.eventsOf(outsider))
}
