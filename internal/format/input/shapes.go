package input

import (
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// Shapes reads the points and rings of one JSON file into world coordinates, and keeps
// their number within the limit. The zero value does not scale.
type Shapes struct {
	Scale    Scale
	vertices int
}

// Point reads [x, y].
func (s *Shapes) Point(v Value) fixmath.Vec2 {
	var coordinates [2]fixmath.Num
	count := 0
	if v.Exists() && v.Kind() != KindList {
		v.Failf("a point is [x, y], but this is %s", v.Kind())
	}
	v.Expect(KindList)
	for item := range v.Items() {
		if count < len(coordinates) {
			coordinates[count] = item.Num()
		}
		count++
	}
	if count != len(coordinates) {
		v.Failf("a point is [x, y], but this list has a length of %d", count)
	}
	if s.vertices++; s.vertices > MaxVertices {
		v.Check(ErrTooManyVertices)
	}
	point, err := s.Scale.Place(fixmath.Vec2{X: coordinates[0], Y: coordinates[1]})
	v.Check(err)
	return point
}

// Points reads [[x, y], …].
func (s *Shapes) Points(v Value) []fixmath.Vec2 {
	var points []fixmath.Vec2
	v.Expect(KindList)
	for item := range v.Items() {
		points = append(points, s.Point(item))
	}
	return points
}

// Ring reads the corners of a polygon. The first may be repeated at the end.
func (s *Shapes) Ring(v Value) navmesh.Polygon {
	ring := s.Points(v)
	if last := len(ring) - 1; last > 0 && ring[0] == ring[last] {
		ring = ring[:last]
	}
	v.Check(navmesh.CheckPolygon(ring))
	return ring
}

// Rings reads a list of rings, which may be absent.
func (s *Shapes) Rings(v Value) []navmesh.Polygon {
	var rings []navmesh.Polygon
	for item := range v.Items() {
		rings = append(rings, s.Ring(item))
	}
	return rings
}

// Outline reads the members "floors" and "obstacles" of an object.
func (s *Shapes) Outline(v Value) navmesh.Outline {
	floors := v.Get("floors")
	floors.Expect(KindList)
	return navmesh.Outline{Floors: s.Rings(floors), Obstacles: s.Rings(v.Get("obstacles"))}
}
