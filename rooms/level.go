package rooms

import (
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// Level is a generated level.
type Level struct {
	// Options are those it was made from, with the defaults filled in.
	Options Options
	// Outline is the input of navmesh.Build. Its floors are those of the rooms and then those
	// of the doors, and its obstacles are the pillars. It shares their memory.
	Outline navmesh.Outline
	// Rooms are numbered in the order they grew, from the origin.
	Rooms []Room
	// Doors are the edges of the graph of rooms, which is connected.
	Doors []Door
	// Bases are the two rooms whose spawn points are farthest apart, walking straight from
	// door to door; in a symmetric level, the two twins that are. A lone room is both.
	Bases [2]int
}

// Room is a cluster of cells with a wall round it.
type Room struct {
	// Floor is a simple anticlockwise ring along the inner face of the wall.
	Floor navmesh.Polygon
	// Pillars stand on the floor.
	Pillars []navmesh.Polygon
	// Cells are the centres of the cells. A disc as wide as a door fits at each.
	Cells []fixmath.Vec2
	// Spawn is a point near the middle where a disc as wide as a door fits.
	Spawn fixmath.Vec2
	// Doors are indices into Level.Doors, ascending.
	Doors []int
	// Twin is the room that the level's symmetry takes this one to, which may be itself.
	Twin int
}

// Door is the only opening between two rooms.
type Door struct {
	// Rooms are indices into Level.Rooms, the lower first.
	Rooms [2]int
	// Center is the middle of the opening.
	Center fixmath.Vec2
	// Floor is the rectangle cut out of the wall. As an obstacle, it shuts the door.
	Floor navmesh.Polygon
}

// Generate returns the level that the options describe, the same on every platform.
// Its error is an *OptionError.
func Generate(options Options) (*Level, error) {
	if err := options.resolve(); err != nil {
		return nil, err
	}
	// Each phase has its own generator, so that more loops or pillars move nothing else.
	seeds := fixmath.NewRand(options.Seed)
	plan := newLayout(options, fixmath.NewRand(seeds.Uint64()))
	if err := plan.spread(); err != nil {
		return nil, err
	}
	doorways := plan.chooseDoorways(fixmath.NewRand(seeds.Uint64()))

	level := &Level{Options: options}
	level.addRooms(plan.clusters)
	level.addDoors(doorways)
	level.addFloors(plan.clusters)
	level.addPillars(plan.clusters, fixmath.NewRand(seeds.Uint64()))
	level.Bases = level.farthestRooms()
	return level, nil
}
