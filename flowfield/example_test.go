package flowfield_test

import (
	"fmt"
	"log"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/flowfield"
	"github.com/fixnav/fixnav/navmesh"
)

// Two scouts on either side of a wall read their way home from one field.
func Example() {
	mesh, err := navmesh.Build(navmesh.Outline{
		Floors:    []navmesh.Polygon{navmesh.Rect(fixmath.V(0, 0), fixmath.V(30, 20))},
		Obstacles: []navmesh.Polygon{navmesh.Rect(fixmath.V(14, 0), fixmath.V(16, 15))},
	})
	if err != nil {
		log.Fatal(err)
	}
	field, err := flowfield.New(mesh.NewQuery(), flowfield.Def{
		Agent: navmesh.Agent{Radius: fixmath.Ratio(1, 2)},
		Goals: []fixmath.Vec2{fixmath.V(26, 2)},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, scout := range []fixmath.Vec2{fixmath.V(20, 10), fixmath.V(4, 2)} {
		sample, err := field.At(scout)
		if err != nil {
			log.Fatal(err)
		}
		x, y := sample.Direction.Float64()
		fmt.Printf("head (%.2f, %.2f), %.1f to go\n", x, y, sample.Distance.Float64())
	}
	// Output:
	// head (0.60, -0.80), 10.0 to go
	// head (0.59, 0.81), 35.7 to go
}
