package main

import (
	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// lookTicks is the time between a unit's looks round, and between its blows.
const lookTicks = 10

var vision = fixmath.Int(9)

// spot is the fog of war: a unit is hidden unless some enemy sees it.
func (g *game) spot(u crowd.Unit) {
	watcher := must(g.world.Nearest(u.Position, vision, func(other crowd.Unit) bool {
		return enemies(u.Tag, other.Tag) && must(g.world.Query().Sees(navmesh.Agent{Profile: eyes}, other.Position, u.Position))
	}))
	g.units[u.ID.Index()].Spotted = watcher != 0
}

// fight interrupts a soldier's orders while there is an enemy to go for.
func (g *game) fight(u crowd.Unit) {
	arms := classes[g.units[u.ID.Index()].Class]
	order, _ := g.world.CurrentOrder(u.ID)
	busy := u.State == crowd.Moving && verb(order.Tag) != attack
	if arms.damage == 0 || busy || u.State == crowd.Garrisoned {
		return
	}
	foe := must(g.world.Nearest(u.Position, vision, func(other crowd.Unit) bool {
		return enemies(u.Tag, other.Tag) && g.units[other.ID.Index()].Spotted
	}))
	if foe == 0 {
		check(g.world.Resume(u.ID))
		return
	}
	if u.State == crowd.Arrived && order.Target == crowd.Follow(foe) {
		g.units[foe.Index()].Health -= arms.damage + int32(g.dice.IntN(3))
	}
	check(g.world.Order(crowd.Order{
		Target: crowd.Follow(foe), Range: arms.weapon, InSight: true, Sight: eyes, Interrupt: true, Tag: uint64(attack),
	}, u.ID))
}

// bury runs after all have struck, so that being earlier in the list is no advantage.
func (g *game) bury() {
	for u := range g.world.Units() {
		me := g.units[u.ID.Index()]
		if me.Health <= 0 || me.Aboard != 0 && !g.owns(u.Tag, me.Aboard) {
			g.towns[u.Tag].Losses++
			check(g.world.Remove(u.ID))
		}
	}
}
