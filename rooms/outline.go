package rooms

import (
	"slices"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// This file turns the board into world coordinates. Every step rounds symmetrically about
// zero and treats a wall's two ends alike, so a symmetric board gives a symmetric level.

func (l *Level) toWorld(p fixmath.Vec2) fixmath.Vec2 { return p.Mul(l.Options.CellSize) }

func (l *Level) addRooms(clusters []*cluster) {
	l.Rooms = make([]Room, len(clusters))
	for i, c := range clusters {
		cells := make([]fixmath.Vec2, len(c.cells))
		for j, member := range c.cells {
			cells[j] = l.toWorld(member.centre)
		}
		l.Rooms[i] = Room{Cells: cells, Spawn: l.toWorld(c.heart), Twin: c.twin.index}
	}
}

func (l *Level) addDoors(doorways []side) {
	l.Doors = make([]Door, len(doorways))
	for i, wall := range doorways {
		var door Door
		for j, face := range [2]side{wall, wall.reversed()} {
			face.cell.doors |= 1 << face.index
			first, second := l.jambs(face)
			door.Floor = append(door.Floor, second, first)
			door.Rooms[j] = face.cell.room.index
			room := &l.Rooms[door.Rooms[j]]
			room.Doors = append(room.Doors, i)
		}
		slices.Sort(door.Rooms[:])
		door.Center = l.middleOf(wall)
		l.Doors[i] = door
	}
}

func (l *Level) middleOf(wall side) fixmath.Vec2 {
	return l.toWorld(wall.start().Add(wall.next().start())).Div(two)
}

// inset leads from a wall's centre line to its face.
func (l *Level) inset(wall side) fixmath.Vec2 {
	return wall.direction().Perp().WithLength(l.Options.WallThickness.Div(two))
}

// jambs returns the ends of a door on a wall's face, in the wall's direction. They are
// corners of both the room's floor and the door's, so the mesh has no crossing to round.
func (l *Level) jambs(wall side) (first, second fixmath.Vec2) {
	sill := l.middleOf(wall).Add(l.inset(wall))
	half := wall.direction().WithLength(l.Options.DoorWidth.Div(two))
	return sill.Sub(half), sill.Add(half)
}

// mitre returns the point where the faces of two consecutive walls meet.
func (l *Level) mitre(before, after side) fixmath.Vec2 {
	cosine := before.direction().Dot(after.direction())
	return l.toWorld(after.start()).Add(l.inset(before).Add(l.inset(after)).Div(one.Add(cosine)))
}

func (l *Level) addFloors(clusters []*cluster) {
	for i, c := range clusters {
		var floor navmesh.Polygon
		for wall := range c.walls() {
			if wall.hasDoor() {
				first, second := l.jambs(wall)
				floor = append(floor, first, second)
			}
			if next := wall.nextWall(); next.direction() != wall.direction() {
				floor = append(floor, l.mitre(wall, next))
			}
		}
		l.Rooms[i].Floor = floor
		l.Outline.Floors = append(l.Outline.Floors, floor)
	}
	for _, door := range l.Doors {
		l.Outline.Floors = append(l.Outline.Floors, door.Floor)
	}
}
