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
