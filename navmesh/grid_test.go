package navmesh_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/navmesh"
)

// outlineByCells is the slow twin of Grid.Outline: a floor for each open cell.
func outlineByCells(grid navmesh.Grid) (outline navmesh.Outline) {
	for i, blocked := range grid.Blocked {
		if corner := fixmath.V(i%grid.Width, i/grid.Width).Mul(grid.CellSize).Add(grid.Origin); !blocked {
			outline.Floors = append(outline.Floors, navmesh.Rect(corner, corner.Add(fixmath.V(1, 1).Mul(grid.CellSize))))
		}
	}
	return outline
}

// nestedGrid flips random rectangles, which makes islands in holes in islands, and then single cells.
func nestedGrid(random *fixmath.Rand, width, height int) navmesh.Grid {
	grid := navmesh.Grid{Width: width, Height: height, Blocked: make([]bool, width*height)}
	for range random.IntN(8) {
		inset := random.IntN(min(width, height)/2 + 1)
		x0, y0, x1, y1 := inset+random.IntN(2), inset, width-inset, height-inset-random.IntN(2)
		for i := range grid.Blocked {
			if x, y := i%width, i/width; x0 <= x && x < x1 && y0 <= y && y < y1 {
				grid.Blocked[i] = !grid.Blocked[i]
			}
		}
	}
	for range random.IntN(len(grid.Blocked)) >> random.IntN(4) {
		i := random.IntN(len(grid.Blocked))
		grid.Blocked[i] = !grid.Blocked[i]
	}
	return grid
}

func TestGridOutlineMatchesItsCells(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		random := fixmath.NewRand(rapid.Uint64().Draw(t, "seed"))
		grid := nestedGrid(&random, 1+random.IntN(24), 1+random.IntN(24))
		grid.CellSize, grid.Origin = random.Between(fixmath.FromRaw(1), fixmath.Int(3)), at(-7.3, 2)
		want, got := must(navmesh.Build(outlineByCells(grid))), must(navmesh.Build(must(grid.Outline())))
		require.Equal(t, slices.Collect(want.Walls()), slices.Collect(got.Walls()))
	})
}

func TestGridOutlineHasOneEdgeForEachRun(t *testing.T) {
	grid := navmesh.Grid{Width: 4, Height: 3, Blocked: make([]bool, 12)}
	grid.Blocked[5], grid.Blocked[6] = true, true
	outline := must(grid.Outline())
	assert.Equal(t, []navmesh.Polygon{{at(0, 0), at(0, 3), at(4, 3), at(4, 0)}}, outline.Floors)
	assert.Equal(t, []navmesh.Polygon{{at(1, 1), at(3, 1), at(3, 2), at(1, 2)}}, outline.Obstacles)
}

func TestBadGridIsAnError(t *testing.T) {
	cells := make([]bool, 6)
	for want, grid := range map[string]navmesh.Grid{
		"size 0×0":        {},
		"size -2×-3":      {Width: -2, Height: -3, Blocked: cells},
		"has 6 cells":     {Width: 2, Height: 2, Blocked: cells},
		"cell size -1":    {Width: 2, Height: 3, Blocked: cells, CellSize: fixmath.Int(-1)},
		"cell size 14073": {Width: 2, Height: 3, Blocked: cells, CellSize: fixmath.MaxNum()},
		"origin":          {Width: 2, Height: 3, Blocked: cells, Origin: at(-16384, 0)},
		"far corner":      {Width: 2, Height: 3, Blocked: cells, Origin: at(0, 16381)},
	} {
		_, err := grid.Outline()
		assert.ErrorContains(t, err, want)
	}
}
