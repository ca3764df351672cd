package navmesh

import (
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/paint"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/path/bridge"
	"github.com/fixnav/fixnav/internal/path/land"
	"github.com/fixnav/fixnav/internal/path/plan"
	"github.com/fixnav/fixnav/internal/path/trip"
)

// access is an alias so that the embedded field is not exported.
type access = bridge.Access

// Query asks questions of a [Mesh] or a [Layer], whose NewQuery makes it. It holds the scratch
// memory of one goroutine, and allocates nothing once that has grown. It always sees a layer's
// present obstacles, and no answer depends on what was asked before.
//
// A question that takes no [Agent] is about the ground of profile 0, with no keys.
type Query struct {
	access
	base    *Mesh
	layer   *Layer // nil on a bare mesh
	probe   probe.Probe
	planner plan.Planner
	walls   []geom.Segment
	ring    []geom.Point
	slots   []uint64
	trip    trip.Planner
	ruler   paint.Ruler

	supposed  [][]geom.Point
	supposing *Query // what Suppose returns
}

// mesh applies any pending edits, and returns an agent's triangulation.
func (q *Query) mesh(agent Agent) *cdt.Mesh { return q.view(agent).Mesh }

func (q *Query) view(agent Agent) *land.View { return bridge.Lens(q).View(agent.raw()) }

// IsClear reports whether the agent can stand at p.
func (q *Query) IsClear(agent Agent, p fixmath.Vec2) (bool, error) {
	if err := q.check(agent, p); err != nil {
		return false, err
	}
	return q.probe.IsClear(q.mesh(agent), geom.FromVec(p), agent.Radius.Raw()), nil
}

// Nearest returns p if the agent can stand there, and otherwise the nearest point that is
// its radius from the walls, reachable or not. The answer passes [Query.IsClear], and is its own
// nearest point. If the agent fits nowhere, the error wraps [ErrNoRoom].
func (q *Query) Nearest(agent Agent, p fixmath.Vec2) (fixmath.Vec2, error) {
	if err := q.check(agent, p); err != nil {
		return fixmath.Vec2{}, err
	}
	nearest, _, ok := q.probe.Nearest(q.mesh(agent), geom.FromVec(p), agent.Radius.Raw(), nil)
	if !ok {
		return fixmath.Vec2{}, agent.noRoom()
	}
	return nearest.Vec(), nil
}

// WallDistance returns the distance from p to the nearest wall, which is negative inside
// blocked ground. If there is no ground at all, the error wraps [ErrNoRoom].
func (q *Query) WallDistance(p fixmath.Vec2) (fixmath.Num, error) {
	return q.WallDistanceFor(Agent{}, p)
}

// WallDistanceFor is [Query.WallDistance] to what is closed to an agent, whose radius does not count.
func (q *Query) WallDistanceFor(agent Agent, p fixmath.Vec2) (fixmath.Num, error) {
	if err := q.check(agent, p); err != nil {
		return fixmath.Num{}, err
	}
	mesh, raw := q.mesh(agent), geom.FromVec(p)
	wall, ok := q.probe.NearestWall(mesh, raw)
	if !ok {
		return fixmath.Num{}, Agent{}.noRoom()
	}
	distance := int64(wide.Sqrt(uint64(wall.DistanceSq(raw))))
	if _, open := q.probe.Open(mesh, raw); !open {
		distance = -max(distance, 1)
	}
	return fixmath.FromRaw(distance), nil
}

// AppendWalls appends every wall that comes within reach of center, whole and with the ground
// on its left, in the order of their coordinates. With an error, it returns dst unchanged.
func (q *Query) AppendWalls(dst []fixmath.Segment, center fixmath.Vec2, reach fixmath.Num) ([]fixmath.Segment, error) {
	return q.AppendWallsFor(dst, Agent{}, center, reach)
}

// AppendWallsFor is [Query.AppendWalls] for the edges of what is closed to an agent, whose radius does not count.
func (q *Query) AppendWallsFor(dst []fixmath.Segment, agent Agent, center fixmath.Vec2, reach fixmath.Num) ([]fixmath.Segment, error) {
	if err := q.check(agent, center); err != nil {
		return dst, err
	}
	if err := checkDistance("reach", reach); err != nil {
		return dst, err
	}
	q.walls = q.probe.AppendWalls(q.walls[:0], q.mesh(agent), geom.FromVec(center), reach.Raw())
	return appendSegments(dst, q.walls), nil
}
