package crowd_test

import (
	"fmt"
	"log"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// newCanyon returns a world 100 wide and 50 high, with a rock in the middle.
func newCanyon() *crowd.World {
	mesh, err := navmesh.Build(navmesh.Outline{
		Floors:    []navmesh.Polygon{navmesh.Rect(fixmath.V(0, 0), fixmath.V(100, 50))},
		Obstacles: []navmesh.Polygon{navmesh.Rect(fixmath.V(40, 0), fixmath.V(60, 35))},
	})
	if err != nil {
		log.Fatal(err)
	}
	world, err := crowd.NewWorld(mesh, crowd.Config{TickRate: 30})
	if err != nil {
		log.Fatal(err)
	}
	return world
}

func Example() {
	world := newCanyon()
	tank, err := world.Add(crowd.UnitDef{Position: fixmath.V(10, 12), Radius: fixmath.Ratio(3, 4), Speed: fixmath.Int(3)})
	if err != nil {
		log.Fatal(err)
	}
	if err := world.Order(crowd.Order{Target: crowd.Point(fixmath.V(90, 40))}, tank); err != nil {
		log.Fatal(err)
	}
	for range 40 * world.TickRate() {
		world.Step()
		for event := range world.Events() {
			unit, _ := world.Unit(event.Unit)
			fmt.Println(event.Kind, "at", unit.Position, "after", world.Tick()/30, "s")
		}
	}
	// Output: arrived at (90, 40) after 29 s
}

// An attack-move interrupts the march for each enemy that comes into sight.
func ExampleWorld_Resume() {
	const enemy = 1
	world := newCanyon()
	knight, _ := world.Add(crowd.UnitDef{Position: fixmath.V(5, 40), Radius: fixmath.Ratio(1, 2), Speed: fixmath.Int(6)})
	_, _ = world.Add(crowd.UnitDef{Position: fixmath.V(30, 44), Radius: fixmath.Ratio(1, 2), Tag: enemy})
	_ = world.Order(crowd.Order{Target: crowd.Point(fixmath.V(60, 40))}, knight)

	for range 400 {
		self, _ := world.Unit(knight)
		foe, _ := world.Nearest(self.Position, fixmath.Int(8), func(unit crowd.Unit) bool { return unit.Tag == enemy })
		switch {
		case foe == 0:
			_ = world.Resume(knight)
		case self.State == crowd.Arrived:
			fmt.Println("strikes", foe)
			_ = world.Remove(foe)
		default:
			_ = world.Order(crowd.Order{Target: crowd.Follow(foe), Range: fixmath.Int(1), Interrupt: true}, knight)
		}
		world.Step()
	}
	self, _ := world.Unit(knight)
	fmt.Println(self.State, "at", self.Position)
	// Output:
	// strikes 1v1
	// arrived at (60, 40)
}

func ExampleWorld_FreeSpot() {
	world := newCanyon()
	barracks, _ := world.AddBuilding(navmesh.ObstacleDef{Polygon: navmesh.Rect(fixmath.V(10, 10), fixmath.V(14, 14))})
	soldier, rally := navmesh.Agent{Radius: fixmath.Ratio(1, 2)}, fixmath.V(30, 12)
	spot, err := world.FreeSpot(barracks, soldier, rally)
	fmt.Println(spot, err)
	// Output: (14.5, 12) <nil>
}

// A late order makes a rollback game go back, and play the ticks again.
func ExampleWorld_Restore() {
	world := newCanyon()
	scout, _ := world.Add(crowd.UnitDef{Position: fixmath.V(5, 5), Speed: fixmath.Int(30)})
	saved := world.AppendSnapshot(nil)
	for range 3 {
		world.Step()
	}

	if err := world.Restore(saved); err != nil {
		log.Fatal(err)
	}
	_ = world.Order(crowd.Order{Target: crowd.Point(fixmath.V(7, 5))}, scout)
	for range 3 {
		world.Step()
	}
	unit, _ := world.Unit(scout)
	fmt.Println(world.Tick(), unit.Position)
	// Output: 3 (7, 5)
}
