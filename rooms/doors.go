package rooms

import (
	"slices"

	"github.com/fixnav/fixnav/fixmath"
)

// chooseDoorways returns the walls that get a door: each room's way home, which makes a
// tree, and others by chance.
func (l *layout) chooseDoorways(rand fixmath.Rand) []side {
	var doorways []side
	for _, room := range l.clusters {
		if !room.isOriginal() {
			continue
		}
		walls := l.bestWalls(room)
		home := room.wayHome(walls)
		for _, wall := range walls {
			if wall != home && !rand.Chance(l.options.Loops) {
				continue
			}
			doorways = append(doorways, wall)
			if wall.farRoom() != room.twin && room.twin != room {
				doorways = append(doorways, l.imageOfSide(wall))
			}
		}
	}
	return doorways
}

// wayHome returns the wall that gives the shortest walk to the first room, and records that
// walk. So the longest walks end at the level's rim, and that is where the bases go. The first
// room's way is to its twin, if it has one.
func (c *cluster) wayHome(walls []side) side {
	var home side
	for _, wall := range walls {
		other := wall.farRoom()
		if other == c.twin && c.index > 0 {
			continue
		}
		walk := other.walk.Add(other.heart.Distance(wall.middle())).Add(c.heart.Distance(wall.middle()))
		if home.cell == nil || walk.Less(c.walk) {
			home, c.walk = wall, walk
		}
	}
	c.twin.walk = c.walk
	return home
}

// bestWalls returns, for the room's twin and each earlier neighbour, the shared wall that
// is least out of the way between their hearts.
func (l *layout) bestWalls(room *cluster) []side {
	var best []side
	for wall := range room.walls() {
		if !l.mayHaveDoor(wall) {
			continue
		}
		other := wall.farRoom()
		rival := slices.IndexFunc(best, func(s side) bool { return s.farRoom() == other })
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
	room, other := wall.cell.room, wall.farRoom()
	if other == room.twin {
		return l.symmetry.Image(wall.middle()) == wall.middle()
	}
	return other != nil && other.index < room.index
}

func detour(wall side) fixmath.Num {
	middle := wall.middle()
	return middle.DistanceSq(wall.cell.room.heart).Add(middle.DistanceSq(wall.farRoom().heart))
}
