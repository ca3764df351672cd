package navmesh

import (
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/path/land"
)

// Hit is the outcome of a [Query.Sweep]. Unless it is Blocked, only Position is set.
type Hit struct {
	// Blocked says that the agent cannot go the whole way.
	Blocked bool
	// Embedded says that it is blocked because its start is not clear. It then stays
	// there, and the hit is that of the nearest wall.
	Embedded bool
	// Position is where the agent's centre stops.
	Position fixmath.Vec2
	// Point is where it touches the wall.
	Point fixmath.Vec2
	// Normal is the unit vector from Point out of the wall.
	Normal fixmath.Vec2
	// Obstacle is the layer's obstacle that was hit, or zero for the level's own walls.
	Obstacle ObstacleID
}

// Sweep moves the agent in a straight line until a wall stops it. An agent that starts against
// a wall can move along it or away from it. With the zero Agent it is an exact raycast, which
// may run along walls and touch corners, and never slips between shapes that touch.
func (q *Query) Sweep(agent Agent, from, to fixmath.Vec2) (Hit, error) {
	if err := q.check(agent, from, to); err != nil {
		return Hit{}, err
	}
	raw := q.probe.Sweep(q.mesh(agent), probe.NoHint, geom.FromVec(from), geom.FromVec(to), agent.Radius.Raw())
	hit := Hit{
		Blocked: raw.Blocked, Embedded: raw.Embedded,
		Position: raw.Position.Vec(), Point: raw.Point.Vec(), Normal: raw.Normal().Vec(),
	}
	if q.layer != nil && raw.Wall != (geom.Segment{}) {
		hit.Obstacle = q.obstacleBehind(q.view(agent), raw.Wall, raw.Point)
	}
	return hit, nil
}

// Slide moves the agent towards to, and spends what is left of the move along the walls that it
// meets. It never ends in or beyond a wall, however long the move, nor where shapes touch. A start that is not clear
// is first moved as by [Query.Nearest].
func (q *Query) Slide(agent Agent, from, to fixmath.Vec2) (fixmath.Vec2, error) {
	if err := CheckPoint(to); err != nil {
		return fixmath.Vec2{}, err
	}
	start, err := q.Nearest(agent, from)
	if err != nil {
		return fixmath.Vec2{}, err
	}
	return q.probe.Slide(q.mesh(agent), probe.NoHint, geom.FromVec(start), geom.FromVec(to), agent.Radius.Raw()).Vec(), nil
}

const (
	// ownerReach is how far, in raw units, snap rounding may leave a wall from the edge that made it.
	ownerReach = 4
	// ownerInset is how far, in raw units, a hit is moved in from a wall's end, where it would
	// be as near to a neighbour that only touches the wall.
	ownerInset = 64
)

// obstacleBehind returns the obstacle whose edge made the wall at a point.
func (q *Query) obstacleBehind(view *land.View, wall geom.Segment, at geom.Point) ObstacleID {
	run := wall.B.Sub(wall.A)
	inset := run.Scale(ownerInset, max(run.Length(), 2*ownerInset))
	at = geom.Segment{A: wall.A.Add(inset), B: wall.B.Sub(inset)}.Closest(at)
	corner := geom.Point{X: ownerReach, Y: ownerReach}
	q.slots = view.AppendSlots(q.slots[:0], at.Sub(corner), at.Add(corner))
	var owner ObstacleID
	for _, id := range q.slots {
		slot := int(id)
		if q.layer.def(slot).Polygon.passesNear(at) && (owner == 0 || q.layer.def(slot).precedes(q.layer.def(int(owner.index())))) {
			owner = q.layer.handle(slot)
		}
	}
	return owner
}

func (p Polygon) passesNear(at geom.Point) bool {
	from := p[len(p)-1]
	for _, to := range p {
		if (geom.Segment{A: geom.FromVec(from), B: geom.FromVec(to)}).Within(at, ownerReach*ownerReach) {
			return true
		}
		from = to
	}
	return false
}
