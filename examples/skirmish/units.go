package main

import (
	"errors"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
)

type class uint8

const (
	worker class = iota
	pikeman
	archer
	ferry
)

var classes = [...]struct {
	radius, speed, weapon fixmath.Num
	health, damage        int32
}{
	worker:  {radius: fixmath.Ratio(3, 10), speed: fixmath.Int(3), health: 30},
	pikeman: {radius: fixmath.Ratio(2, 5), speed: fixmath.Ratio(5, 2), weapon: fixmath.Ratio(1, 2), health: 100, damage: 4},
	archer:  {radius: fixmath.Ratio(7, 20), speed: fixmath.Int(3), weapon: fixmath.Int(5), health: 50, damage: 2},
	ferry:   {radius: fixmath.Int(1), speed: fixmath.Int(4), health: 400},
}

// unit is what the game keeps beside a crowd.Unit.
type unit struct {
	Aboard  crowd.UnitID
	Health  int32
	Worked  uint16 // ticks spent on the present job
	Class   class
	Laden   bool // with gold
	Spotted bool // by the other side
}

// Soldiers are in the layer of their team. These two follow.
const (
	labour = teams + iota
	sea
)

const price = 10 // of any unit or building

var errNoGold = errors.New("not enough gold")

func define(team uint64, c class) crowd.UnitDef {
	def := crowd.UnitDef{Radius: classes[c].radius, Speed: classes[c].speed, Tag: team, Keys: 1 << team, Ignores: 1 << sea}
	switch c {
	case worker: // they pass through each other
		def.Layer, def.Ignores = labour, 1<<labour|1<<sea
	case ferry: // it passes under those on the bridge
		def.Layer, def.Ignores, def.Profile = sea, crowd.AllLayers&^(1<<sea), hulls
		def.TurnRate, def.Acceleration = fixmath.Int(120), fixmath.Int(4)
	default: // other teams cannot shove it
		def.Layer, def.Resists = uint8(team), crowd.AllLayers&^(1<<team)
	}
	return def
}

// train puts a new unit beside its hall or dock, on the side of a rally point.
func (g *game) train(team uint64, c class, rally fixmath.Vec2) error {
	home, def := &g.towns[team], define(team, c)
	if home.Gold < price {
		return errNoGold
	}
	from := home.Hall
	if c == ferry {
		from = home.Dock
	}
	spot, err := g.world.FreeSpot(from, def.Agent(), rally)
	if err != nil {
		return err
	}
	def.Position = spot
	home.Gold -= price
	id := must(g.world.Add(def))
	for len(g.units) <= id.Index() {
		g.units = append(g.units, unit{})
	}
	g.units[id.Index()] = unit{Class: c, Health: classes[c].health}
	return g.world.Order(crowd.Order{Target: crowd.Point(rally)}, id)
}
