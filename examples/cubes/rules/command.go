package rules

import (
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
		if g.Tick >= side.BigAt && g.spawn(team, Big) {
			side.BigAt = g.Tick + BigCooldown
		}
	case len(data) == 17 && data[0] == placeBarricade:
		if g.Tick >= side.BarricadeAt && g.addBarricade(team, fixmath.Vec2{X: number(1), Y: number(9)}) {
			side.BarricadeAt = g.Tick + BarricadeCooldown
		}
	}
}

// CanBarricade reports whether a point is on open ground, and away from both bases.
func (g *Game) CanBarricade(at fixmath.Vec2) bool {
	open, err := g.world.Query().IsClear(navmesh.Agent{}, at)
	return err == nil && open && at.Distance(g.Arena.Bases[Red]).GreaterEq(BaseClearance) && at.Distance(g.Arena.Bases[Blue]).GreaterEq(BaseClearance)
}

func (g *Game) addBarricade(team Team, at fixmath.Vec2) bool {
	if !g.CanBarricade(at) {
		return false
	}
	half := fixmath.Vec2{X: BarricadeSide, Y: BarricadeSide}.Div(fixmath.Int(2))
	obstacle, err := g.world.AddBuilding(navmesh.ObstacleDef{Polygon: navmesh.Rect(at.Sub(half), at.Add(half))})
	must(err)
	g.Barricades = append(g.Barricades, Barricade{at, g.Tick + BarricadeLife, obstacle, team})
	return true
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
