package main

import (
	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// jobTicks is how long a unit works at the end of an order that waits.
var jobTicks = [...]uint16{mine: 2 * tickRate, deliver: 1, buildFarm: 4 * tickRate, buildDock: 4 * tickRate, board: 1, unload: tickRate}

func (g *game) work(u crowd.Unit) {
	me, home := &g.units[u.ID.Index()], &g.towns[u.Tag]
	order, _ := g.world.CurrentOrder(u.ID)
	if u.State != crowd.Arrived || !order.Wait {
		me.Worked = 0
		return
	}
	if me.Worked++; me.Worked < jobTicks[order.Tag] {
		return
	}
	me.Worked = 0
	check(g.world.Proceed(u.ID))

	at, _ := order.Target.Point()
	switch job := verb(order.Tag); {
	case job == mine:
		me.Laden = true
	case job == deliver && me.Laden:
		me.Laden, home.Gold = false, home.Gold+5
	case job == buildFarm:
		g.build(home, navmesh.Site{Profile: feet}, at)
	case job == buildDock && home.Dock == 0:
		home.Dock = g.build(home, navmesh.Site{Profile: eyes, Touches: navmesh.KindsOf(0, water)}, at)
	case job == board:
		me.Aboard, _ = order.Target.Unit()
		check(g.world.Garrison(u.ID))
	case job == unload:
		g.unload(u.ID, at)
	}
}

// build returns zero if the site will not do.
func (g *game) build(home *town, site navmesh.Site, at fixmath.Vec2) navmesh.ObstacleID {
	plot := navmesh.Rect(at.Sub(fixmath.V(1, 1)), at.Add(fixmath.V(1, 1)))
	if fits, _ := g.world.Query().FitsOn(site, plot); !fits || home.Gold < price {
		return 0
	}
	home.Gold -= price
	return must(g.world.AddBuilding(navmesh.ObstacleDef{Polygon: plot}))
}

func (g *game) unload(boat crowd.UnitID, shore fixmath.Vec2) {
	for u := range g.world.Units() {
		if me := &g.units[u.ID.Index()]; me.Aboard == boat {
			spot, err := g.world.FreeSpotNear(shore, define(u.Tag, me.Class).Agent())
			if err != nil {
				return // the beach is full, and the rest stay aboard
			}
			me.Aboard = 0
			check(g.world.Teleport(u.ID, spot))
		}
	}
}
