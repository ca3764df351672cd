package crowd_test

import (
	"fmt"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/level"
	"github.com/fixnav/fixnav/navmesh"
)

// A tank takes a level's rope over the river and its own gate, while a boat sails under the bridge.
func Example_terrain() {
	crossing := must(level.Load("../testdata/levels/crossing.json", level.Options{}))
	world := must(crowd.NewWorld(must(navmesh.Build(crossing.Outline)), crowd.Config{TickRate: 30}))
	for _, gate := range must(crossing.Gates()) {
		must(world.AddBuilding(gate))
	}
	for _, link := range must(crossing.Links()) {
		must(world.AddLink(link))
	}

	const tanks, boats, land, sea = 0, 1, 0, 1 // the level's profiles, and two layers
	radius, speed := fixmath.Ratio(1, 2), fixmath.Int(4)
	tank := must(world.Add(crowd.UnitDef{
		Position: fixmath.V(3, 10), Radius: radius, Speed: speed, Profile: tanks, Keys: 1, Layer: land, Ignores: 1 << sea,
	}))
	boat := must(world.Add(crowd.UnitDef{
		Position: fixmath.V(31, 2), Radius: radius, Speed: speed, Profile: boats, Layer: sea, Ignores: 1 << land,
	}))
	must(0, world.Order(crowd.Order{Target: crowd.Point(fixmath.V(58, 6))}, tank))
	must(0, world.Order(crowd.Order{Target: crowd.Point(fixmath.V(35, 30))}, boat))

	names := map[crowd.UnitID]string{tank: "tank", boat: "boat"}
	for range 20 * world.TickRate() {
		world.Step()
		for event := range world.Events() {
			fmt.Println(names[event.Unit], event.Kind)
		}
	}
	// Output:
	// tank entered link
	// boat arrived
	// tank left link
	// tank arrived
}
