package rooms

import (
	"slices"

	"github.com/fixnav/fixnav/fixmath"
)

// chooseDoorways returns the walls that get a door: one between each room and its parent,
// which makes a tree, and others by chance.
func (l *layout) chooseDoorways(rand fixmath.Rand) []side {
	var doorways []side
	for _, room := range l.clusters {
		if !room.isOriginal() {
			continue
		}
		for _, wall := range l.bestWalls(room) {
			other := wall.reversed().cell.room
			needed := other == room.parent || room.parent == nil && other == room.twin
			if !needed && !rand.Chance(l.options.Loops) {
				continue
			}
			doorways = append(doorways, wall)
			if other != room.twin && room.twin != room {
				doorways = append(doorways, l.imageOfSide(wall))
			}
		}
	}
	return doorways
}

// bestWalls returns, for the room's twin and each earlier neighbour, the shared wall that
// is least out of the way between their hearts.
func (l *layout) bestWalls(room *cluster) []side {
	var best []side
	for wall := range room.walls() {
		if !l.mayHaveDoor(wall) {
			continue
		}
		other := wall.reversed().cell.room
		rival := slices.IndexFunc(best, func(s side) bool { return s.reversed().cell.room == other })
		if rival < 0 {
			best = append(best, wall)
		} else if detour(wall).Less(detour(best[rival])) {
			best[rival] = wall
		}
	}
	return best
}

// mayHaveDoor leaves each pair of rooms to the later one. Twins may only use a wall that
// is its own image, since any other would give them two doors.
func (l *layout) mayHaveDoor(wall side) bool {
	room, other := wall.cell.room, wall.reversed().cell.room
	if other == room.twin {
		return l.symmetry.Image(wall.middle()) == wall.middle()
	}
	return other != nil && other.index < room.index
}

func detour(wall side) fixmath.Num {
	middle := wall.middle()
	return middle.DistanceSq(wall.cell.room.heart).Add(middle.DistanceSq(wall.reversed().cell.room.heart))
}
