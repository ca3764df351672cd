package crowd

import (
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
)

// Canvas is what a world draws itself on, in any engine. Each shape comes with the Part that it
// shows, by which the canvas picks a colour. A polygon's points are valid only during the call.
type Canvas interface {
	Line(part Part, from, to fixmath.Vec2)
	Disc(part Part, center fixmath.Vec2, radius fixmath.Num)
	Polygon(part Part, points []fixmath.Vec2)
}

// Part is one kind of thing that a world can draw. Parts are combined with |.
type Part uint32

// The parts, in the order in which they are drawn.
const (
	// PartMesh is a polygon for each walkable triangle, and PartWalls a line for each wall.
	PartMesh Part = 1 << iota
	PartWalls
	// PartRoutes is a polygon for each route, at its width.
	PartRoutes
	// PartAims is a line from each moving unit to the point that it heads for.
	PartAims
	// PartSlots is a disc where each member of a formation is to stand, once that is known.
	PartSlots
	// PartUnits is a disc for each unit, and PartVelocities a line to where it would be in a second.
	PartUnits
	PartVelocities
)

// Draw shows some parts of the world on a canvas, which must not use the world meanwhile.
func (w *World) Draw(canvas Canvas, parts Part) {
	if parts&PartMesh != 0 {
		for triangle := range w.terrain.Layer.Triangles() {
			w.drawn = append(w.drawn[:0], triangle[:]...)
			canvas.Polygon(PartMesh, w.drawn)
		}
	}
	if parts&PartWalls != 0 {
		for wall := range w.Walls() {
			canvas.Line(PartWalls, wall.A, wall.B)
		}
	}
	for row := 0; parts&PartRoutes != 0 && row < len(w.planner.Table.Routes); row++ {
		if w.drawn = w.planner.Table.AppendOutline(w.drawn[:0], row); len(w.drawn) > 2 {
			canvas.Polygon(PartRoutes, w.drawn)
		}
	}
	for part := PartAims; part <= PartVelocities; part <<= 1 {
		for i := 0; parts&part != 0 && i < len(w.units.Status); i++ {
			if u := w.units.Row(int32(i)); u.Flags.Has(unit.Present) {
				w.drawUnit(canvas, part, &u)
			}
		}
	}
}

func (w *World) drawUnit(canvas Canvas, part Part, u *unit.Row) {
	at, radius := u.At().Vec(), fixmath.FromRaw(u.Size())
	switch {
	case part == PartAims && u.State == unit.Moving && u.Marks.Has(unit.Planned):
		canvas.Line(part, at, u.Aim.Point().Vec())
	case part == PartSlots && u.Marks.Has(unit.Placed):
		canvas.Disc(part, w.units.Detail(u.Index).Place.Point().Vec(), radius)
	case part == PartUnits:
		canvas.Disc(part, at, radius)
	case part == PartVelocities && u.Velocity != unit.Spot{}:
		canvas.Line(part, at, at.Add(w.clock.PerSecond(u.Velocity)))
	}
}
