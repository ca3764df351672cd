package input

import (
	"bytes"
	"slices"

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
	s.count(v)
	point, err := s.Scale.Place(v.Pair())
	v.Check(err)
	return point
}

// Pair returns the numbers of [x, y].
func (v Value) Pair() fixmath.Vec2 {
	var p pair
	if _ = p.UnmarshalJSON(v.Raw()); !p.valid || !v.Exists() {
		explainPoint(v)
	}
	return p.Vec2
}

func explainPoint(v Value) {
	if v.Exists() && v.Kind() != KindList {
		v.Failf("a point is [x, y], but this is %s", v.Kind())
	}
	v.Expect(KindList)
	count := 0
	for item := range v.Items() {
		if count++; count <= 2 {
			item.Num()
		}
	}
	v.Failf("a point is [x, y], but this list has a length of %d", count)
}

// Points reads [[x, y], …].
func (s *Shapes) Points(v Value) []fixmath.Vec2 {
	s.count(v)
	return s.points(v)
}

func (s *Shapes) points(v Value) []fixmath.Vec2 {
	pairs := decodeList[pair](v, pointsIn(v))
	points := slices.Grow([]fixmath.Vec2(nil), len(pairs))
	for i, p := range pairs {
		point, err := s.Scale.Place(p.Vec2)
		if !p.valid || err != nil {
			(&Shapes{Scale: s.Scale}).Point(v.item(i))
			return nil
		}
		points = append(points, point)
	}
	return points
}

// count adds the points in a value to the total, so that too many are refused before one is decoded.
func (s *Shapes) count(v Value) {
	if s.vertices += pointsIn(v); s.vertices > MaxVertices {
		v.Check(ErrTooManyVertices)
	}
}

// pointsIn counts the points in lists of any depth: n of them are written with 2n−1 commas.
func pointsIn(v Value) int {
	if v.Kind() != KindList {
		return 0
	}
	return (bytes.Count(v.Raw(), []byte(",")) + 1) / 2
}

// Ring reads the corners of a polygon. The first may be repeated at the end.
func (s *Shapes) Ring(v Value) navmesh.Polygon {
	s.count(v)
	return s.ring(v)
}

func (s *Shapes) ring(v Value) navmesh.Polygon {
	ring := s.points(v)
	if last := len(ring) - 1; last > 0 && ring[0] == ring[last] {
		ring = ring[:last]
	}
	v.Check(navmesh.CheckPolygon(ring))
	return ring
}

// Rings reads a list of rings, which may be absent.
func (s *Shapes) Rings(v Value) []navmesh.Polygon {
	s.count(v)
	var rings []navmesh.Polygon
	for item := range v.Items() {
		rings = append(rings, s.ring(item))
	}
	return rings
}

// Outline reads the members "floors" and "obstacles" of an object.
func (s *Shapes) Outline(v Value) navmesh.Outline {
	floors := v.Get("floors")
	floors.Expect(KindList)
	return navmesh.Outline{Floors: s.Rings(floors), Obstacles: s.Rings(v.Get("obstacles"))}
}
