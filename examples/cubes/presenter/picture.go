package presenter

import (
	"github.com/fixnav/fixnav/examples/cubes/rules"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// Point is x and y in world units, with y downwards as in navviz.
type Point [2]float64

func pointOf(v fixmath.Vec2) Point { return Point{v.X.Float64(), v.Y.Float64()} }

func (p Point) towards(q Point, share float64) Point {
	return Point{p[0] + (q[0]-p[0])*share, p[1] + (q[1]-p[1])*share}
}

// Picture is all that moves. Unless they say otherwise, its numbers are shares from 0 to 1.
type Picture struct {
	Cubes      []Cube
	Blasts     []Blast
	Barricades []Barricade
	Sides      [2]Side
	Round      int32
	// Break is the seconds until the round begins, and Remaining those that it has left.
	Break, Remaining float64
	LastWinner       rules.Team
	LastHealth       [2]int32
}

// Cube is one to draw.
type Cube struct {
	Name rules.Name
	Team rules.Team
	Big  bool
	At   Point
	// Radius is in world units.
	Radius, Health, Opacity float64
	// Hitting is where its victim is drawn.
	Hitting *Point `json:",omitempty"`
}

// Blast is an explosion under way.
type Blast struct {
	Name        rules.Name
	Team        rules.Team
	At          Point
	Big, AtBase bool
	Progress    float64
}

// Barricade is one that stands.
type Barricade struct {
	Team rules.Team
	At   Point
	Life float64
}

// Side is a team's base and what its player may do.
type Side struct {
	Health, Cubes, Score int32
	Present              bool
	// Big and Barricade are how much of each cooldown is over.
	Big, Barricade float64
}

// Picture returns what to draw now.
func (p *Presenter) Picture(game *rules.Game) Picture {
	played := float64(game.Tick + 1 - game.Round.Began)
	left := func(until int64, of float64) float64 { return float64(max(until-game.Tick, 0)) / of }
	picture := Picture{
		Cubes: p.cubes(), Blasts: p.playingBlasts(), Barricades: []Barricade{}, Round: game.Round.Number,
		Break: max(-played, 0) / rules.TickRate, Remaining: (rules.RoundTime - max(played, 0)) / rules.TickRate,
		LastWinner: game.Round.LastWinner, LastHealth: game.Round.LastHealth,
	}
	for team, side := range game.Sides {
		big, barricade := 1-left(side.BigAt, rules.BigCooldown), 1-left(side.BarricadeAt, rules.BarricadeCooldown)
		picture.Sides[team] = Side{side.Health, side.Cubes, side.Score, side.Present, big, barricade}
	}
	for _, b := range game.Barricades {
		picture.Barricades = append(picture.Barricades, Barricade{b.Team, pointOf(b.Center), left(b.Expires, rules.BarricadeLife)})
	}
	return picture
}

// Scenery is all that does not move. Its lengths are in world units.
type Scenery struct {
	Rooms, Doors [][]Point
	Walls        [][2]Point
	Bases        [2]Point

	BaseHealth                               int32
	BaseRadius, BaseClearance, BarricadeSide float64
}

// SceneryOf returns an arena's.
func SceneryOf(arena *rules.Arena) Scenery {
	scenery := Scenery{
		Bases: [2]Point{pointOf(arena.Bases[rules.Red]), pointOf(arena.Bases[rules.Blue])}, BaseHealth: rules.BaseHealth,
		BaseRadius: rules.BaseRadius.Float64(), BaseClearance: rules.BaseClearance.Float64(), BarricadeSide: rules.BarricadeSide.Float64(),
	}
	for _, room := range arena.Level.Rooms {
		scenery.Rooms = append(scenery.Rooms, ringOf(room.Floor))
	}
	for _, door := range arena.Level.Doors {
		scenery.Doors = append(scenery.Doors, ringOf(door.Floor))
	}
	for wall := range arena.Mesh.Walls() {
		scenery.Walls = append(scenery.Walls, [2]Point{pointOf(wall.A), pointOf(wall.B)})
	}
	return scenery
}

func ringOf(polygon navmesh.Polygon) (ring []Point) {
	for _, corner := range polygon {
		ring = append(ring, pointOf(corner))
	}
	return ring
}
