package rules

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/rollback"
)

// A command is one of these bytes. That of a barricade is followed by two raw numbers.
const (
	spawnBig byte = iota + 1
	placeBarricade
)

// SpawnBig returns the command for a big cube.
func SpawnBig() []byte { return []byte{spawnBig} }

// PlaceBarricade returns the command for a barricade round a point.
func PlaceBarricade(at fixmath.Vec2) []byte {
	command := binary.LittleEndian.AppendUint64([]byte{placeBarricade}, uint64(at.X.Raw()))
	return binary.LittleEndian.AppendUint64(command, uint64(at.Y.Raw()))
}

// obey takes any bytes, since they come from another machine. What is not allowed now does nothing.
func (g *Game) obey(command rollback.Command) {
	team, data := Team(command.Player), command.Data
	if team >= Nobody {
		return
	}
	number := func(at int) fixmath.Num { return fixmath.FromRaw(int64(binary.LittleEndian.Uint64(data[at:]))) }
	switch side := &g.Sides[team]; {
	case len(data) == 1 && data[0] == spawnBig:
		if g.CheckBig(team) == Allowed {
			g.spawn(team, Big, 1)
			side.BigAt = g.Tick + BigCooldown
		}
	case len(data) == 17 && data[0] == placeBarricade:
		if at := (fixmath.Vec2{X: number(1), Y: number(9)}); g.CheckBarricade(team, at) == Allowed {
			g.addBarricade(team, at)
			side.BarricadeAt = g.Tick + BarricadeCooldown
		}
	}
}

// Verdict is whether a command would be obeyed, or why not. The screen asks the same question as the
// step does, so that it promises nothing else.
type Verdict uint8

// The verdicts.
const (
	Allowed Verdict = iota
	BetweenRounds
	CoolingDown
	ArmyFull
	NearABase
	OnABarricade
	InAWall
)

// CheckBig judges a team's SpawnBig.
func (g *Game) CheckBig(team Team) Verdict {
	if g.Sides[team].Cubes >= MaxCubes {
		return ArmyFull
	}
	return g.checkTime(g.Sides[team].BigAt)
}

// CheckBarricade judges a team's PlaceBarricade.
func (g *Game) CheckBarricade(team Team, at fixmath.Vec2) Verdict {
	return cmp.Or(g.checkTime(g.Sides[team].BarricadeAt), g.checkPlace(at))
}

func (g *Game) checkTime(ready int64) Verdict {
	switch {
	case g.Tick < g.Round.Began:
		return BetweenRounds
	case g.Tick < ready:
		return CoolingDown
	}
	return Allowed
}

func (g *Game) checkPlace(at fixmath.Vec2) Verdict {
	// An error means a point outside the world, from which no distance can be taken.
	open, err := g.world.Query().IsClear(navmesh.Agent{}, at)
	covers := func(b Barricade) bool {
		offset := at.Sub(b.Center).Mul(fixmath.Int(2))
		return offset.X.Abs().LessEq(BarricadeSide) && offset.Y.Abs().LessEq(BarricadeSide)
	}
	switch {
	case err == nil && slices.ContainsFunc(g.Barricades, covers):
		return OnABarricade
	case err != nil || !open:
		return InAWall
	case at.Distance(g.Arena.Bases[Red]).Less(BaseClearance) || at.Distance(g.Arena.Bases[Blue]).Less(BaseClearance):
		return NearABase
	}
	return Allowed
}

func (g *Game) addBarricade(team Team, at fixmath.Vec2) {
	half := fixmath.Vec2{X: BarricadeSide, Y: BarricadeSide}.Div(fixmath.Int(2))
	obstacle, err := g.world.AddBuilding(navmesh.ObstacleDef{Polygon: navmesh.Rect(at.Sub(half), at.Add(half)), Keys: team.key()})
	must(err)
	g.Barricades = append(g.Barricades, Barricade{at, g.Tick + BarricadeLife, obstacle, team})
}

// removeBarricades takes away those that expire by a tick.
func (g *Game) removeBarricades(tick int64) {
	g.Barricades = slices.DeleteFunc(g.Barricades, func(b Barricade) bool {
		if b.Expires <= tick {
			must(g.world.RemoveBuilding(b.obstacle))
		}
		return b.Expires <= tick
	})
}
