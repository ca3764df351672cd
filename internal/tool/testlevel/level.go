// Package testlevel makes levels for tests, and measures them by brute force.
// It works on raw points, so that the packages below navmesh can use it.
package testlevel

import (
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/ground"
)

// Level is the input of [ground.Build].
type Level struct{ Floors, Obstacles [][]geom.Point }

// Raw converts world units to raw ones, rounding to nearest.
func Raw(units float64) int64 {
	if units < 0 {
		return -Raw(-units)
	}
	return int64(units*geom.One + 0.5)
}

// At returns the point with the given coordinates in world units.
func At(x, y float64) geom.Point { return geom.Point{X: Raw(x), Y: Raw(y)} }

// Ring returns the ring through (x0, y0), (x1, y1) and so on, in world units.
func Ring(coordinates ...float64) []geom.Point {
	var ring []geom.Point
	for i := 0; i < len(coordinates); i += 2 {
		ring = append(ring, At(coordinates[i], coordinates[i+1]))
	}
	return ring
}

// Rect returns a rectangle in world units.
func Rect(x0, y0, x1, y1 float64) []geom.Point { return Ring(x0, y0, x1, y0, x1, y1, x0, y1) }

// Room returns a floor from the origin to (width, height), with obstacles.
func Room(width, height float64, obstacles ...[]geom.Point) Level {
	return Level{Floors: [][]geom.Point{Rect(0, 0, width, height)}, Obstacles: obstacles}
}

// Text returns a map drawn as rows parted by white space, with '#' for a blocked cell.
// Character x of row y is the square from (x, y) to (x+1, y+1).
func Text(drawing string) Level {
	rows := strings.Fields(drawing)
	return cells(len(rows[0]), len(rows), func(x, y int) bool { return rows[y][x] == '#' })
}

// cells returns a room with an obstacle for each run of blocked cells in a row.
func cells(width, height int, blocked func(x, y int) bool) Level {
	level := Room(float64(width), float64(height))
	for y := range height {
		start := 0
		for x := range width + 1 {
			if x < width && blocked(x, y) {
				continue
			}
			if start < x {
				level.Obstacles = append(level.Obstacles, Rect(float64(start), float64(y), float64(x), float64(y+1)))
			}
			start = x + 1
		}
	}
	return level
}

// Build triangulates the level, and fails the test if the mesh breaks an invariant.
// It takes a *testing.T, a *testing.B or a *rapid.T.
func (l Level) Build(t require.TestingT) *ground.Base {
	base, err := ground.Build(l.Floors, l.Obstacles)
	require.NoError(t, err)
	require.NoError(t, base.Mesh.Check())
	return base
}
