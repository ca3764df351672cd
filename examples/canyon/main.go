// Canyon marches an army between two points that a designer marked on a Tiled map.
// Run it from the root of the checkout.
package main

import (
	"fmt"
	"log"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/level"
	"github.com/fixnav/fixnav/navmesh"
)

func main() {
	canyon := must(level.Load("testdata/levels/canyon.tmx", level.Options{})) // or an .ldtk file
	world := must(crowd.NewWorld(must(navmesh.Build(canyon.Outline)), crowd.Config{TickRate: 30}))
	west, _ := canyon.Object("west start")
	east, _ := canyon.Object("east start")
	army := make([]crowd.UnitID, 20)
	for i := range army {
		army[i] = must(world.Add(crowd.UnitDef{Position: west.Center(), Radius: fixmath.Ratio(2, 5), Speed: fixmath.Int(4)}))
	}
	check(world.Order(crowd.Order{Target: crowd.Point(east.Center())}, army...))
	play(world) // your game's loop, which calls world.Step() 30 times a second
}

// play runs half a minute of the game at once, and says where everyone ended up.
func play(world *crowd.World) {
	for range 900 {
		world.Step()
	}
	for unit := range world.Units() {
		fmt.Println(unit.State, "at", unit.Position)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
