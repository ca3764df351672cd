package crowd

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/navmesh"
)

const (
	// freeSpotRings is how many rings of places, a diameter apart, are tried round a building or a point.
	freeSpotRings = 8
	// placesPerSide bounds the work for a small agent beside a huge building.
	placesPerSide = 256
)

// spotSearch looks through one ring of places at a time.
type spotSearch struct {
	world  *World
	traits unit.Traits
	// picky says that a place in a sealed yard will not do.
	picky       bool
	radius, out int64
	towards     geom.Point
	best        geom.Point
	found       bool
}

func (w *World) newSpotSearch(agent navmesh.Agent, towards fixmath.Vec2) spotSearch {
	w.terrain.Flush()
	radius := max(agent.Radius.Raw(), geom.GapSlack)
	return spotSearch{world: w, traits: unit.Traits{Radius: int32(radius), Profile: uint8(agent.Profile), Keys: uint32(agent.Keys)}, radius: radius, towards: geom.FromVec(towards)}
}

// FreeSpot returns a place beside a building where an agent fits and touches no ground unit: for
// a unit that has been trained, or leaves a garrison. It takes the innermost ring of places that has
// one, and there the nearest to towards, such as a rally point. The agent could walk straight
// there from the building's wall. A place in a sealed yard is taken only if there is no other.
// If there is none, the error wraps navmesh.ErrNoRoom.
func (w *World) FreeSpot(building navmesh.ObstacleID, agent navmesh.Agent, towards fixmath.Vec2) (fixmath.Vec2, error) {
	if err := cmp.Or(w.checkTarget(Building(building)), w.query.CheckAgent(agent), navmesh.CheckPoint(towards)); err != nil {
		return fixmath.Vec2{}, fmt.Errorf("crowd: free spot: %w", err)
	}
	def, _ := w.terrain.Layer.Obstacle(building)
	s := w.newSpotSearch(agent, towards)
	for _, s.picky = range [...]bool{true, false} {
		for ring := range int64(freeSpotRings) {
			s.out = ring * (2*s.radius + geom.WallSlack)
			for i := range def.Polygon {
				s.trySide(geom.Ring(def.Polygon).Side(i))
			}
			if s.found {
				return s.best.Vec(), nil
			}
		}
	}
	return fixmath.Vec2{}, fmt.Errorf("crowd: free spot: %w for radius %v beside building %v", navmesh.ErrNoRoom, agent.Radius, building)
}

// FreeSpotNear is FreeSpot round a point, as for unloading a transport. It starts from the nearest point where
// the agent fits, and the agent could walk straight to the place from there. It looks up to 16 diameters away.
func (w *World) FreeSpotNear(point fixmath.Vec2, agent navmesh.Agent) (fixmath.Vec2, error) {
	if err := cmp.Or(navmesh.CheckPoint(point), w.query.CheckAgent(agent)); err != nil {
		return fixmath.Vec2{}, fmt.Errorf("crowd: free spot: %w", err)
	}
	if s := w.newSpotSearch(agent, point); s.tryRound() {
		return s.best.Vec(), nil
	}
	return fixmath.Vec2{}, fmt.Errorf("crowd: free spot: %w for radius %v near %v", navmesh.ErrNoRoom, agent.Radius, point)
}

// tryRound tries rings of places round the point that the search is towards.
func (s *spotSearch) tryRound() bool {
	start, fits := s.world.terrain.Nearest(&s.traits, s.towards)
	for place := range unit.Rings(start, s.radius+geom.WallSlack, 4*freeSpotRings) { // a radius apart, to find the gaps in a crowd
		if s.try(start, place); s.found || !fits {
			break
		}
	}
	return s.found
}

// trySide tries places a radius apart on both faces of a side, since either may be the outer, and a fan round its end.
func (s *spotSearch) trySide(side geom.Segment) {
	span := side.B.Sub(side.A)
	along, length := geom.ExactPolar(span)
	steps := min(length/s.radius+1, placesPerSide)
	for _, outward := range [...]geom.Direction{along.Left(), along.Left().Neg()} {
		for step := range steps + 1 {
			s.tryOff(side.A.Add(span.Scale(step, steps)), outward)
		}
		s.tryOff(side.Closest(s.towards), outward)
		diagonal, _ := geom.ExactPolar(geom.Point{X: along.X + outward.X, Y: along.Y + outward.Y})
		s.tryOff(side.B, diagonal)
	}
}

func (s *spotSearch) tryOff(wall geom.Point, outward geom.Direction) {
	start := wall.Add(outward.Times(s.radius))
	s.try(start, start.Add(outward.Times(s.out)))
}

func (s *spotSearch) try(start, place geom.Point) {
	w := s.world
	if !start.InWorld() || !place.InWorld() || s.found && place.Sub(s.towards).LengthSq() >= s.best.Sub(s.towards).LengthSq() ||
		!w.terrain.Probe.Passes(w.terrain.For(&s.traits).Mesh, probe.NoHint, start, place, s.radius) {
		return
	}
	w.found = w.borrowNear(place, s.radius-1)
	taken := slices.ContainsFunc(w.found, func(index int32) bool { return !w.units.Traits[index].Flies() })
	if !taken && (!s.picky || !w.terrain.IsYard(&s.traits, place)) {
		s.best, s.found = place, true
	}
}
