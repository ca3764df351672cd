package rooms_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/rooms"
)

// Seven hexagonal rooms, and the walk from one base to the other.
func Example() {
	level, err := rooms.Generate(rooms.Options{
		Seed: 7, Grid: rooms.Hex, Rooms: 7, MinCells: 1,
		CellSize: fixmath.Int(10), DoorWidth: fixmath.Int(4), Symmetry: rooms.HalfTurn, Sprawl: fixmath.Int(1),
	})
	if err != nil {
		log.Fatal(err)
	}
	mesh, err := navmesh.Build(level.Outline)
	if err != nil {
		log.Fatal(err)
	}

	red, blue := level.Rooms[level.Bases[0]], level.Rooms[level.Bases[1]]
	request := navmesh.PathRequest{Agent: navmesh.Agent{Radius: fixmath.Int(2)}, From: red.Spawn, To: blue.Spawn}
	var path navmesh.Path
	if err := mesh.NewQuery().FindPath(request, &path); err != nil {
		log.Fatal(err)
	}
	fmt.Println(red.Spawn, "to", blue.Spawn, "is", path.Status, "in", path.Length.Round())
	// Output:
	// (51.96167, 0) to (-51.96167, 0) is complete in 104
}

// The doors are the edges of a graph. Without Loops, it is a tree.
func ExampleDoor() {
	level, err := rooms.Generate(rooms.Options{Seed: 1, Grid: rooms.Square, Rooms: 4})
	if err != nil {
		log.Fatal(err)
	}
	for _, door := range level.Doors {
		fmt.Println("rooms", door.Rooms, "meet at", door.Center)
	}
	// Output:
	// rooms [0 1] meet at (0, -5)
	// rooms [0 2] meet at (-5, 10)
	// rooms [0 3] meet at (20, -5)
}

// A gold mine for each player, as far from one base as the other is from the other.
func ExampleSymmetry_Image() {
	level, err := rooms.Generate(rooms.Options{Seed: 3, Grid: rooms.Square, Rooms: 8, Symmetry: rooms.Mirror})
	if err != nil {
		log.Fatal(err)
	}
	mine := level.Rooms[level.Bases[0]].Cells[0]
	fmt.Println(mine, level.Options.Symmetry.Image(mine))
	// Output:
	// (35, 10) (-35, 10)
}

func ExampleOptionError() {
	_, err := rooms.Generate(rooms.Options{DoorWidth: fixmath.Int(9)})
	if refusal, ok := errors.AsType[*rooms.OptionError](err); ok {
		fmt.Println(refusal.Option)
		fmt.Println(refusal.Reason)
	}
	// Output:
	// DoorWidth
	// 9 is not between 0.01563 and 8, with hex cells of size 10 and walls 1 thick
}
