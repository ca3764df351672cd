package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// A verb is what a player asks for. It is also the Tag of the orders that it gives.
type verb uint64

const (
	move verb = iota
	attack
	mine
	deliver
	buildFarm
	buildDock
	board
	unload
	train
	shareGate
)

// command is one click, as it crosses the network.
type command struct {
	Verb  verb
	At    fixmath.Vec2
	Units []crowd.UnitID `json:",omitzero"`
	Ferry crowd.UnitID   `json:",omitzero"`
	Class class          `json:",omitzero"`
	Shift bool           `json:",omitzero"`
}

// obey takes any bytes.
func (g *game) obey(team uint64, data []byte) error {
	var c command
	if err := json.Unmarshal(data, &c); err != nil {
		return err
	}
	if err := navmesh.CheckPoint(c.At); err != nil {
		return err
	}
	squad := slices.DeleteFunc(c.Units, func(id crowd.UnitID) bool { return !g.owns(team, id) })
	order := crowd.Order{Target: crowd.Point(c.At), Queue: c.Shift, Tag: uint64(c.Verb)}
	switch {
	case c.Verb == move:
		return g.world.Order(order, squad...)
	case c.Verb == attack:
		return g.attackMove(order, squad)
	case c.Verb == mine:
		return g.shuttle(g.towns[team], c.Shift, g.only(worker, squad))
	case c.Verb == buildFarm || c.Verb == buildDock:
		order.Range, order.Wait = fixmath.Int(2), true
		return g.world.Order(order, g.only(worker, squad)...)
	case c.Verb == board && g.owns(team, c.Ferry) && g.units[c.Ferry.Index()].Class == ferry:
		order.Target, order.Range, order.Wait = crowd.Follow(c.Ferry), fixmath.Int(1), true
		return g.world.Order(order, slices.Concat(g.only(pikeman, squad), g.only(archer, squad))...)
	case c.Verb == unload:
		order.Range, order.Wait = fixmath.Int(2), true
		return g.world.Order(order, g.only(ferry, squad)...)
	case c.Verb == train && int(c.Class) < len(classes):
		return g.train(team, c.Class, c.At)
	case c.Verb == shareGate && team == blue:
		return g.world.SetKeys(g.gate, 1<<blue|1<<green)
	}
	return fmt.Errorf("team %d cannot do that", team)
}

func (g *game) owns(team uint64, id crowd.UnitID) bool {
	u, alive := g.world.Unit(id)
	return alive && u.Tag == team
}

func (g *game) only(c class, squad []crowd.UnitID) []crowd.UnitID {
	return slices.DeleteFunc(slices.Clone(squad), func(id crowd.UnitID) bool { return g.units[id.Index()].Class != c })
}

// attackMove makes one group of two calls, with the pikemen in front.
func (g *game) attackMove(front crowd.Order, squad []crowd.UnitID) error {
	front.Formation, front.Width = crowd.Line, fixmath.Int(8)
	rear := front
	rear.Precedence = 1
	return errors.Join(g.world.Order(front, g.only(pikeman, squad)...), g.world.Order(rear, g.only(archer, squad)...))
}

// shuttle has workers go between the mine and the hall for good.
func (g *game) shuttle(home town, queue bool, workers []crowd.UnitID) error {
	out := crowd.Order{Target: crowd.Building(home.Mine), Wait: true, Repeat: true, Tag: uint64(mine), Queue: queue}
	back := crowd.Order{Target: crowd.Building(home.Hall), Wait: true, Repeat: true, Tag: uint64(deliver), Queue: true}
	if err := g.world.Order(out, workers...); err != nil {
		return err
	}
	return g.world.Order(back, workers...)
}
