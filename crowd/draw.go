package crowd

import (
	"iter"

	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/flowfield"
	"github.com/fixnav/fixnav/navmesh"
)

// Canvas is what a world draws itself on, in any engine. Each shape comes with its Subject, by which the
// canvas picks a colour. A polygon's points are valid only during the call, and it may be concave.
type Canvas interface {
	Line(of Subject, from, to fixmath.Vec2)
	Disc(of Subject, center fixmath.Vec2, radius fixmath.Num)
	Polygon(of Subject, points []fixmath.Vec2)
}

// Subject says what a shape shows. The fields that do not apply to its Part are zero.
type Subject struct {
	Part Part
	// Unit is whose shape it is, from PartField on.
	Unit Unit
	// Kind, Keys and Tag are those of paint, a building or a link.
	Kind navmesh.Kind
	Keys navmesh.Keys
	Tag  uint64
}

// Part is one kind of thing that a world can draw. Parts are combined with |.
type Part uint32

// The parts, in the order in which they are drawn.
const (
	// PartMesh is a polygon for each triangle that profile 0 can walk.
	PartMesh Part = 1 << iota
	// PartBuildings is a polygon for each building, gate and patch of paint.
	PartBuildings
	// PartWalls is a line for each wall.
	PartWalls
	// PartLinks is a line for each way in which a link leads.
	PartLinks
	// PartRoutes is a polygon for each route, at its width.
	PartRoutes
	// PartField is a grid of short lines, each along the way that a unit would take from there to its target.
	// It is drawn for the first unit that has an order, and costs a flow field.
	PartField
	// PartSight is a polygon round all that a unit sees.
	PartSight
	// PartAims is a chain of lines from each moving unit through the points that it is about to pass.
	PartAims
	// PartSlots is a disc where each member of a formation is to stand. Unless the order has a Facing,
	// that is known only near the goal.
	PartSlots
	// PartUnits is a disc for each unit, and PartVelocities a line to where it would be in a second.
	PartUnits
	PartVelocities
)

// View says what to draw.
type View struct {
	Parts Part
	// Units, unless empty, are the only ones for which the parts from PartField on are drawn.
	Units []UnitID
	// Min and Max are the corners of the rectangle that PartField covers. If they are equal, it covers the level.
	Min, Max fixmath.Vec2
	// Sight and Range are the profile with which PartSight looks, and how far.
	Sight navmesh.ProfileID
	Range fixmath.Num
}

const (
	// fieldLines is the number of lines along the longer side of PartField's grid.
	fieldLines = 56
	// outlineGoals is about how many points stand for a building's outline. With fewer, the lines near it would not meet it squarely.
	outlineGoals = 64
)

// Draw shows the world on a canvas, which must not change it meanwhile.
// What cannot be drawn, such as sight with a profile that the level lacks, is left out.
func (w *World) Draw(canvas Canvas, view View) {
	w.drawGround(canvas, view.Parts)
	for row := 0; view.Parts&PartRoutes != 0 && row < len(w.planner.Table.Routes); row++ {
		if w.drawn = w.planner.Table.AppendOutline(w.drawn[:0], row); len(w.drawn) > 2 {
			canvas.Polygon(Subject{Part: PartRoutes}, w.drawn)
		}
	}
	if view.Parts&PartField != 0 {
		for u := range w.inView(&view) {
			if goals := w.goalsOf(u.ID); len(goals) > 0 && !u.Flying {
				w.drawField(canvas, &view, u, goals)
				break
			}
		}
	}
	for part := PartSight; part <= PartVelocities; part <<= 1 {
		if view.Parts&part != 0 {
			for u := range w.inView(&view) {
				w.drawUnit(canvas, &view, Subject{Part: part, Unit: u})
			}
		}
	}
}

func (w *World) drawGround(canvas Canvas, parts Part) {
	if parts&PartMesh != 0 {
		for triangle := range w.terrain.Layer.Triangles() {
			w.drawn = append(w.drawn[:0], triangle[:]...)
			canvas.Polygon(Subject{Part: PartMesh}, w.drawn)
		}
	}
	if parts&PartBuildings != 0 {
		for _, def := range w.Buildings() {
			canvas.Polygon(Subject{Part: PartBuildings, Kind: def.Kind, Keys: def.Keys, Tag: def.Tag}, def.Polygon)
		}
	}
	if parts&PartWalls != 0 {
		for wall := range w.Walls() {
			canvas.Line(Subject{Part: PartWalls}, wall.A, wall.B)
		}
	}
	if parts&PartLinks != 0 {
		for _, link := range w.terrain.Layer.Links() {
			of := Subject{Part: PartLinks, Keys: link.Keys, Tag: link.Tag}
			if canvas.Line(of, link.From, link.To); link.TwoWay {
				canvas.Line(of, link.To, link.From)
			}
		}
	}
}

