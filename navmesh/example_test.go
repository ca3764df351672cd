package navmesh_test

import (
	"fmt"
	"log"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/state"
)

// courtyard is 20 by 20, with a 4 by 4 pillar in the middle.
func courtyard() *navmesh.Mesh {
	mesh, err := navmesh.Build(navmesh.Outline{
		Floors:    []navmesh.Polygon{navmesh.Rect(fixmath.V(0, 0), fixmath.V(20, 20))},
		Obstacles: []navmesh.Polygon{navmesh.Rect(fixmath.V(8, 8), fixmath.V(12, 12))},
	})
	if err != nil {
		log.Fatal(err)
	}
	return mesh
}

func ExampleBuild() {
	mesh, err := navmesh.Build(navmesh.Outline{
		Floors: []navmesh.Polygon{navmesh.Rect(fixmath.V(0, 0), fixmath.V(10, 10))},
		Obstacles: []navmesh.Polygon{
			navmesh.Rect(fixmath.V(2, 2), fixmath.V(4, 4)),
			navmesh.Rect(fixmath.V(3, 3), fixmath.V(12, 5)), // overlaps the first, and the border
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(mesh.Area())
	// Output: 83
}

func ExampleGrid_Outline() {
	grid := navmesh.Grid{Width: 4, Height: 3, CellSize: fixmath.Int(2)}
	for _, cell := range "...." + ".##." + "...#" {
		grid.Blocked = append(grid.Blocked, cell == '#')
	}
	outline, err := grid.Outline()
	if err != nil {
		log.Fatal(err)
	}
	mesh, err := navmesh.Build(outline)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(mesh.Area())
	// Output: 36
}

func ExampleQuery_Nearest() {
	query, tank := courtyard().NewQuery(), navmesh.Agent{Radius: fixmath.Ratio(3, 4)}
	fmt.Println(query.IsClear(tank, fixmath.V(9, 10)))
	fmt.Println(query.Nearest(tank, fixmath.V(9, 10)))
	// Output:
	// false <nil>
	// (7.25, 10) <nil>
}

func ExampleQuery_Sweep() {
	bullet := navmesh.Agent{}
	hit, err := courtyard().NewQuery().Sweep(bullet, fixmath.V(0, 8), fixmath.V(16, 12))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(hit.Blocked, hit.Point, hit.Normal)
	// Output: true (8, 10) (-1, 0)
}

func ExampleQuery_Slide() {
	hero := navmesh.Agent{Radius: fixmath.Ratio(1, 2)}
	fmt.Println(courtyard().NewQuery().Slide(hero, fixmath.V(7, 9), fixmath.V(9, 11)))
	// Output: (7.5, 11) <nil>
}

func ExampleLayer() {
	layer := courtyard().NewLayer()
	query := layer.NewQuery()
	barracks := navmesh.ObstacleDef{Polygon: navmesh.Rect(fixmath.V(12, 8), fixmath.V(16, 12)), Tag: 42}
	fmt.Println(query.Fits(barracks))
	if _, err := layer.Add(barracks); err != nil {
		log.Fatal(err)
	}
	fmt.Println(query.Fits(barracks))

	hit, err := query.Sweep(navmesh.Agent{}, fixmath.V(19, 10), fixmath.V(1, 10))
	if err != nil {
		log.Fatal(err)
	}
	if building, ok := layer.Obstacle(hit.Obstacle); ok {
		fmt.Println("hit building", building.Tag, "at", hit.Point)
	}
	// Output:
	// true <nil>
	// false <nil>
	// hit building 42 at (16, 10)
}

func ExampleLayer_Describe() {
	layer := courtyard().NewLayer()
	game, err := state.Describe(func(g *state.Group) { g.Nest("ground", layer.Describe) })
	if err != nil {
		log.Fatal(err)
	}
	saved := game.AppendSnapshot(nil)
	if _, err := layer.Add(navmesh.ObstacleDef{Polygon: navmesh.Rect(fixmath.V(0, 0), fixmath.V(5, 5))}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(layer.Area())
	if err := game.Restore(saved); err != nil {
		log.Fatal(err)
	}
	fmt.Println(layer.Area())
	// Output:
	// 359
	// 384
}
