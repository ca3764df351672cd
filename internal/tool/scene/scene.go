// Package scene reads scripted runs of a crowd and plays them on a [crowd.World].
// Tests, benchmarks and navviz share it; docs/formats.md describes the files.
package scene

import (
	"slices"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// Scene is a level, the units on it, and what they are told to do.
type Scene struct {
	Outline         navmesh.Outline
	TickRate, Ticks int
	Groups          []Group
	// Orders are sorted by tick.
	Orders []Order
	// Notes tell what the reader chose or passed over.
	Notes []string
}

// Group is a number of like units that take orders together.
type Group struct {
	Name          string
	Radius, Speed fixmath.Num
	At            []fixmath.Vec2
}

// Order applies before the step of its tick. It does one thing: a Group is told to Move,
// MoveEach, Hold or Stop; or a building called Build is put on Polygon; or one is demolished.
type Order struct {
	Tick int

	Group      string
	Move       *fixmath.Vec2
	MoveEach   []fixmath.Vec2
	Hold, Stop bool

	Build    string
	Polygon  navmesh.Polygon
	Demolish string
}

// UnitCount returns the number of units in all groups.
func (s *Scene) UnitCount() (count int) {
	for _, group := range s.Groups {
		count += len(group.At)
	}
	return count
}

// Moved returns a copy of the scene that is turned about the origin and then shifted.
func (s *Scene) Moved(turn fixmath.Angle, shift fixmath.Vec2) *Scene {
	move := func(points []fixmath.Vec2) []fixmath.Vec2 {
		points = slices.Clone(points)
		for i, p := range points {
			points[i] = p.Rotate(turn).Add(shift)
		}
		return points
	}
	moved := *s
	moved.Outline = navmesh.Outline{Floors: slices.Clone(s.Outline.Floors), Obstacles: slices.Clone(s.Outline.Obstacles)}
	moved.Groups, moved.Orders = slices.Clone(s.Groups), slices.Clone(s.Orders)

	for _, rings := range [][]navmesh.Polygon{moved.Outline.Floors, moved.Outline.Obstacles} {
		for i := range rings {
			rings[i] = move(rings[i])
		}
	}
	for i, group := range s.Groups {
		moved.Groups[i].At = move(group.At)
	}
	for i := range moved.Orders {
		order := &moved.Orders[i]
		order.MoveEach, order.Polygon = move(order.MoveEach), move(order.Polygon)
		if order.Move != nil {
			order.Move = new(order.Move.Rotate(turn).Add(shift))
		}
	}
	return &moved
}
