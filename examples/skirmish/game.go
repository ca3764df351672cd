package main

import (
	"embed"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/level"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/rollback"
	"github.com/fixnav/fixnav/state"
)

//go:embed valley.tmx
var maps embed.FS

const tickRate = 30

// A team is a player's seat, the Tag of its units and the number of its key. Green is blue's ally.
const (
	blue = iota
	red
	green
	teams
)

var teamNames = [teams]string{blue: "blue", red: "red", green: "green"}

func enemies(a, b uint64) bool { return (a == red) != (b == red) }

// The kinds of ground. A road is numbered above water, so it is a bridge where it crosses the river.
const (
	forest navmesh.Kind = iota + 1
	water
	road
)

const (
	feet navmesh.ProfileID = iota
	hulls
	eyes
)

var profiles = []navmesh.Profile{
	feet:  {{Kind: forest, Closed: true}, {Kind: water, Closed: true}, {Kind: road, Speed: fixmath.Ratio(3, 2)}},
	hulls: {{Kind: 0, Closed: true}, {Kind: water}},
	eyes:  {{Kind: forest, Closed: true}},
}

type game struct {
	*state.Description // gives AppendSnapshot, Restore and Hash

	valley *level.Level       // never changes, so it is not state
	gate   navmesh.ObstacleID // likewise

	world *crowd.World
	dice  fixmath.Rand
	towns [teams]town
	units []unit // by UnitID.Index
}

type town struct {
	Hall, Mine, Dock navmesh.ObstacleID
	Gold, Losses     int32
}

func newGame() *game {
	valley := must(level.LoadFS(maps, "valley.tmx", level.Options{
		Kinds: []string{forest: "forest", water: "water", road: "road"},
	}))
	valley.Outline.Profiles = profiles
	world := must(crowd.NewWorld(must(navmesh.Build(valley.Outline)), crowd.Config{TickRate: tickRate}))

	g := &game{valley: valley, world: world, dice: fixmath.NewRand(1)}
	g.gate = must(world.AddBuilding(must(valley.Gates())[0]))
	g.towns = [teams]town{
		blue:  {Hall: g.place("blue hall"), Mine: g.place("blue mine"), Gold: 400},
		red:   {Hall: g.place("red hall"), Mine: g.place("red mine"), Gold: 400},
		green: {Hall: g.place("green hall"), Gold: 400},
	}
	g.Description = must(state.Describe(g.describe))
	return g
}

// place builds an object that was drawn in Tiled.
func (g *game) place(name string) navmesh.ObstacleID {
	object, _ := g.valley.Object(name) // a missing one has no points, which AddBuilding refuses
	return must(g.world.AddBuilding(navmesh.ObstacleDef{Polygon: object.Points}))
}

func (g *game) describe(group *state.Group) {
	group.Nest("world", g.world.Describe)
	state.Value(group, "dice", &g.dice)
	state.Value(group, "towns", &g.towns)
	state.Column(group.Table("units"), "unit", &g.units)
}

func (g *game) Step(input rollback.Input) {
	for _, sent := range input.Commands {
		_ = g.obey(uint64(sent.Player), sent.Data) // every peer refuses the same commands
	}
	for u := range g.world.Units() {
		g.work(u)
		if (g.world.Tick()+uint64(u.ID.Index()))%lookTicks == 0 {
			g.spot(u)
			g.fight(u)
		}
	}
	g.bury()
	g.world.Step()
}

// check and must are for calls that only a mistake in this program can fail.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
