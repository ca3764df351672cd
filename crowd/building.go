package crowd

import (
	"fmt"
	"iter"

	"github.com/fixnav/fixnav/internal/geom"
	"github.com/fixnav/fixnav/internal/probe"
	"github.com/fixnav/fixnav/navmesh"
)

// AddBuilding blocks the ground under a polygon. Units that it lands on, holders too, are put
// outside it at once and keep their orders. They cross no other wall for that, unless the building
// leaves no room on their side. Every unit under way plans anew, within the planning budget.
func (w *World) AddBuilding(def navmesh.ObstacleDef) (navmesh.Obstacle, error) {
	if err := navmesh.CheckPolygon(def.Polygon); err != nil {
		return 0, fmt.Errorf("crowd: add building: %w", err)
	}
	covered := w.unitsUnder(def.Polygon)
	building, err := w.layer.Add(def)
	if err != nil {
		return 0, fmt.Errorf("crowd: add building: %w", err)
	}
	for _, index := range covered {
		w.eject(w.row(index))
	}
	w.groundChanged()
	return building, nil
}

// RemoveBuilding frees the ground under a building. Units under way, and blocked ones, plan anew.
// Those sent to it get a TargetLost event.
func (w *World) RemoveBuilding(building navmesh.Obstacle) error {
	if err := w.layer.Remove(building); err != nil {
		return fmt.Errorf("crowd: remove building: %w", err)
	}
	w.terrain.walls = w.terrain.walls[:0]
	for i, status := range w.status {
		if status.Flags.has(buried) {
			w.eject(w.row(int32(i)))
		}
	}
	w.groundChanged()
	return nil
}

// Building returns a building, and whether the handle names one. The polygon is the world's own:
// do not change it, and copy it to keep it beyond the next edit or restore.
func (w *World) Building(building navmesh.Obstacle) (navmesh.ObstacleDef, bool) {
	return w.layer.Obstacle(building)
}

// Buildings yields the buildings in the order of their handles' indices, with polygons as in Building.
func (w *World) Buildings() iter.Seq2[navmesh.Obstacle, navmesh.ObstacleDef] {
	return w.layer.Obstacles()
}

// groundChanged marks every way as stale. Units keep their waypoints until the planner gets to them.
func (w *World) groundChanged() {
	w.holders.copied = false
	for i := range w.status {
		status := &w.status[i]
		if (status.State == Moving || status.State == Blocked) && w.order[i].Kind.travels() && !w.traits[i].flies() {
			status.Flags = status.Flags&^onField | needsPlan
		}
	}
}

// unitsUnder returns the ground units that a ring meets. It leaves the walls round them in w.terrain.walls.
func (w *World) unitsUnder(ring navmesh.Polygon) []int32 {
	centre, size := circleRound(ring)
	covered, largest := w.finder.found[:0], int64(0)
	for i, status := range w.status {
		at, radius := w.position[i].point(), int64(w.traits[i].Radius)
		reach := size + radius + geom.WallSlack
		if status.Flags.has(present) && !w.traits[i].flies() &&
			at.Sub(centre).LengthSq() <= reach*reach && ringMeets(ring, at, radius+geom.WallSlack) {
			covered, largest = append(covered, int32(i)), max(largest, radius)
		}
	}
	w.finder.found = covered
	if len(covered) > 0 {
		w.noteWalls(centre, 2*(size+largest)+ejectionSpare)
	}
	return covered
}

// ejectionSpare is how far beyond twice a building's size walls are heeded by an ejection.
const ejectionSpare = 16 * geom.One

// noteWalls keeps the walls that are near a point now, for nearestOnThisSide.
func (w *World) noteWalls(centre geom.Point, reach int64) {
	t := &w.terrain
	t.walls = t.probe.AppendWalls(t.walls[:0], w.survey(), centre, min(reach, geom.Limit))
}

// eject puts a unit that no longer fits where it stands at the nearest point where it does.
// If there is none in the whole world, it stays buried until a building is removed.
func (w *World) eject(u row) {
	to, ok := w.nearestOnThisSide(u.at(), u.radius())
	switch {
	case !ok:
		u.Flags |= buried
	case to != u.at():
		w.jump(u, to)
		w.events.raise(UnitEjected, &u)
	default:
		u.Flags = u.Flags&^buried | awake
	}
}

// nearestOnThisSide returns the nearest clear point that none of the noted walls hides from a point,
// or failing that the nearest of all.
func (w *World) nearestOnThisSide(from geom.Point, radius int64) (geom.Point, bool) {
	t, mesh := &w.terrain, w.survey()
	t.sightFrom = from
	if t.inSight == nil {
		t.inSight = t.isInSight
	}
	to, _, ok := t.probe.Nearest(mesh, from, radius, t.inSight)
	if !ok {
		to, _, ok = t.probe.Nearest(mesh, from, radius, nil)
	}
	return to, ok
}

// placeFor returns the nearest point where a unit fits.
func (w *World) placeFor(t *traits, at geom.Point) (geom.Point, error) {
	if t.flies() {
		return at, nil
	}
	to, _, ok := w.terrain.probe.Nearest(w.survey(), at, int64(t.Radius), nil)
	if !ok {
		return at, noRoom(t)
	}
	return to, nil
}

// roomToGrow is placeFor for a unit that stands on the ground already, and so has a side of the walls.
func (w *World) roomToGrow(t *traits, at geom.Point) (geom.Point, error) {
	radius := int64(t.Radius)
	if t.flies() || w.terrain.probe.IsClearFrom(w.survey(), probe.NoHint, at, radius) {
		return at, nil
	}
	w.noteWalls(at, 2*radius+ejectionSpare)
	to, ok := w.nearestOnThisSide(at, radius)
	if !ok {
		return at, noRoom(t)
	}
	return to, nil
}

func noRoom(t *traits) error {
	return fmt.Errorf("%w for radius %v", navmesh.ErrNoRoom, geom.Point{X: int64(t.Radius)}.Vec().X)
}
