package navmesh_test

import (
	"fmt"

	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/path/bridge"
	"github.com/fixnav/fixnav/internal/path/land"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
	"github.com/fixnav/fixnav/navmesh"
)

func at(x, y float64) fixmath.Vec2 { return testlevel.At(x, y).Vec() }

func number(units float64) fixmath.Num { return fixmath.FromRaw(testlevel.Raw(units)) }

func disc(radius float64) navmesh.Agent { return navmesh.Agent{Radius: number(radius)} }

func block(x0, y0, x1, y1 float64) navmesh.ObstacleDef {
	return navmesh.ObstacleDef{Polygon: navmesh.Rect(at(x0, y0), at(x1, y1))}
}

func polygonOf(ring []geom.Point) (polygon navmesh.Polygon) {
	for _, p := range ring {
		polygon = append(polygon, p.Vec())
	}
	return polygon
}

func outlineOf(level testlevel.Level) (outline navmesh.Outline) {
	for _, ring := range level.Floors {
		outline.Floors = append(outline.Floors, polygonOf(ring))
	}
	for _, ring := range level.Obstacles {
		outline.Obstacles = append(outline.Obstacles, polygonOf(ring))
	}
	return outline
}

func meshOf(t require.TestingT, level testlevel.Level) *navmesh.Mesh {
	mesh, err := navmesh.Build(outlineOf(level))
	require.NoError(t, err)
	return mesh
}

// must returns the result of a call whose input is good.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// printed is what golden hashes hold of a path.
func printed(path navmesh.Path) string {
	return fmt.Sprintf("{%v %v %v %v}", path.Status, path.Points, path.Length, path.Work)
}

func triangulationOf(q *navmesh.Query) *cdt.Mesh { return bridge.Lens(q).View(land.Agent{}).Mesh }
