package crowd

import (
	"fmt"
	"iter"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/navmesh"
)

// AddBuilding blocks the ground under a polygon. Units that it lands on, holders too, are put
// outside it at once and keep their orders. They cross no other wall for that, unless the building
// leaves no room on their side. Every unit under way plans anew, within the planning budget.
func (w *World) AddBuilding(def navmesh.ObstacleDef) (navmesh.ObstacleID, error) {
	if err := navmesh.CheckPolygon(def.Polygon); err != nil {
		return 0, fmt.Errorf("crowd: add building: %w", err)
	}
	covered := w.unitsUnder(def.Polygon)
	building, err := w.layer.Add(def)
	if err != nil {
		return 0, fmt.Errorf("crowd: add building: %w", err)
	}
	for _, index := range covered {
		w.eject(w.units.Row(index))
	}
	w.groundChanged()
	return building, nil
}

// RemoveBuilding frees the ground under a building. Units under way, and blocked ones, plan anew.
// Those sent to it get a TargetLost event.
func (w *World) RemoveBuilding(building navmesh.ObstacleID) error {
	if err := w.layer.Remove(building); err != nil {
		return fmt.Errorf("crowd: remove building: %w", err)
	}
	w.ejector.walls = w.ejector.walls[:0]
	for i, status := range w.units.Status {
		if status.Flags.Has(unit.Buried) {
			w.eject(w.units.Row(int32(i)))
		}
	}
	w.groundChanged()
	return nil
}

// Building returns a building, and whether the handle names one. The polygon is the world's own:
// do not change it, and copy it to keep it beyond the next edit or restore.
func (w *World) Building(building navmesh.ObstacleID) (navmesh.ObstacleDef, bool) {
	return w.layer.Obstacle(building)
}

// Buildings yields the buildings in the order of their handles' indices, with polygons as in Building.
func (w *World) Buildings() iter.Seq2[navmesh.ObstacleID, navmesh.ObstacleDef] {
	return w.layer.Obstacles()
}

// groundChanged marks every way as stale. Units keep their waypoints until the planner gets to them.
func (w *World) groundChanged() {
	w.holders.copied = false
	for i := range w.units.Status {
		status := &w.units.Status[i]
		if (status.State == unit.Moving || status.State == unit.Blocked) && w.units.Order[i].Kind.Travels() && !w.units.Traits[i].Flies() {
			status.Flags = status.Flags&^unit.OnField | unit.NeedsPlan
		}
	}
}
