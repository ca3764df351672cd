package navmesh

import (
	"errors"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/path/bridge"
	"github.com/fixnav/fixnav/internal/path/plan"
)

// Reachable reports whether [Query.FindPath] would find a complete path, without searching for it.
// If the agent fits nowhere, nothing is reachable.
func (q *Query) Reachable(agent Agent, from, to fixmath.Vec2) (bool, error) {
	if err := q.check(agent, from, to); err != nil {
		return false, err
	}
	return q.trip.Reaches(bridge.Lens(q), agent.raw(), agent.Radius.Raw(), geom.FromVec(from), geom.FromVec(to)), nil
}

// RandomPoint draws a point evenly from those that the agent can travel to without links, and that are at most
// reach from its start as the crow flies. A reach of zero is no limit. The start is moved as in
// [PathRequest]. If the agent fits nowhere, the error wraps [ErrNoRoom].
func (q *Query) RandomPoint(agent Agent, from fixmath.Vec2, reach fixmath.Num, random *fixmath.Rand) (fixmath.Vec2, error) {
	if err := q.check(agent, from); err != nil {
		return fixmath.Vec2{}, err
	}
	if err := checkDistance("reach", reach); err != nil {
		return fixmath.Vec2{}, err
	}
	if random == nil {
		return fixmath.Vec2{}, errors.New("the generator to draw from is nil")
	}
	if !q.stand(agent, from) {
		return fixmath.Vec2{}, agent.noRoom()
	}
	limit := min(reach.Raw(), plan.MaxReach)
	if limit == 0 {
		limit = plan.MaxReach
	}
	return q.planner.Random(random, q.base.land.Low, q.base.land.High, limit).Vec(), nil
}

func (q *Query) stand(agent Agent, at fixmath.Vec2) bool {
	return q.planner.Stand(q.view(agent).Index(), geom.FromVec(at), agent.Radius.Raw())
}
