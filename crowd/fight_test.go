package crowd_test

import (
	"errors"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
)

// battle is two armies on attack-move, mirrored about x = 50. Nobody dies.
type battle struct {
	*stage
	reach   float64
	units   []crowd.UnitID
	targets map[crowd.UnitID]crowd.UnitID
}

func (s *stage) battle(y float64, rows int, reach float64) *battle {
	west, east := s.ranks(34, y, 10, rows, 1, radius(0.4), team(0)), s.ranks(57, y, 10, rows, 1, radius(0.4), team(1))
	s.send(85, y+float64(rows-1)/2, west...)
	s.send(15, y+float64(rows-1)/2, east...)
	return &battle{s, reach, append(west, east...), map[crowd.UnitID]crowd.UnitID{}}
}

// fight has each unit hold if an enemy is in reach, chase one that is near, or else march on.
func (b *battle) fight() {
	for i, id := range b.units {
		unit := b.get(id)
		isEnemy := func(other crowd.Unit) bool { return other.Layer == 1-unit.Layer }
		var err error
		if must(b.Nearest(unit.Position, num(b.reach+0.45), isEnemy)) != 0 {
			err = errors.Join(b.Suspend(id), b.Hold(id))
		} else if enemy := must(b.Nearest(unit.Position, num(9), isEnemy)); enemy != 0 {
			if b.targets[id] == 0 || (int(b.Tick())+i)%(b.TickRate()/2) == 0 {
				b.targets[id] = enemy
			}
			err = b.Order(crowd.Order{Target: crowd.Follow(b.targets[id]), Range: num(b.reach), Interrupt: true}, id)
		} else {
			err = b.Resume(id)
		}
		if err != nil {
			b.t.Fatal(err)
		}
	}
}

func TestArchersSpreadRoundThoseWhoFire(t *testing.T) {
	inPoses(t, func(p pose) {
		b := p.field(100, 100).battle(45.5, 10, 5)
		b.during(20, b.fight)
		assert.Greater(p, b.count(crowd.Holding, b.units...), 100, "of 200 have a place to fire from")
	})
}

func TestThoseWithNoPlaceAtAPieceOfWallRestAtOnce(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(60, 40, rect(30, -1, 31, 19.5), rect(30, 20.5, 31, 41))
		piece, squad := s.build(30, 19.5, 31, 20.5), s.ranks(10, 18.5, 3, 4, 1, worker)
		s.ok(s.Order(crowd.Order{Target: crowd.Building(piece)}, squad...))
		assert.Less(p, s.untilStopped(60, squad...), 11.0, "the walk takes 5 s")
		assert.Positive(p, s.count(crowd.Arrived, squad...))
		assert.Greater(p, s.count(crowd.Blocked, squad...), 8)
	})
}

func TestAGapFullOfIdleEnemiesLosesToAnEmptyOne(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(60, 40, rect(28, -1, 30, 10), rect(28, 14, 30, 19), rect(28, 21, 30, 41))
		s.ranks(29, 19.5, 1, 2, 1, radius(0.45), team(1))
		squad := s.ranks(15, 18, 3, 4, 1, radius(0.4), team(0))
		s.send(45, 20, squad...)
		assert.Less(p, s.untilArrived(60, squad...), 22.0)
	})
}

func TestUnitsWithNoSpeedAreTerrain(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(60, 40)
		s.ranks(30, 16.4, 1, 7, 1.2, speed(0))
		s.ranks(25.2, 16.4, 4, 1, 1.2, speed(0))
		s.ranks(25.2, 23.6, 4, 1, 1.2, speed(0))
		id := s.add(10, 20, soldier)
		s.send(50, 20, id)
		assert.Less(p, s.untilArrived(60, id), 12.0, "past a cup of them")
	})
}

func TestAPlugOfHoldersCostsNoMoreThanAWall(t *testing.T) {
	inPoses(t, func(p pose) {
		past := func(plug func(s *stage)) float64 {
			s := p.field(80, 60, rect(39, 4, 41, 28), rect(39, 32, 41, 61))
			plug(s)
			army := s.ranks(10, 27, 5, 8, 1, worker)
			s.send(70, 30, army...)
			return s.untilArrived(60, army...)
		}
		wall := past(func(s *stage) { s.build(39, 28, 41, 32) })
		require.Less(p, wall, 35.0)
		assert.Less(p, past(func(s *stage) { s.ok(s.Hold(s.ranks(40, 28.5, 1, 4, 1, team(1))...)) }), 1.15*wall)
	})
}

func TestAUnitPassesThroughAnotherOnlyIfBothAgree(t *testing.T) {
	inPoses(t, func(p pose) {
		for _, agrees := range []crowd.Layers{0, 1 << 0} {
			s := p.field(40, 10)
			holder := s.add(20, 5, team(1), func(d *crowd.UnitDef) { d.Ignores = agrees })
			ghost, overlap := s.add(10, 5, speed(4), func(d *crowd.UnitDef) { d.Ignores = 1 << 1 }), 0.0
			s.ok(s.Hold(holder))
			s.send(30, 5, ghost)
			s.during(8, func() { overlap = max(overlap, -s.gap(holder, ghost)) })
			assert.Equal(p, agrees != 0, overlap > worstOverlap, "they overlap by %v", overlap)
			assert.Equal(p, crowd.Arrived, s.get(ghost).State)
		}
	})
}

func TestTanksFormAFiringLineAndTheRestAreBlocked(t *testing.T) {
	inPoses(t, func(p pose) {
		s := p.field(70, 50)
		target, tanks := s.build(45, 22, 51, 28), s.ranks(10, 22, 6, 6, 2, tank)
		s.ok(s.Order(crowd.Order{Target: crowd.Building(target), Range: num(6)}, tanks...))
		s.until(120, func() bool {
			s.holdOnArrival()
			return s.count(crowd.Moving, tanks...) == 0
		})
		assert.Zero(p, s.count(crowd.Moving, tanks...))
		assert.Greater(p, s.count(crowd.Holding, tanks...), 24)
		for _, id := range tanks {
			if x, y := s.xy(id); s.get(id).State == crowd.Holding {
				assert.LessOrEqual(p, math.Hypot(max(math.Abs(x-48)-3, 0), max(math.Abs(y-25)-3, 0)), 6.751, "it was told that it is in range")
			}
		}
	})
}

func TestArchersDoNotPlugADoor(t *testing.T) {
	inPoses(t, func(p pose) {
		for i, least := range []int{30, 4} {
			holds := i == 1 // those who hold fill the door
			s := p.field(80, 44, rampart()...)
			archers, prey := s.ranks(30, 10, 6, 5, 0.85, radius(0.35)), s.add(20, 17, pike)
			s.ok(s.Hold(prey))
			s.ok(s.Order(crowd.Order{Target: crowd.Follow(prey), Range: num(6), InSight: true}, archers...))
			assert.Less(p, s.until(90, func() bool {
				if holds {
					s.holdOnArrival()
				}
				return s.count(crowd.Moving, archers...) == 0
			}), 22.0, holds)
			assert.GreaterOrEqual(p, len(archers)-s.count(crowd.Blocked, archers...), least)
		}
	})
}
