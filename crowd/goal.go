package crowd

import (
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/navmesh"
)

// goal is a target as it stands on this tick.
type goal struct {
	// centre and radius are those of a point or a unit.
	centre geom.Point
	radius int64
	// unit is the row of a unit, or noUnit.
	unit   int32
	ring   navmesh.Polygon
	points []fixmath.Vec2
	// lost says that the target is gone, moves that it is a unit that is awake,
	// and jumped that it has been put somewhere since the last step.
	lost, moves, jumped bool
}

const noUnit = -1

// locate brings the goal of an order up to date.
func (w *World) locate(g *goal, o *unit.Order) {
	g.unit = noUnit
	switch o.Kind {
	case unit.ToUnit:
		index, ok := w.indexOf(UnitID(o.Handle()))
		if g.lost = !ok || !w.units.Status[index].Flags.Has(unit.Present); !g.lost {
			g.centre, g.radius, g.unit = w.units.Position[index].Point(), int64(w.units.Traits[index].Radius), index
			g.moves, g.jumped = w.units.Status[index].Flags.Has(unit.Awake), w.units.Status[index].Flags.Has(unit.Jumping)
		}
	case unit.ToBuilding:
		def, ok := w.layer.Obstacle(navmesh.ObstacleID(o.Handle()))
		g.ring, g.lost = def.Polygon, !ok
	case unit.ToField:
		g.points = w.goalSets.goalsOf(FieldID(o.Handle()))
		g.lost = g.points == nil
	default:
		g.centre = o.Target.Point()
	}
}

// nearest returns the goal's centre, or the one of its points or the point of its outline that is nearest to p.
func (g *goal) nearest(p geom.Point) geom.Point {
	if g.ring != nil {
		return nearestOnRing(g.ring, p)
	}
	best := g.centre
	for i, point := range g.points {
		if next := geom.FromVec(point); i == 0 || next.Sub(p).LengthSq() < best.Sub(p).LengthSq() {
			best = next
		}
	}
	return best
}

// touching is the least range to a unit or a building. Walls would keep a unit from a lesser one.
const touching = geom.One / 128

// hasReach reports whether the order ends by where the unit's edge is, and not its centre.
func hasReach(o *unit.Order) bool { return o.Range != 0 || o.Kind.Surrounds() }

// reach returns how near to goal.nearest a unit's centre must come.
func (g *goal) reach(o *unit.Order, radius int64) int64 {
	if !hasReach(o) {
		return 0
	}
	return max(int64(o.Range), touching) + radius + g.radius
}
