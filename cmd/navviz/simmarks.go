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

// sharedGoals returns the points that whole groups were last sent to.
func sharedGoals(s *scene.Scene) (goals []fixmath.Vec2) {
	settled := map[string]bool{}
	for _, order := range slices.Backward(s.Orders) {
		if order.Tick < s.Ticks && order.Group != "" && !settled[order.Group] {
			if settled[order.Group] = true; order.Move != nil && order.Move.Point != nil {
				goals = append(goals, *order.Move.Point)
			}
		}
	}
	return goals
}

// work is a building or a link that stands from one tick until another.
type work struct {
	order       *scene.Order
	from, until int
}

func listWorks(s *scene.Scene) (works []work) {
	latest := map[string]int{}
	for i := range s.CountBefore(s.Ticks) {
		switch order := &s.Orders[i]; {
		case order.Makes() != "":
			latest[order.Makes()], works = len(works), append(works, work{order, order.Tick, s.Ticks})
		case order.Demolish != "":
			works[latest[order.Demolish]].until = order.Tick
		}
	}
	return works
}

func (w work) draw(picture *draw.Picture, s *scene.Scene) {
	if w.order.Build != "" {
		picture.Works([]navmesh.ObstacleDef{s.Obstacle(w.order, 0)}, s.Kinds)
	} else if w.order.Link != "" {
		picture.Links([]navmesh.LinkDef{w.order.LinkDef(0)})
	}
}
