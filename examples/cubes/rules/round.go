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

// spawn adds as many cubes as the team has room for, side by side on an arc round its base.
func (g *Game) spawn(team Team, kind Kind, count int) {
	for place := range min(count, int(MaxCubes-g.Sides[team].Cubes)) {
		g.add(nameOf(g.Tick, place, kind, team), g.Arena.exits[team].Rotate(fixmath.Degrees(fixmath.Int((2*place+1-count)*9))))
	}
	g.march(team)
}

// march sends all who are near their base against the enemy's, as one squad. So a big cube that is sent in time gets an escort.
// A cube that stops to fight goes back to its place afterwards.
func (g *Game) march(team Team) {
	var squad []crowd.UnitID
	// All who have the same order are one group, and would wait for the newest. So each squad's goal differs by a hair.
	goal := g.Arena.Bases[team.Enemy()].Add(g.Arena.exits[team].Mul(fixmath.FromRaw(g.Tick % RoundTime)))
	order := crowd.Order{Target: crowd.Point(goal), Formation: crowd.Wedge}
	for unit := range g.world.Units() {
		if name := Name(unit.Tag); name.Team() == team && unit.Position.Distance(g.Arena.Bases[team]).Less(BaseClearance) {
			squad = append(squad, unit.ID)
			if name.Kind() == Big {
				// A wedge would space all of them by its size.
				order.Formation, order.Together = 0, true
			}
		}
	}
	must(g.world.Order(order, squad...))
}

func (g *Game) add(name Name, outward fixmath.Vec2) {
	team, numbers := name.Team(), name.Kind().Stats()
	position := g.Arena.Bases[team].Add(outward.Mul(BaseRadius.Add(fixmath.Int(1))))
	if g.WallClockBug && team == Red && g.Tick >= BugFrom {
		position.X = position.X.Add(fixmath.Ratio(1000+time.Now().UnixMicro()%1000, 2000))
	}
	id, err := g.world.Add(crowd.UnitDef{
		Position: position, Facing: outward.Angle(), Radius: numbers.Radius, Speed: numbers.Speed, Tag: uint64(name),
		Layer: uint8(team), Resists: 1 << team.Enemy(), Keys: team.key(),
	})
	must(err)
	for len(g.fighters) <= id.Index() {
		g.fighters = append(g.fighters, fighter{})
	}
	g.fighters[id.Index()] = fighter{health: numbers.Health}
	g.Sides[team].Cubes++
}

// BugFrom is the tick from which WallClockBug moves each new red cube by the time of day.
const BugFrom = SpawnEvery + 1

func (g *Game) remove(unit crowd.Unit) {
	must(g.world.Remove(unit.ID))
	g.fighters[unit.ID.Index()] = fighter{}
	g.Sides[Name(unit.Tag).Team()].Cubes--
}
