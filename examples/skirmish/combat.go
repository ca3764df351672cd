package main

import (
	"errors"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// weaponRange is in tiles, from a soldier's centre to its enemy's edge.
const weaponRange = 4

func (g *game) step() error {
	var err error
	for unit := range g.world.Units() {
		err = errors.Join(err, g.fight(unit))
	}
	// The fallen leave only now, so that being earlier in the list is no advantage.
	for unit := range g.world.Units() {
		if g.health[unit.ID.Index()] <= 0 {
			err = errors.Join(err, g.world.Remove(unit.ID))
		}
	}
	g.world.Step()
	return err
}

func (g *game) fight(unit crowd.Unit) error {
	if g.holdingFire[unit.ID.Index()] && unit.State == crowd.Moving {
		return nil
	}
	enemy, err := g.world.Nearest(unit.Position, fixmath.Int(weaponRange), func(other crowd.Unit) bool {
		return other.Tag != unit.Tag && g.sees(unit, other)
	})
	if err != nil {
		return err
	}
	if enemy == 0 {
		return g.world.Resume(unit.ID)
	}
	g.health[enemy.Index()] -= int32(g.dice.IntN(3))
	return g.world.Suspend(unit.ID)
}

func (g *game) sees(unit, other crowd.Unit) bool {
	hit, err := g.world.Query().Sweep(navmesh.Agent{}, unit.Position, other.Position)
	return err == nil && !hit.Blocked
}
