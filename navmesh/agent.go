package navmesh

import (
	"fmt"

	"github.com/fixnav/fixnav/fixmath"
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
}

// check returns an error unless the agent and all the points are within their limits.
func (a Agent) check(points ...fixmath.Vec2) error {
	for _, p := range points {
		if err := CheckPoint(p); err != nil {
			return err
		}
	}
	return CheckRadius(a.Radius)
}

func (a Agent) noRoom() error {
	return fmt.Errorf("%w anywhere for radius %v", ErrNoRoom, a.Radius)
}