// inView yields those of a view's units that are on the map.
func (w *World) inView(view *View) iter.Seq[Unit] {
	return func(yield func(Unit) bool) {
		if len(view.Units) == 0 {
			w.Units()(func(u Unit) bool { return u.State == Garrisoned || yield(u) })
		}
		for _, id := range view.Units {
			if u, ok := w.Unit(id); ok && u.State != Garrisoned && !yield(u) {
				return
			}
		}
	}
}

func (w *World) drawUnit(canvas Canvas, view *View, of Subject) {
	u := &of.Unit
	switch row := w.units.Row(int32(u.ID.Index())); {
	case of.Part == PartSight:
		eyes := w.agentOf(u.ID)
		eyes.Profile = view.Sight
		if w.drawn, _ = w.query.AppendSeen(w.drawn[:0], eyes, u.Position, view.Range); len(w.drawn) > 2 {
			canvas.Polygon(of, w.drawn)
		}
	case of.Part == PartAims && u.State == Moving:
		w.drawn = w.AppendRoute(append(w.drawn[:0], u.Position), u.ID)
		for i, point := range w.drawn[1:] {
			canvas.Line(of, w.drawn[i], point)
		}
	case of.Part == PartSlots && row.Marks.Has(unit.Placed):
		canvas.Disc(of, w.units.Detail(row.Index).Place.Point().Vec(), u.Radius)
	case of.Part == PartSlots && row.Order.Kind.IsGiven() && row.Order.Formation != 0 && row.Order.Options.Has(unit.Faces):
		if detail := w.units.DetailOf(row.Index); detail.Among > 0 {
			canvas.Disc(of, row.Order.Target.Point().Vec().Add(detail.Slot.Point().Vec().Rotate(detail.Extras.Facing)), u.Radius)
		}
	case of.Part == PartUnits:
		canvas.Disc(of, u.Position, u.Radius)
	case of.Part == PartVelocities && u.Velocity != fixmath.Vec2{}:
		canvas.Line(of, u.Position, u.Position.Add(u.Velocity))
	}
}

// goalsOf returns the points to one of which a unit's order leads.
func (w *World) goalsOf(id UnitID) []fixmath.Vec2 {
	u := w.units.Row(int32(id.Index()))
	if !u.Order.Kind.IsGiven() {
		return nil
	}
	var goal group.Goal
	switch w.groups.Locate(&goal, u.Order); {
	case goal.Lost:
		return nil
	case goal.Ring != nil:
		return pointsAlong(goal.Ring)
	case goal.Points != nil:
		return goal.Points
	}
	return []fixmath.Vec2{goal.Centre.Vec()}
}

// pointsAlong returns a ring's corners, and as many points between each two.
func pointsAlong(ring []fixmath.Vec2) (points []fixmath.Vec2) {
	steps := max(outlineGoals/len(ring), 1)
	for i, from := range ring {
		side := ring[(i+1)%len(ring)].Sub(from)
		for step := range steps {
			points = append(points, from.Add(side.Mul(fixmath.Ratio(step, steps))))
		}
	}
	return points
}

func (w *World) drawField(canvas Canvas, view *View, u Unit, goals []fixmath.Vec2) {
	agent, low, high := w.agentOf(u.ID), view.Min.Min(view.Max), view.Min.Max(view.Max)
	field, err := flowfield.New(w.query, flowfield.Def{Agent: agent, Goals: goals})
	if err != nil {
		return
	}
	if low == high {
		low, high = w.terrain.Layer.Bounds()
	}
	limit := fixmath.V(navmesh.MaxCoordinate, navmesh.MaxCoordinate)
	low, high = low.Max(limit.Neg()).Min(limit), high.Max(limit.Neg()).Min(limit)
	gap := high.X.Sub(low.X).Max(high.Y.Sub(low.Y)).Div(fixmath.Int(fieldLines)).Max(fixmath.Ratio(1, 64))
	for y := low.Y; y.Less(high.Y); y = y.Add(gap) {
		for x := low.X; x.Less(high.X); x = x.Add(gap) {
			at := fixmath.Vec2{X: x, Y: y}
			if fits, _ := w.query.IsClear(agent, at); !fits {
				continue
			}
			if sample, err := field.At(at); err == nil && sample.Direction != (fixmath.Vec2{}) {
				canvas.Line(Subject{Part: PartField, Unit: u}, at, at.Add(sample.Direction.Mul(gap.Mul(fixmath.Ratio(3, 5)))))
			}
		}
	}
}
