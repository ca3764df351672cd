package crowd_test

import (
	"fmt"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// train adds soldiers on free ground round a point.
func train(world *crowd.World, count int, near fixmath.Vec2) []crowd.UnitID {
	soldier := crowd.UnitDef{Radius: fixmath.Ratio(1, 2), Speed: fixmath.Int(6)}
	squad := make([]crowd.UnitID, count)
	for i := range squad {
		soldier.Position, _ = world.FreeSpotNear(near, soldier.Agent())
		squad[i], _ = world.Add(soldier)
	}
	return squad
}

// playFor steps the world for some seconds, and counts the events of each kind.
func playFor(world *crowd.World, seconds int) map[crowd.EventKind]int {
	counts := map[crowd.EventKind]int{}
	for range seconds * world.TickRate() {
		world.Step()
		for event := range world.Events() {
			counts[event.Kind]++
		}
	}
	return counts
}

// A worker goes between a mine and a hall. It waits at each until the game says that its work there is done.
func Example_workers() {
	const dig, deliver = 1, 2
	world := newCanyon()
	hall, _ := world.AddBuilding(navmesh.ObstacleDef{Polygon: navmesh.Rect(fixmath.V(5, 5), fixmath.V(10, 10))})
	mine, _ := world.AddBuilding(navmesh.ObstacleDef{Polygon: navmesh.Rect(fixmath.V(25, 20), fixmath.V(28, 23))})
	worker := train(world, 1, fixmath.V(12, 12))[0]
	_ = world.Order(crowd.Order{Target: crowd.Building(mine), Wait: true, Repeat: true, Tag: dig}, worker)
	_ = world.Order(crowd.Order{Target: crowd.Building(hall), Wait: true, Repeat: true, Tag: deliver, Queue: true}, worker)

	ore, digging := 2, 0
	for range 30 * world.TickRate() {
		world.Step()
		for event := range world.Events() {
			switch {
			case event.Kind == crowd.TargetLost: // that order is over, and the one to the hall begins
				fmt.Println("the mine is gone")
			case event.Kind == crowd.UnitArrived && event.Tag == dig:
				fmt.Println("digs")
				digging = world.TickRate()
			case event.Kind == crowd.UnitArrived && event.Tag == deliver:
				fmt.Println("delivers")
				_ = world.Proceed(worker)
			}
		}
		if digging--; digging == 0 {
			if ore--; ore == 0 {
				_ = world.RemoveBuilding(mine)
			} else {
				_ = world.Proceed(worker)
			}
		}
	}
	unit, _ := world.Unit(worker)
	fmt.Println(unit.State)
	// Output:
	// digs
	// delivers
	// digs
	// the mine is gone
	// delivers
	// idle
}

// Each soldier of a squad leaves the march for an enemy in sight, and takes it up again when there is none.
func Example_attackMove() {
	const enemies = 1 // a layer
	world := newCanyon()
	squad := train(world, 8, fixmath.V(5, 42))
	_, _ = world.Add(crowd.UnitDef{Position: fixmath.V(30, 46), Radius: fixmath.Int(1), Layer: enemies})
	_ = world.Order(crowd.Order{Target: crowd.Point(fixmath.V(80, 42))}, squad...)

	isEnemy := func(unit crowd.Unit) bool { return unit.Layer == enemies }
	sight, weapon, health := fixmath.Int(10), fixmath.Int(3), 200
	for range 40 * world.TickRate() {
		for _, id := range squad {
			soldier, _ := world.Unit(id)
			foe, _ := world.Nearest(soldier.Position, sight, isEnemy)
			if foe == 0 {
				_ = world.Resume(id)
				continue
			}
			_ = world.Order(crowd.Order{Target: crowd.Follow(foe), Range: weapon, InSight: true, Interrupt: true}, id)
			if soldier, _ = world.Unit(id); soldier.State != crowd.Arrived {
				continue
			}
			_ = world.Face(crowd.Follow(foe), id)
			if health--; health == 0 {
				fmt.Println("the tower falls")
				_ = world.Remove(foe)
			}
		}
		world.Step()
	}
	last, _ := world.Unit(squad[7])
	fmt.Println(last.State, "at", world.AppendOrders(nil, last.ID)[0].Target)
	// Output:
	// the tower falls
	// arrived at point (80, 42)
}

// Guards go round three posts as one group, until they get another order.
func Example_patrol() {
	world := newCanyon()
	guards := train(world, 6, fixmath.V(8, 8))
	for i, post := range []fixmath.Vec2{fixmath.V(30, 8), fixmath.V(30, 40), fixmath.V(8, 8)} {
		_ = world.Order(crowd.Order{Target: crowd.Point(post), Repeat: true, Together: true, Queue: i > 0, Tag: uint64(i)}, guards...)
	}

	var passed []uint64
	for tick := 0; tick < 60*world.TickRate() && len(passed) < 7; tick++ {
		world.Step()
		for event := range world.Events() {
			if event.Kind == crowd.UnitArrived && event.Unit == guards[0] {
				passed = append(passed, event.Tag)
			}
		}
	}
	fmt.Println(passed)
	// Output: [0 1 2 0 1 2 0]
}

// Pikemen and archers march round the rock in a line, and stand facing east with the pikes in front.
func Example_formations() {
	world := newCanyon()
	pikemen, archers := train(world, 6, fixmath.V(10, 10)), train(world, 6, fixmath.V(18, 10))

	// The two calls make one group. Slots are 1.25 apart, so a width of 7 is a rank of six.
	line := crowd.Order{Target: crowd.Point(fixmath.V(85, 20)), Formation: crowd.Line, Width: fixmath.Int(7), Face: true, Facing: 0}
	_ = world.Order(line, pikemen...)
	line.Precedence = 1
	_ = world.Order(line, archers...)
	fmt.Println(playFor(world, 40))
	front, _ := world.AppendInPolygon(nil, navmesh.Rect(fixmath.V(85, 0), fixmath.V(100, 50)))
	fmt.Println(front)

	// A shape of the game's own. X is forwards and Y to the left; those without a slot stand behind.
	vee, _ := world.AddFormation([]fixmath.Vec2{fixmath.V(0, 0), fixmath.V(2, 2), fixmath.V(2, -2), fixmath.V(4, 4), fixmath.V(4, -4)})
	_ = world.Order(crowd.Order{Target: crowd.Point(fixmath.V(85, 40)), Formation: vee}, pikemen...)
	fmt.Println(playFor(world, 20))
	// Output:
	// map[arrived:12]
	// [0v1 1v1 2v1 3v1 4v1 5v1]
	// map[arrived:6]
}
