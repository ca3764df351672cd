package navmesh

import (
	"cmp"
	"fmt"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/path/land"
)

// Agent is whoever a query is asked for. The zero value is a point.
//
// One rule says where an agent fits. It passes a gap at least 2·Radius − 1/1024 wide.
// The positions it is given aim to be Radius from every wall, and a position is legal
// down to Radius − 1/512. A point may touch walls, but shapes that touch each other
// leave it no gap.
type Agent struct {
	// Radius is between 0 and MaxRadius.
	Radius fixmath.Num
	// Profile says which kinds of ground are closed to it, and what the others cost.
	Profile ProfileID
	// Keys open gates and links.
	Keys Keys
}

func (a Agent) raw() land.Agent {
	return land.Agent{Profile: uint8(a.Profile), Keys: land.Keys(a.Keys)}
}

// CheckAgent returns an error unless the agent's radius is within its limits, and its profile is one of the mesh's.
func (q *Query) CheckAgent(agent Agent) error {
	return cmp.Or(CheckRadius(agent.Radius), q.checkProfile(agent.Profile))
}

func (q *Query) checkProfile(profile ProfileID) error {
	if count := q.base.land.Profiles(); int(profile) >= count {
		return fmt.Errorf("profile %d is %w: the mesh has %d", profile, ErrOutOfRange, count)
	}
	return nil
}

// check returns an error unless the agent and all the points are within their limits.
func (q *Query) check(agent Agent, points ...fixmath.Vec2) error {
	for _, p := range points {
		if err := CheckPoint(p); err != nil {
			return err
		}
	}
	return q.CheckAgent(agent)
}

func (a Agent) noRoom() error {
	return fmt.Errorf("%w anywhere for radius %v", ErrNoRoom, a.Radius)
}
