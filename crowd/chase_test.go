package crowd_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
)

// chase sends a unit of speed 6 after one of speed 4, which is 11 ahead and runs straight on.
func chase(p pose, reach float64, changes ...func(*crowd.UnitDef)) (s *stage, chaser, prey crowd.UnitID) {
	s = p.field(400, 40)
	prey, chaser = s.add(30, 20, speed(4), team(1)), s.add(18, 20, append(changes, speed(6), team(0))...)
	s.send(390, 20, prey)
	s.follow(prey, reach, chaser)
	return s, chaser, prey
}

func TestAFasterVehicleCatchesItsPrey(t *testing.T) {
	inPoses(t, func(p pose) {
		s, chaser, prey := chase(p, 5, vehicle(6, 0))
		assert.Less(p, s.until(60, func() bool { return s.gap(chaser, prey) <= 5.01 }), 8.0)
	})
}

func TestAChaserStaysInMeleeRange(t *testing.T) {
	inPoses(t, func(p pose) {
		s, chaser, prey := chase(p, 0.1, vehicle(10, 360))
		s.wait(10)
		missed := 0
		s.during(20, func() {
			if s.gap(chaser, prey) > 0.11 {
				missed++
			}
		})
		assert.Less(p, missed, s.ticks(1))
	})
}

func TestAChaserMatchesSpeedAndArrivesOnce(t *testing.T) {
	inPoses(t, func(p pose) {
		s, chaser, _ := chase(p, 5)
		s.during(10, func() { require.Greater(p, s.pace(chaser), 0.5) })
		s.during(30, func() { require.InDelta(p, 4, s.pace(chaser), 0.5) })
		assert.Equal(p, []crowd.EventKind{crowd.UnitArrived}, s.eventsOf(chaser))
	})
}

func TestAChaserAimsWhereItsPreyWillBe(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(120, 50)
		prey, chaser := s.add(5, 40, speed(4), team(1)), s.add(5, 10, speed(5), team(0))
		s.send(115, 40, prey)
		s.follow(prey, 0.5, chaser)
		assert.Less(p, s.untilArrived(30, chaser), 12.5, "cutting it off takes 9.2 s, and running at it 15")
	})
}

func TestChasersKeepUpRoundABlock(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(60, 60, rect(20, 20, 40, 40))
		prey, chasers := s.add(30, 17, speed(4), team(1)), s.ranks(8, 10, 2, 2, 2, tank, speed(6), team(0))
		for _, corner := range rect(17, 17, 43, 43) {
			s.ok(s.Order(crowd.Order{Target: crowd.Point(s.at(corner.Float64())), Queue: true, Repeat: true}, prey))
		}
		s.follow(prey, 1, chasers...)
		s.wait(20)
		missed := 0
		s.during(20, func() {
			if !slices.ContainsFunc(chasers, func(id crowd.UnitID) bool { return s.gap(id, prey) <= 1.01 }) {
				missed++
			}
		})
		assert.Less(p, missed, s.ticks(4))
	})
}

func TestEscortsDoNotTrapTheirWard(t *testing.T) {
	inPoses(t, func(p pose) {
		for _, reach := range []float64{0, 2} {
			s := p.field(60, 40)
			ward, escorts := s.add(15, 20), s.block(4, 18, 3, 4, soldier)
			s.follow(ward, reach, escorts...)
			s.wait(6)
			for _, x := range []float64{45, 15} {
				s.send(x, 20, ward)
				assert.Less(p, s.untilArrived(30, ward), 13.0, "at range %v; alone it takes 10 s", reach)
				s.wait(3)
			}
			assert.Less(p, s.farthest(15, 20, escorts), 8.0)
		}
	})
}
