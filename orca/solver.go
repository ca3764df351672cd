package orca

import (
	"fmt"
	"slices"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
	"github.com/fixnav/fixnav/internal/motion/avoid"
	"github.com/fixnav/fixnav/internal/motion/nearby"
)

// Solver chooses velocities. It holds only the walls and buffers, so there is nothing
// to save or restore. One goroutine may use it at a time. The zero value is not usable: call NewSolver.
type Solver struct {
	settings
	walls wallSet

	discs   []nearby.Disc
	grid    nearby.Grid
	found   []int32
	nearest nearby.Nearest
	program avoid.Program
	// grazed holds the way out of each wall that the agent's centre is all but on.
	grazed []geom.Direction
}

// NewSolver returns a solver without walls.
func NewSolver(config Config) (*Solver, error) {
	settings, err := config.settings()
	if err != nil {
		return nil, err
	}
	return &Solver{settings: settings}, nil
}

// Solve appends each agent's next velocity to dst, in the order of agents: the nearest to
// its preferred one that is safe for the horizons, provided that the others take theirs.
// An agent that has another dead ahead prefers a velocity a little to its right.
// Where a crowd leaves no safe velocity it is the least unsafe one. Walls are never given
// up: no velocity takes an agent into one, or deeper if it starts there.
//
// It allocates nothing once its buffers and dst have grown. On an error dst is unchanged.
func (s *Solver) Solve(dst []fixmath.Vec2, agents []Agent) ([]fixmath.Vec2, error) {
	s.discs = s.discs[:0]
	for i := range agents {
		agent := &agents[i]
		if err := agent.check(); err != nil {
			return dst, fmt.Errorf("orca: agent %d: %w", i, err)
		}
		at := geom.FromVec(agent.Position)
		s.discs = append(s.discs, nearby.Disc{X: int32(at.X), Y: int32(at.Y), Radius: int32(agent.Radius.Raw()), ID: int32(i)})
	}
	s.grid.Build(s.discs, s.sight)

	// In the order of the cells, an agent's neighbours are those that were just looked at.
	first := len(dst)
	dst = slices.Grow(dst, len(agents))[:first+len(agents)]
	for i := range s.grid.Discs {
		self := &s.grid.Discs[i]
		dst[first+int(self.ID)] = s.choose(agents, self).Vec()
	}
	return dst, nil
}

// choose returns the next velocity of the agent that has the given disc.
func (s *Solver) choose(agents []Agent, self *nearby.Disc) geom.Point {
	agent := &agents[self.ID]
	preferred, speed := geom.FromVec(agent.Preferred), agent.Speed.Raw()
	s.program.Reset()
	s.avoidWalls(agent)
	neighbours := s.nearest.Find(&s.grid, self, s.neighbours, s.sight)
	if free := geom.Shorten(preferred, speed); s.program.Allows(free) && s.keepsClear(agent, free, agents, neighbours) {
		return s.keepSide(free)
	}
	ofWalls := len(s.program.Soft)
	for _, neighbour := range neighbours {
		s.avoidAgent(agent, &agents[neighbour.ID()], self.ID < neighbour.ID())
	}
	return s.keepSide(s.program.Solve(leanRight(preferred, s.program.Soft[ofWalls:]), speed))
}

// leanShift makes 1/16 the share of the speed that a plane takes away squarely which an agent turns into a sidestep.
const leanShift = 4

// leanRight turns a preferred velocity a little where a plane stands square to it. Such a plane only brakes,
// so two agents on one line would stop nose to nose. The lean fades as the plane slants, so that it starts no orbit.
func leanRight(preferred geom.Point, planes []avoid.Plane) geom.Point {
	var lean int64
	var right geom.Direction
	for _, plane := range planes {
		taken := min(plane.Least, 0) - plane.Normal.Along(preferred)
		if wanted := taken>>leanShift - int64(wide.Abs(plane.Normal.Left().Along(preferred))); wanted > lean {
			lean, right = wanted, plane.Normal.Left()
		}
	}
	return preferred.Add(right.Times(lean))
}

// keepsClear is true only if the planes of all the neighbours would hold a velocity, and needs none of them.
// A velocity obstacle is no nearer to zero than the gap over the horizon, and an agent may use half of what is to spare.
func (s *Solver) keepsClear(self *Agent, velocity geom.Point, agents []Agent, neighbours []nearby.Neighbour) bool {
	const rounding = geom.One / 64 // more than the error of a plane, over the longest horizon
	change := 2 * lengthAbove(velocity.Sub(geom.FromVec(self.Velocity)))
	for _, neighbour := range neighbours {
		closing := lengthAbove(geom.FromVec(self.Velocity.Sub(agents[neighbour.ID()].Velocity)))
		if (closing+change)*s.horizon>>16+rounding > neighbour.Distance()-self.Radius.Raw() {
			return false
		}
	}
	return true
}

// lengthAbove is at least the length of v.
func lengthAbove(v geom.Point) int64 { return int64(wide.Abs(v.X) + wide.Abs(v.Y)) }

// avoidAgent adds the plane that keeps self from other. Of two agents at the very
// same place, the first leaves westward.
func (s *Solver) avoidAgent(self, other *Agent, first bool) {
	encounter := avoid.Encounter{
		Offset:  geom.FromVec(other.Position.Sub(self.Position)),
		Closing: geom.FromVec(self.Velocity.Sub(other.Velocity)),
		Reach:   self.Radius.Add(other.Radius).Raw(),
	}
	if encounter.Offset == (geom.Point{}) {
		encounter.Offset.X = -1
		if first {
			encounter.Offset.X = 1
		}
	}
	horizon, share := s.horizon, int64(geom.One/2)
	if encounter.Offset.LengthSq() <= encounter.Reach*encounter.Reach {
		horizon = s.tick
	}
	if other.Speed.IsZero() {
		share = geom.One
	}
	s.program.Soft = append(s.program.Soft, encounter.Reciprocal(geom.FromVec(self.Velocity), horizon, share))
}
