package orca

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/motion/avoid"
	"github.com/fixnav/fixnav/internal/motion/nearby"
)

// leastRadius is the radius that walls take a smaller agent to have. Without it, a point
// would come to rest on a wall, and the rounding of its next move would take it to the other side.
const leastRadius = geom.One / 256

// wallSet finds walls by the discs that have them as diameters.
type wallSet struct {
	list  []avoid.Wall
	discs []nearby.Disc
	grid  nearby.Grid
}

// SetWalls replaces the walls with a copy of the given ones. A wall stops agents from both
// sides, and may be a single point. An agent whose centre is exactly on one leaves on its left.
// Walls keep the centre of even the smallest agent about 1/256 away.
func (s *Solver) SetWalls(walls []fixmath.Segment) error {
	for i, wall := range walls {
		if err := cmp.Or(checkPoint("end", wall.A), checkPoint("end", wall.B)); err != nil {
			return fmt.Errorf("orca: wall %d: %w", i, err)
		}
	}
	set := &s.walls
	set.list, set.discs = set.list[:0], set.discs[:0]
	for i, wall := range walls {
		from, to := geom.FromVec(wall.A), geom.FromVec(wall.B)
		set.list = append(set.list, avoid.NewWall(geom.Segment{A: from, B: to}))
		set.discs = append(set.discs, nearby.Disc{
			X: int32((from.X + to.X) / 2), Y: int32((from.Y + to.Y) / 2),
			Radius: int32(to.Sub(from).Length()/2 + 2), ID: int32(i),
		})
	}
	set.grid.Build(set.discs, s.sight)
	return nil
}

// avoidWalls adds a hard plane for each wall that the agent could reach within the horizon.
// As in the paper, it touches the velocity obstacle at the point nearest to zero, so that
// standing still is always allowed. An agent inside a wall is also asked, softly, to leave.
func (s *Solver) avoidWalls(agent *Agent) {
	if s.grazed = s.grazed[:0]; len(s.walls.list) == 0 {
		return
	}
	at, radius := geom.FromVec(agent.Position), max(agent.Radius.Raw(), leastRadius)
	reach := min(radius+agent.Speed.Raw()*s.wallHorizon>>16+1, geom.Limit)
	s.found = s.walls.grid.Find(s.found, at, reach)
	for i, place := range s.found {
		s.found[i] = s.walls.grid.Discs[place].ID
	}
	slices.Sort(s.found)
	for _, id := range s.found {
		away, distance := s.walls.list[id].Away(at)
		switch gap := distance - radius; {
		case distance > reach:
		case gap >= 0:
			s.program.Hard = append(s.program.Hard, avoid.Plane{Normal: away, Least: -gap << 16 / s.wallHorizon})
		default:
			s.program.Hard = append(s.program.Hard, avoid.Plane{Normal: away})
			s.program.Soft = append(s.program.Soft, avoid.Plane{Normal: away, Least: min(-gap<<16/s.tick, agent.Speed.Raw())})
		}
		if distance < leastRadius/2 {
			s.grazed = append(s.grazed, away)
		}
	}
}

// keepSide stops an agent whose centre is all but on a wall, unless it leaves by more than a move's
// rounding. A crowd can overrule the soft plane for so long that the rounding would add up.
func (s *Solver) keepSide(velocity geom.Point) geom.Point {
	for _, away := range s.grazed {
		if away.Along(velocity)*s.tick < geom.One {
			return geom.Point{}
		}
	}
	return velocity
}
