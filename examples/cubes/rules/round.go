package rules

import (
	"cmp"
	"math"
	"time"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
)

func (g *Game) beginRound(first int64, lastWinner Team) {
	for unit := range g.world.Units() {
		g.remove(unit)
	}
	g.removeBarricades(math.MaxInt64)
	g.Round = Round{Began: first, Number: g.Round.Number + 1, LastWinner: lastWinner}
	for team := range Nobody {
		side := &g.Sides[team]
		g.Round.LastHealth[team] = side.Health
		side.Health, side.BigAt, side.BarricadeAt = BaseHealth, 0, 0
		if team == lastWinner {
			side.Score++
		}
	}
}

// winner takes the healthier base, which a standing one is beside a destroyed one, and then the larger army.
func (g *Game) winner() (_ Team, over bool) {
	red, blue := g.Sides[Red], g.Sides[Blue]
	over = red.Health == 0 || blue.Health == 0 || g.Tick+1-g.Round.Began >= RoundTime
	switch cmp.Or(cmp.Compare(red.Health, blue.Health), cmp.Compare(red.Cubes, blue.Cubes)) {
	case 1:
		return Red, over
	case -1:
		return Blue, over
	}
	return Nobody, over
}

// spawn does nothing if the team has no room for another cube.
func (g *Game) spawn(team Team, kind Kind) {
	if g.Sides[team].Cubes >= MaxCubes {
		return
	}
	// Successive cubes come out at five points of an arc, so that they do not march in single file.
	outward := g.Arena.exits[team].Rotate(fixmath.Degrees(fixmath.Int((g.Tick/SpawnEvery*2%5 - 2) * 25)))
	position := g.Arena.Bases[team].Add(outward.Mul(BaseRadius.Add(fixmath.Int(1))))
	if g.WallClockBug && team == Red && g.Tick >= BugFrom {
		position.X = position.X.Add(fixmath.Ratio(1000+time.Now().UnixMicro()%1000, 2000))
	}
	id, err := g.world.Add(crowd.UnitDef{
		Position: position, Facing: outward.Angle(), Radius: stats[kind].Radius, Speed: stats[kind].Speed, Tag: uint64(nameOf(g.Tick, kind, team)),
		Layer: uint8(team), Resists: 1 << team.Enemy(),
	})
	must(err)
	must(g.world.Order(crowd.Order{Target: crowd.Field(g.lanes[team])}, id))
	for len(g.fighters) <= id.Index() {
		g.fighters = append(g.fighters, fighter{})
	}
	g.fighters[id.Index()] = fighter{health: stats[kind].Health}
	g.Sides[team].Cubes++
}

// BugFrom is the tick from which WallClockBug moves each new red cube by the time of day.
const BugFrom = 3*SpawnEvery + 1

func (g *Game) remove(unit crowd.Unit) {
	must(g.world.Remove(unit.ID))
	g.fighters[unit.ID.Index()] = fighter{}
	g.Sides[Name(unit.Tag).Team()].Cubes--
}
