package crowd_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

var soakSeeds = flag.Uint64("soak", 6, "how many random levels TestRandomArmiesComeToRest plays")

func randomRock(random *fixmath.Rand) navmesh.Polygon {
	centre, turn := randomPoint(random), fixmath.Angle(random.Uint64())
	length, width := random.Between(num(1), num(12)), random.Between(num(0.1), num(3))
	rock := navmesh.Rect(fixmath.Vec2{}, fixmath.Vec2{X: length, Y: width})
	for i, corner := range rock {
		rock[i] = corner.Rotate(turn).Add(centre)
	}
	return rock
}

// seedsAnd returns those of a soak, and some that have each needed a rule of their own.
func seedsAnd(known ...uint64) []uint64 {
	for seed := range *soakSeeds {
		if !slices.Contains(known, seed) {
			known = append(known, seed)
		}
	}
	return known
}

func TestRandomArmiesComeToRest(t *testing.T) {
	for _, seed := range seedsAnd(1068, 1175, 165, 437, 660, 699, 749, 1956) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random := fixmath.NewRand(seed)
			rocks := make([]navmesh.Polygon, 25)
			for i := range rocks {
				rocks[i] = randomRock(&random)
			}
			s := newStage(t, rocks...)
			for range 3 {
				enlist(s, &random)
			}
			s.run(100)
			s.referee.wallsOnly = true // a building may leave less room than its units need
			must(s.AddBuilding(navmesh.ObstacleDef{Polygon: randomRock(&random)}))
			s.settle(4000)
			heldUp := 0 // such as those that another army has carried off
			for unit := range s.Units() {
				goal, _ := s.AppendOrders(nil, unit.ID)[0].Target.Point()
				reachable := must(s.Query().Reachable(navmesh.Agent{Radius: unit.Radius}, unit.Position, goal))
				if unit.State == crowd.Blocked && s.Delay(unit.ID).Cause == crowd.HeldUp {
					heldUp++
				} else {
					assert.True(t, unit.State == crowd.Arrived || unit.State == crowd.Blocked && !reachable, "%+v", unit)
				}
			}
			assert.LessOrEqual(t, heldUp, s.Len()/5)
		})
	}
}

// enlist adds a group of like units where they fit, and sends them to a place where they do.
func enlist(s *stage, random *fixmath.Rand) {
	def := crowd.UnitDef{Radius: random.Between(num(0.2), num(0.9)), Speed: random.Between(num(3), num(9))}
	if random.IntN(4) == 0 {
		def.Acceleration, def.TurnRate = num(10), num(270)
	}
	agent, home := navmesh.Agent{Radius: def.Radius}, randomPoint(random)
	order := crowd.Order{Target: crowd.Point(must(s.Query().Nearest(agent, randomPoint(random))))}
	for range [...]int{1, 10, 60}[random.IntN(3)] {
		def.Position = must(s.Query().Nearest(agent, home.Add(randomPoint(random).Sub(at(30, 20)).Div(num(3)))))
		if len(must(s.AppendInCircle(nil, def.Position, def.Radius))) == 0 {
			s.ok(s.Order(order, must(s.Add(def))))
		}
	}
}
