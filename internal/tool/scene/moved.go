package scene

import (
	"slices"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/level"
	"github.com/fixnav/fixnav/navmesh"
)

// Moved returns a copy of the scene that is turned about the origin and then shifted.
// A unit that is given no facing still starts with none.
func (s *Scene) Moved(turn fixmath.Angle, shift fixmath.Vec2) *Scene {
	m, moved := motion{turn, shift}, *s
	moved.Outline.Floors, moved.Outline.Obstacles = mapped(s.Outline.Floors, m.ring), mapped(s.Outline.Obstacles, m.ring)
	moved.Outline.Areas = mapped(s.Outline.Areas, func(a navmesh.Area) navmesh.Area { return navmesh.Area{Kind: a.Kind, Polygon: m.ring(a.Polygon)} })
	moved.Objects = mapped(s.Objects, func(o level.Object) level.Object {
		o.Points = m.ring(o.Points)
		return o
	})
	moved.Groups, moved.Orders = mapped(s.Groups, m.group), mapped(s.Orders, m.order)
	return &moved
}

type motion struct {
	turn  fixmath.Angle
	shift fixmath.Vec2
}

func (m motion) point(p fixmath.Vec2) fixmath.Vec2         { return m.vector(p).Add(m.shift) }
func (m motion) vector(v fixmath.Vec2) fixmath.Vec2        { return v.Rotate(m.turn) }
func (m motion) ring(ring navmesh.Polygon) navmesh.Polygon { return mapped(ring, m.point) }
func (m motion) facing(degrees fixmath.Num) fixmath.Num    { return degrees.Add(m.turn.Degrees()) }

func (m motion) target(t Target) Target {
	t.Point = changed(t.Point, m.point)
	return t
}

func (m motion) settings(s Settings) Settings {
	s.Facing = changed(s.Facing, m.facing)
	return s
}

func (m motion) group(g Group) Group { return Group{g.Name, m.settings(g.Settings), m.ring(g.At)} }

func (m motion) order(o Order) Order {
	o.MoveEach, o.Polygon, o.Ends, o.Goals = m.ring(o.MoveEach), m.ring(o.Polygon), m.ring(o.Ends), m.ring(o.Goals)
	o.Move, o.Face, o.Facing = changed(o.Move, m.target), changed(o.Face, m.target), changed(o.Facing, m.facing)
	o.Teleport, o.Steer, o.Knock = changed(o.Teleport, m.point), changed(o.Steer, m.vector), changed(o.Knock, m.vector)
	o.Edit, o.Spawn = changed(o.Edit, m.settings), changed(o.Spawn, m.group)
	return o
}

func mapped[T any](items []T, change func(T) T) []T {
	items = slices.Clone(items)
	for i := range items {
		items[i] = change(items[i])
	}
	return items
}

func changed[T any](optional *T, change func(T) T) *T {
	if optional == nil {
		return nil
	}
	return new(change(*optional))
}
