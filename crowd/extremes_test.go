package crowd_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

func TestWallsHoldAtTheLimits(t *testing.T) {
	edge := fixmath.FromRaw(navmesh.MaxCoordinate<<16 - 1)
	corner := fixmath.Vec2{X: edge, Y: edge}
	mesh := must(navmesh.Build(navmesh.Outline{
		Floors:    []navmesh.Polygon{navmesh.Rect(corner.Neg(), corner)},
		Obstacles: []navmesh.Polygon{{at(-9000, -16000), at(9000, 16001), at(9000.01, 16001)}, rect(16380, 16370, 16381, 16383)},
	}))
	for seed := range uint64(40) {
		random := fixmath.NewRand(seed)
		amount := func(limit int) fixmath.Num {
			return [...]fixmath.Num{{}, fixmath.FromRaw(1), num(0.5), num(3), fixmath.Int(limit), random.Between(num(0), fixmath.Int(limit))}[random.IntN(6)]
		}
		place := func() fixmath.Vec2 {
			return [...]fixmath.Vec2{corner, corner.Neg(), corner.Perp(), at(0, 0.5), at(16379, 16379), randomPoint(&random)}[random.IntN(6)]
		}
		world := must(crowd.NewWorld(mesh, crowd.Config{TickRate: [...]int{1, 7, 30, crowd.MaxTickRate}[seed%4]}))
		var ids []crowd.UnitID
		for range 12 {
			ids = append(ids, must(world.Add(crowd.UnitDef{
				Position: place(), Radius: amount(navmesh.MaxRadius), Speed: amount(crowd.MaxSpeed), Flying: random.IntN(5) == 0,
				Acceleration: amount(crowd.MaxAcceleration), TurnRate: amount(crowd.MaxTurnRate),
			})))
		}
		judge := referee{world: world, thrown: true, wallsOnly: true}
		for range 120 {
			id := ids[random.IntN(len(ids))]
			require.NoError(t, [...]func() error{
				func() error { return world.Order(crowd.Order{Target: crowd.Point(place())}, id) },
				func() error {
					return world.Order(crowd.Order{Target: crowd.Point(place()), Range: amount(crowd.MaxRange)}, id)
				},
				func() error {
					return world.Order(crowd.Order{Target: crowd.Follow(ids[0]), Range: amount(crowd.MaxRange)}, id)
				},
				func() error { return world.Knock(crowd.Knock{Velocity: at(724, -724), Ticks: 3}, id) },
				func() error { return world.Steer(at(0, crowd.MaxSpeed), id) },
				func() error { return world.Hold(id) },
			}[random.IntN(6)]())
			world.Step()
			judge.watch()
			require.Empty(t, judge.breach, "seed %d", seed)
			require.NoError(t, world.Restore(world.AppendSnapshot(nil)), "seed %d", seed)
		}
	}
}

func TestAStrideIsRoundedDownButNeverToNothing(t *testing.T) {
	for wanted, raw := range map[float64]float64{0.01: 1, 0.03: 1, 0.1: 6, 1.53: 100} {
		s := field(t, 1000, 60, 40)
		id := s.add(5, 5, speed(wanted))
		s.send(50, 5, id)
		s.wait(1)
		assert.InEpsilon(t, raw/65536, s.stride(id), 0.011, "at a speed of %v", wanted)
	}
}
