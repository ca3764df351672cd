package rooms

import (
	"slices"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// addPillars stands pillars on inner corners. Doors and spawn points lie on the lanes
// between corners, so no pillar is in their way.
func (l *Level) addPillars(clusters []*cluster, rand fixmath.Rand) {
	if l.Options.Pillars.IsZero() {
		return
	}
	for _, room := range clusters {
		if !room.isOriginal() {
			continue
		}
		corners := room.innerCorners()
		for i, corner := range corners {
			image := l.Options.Symmetry.Image(corner)
			decided := slices.Contains(corners[:i], image)
			if decided || !rand.Chance(l.Options.Pillars) {
				continue
			}
			l.addPillar(room, corner)
			if image != corner {
				l.addPillar(room.twin, image)
			}
		}
	}
}

func (l *Level) addPillar(room *cluster, corner fixmath.Vec2) {
	outline := tilings[l.Options.Grid].pillar
	centre, radius := l.toWorld(corner), l.Options.pillarRadius()
	pillar := make(navmesh.Polygon, len(outline))
	for i, spoke := range outline {
		pillar[i] = centre.Add(spoke.WithLength(radius))
	}
	l.Rooms[room.index].Pillars = append(l.Rooms[room.index].Pillars, pillar)
	l.Outline.Obstacles = append(l.Outline.Obstacles, pillar)
}

// innerCorners returns the corners that no wall touches.
func (c *cluster) innerCorners() []fixmath.Vec2 {
	var seen []fixmath.Vec2
	for wall := range c.walls() {
		seen = append(seen, wall.start())
	}
	onWalls := len(seen)
	for _, member := range c.cells {
		for s := range member.sides() {
			if !slices.Contains(seen, s.start()) {
				seen = append(seen, s.start())
			}
		}
	}
	return seen[onWalls:]
}
