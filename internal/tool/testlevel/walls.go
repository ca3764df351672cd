package testlevel

import (
	"math"
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// Walls are all the walls of a mesh, each with open ground on its left. Their methods look
// at every wall, and measure in floats so as to share no code with what they check.
type Walls []geom.Segment

// WallsOf lists the walls of m in the order of their coordinates.
func WallsOf(m *cdt.Mesh) Walls {
	var walls Walls
	for t, triangle := range m.Triangles {
		for side := range 3 {
			if e := cdt.Tri(t).Edge(side); triangle.Open && m.IsWall(e) {
				walls = append(walls, m.Segment(e))
			}
		}
	}
	slices.SortFunc(walls, geom.Segment.Compare)
	return walls
}

// IsOpen reports, exactly, whether p is on open ground or on a wall.
func (w Walls) IsOpen(p geom.Point) bool {
	inside := false
	for _, wall := range w {
		side := geom.Orient(wall.A, wall.B, p)
		if side == 0 && wall.A.Sub(p).Dot(wall.B.Sub(p)) <= 0 {
			return true
		}
		if (wall.A.Y > p.Y) != (wall.B.Y > p.Y) && (side > 0) == (wall.B.Y > p.Y) {
			inside = !inside
		}
	}
	return inside
}

// Distance returns the distance in raw units from p to the nearest wall, or infinity if there is none.
func (w Walls) Distance(p geom.Point) float64 {
	least := math.Inf(1)
	for _, wall := range w {
		least = min(least, distance(wall, p))
	}
	return least
}

// SegmentDistance returns the least distance in raw units between a wall and the segment from a to b.
func (w Walls) SegmentDistance(a, b geom.Point) float64 {
	least, path := math.Inf(1), geom.Segment{A: a, B: b}
	for _, wall := range w {
		if straddles(wall, path) && straddles(path, wall) {
			return 0
		}
		least = min(least, distance(wall, a), distance(wall, b), distance(path, wall.A), distance(path, wall.B))
	}
	return least
}

func straddles(s, line geom.Segment) bool {
	return float64(geom.Orient(line.A, line.B, s.A))*float64(geom.Orient(line.A, line.B, s.B)) < 0
}

func distance(s geom.Segment, p geom.Point) float64 {
	run := s.B.Sub(s.A)
	switch {
	case run.Dot(p.Sub(s.A)) <= 0:
		return length(p.Sub(s.A))
	case run.Dot(p.Sub(s.B)) >= 0:
		return length(p.Sub(s.B))
	}
	return math.Abs(float64(geom.Orient(s.A, s.B, p))) / length(run)
}

func length(v geom.Point) float64 { return math.Sqrt(float64(v.LengthSq())) }
