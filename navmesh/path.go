package navmesh

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/path/bridge"
	"github.com/fixnav/fixnav/internal/path/plan"
	"github.com/fixnav/fixnav/internal/path/trip"
)

// PathRequest asks for an agent's cheapest path.
type PathRequest struct {
	Agent Agent
	// From is moved to the nearest point where the agent can stand, if it cannot there.
	From fixmath.Vec2
	To   fixmath.Vec2
	// Range ends the path as soon as the agent's centre is this near to To, even across a wall.
	Range fixmath.Num
	// Beside, unless zero, takes the place of To: the path ends as soon as the agent's edge is within Range
	// of this obstacle's outline. If it cannot get there, the path ends nearest to the obstacle's middle.
	Beside ObstacleID
	// Budget, unless zero, is the [Path.Work] after which the search stops. The step under way is finished.
	// A path with Range or Beside that runs out spends as much again, on finding a way to set off.
	// Where there are links, each walk to or from one has this budget, and none starts after three times as much.
	Budget int
	// InSight asks for a line of fire: the path ends only where the target is both in range and in view,
	// as [Query.Sees] says for the profile Sight and the agent's keys.
	InSight bool
	Sight   ProfileID
}

// Status says where a path ends.
type Status uint8

const (
	// Complete is a path to the goal, or to within range of it.
	Complete Status = iota + 1
	// Partial is a path to the reachable point nearest to a goal that is cut off, in a wall or too close to one.
	Partial
	// OutOfBudget is the beginning of a path that looked promising when the search was stopped.
	OutOfBudget
)

// String returns "complete", "partial" or "out of budget".
func (s Status) String() string {
	switch s {
	case Complete:
		return "complete"
	case Partial:
		return "partial"
	case OutOfBudget:
		return "out of budget"
	}
	return fmt.Sprintf("Status(%d)", uint8(s))
}

// Path is the result of [Query.FindPath]. Using one again reuses its memory.
type Path struct {
	Status Status
	// Points has the start first, and nothing else if the agent need not or cannot move. The agent
	// can move straight from each to the next. A disc rounds a corner in steps of at most 30°.
	Points []fixmath.Vec2
	// Length is that of the legs that are walked.
	Length fixmath.Num
	// Work measures what the search cost, for a game's planning budget. It depends only on the request
	// and the ground, so it is the same on every machine.
	Work int
	// Cost is each piece's length times the price of the ground under the agent's centre, plus the prices
	// of the links. On a border the cheaper side counts.
	Cost fixmath.Num
	// Crossings are the legs that are links, and not walked, in order.
	Crossings []Crossing
}

// FindPath finds the cheapest path, which without prices or links is the shortest, and writes it to path. An error leaves path as it was.
// If the agent fits nowhere, the error wraps [ErrNoRoom].
func (q *Query) FindPath(request PathRequest, path *Path) error {
	if path == nil {
		return errors.New("the path to write to is nil")
	}
	raw, err := q.rawRequest(request)
	if err != nil {
		return err
	}
	found := q.trip.Plan(bridge.Lens(q), trip.Request{Request: raw, Agent: request.Agent.raw(), InSight: request.InSight, Sight: uint8(request.Sight)})
	if found.Status == plan.NoRoom {
		return request.Agent.noRoom()
	}
	points, crossings := path.Points[:0], path.Crossings[:0]
	for _, p := range found.Points {
		points = append(points, p.Vec())
	}
	for _, jump := range found.Jumps {
		crossings = append(crossings, Crossing{LinkID(jump.Link), jump.At})
	}
	*path = Path{Status(found.Status), points, fixmath.FromRaw(found.Length), found.Work, fixmath.FromRaw(found.Cost), crossings}
	return nil
}

func (q *Query) rawRequest(request PathRequest) (plan.Request, error) {
	if err := cmp.Or(q.check(request.Agent, request.From, request.To), q.checkProfile(request.Sight)); err != nil {
		return plan.Request{}, err
	}
	if err := checkDistance("range", request.Range); err != nil {
		return plan.Request{}, err
	}
	if request.Budget < 0 {
		return plan.Request{}, fmt.Errorf("budget %d is %w: it must not be negative", request.Budget, ErrOutOfRange)
	}
	radius := request.Agent.Radius.Raw()
	target := plan.Target{Point: geom.FromVec(request.To), Reach: min(request.Range.Raw(), plan.MaxReach)}
	if request.Beside != 0 {
		var obstacle ObstacleDef
		if q.layer != nil {
			obstacle, _ = q.layer.Obstacle(request.Beside)
		}
		if obstacle.Polygon == nil {
			return plan.Request{}, fmt.Errorf("%w: %v", ErrNoObstacle, request.Beside)
		}
		q.ring = obstacle.Polygon.appendRaw(q.ring[:0])
		target.Ring, target.Reach = q.ring, min(target.Reach+radius, plan.MaxReach)
	}
	return plan.Request{From: geom.FromVec(request.From), To: target, Radius: radius, Budget: request.Budget}, nil
}
