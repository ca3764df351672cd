package crowd_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

func randomPoint(random *fixmath.Rand) fixmath.Vec2 {
	return fixmath.Vec2{X: random.Between(num(0), num(60)), Y: random.Between(num(0), num(40))}
}

// slowLeast returns the unit of the least finite measure, and the lowest of equals.
func slowLeast(units []crowd.Unit, measure func(crowd.Unit) float64) (best crowd.UnitID, least float64) {
	least = math.Inf(1)
	for _, unit := range units {
		if value := measure(unit); value < least {
			best, least = unit.ID, value
		}
	}
	return best, least
}

func TestSearchesMatchAScan(t *testing.T) {
	s, random := newStage(t), fixmath.NewRand(3)
	odd := func(unit crowd.Unit) bool { return unit.Tag&1 == 1 }
	for round := range 300 {
		must(s.Add(crowd.UnitDef{Position: randomPoint(&random), Radius: random.Between(num(0), num(1.5)), Speed: num(3), Tag: uint64(round)}))
		if round%7 == 0 {
			s.Step()
		}
		units := slices.Collect(s.Units())
		from, end, reach := randomPoint(&random), randomPoint(&random), random.Between(num(0), num(15))

		var inCircle, inBox []crowd.UnitID
		for _, unit := range units {
			if distance(unit.Position, from) <= unit.Radius.Add(reach).Float64() {
				inCircle = append(inCircle, unit.ID)
			}
			if distance(unit.Position, unit.Position.Clamp(from.Min(end), from.Max(end))) <= unit.Radius.Float64() {
				inBox = append(inBox, unit.ID)
			}
		}
		require.Equal(t, inCircle, must(s.AppendInCircle(nil, from, reach)))
		require.Equal(t, inBox, must(s.AppendInPolygon(nil, navmesh.Rect(from, end))))

		nearest, _ := slowLeast(units, func(unit crowd.Unit) float64 {
			if gap := distance(unit.Position, from) - unit.Radius.Float64(); odd(unit) && gap <= reach.Float64() {
				return gap
			}
			return math.Inf(1)
		})
		require.Equal(t, nearest, must(s.Nearest(from, reach, odd)))

		line := fixmath.Segment{A: from, B: end}
		first, along := slowLeast(units, func(unit crowd.Unit) float64 {
			if !odd(unit) || line.Distance(unit.Position).Greater(unit.Radius) {
				return math.Inf(1)
			}
			offset, span := unit.Position.Sub(from), end.Sub(from)
			ahead, aside := span.Dot(offset).Float64()/distance(from, end), span.Cross(offset).Float64()/distance(from, end)
			return max(ahead-math.Sqrt(math.Pow(unit.Radius.Float64(), 2)-aside*aside), 0)
		})
		hit := must(s.FirstHit(line, odd))
		require.Equal(t, first, hit.Unit)
		if first != 0 {
			require.InDelta(t, along, distance(from, hit.Point), 0.002)
		}
	}
}

func TestAMatchMaySearchToo(t *testing.T) {
	s := newStage(t)
	s.block(5, 5, 3, 3)
	lonely := s.add(20, 5)
	assert.Equal(t, lonely, must(s.Nearest(at(5, 5), num(50), func(unit crowd.Unit) bool {
		return len(must(s.AppendInCircle(nil, unit.Position, num(2)))) == 1
	})))
}

func TestFreeSpotsFillUpWithoutCrossingAWall(t *testing.T) {
	s := newStage(t, rect(14.2, -1, 14.3, 41), rect(0, 17, 15, 17.1), rect(0, 7, 15, 7.1), rect(6, 0, 6.1, 41))
	barracks, agent := s.build(10, 10, 14, 14), navmesh.Agent{Radius: num(0.5)}
	assert.Equal(t, at(12, 14.5), must(s.FreeSpot(barracks, agent, at(12, 30))))
	for {
		spot, err := s.FreeSpot(barracks, agent, at(50, 12))
		if err != nil {
			require.ErrorIs(t, err, navmesh.ErrNoRoom)
			break
		}
		require.Equal(t, spot, spot.Clamp(at(6.5, 7.5), at(13.71, 16.51)))
		require.Empty(t, must(s.AppendInCircle(nil, spot, num(0.499))))
		require.Equal(t, spot, s.get(must(s.Add(crowd.UnitDef{Position: spot, Radius: agent.Radius}))).Position)
	}
	assert.Greater(t, s.Len(), 25)
}
