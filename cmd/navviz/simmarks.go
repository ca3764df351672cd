package main

import (
	"slices"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/draw"
	"github.com/fixnav/fixnav/internal/tool/scene"
	"github.com/fixnav/fixnav/navmesh"
)

// This file finds in a run the things that its picture marks.

var stateLooks = []draw.Look{
	crowd.Idle:    {Label: crowd.Idle.String(), Ink: draw.Grey, Badge: draw.Barred},
	crowd.Moving:  {Label: crowd.Moving.String(), Ink: draw.Sky},
	crowd.Arrived: {Label: crowd.Arrived.String(), Ink: draw.Green, Badge: draw.Dotted},
	crowd.Blocked: {Label: crowd.Blocked.String(), Ink: draw.Vermilion, Badge: draw.Crossed},
	crowd.Holding: {Label: crowd.Holding.String(), Ink: draw.Yellow, Badge: draw.Squared},
}

// heldUpLook follows stateLooks. It is for a unit that is moving by its state, but hardly in fact.
var heldUpLook = draw.Look{Label: "moving, but held up", Ink: draw.Sky, Badge: draw.Hollow}

func stateLook(unit crowd.Unit, topSpeed fixmath.Num) int {
	if unit.State == crowd.Moving && unit.Velocity.Length().Less(topSpeed.Div(fixmath.Int(10))) {
		return len(stateLooks)
	}
	return int(unit.State)
}

func routes(run *scene.Run) (all [][]fixmath.Vec2) {
	for unit := range run.World.Units() {
		if route := run.World.AppendRoute([]fixmath.Vec2{unit.Position}, unit.ID); len(route) > 1 && unit.State == crowd.Moving {
			all = append(all, route)
		}
	}
	return all
}

// sharedGoals returns the points that whole groups were last sent to.
func sharedGoals(s *scene.Scene) (goals []fixmath.Vec2) {
	settled := map[string]bool{}
	for _, order := range slices.Backward(s.Orders) {
		if order.Tick < s.Ticks && !settled[order.Group] {
			if settled[order.Group] = true; order.Move != nil {
				goals = append(goals, *order.Move)
			}
		}
	}
	return goals
}

// building stands from one tick until another.
type building struct {
	polygon     navmesh.Polygon
	from, until int
}

func listBuildings(s *scene.Scene) (buildings []building) {
	latest := map[string]int{}
	for _, order := range s.Orders {
		switch {
		case order.Tick >= s.Ticks:
		case order.Build != "":
			latest[order.Build], buildings = len(buildings), append(buildings, building{order.Polygon, order.Tick, s.Ticks})
		case order.Demolish != "":
			buildings[latest[order.Demolish]].until = order.Tick
		}
	}
	return buildings
}
