package orca

import (
	"fmt"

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
	nearest nearby.Shortlist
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

	for i := range agents {
		agent := &agents[i]
		s.program.Reset()
		s.avoidWalls(agent)
		for _, neighbour := range s.neighboursOf(&s.discs[i]) {
			s.avoidAgent(agent, &agents[neighbour.ID], int32(i) < neighbour.ID)
		}
		velocity := s.program.Solve(geom.FromVec(agent.Preferred), agent.Speed.Raw())
		dst = append(dst, s.keepSide(velocity).Vec())
	}
	return dst, nil
}

// neighboursOf returns the agents with the least gaps to self, nearest first.
func (s *Solver) neighboursOf(self *nearby.Disc) []nearby.Entry {
	s.found = s.grid.Find(s.found, self.Centre(), int64(self.Radius)+s.sight)
	s.nearest.Reset(s.neighbours)
	for _, place := range s.found {
		if other := &s.grid.Discs[place]; other.ID != self.ID {
			distance := wide.SqrtBelow(uint64(other.Centre().Sub(self.Centre()).LengthSq()))
			s.nearest.Offer(nearby.Entry{Gap: int32(distance) - other.Radius, ID: other.ID})
		}
	}
	return s.nearest.Entries
}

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
