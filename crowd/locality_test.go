package crowd_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/fixnav/fixnav/fixmath"
)

// Law 9: a unit's step depends on what is near it, on its own group and on its own plan.

func TestWhatIsFarAwayOrOffTheRouteChangesNoPosition(t *testing.T) {
	inPoses(t, func(p pose) {
		// Two armies cross in a door at the west end of a long field, and an escort follows one of them.
		trace := func(disturb func(s *stage)) (positions []fixmath.Vec2) {
			s := p.field(400, 40, doorway(5)...)
			ids := slices.Concat(s.block(18, 16, 4, 5, speed(5)), s.ranks(38, 17, 2, 3, 2, tank), s.block(12, 18, 1, 2, soldier))
			s.send(50, 25, ids[:20]...)
			s.send(10, 15, ids[20:26]...)
			s.follow(ids[0], 1, ids[26:]...)
			s.during(12, func() {
				if positions = append(positions, s.positions(ids)...); s.every(1) {
					disturb(s)
				}
			})
			return positions
		}
		plain := trace(func(*stage) {})
		far := func(s *stage) float64 { return 200 + 15*float64(s.Tick())/float64(s.TickRate()) }
		for name, disturb := range map[string]func(s *stage){
			"an idle giant":      func(s *stage) { s.add(far(s), 20, radius(7), speed(200)) },
			"idle dwarfs":        func(s *stage) { s.block(far(s), 5, 4, 4, radius(0.01)) },
			"a holder":           func(s *stage) { s.ok(s.Hold(s.add(far(s), 20, team(1)))) },
			"another's march":    func(s *stage) { s.send(390, 5, s.block(far(s), 20, 2, 2)...) },
			"a far building":     func(s *stage) { s.build(far(s), 10, far(s)+5, 15) },
			"a hut off the way":  func(s *stage) { s.build(far(s)/10, 37, far(s)/10+1, 38) },
			"a hut that is gone": func(s *stage) { s.ok(s.RemoveBuilding(s.build(far(s), 10, far(s)+5, 15))) },
		} {
			assert.True(p, slices.Equal(plain, trace(disturb)), name)
		}
	})
}
