package crowd

import (
	"cmp"
	"fmt"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/navmesh"
)

const (
	// freeSpotRings is how many rings of places, a diameter apart, are tried round a building.
	freeSpotRings = 8
	// placesPerSide bounds the work for a small agent beside a huge building.
	placesPerSide = 256
)

// spotSearch looks through one ring of places at a time.
type spotSearch struct {
	world       *World
	radius, out int64
	towards     geom.Point
	best        geom.Point
	found       bool
}

// FreeSpot returns a place beside a building where an agent fits and touches no ground unit: for
// a unit that has been trained, or leaves a garrison. It takes the innermost ring of places that has
// one, and there the nearest to towards, such as a rally point. The agent could walk straight
// there from the building's wall. If there is none, the error wraps navmesh.ErrNoRoom.
func (w *World) FreeSpot(building navmesh.ObstacleID, agent navmesh.Agent, towards fixmath.Vec2) (fixmath.Vec2, error) {
	if err := cmp.Or(w.checkTarget(Building(building)), navmesh.CheckRadius(agent.Radius), navmesh.CheckPoint(towards)); err != nil {
		return fixmath.Vec2{}, fmt.Errorf("crowd: free spot: %w", err)
	}
	def, _ := w.layer.Obstacle(building)
	w.flushEdits()
	s := spotSearch{world: w, radius: max(agent.Radius.Raw(), geom.GapSlack), towards: geom.FromVec(towards)}
	for ring := range int64(freeSpotRings) {
		s.out = ring * (2*s.radius + geom.WallSlack)
		for i := range def.Polygon {
			s.trySide(sideOf(def.Polygon, i))
		}
		if s.found {
			return s.best.Vec(), nil
		}
	}
	return fixmath.Vec2{}, fmt.Errorf("crowd: free spot: %w for radius %v beside building %v", navmesh.ErrNoRoom, agent.Radius, building)
}

// trySide tries places a radius apart on both faces of a side, since either may be the outer, and a fan round its end.
func (s *spotSearch) trySide(side geom.Segment) {
	span := side.B.Sub(side.A)
	along, length := geom.ExactPolar(span)
	steps := min(length/s.radius+1, placesPerSide)
	for _, outward := range [...]geom.Direction{along.Left(), along.Left().Neg()} {
		for step := range steps + 1 {
			s.try(side.A.Add(span.Scale(step, steps)), outward)
		}
		s.try(side.Closest(s.towards), outward)
		diagonal, _ := geom.ExactPolar(geom.Point{X: along.X + outward.X, Y: along.Y + outward.Y})
		s.try(side.B, diagonal)
	}
}

func (s *spotSearch) try(wall geom.Point, outward geom.Direction) {
	w := s.world
	start := wall.Add(outward.Times(s.radius))
	place := start.Add(outward.Times(s.out))
	if !place.InWorld() || s.found && place.Sub(s.towards).LengthSq() >= s.best.Sub(s.towards).LengthSq() {
		return
	}
	if !w.terrain.probe.Passes(w.terrain.mesh, probe.NoHint, start, place, s.radius) {
		return
	}
	w.finder.found = w.borrowNear(place, s.radius-1)
	for _, index := range w.finder.found {
		if !w.units.Traits[index].Flies() {
			return
		}
	}
	s.best, s.found = place, true
}
