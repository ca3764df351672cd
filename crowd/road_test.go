package crowd_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

func TestUnitsWalkOnARoadAndNotBesideIt(t *testing.T) {
	inPoses(t, func(p pose) {
		for _, side := range []int{1, 3} {
			s := p.stage(p.mesh(navmesh.Outline{
				Floors: []navmesh.Polygon{rect(0, 0, 100, 40)}, Profiles: profiles(),
				Areas: []navmesh.Area{{Kind: road, Polygon: rect(0, 18, 100, 22)}},
			}), crowd.Config{})
			ids := s.block(4, 10, side, side)
			s.send(95, 12, ids...)
			// By the road it is 15 s and two steps of 2 s. Beside it, 30 s.
			assert.Less(p, s.untilArrived(60, ids...), 19.5+float64(side))
		}
	})
}

func TestAVehicleGetsWhereverItIsSent(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.valley(append(rampart(), rect(50, 11, 56, 17), rect(56, 30, 64, 35), rect(69, 20, 73, 24), rect(8, 14, 12, 18))...)
		random, id := fixmath.NewRand(1), s.add(4, 4, tank)
		for range 40 {
			x, y := random.Between(num(0), num(80)).Float64(), random.Between(num(0), num(44)).Float64()
			if must(s.Query().IsClear(navmesh.Agent{Radius: num(0.75)}, s.at(x, y))) {
				drive := s.wayLeft(x, y, []crowd.UnitID{id}) / 5
				s.send(x, y, id)
				assert.Less(p, s.untilArrived(60, id), 1.5*drive+6, "at tick %d, to %.0f, %.0f", s.Tick(), x, y)
			}
		}
	})
}

func TestAPackCrossesARoadOfTilesAtItsWidth(t *testing.T) {
	inPoses(t, func(p pose) {
		var tiles []navmesh.Area
		for x := 4; x < 76; x++ {
			tiles = append(tiles, navmesh.Area{Kind: road, Polygon: rect(float64(x), float64(32-x/3), float64(x+1), float64(36-x/3))})
		}
		seconds := func(areas []navmesh.Area) (sum float64) {
			for _, x := range []float64{50, 52, 54, 56} {
				s := p.stage(p.mesh(navmesh.Outline{Floors: []navmesh.Polygon{rect(0, 0, 80, 44)}, Profiles: profiles(), Areas: areas}), crowd.Config{})
				army := s.ranks(x, 23, 6, 6, 0.92, pike)
				s.send(50, 5, army...)
				sum += s.untilArrived(60, army...)
			}
			return sum
		}
		assert.Less(p, seconds(tiles), 1.1*seconds(nil))
	})
}
