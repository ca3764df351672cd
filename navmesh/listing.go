package navmesh

import (
	"iter"
	"slices"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// areaOf converts twice an area in raw units squared, rounding to nearest.
func areaOf(doubled int64) fixmath.Num {
	return fixmath.FromRaw((doubled>>fixmath.FractionBits + 1) >> 1)
}

// sortedTriangles hides the order of a mesh's slots and corners, which depends on its history.
func sortedTriangles(m *cdt.Mesh) iter.Seq[[3]fixmath.Vec2] {
	var triangles [][3]geom.Point
	for _, triangle := range m.Triangles {
		if !triangle.Open {
			continue
		}
		a, b, c := m.Point(triangle.Corners[0]), m.Point(triangle.Corners[1]), m.Point(triangle.Corners[2])
		for b.Less(a) || c.Less(a) {
			a, b, c = b, c, a
		}
		triangles = append(triangles, [3]geom.Point{a, b, c})
	}
	slices.SortFunc(triangles, func(s, t [3]geom.Point) int { return slices.CompareFunc(s[:], t[:], geom.Point.Compare) })
	return func(yield func([3]fixmath.Vec2) bool) {
		for _, t := range triangles {
			if !yield([3]fixmath.Vec2{t[0].Vec(), t[1].Vec(), t[2].Vec()}) {
				return
			}
		}
	}
}

func sortedWalls(m *cdt.Mesh) iter.Seq[fixmath.Segment] {
	var walls []geom.Segment
	for t, triangle := range m.Triangles {
		for k := range 3 {
			if e := cdt.Tri(t).Edge(k); triangle.Open && m.IsWall(e) {
				walls = append(walls, m.Segment(e))
			}
		}
	}
	slices.SortFunc(walls, geom.Segment.Compare)
	return slices.Values(appendSegments(nil, walls))
}

func appendSegments(dst []fixmath.Segment, segments []geom.Segment) []fixmath.Segment {
	for _, s := range segments {
		dst = append(dst, fixmath.Segment{A: s.A.Vec(), B: s.B.Vec()})
	}
	return dst
}
