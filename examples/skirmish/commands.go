package main

import (
	"errors"
	"slices"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

var errSiteTaken = errors.New("the site is not open ground")

func (g *game) selectBox(team uint64, corner, opposite fixmath.Vec2) ([]crowd.UnitID, error) {
	inBox, err := g.world.AppendInPolygon(nil, navmesh.Rect(corner, opposite))
	return slices.DeleteFunc(inBox, func(id crowd.UnitID) bool {
		unit, _ := g.world.Unit(id)
		return unit.Tag != team
	}), err
}

// gait is how soldiers behave on their way.
type gait uint8

const (
	march      gait = iota // walk past enemies
	attackMove             // stop for them
)

func (g *game) send(squad []crowd.UnitID, to fixmath.Vec2, how gait) error {
	err := g.world.Order(crowd.Order{Target: crowd.Point(to)}, squad...)
	if err != nil && !errors.Is(err, crowd.ErrNoUnit) { // the dead are passed over
		return err
	}
	for _, id := range squad {
		if _, alive := g.world.Unit(id); alive {
			g.holdingFire[id.Index()] = how == march
		}
	}
	return nil
}

func (g *game) build(corner, opposite fixmath.Vec2) error {
	building := navmesh.ObstacleDef{Polygon: navmesh.Rect(corner, opposite)}
	fits, err := g.world.Query().Fits(building)
	if err != nil {
		return err
	}
	if !fits {
		return errSiteTaken
	}
	_, err = g.world.AddBuilding(building)
	return err
}
