package navmesh

import (
	"cmp"
	"fmt"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/path/land"
)

// Polygon is a ring of points in either winding, closed from its last point to its
// first. It may be concave, repeat points, and touch or cross itself: it is filled
// by the non-zero rule.
type Polygon []fixmath.Vec2

// Outline describes a level. Its walkable ground is the union of the floors minus the
// union of the obstacles. Polygons may touch and overlap, and their order is irrelevant.
type Outline struct {
	Floors, Obstacles []Polygon
	// Areas paint the ground with kinds. They make none where there is no floor.
	Areas []Area `json:",omitempty"`
	// Profiles are the ways in which agents treat the kinds. With none, there is one that has no rules.
	Profiles []Profile `json:",omitempty"`
}

func rawAreas(areas []Area) ([]land.Patch, error) {
	patches := make([]land.Patch, len(areas))
	for i, area := range areas {
		if err := cmp.Or(checkKind(area.Kind), CheckPolygon(area.Polygon)); err != nil {
			return nil, fmt.Errorf("area %d: %w", i, err)
		}
		if area.Kind == 0 {
			return nil, fmt.Errorf("area %d: kind 0 is %w: plain ground cannot be painted", i, ErrOutOfRange)
		}
		patches[i] = land.Patch{Ring: area.Polygon.appendRaw(nil), Kind: uint8(area.Kind)}
	}
	return patches, nil
}

// Rect returns the axis-aligned rectangle with two opposite corners.
func Rect(corner, opposite fixmath.Vec2) Polygon {
	return Polygon{corner, {X: opposite.X, Y: corner.Y}, opposite, {X: corner.X, Y: opposite.Y}}
}

// isFlat reports whether one line holds all the points, of which there is at least one.
func (p Polygon) isFlat() bool {
	origin := geom.FromVec(p[0])
	var direction geom.Point
	for _, point := range p[1:] {
		offset := geom.FromVec(point).Sub(origin)
		if direction.Cross(offset) != 0 {
			return false
		}
		if direction == (geom.Point{}) {
			direction = offset
		}
	}
	return true
}

func (p Polygon) appendRaw(dst []geom.Point) []geom.Point {
	for _, point := range p {
		dst = append(dst, geom.FromVec(point))
	}
	return dst
}

// rawRings checks and converts polygons. An error calls them by kind.
func rawRings(kind string, polygons []Polygon) ([][]geom.Point, error) {
	total := 0
	for i, polygon := range polygons {
		if err := CheckPolygon(polygon); err != nil {
			return nil, fmt.Errorf("%s %d: %w", kind, i, err)
		}
		total += len(polygon)
	}
	points := make([]geom.Point, 0, total)
	rings := make([][]geom.Point, len(polygons))
	for i, polygon := range polygons {
		start := len(points)
		points = polygon.appendRaw(points)
		rings[i] = points[start:len(points):len(points)]
	}
	return rings, nil
}
