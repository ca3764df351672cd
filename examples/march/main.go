// March sends a hundred tanks round a wall, rewinds them, and gets the same bits again.
package main

import (
	"fmt"
	"log"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

func main() {
	mesh, err := navmesh.Build(navmesh.Outline{
		Floors:    []navmesh.Polygon{navmesh.Rect(fixmath.V(0, 0), fixmath.V(100, 60))},
		Obstacles: []navmesh.Polygon{navmesh.Rect(fixmath.V(48, 0), fixmath.V(52, 45))},
	})
	check(err)
	world, err := crowd.NewWorld(mesh, crowd.Config{TickRate: 30})
	check(err)

	tanks := make([]crowd.UnitID, 100)
	for i := range tanks {
		at := fixmath.V(10+i%10*2, 10+i/10*2)
		tanks[i], err = world.Add(crowd.UnitDef{Position: at, Radius: fixmath.Ratio(3, 4), Speed: fixmath.Int(6)})
		check(err)
	}
	check(world.Order(crowd.Order{Target: crowd.Point(fixmath.V(80, 20))}, tanks...))

	saved := world.AppendSnapshot(nil)
	for range 2 {
		check(world.Restore(saved))
		for range 1200 {
			world.Step()
		}
		tank, _ := world.Unit(tanks[0])
		fmt.Printf("%v at %v, hash %016x\n", tank.State, tank.Position, world.Hash())
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
