package main

import (
	"embed"
	"fmt"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/level"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/state"
)

//go:embed valley.tmx
var maps embed.FS

// A soldier's team is its Tag.
const (
	blue uint64 = iota
	red
)

const (
	tickRate   = 30
	fullHealth = 100
)

type game struct {
	*state.Description // gives AppendSnapshot, Restore and Hash

	camps [2]fixmath.Vec2 // by team; they never change, so they are not state

	world *crowd.World
	dice  fixmath.Rand
	// These have a row for each UnitID.Index.
	health      []int32
	holdingFire []bool
}

func newGame() (*game, error) {
	valley, err := level.LoadFS(maps, "valley.tmx", level.Options{Solid: []string{"ridge"}})
	if err != nil {
		return nil, err
	}
	mesh, err := navmesh.Build(valley.Outline)
	if err != nil {
		return nil, err
	}
	world, err := crowd.NewWorld(mesh, crowd.Config{TickRate: tickRate})
	if err != nil {
		return nil, err
	}

	g := &game{world: world, dice: fixmath.NewRand(1)}
	for team, name := range []string{blue: "blue", red: "red"} {
		camp, ok := valley.Object(name)
		if !ok {
			return nil, fmt.Errorf("the map has no object called %q", name)
		}
		g.camps[team] = camp.Center()
	}
	g.Description, err = state.Describe(g.describe)
	return g, err
}

func (g *game) describe(group *state.Group) {
	group.Nest("world", g.world.Describe)
	state.Value(group, "dice", &g.dice)
	soldiers := group.Table("soldiers")
	state.Column(soldiers, "health", &g.health)
	state.Column(soldiers, "holding_fire", &g.holdingFire)
}

func (g *game) spawn(team uint64) error {
	id, err := g.world.Add(crowd.UnitDef{
		Position: g.camps[team].Add(g.dice.InDisc(fixmath.Int(2))),
		Radius:   fixmath.Ratio(2, 5),
		Speed:    fixmath.Int(3),
		Tag:      team,
	})
	if err != nil {
		return err
	}
	for len(g.health) <= id.Index() {
		g.health, g.holdingFire = append(g.health, 0), append(g.holdingFire, false)
	}
	g.health[id.Index()], g.holdingFire[id.Index()] = fullHealth, false
	return nil
}
