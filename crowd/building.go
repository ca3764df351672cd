package crowd

import (
	"fmt"
	"iter"
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/navmesh"
)

// AddBuilding blocks the ground under a polygon. With keys it is a gate, and with a kind it is paint.
// Units that it lands on and is closed to, holders too, are put outside it at once and keep their
// orders. They cross no other wall for that, unless the building leaves no room on their side.
// Units whose ways it crosses plan anew.
func (w *World) AddBuilding(def navmesh.ObstacleDef) (navmesh.ObstacleID, error) {
	if err := def.Check(); err != nil {
		return 0, fmt.Errorf("crowd: add building: %w", err)
	}
	covered := w.unitsUnder(geom.Ring(def.Polygon))
	building, err := w.terrain.Add(def)
	if err != nil {
		return 0, fmt.Errorf("crowd: add building: %w", err)
	}
	w.ejectAll(covered)
	return building, nil
}

// RemoveBuilding frees the ground under a building. Blocked units go on if they can, and others take
// a much shorter way if one opens. Those sent to it get a TargetLost event.
func (w *World) RemoveBuilding(building navmesh.ObstacleID) error {
	var covered []int32
	if def, _ := w.Building(building); def.Kind != 0 { // it may be a bridge
		covered = w.unitsUnder(geom.Ring(def.Polygon))
	}
	if err := w.terrain.Remove(building); err != nil {
		return fmt.Errorf("crowd: remove building: %w", err)
	}
	w.ejectAll(covered)
	return nil
}

// SetKeys locks a gate, opens it or hands it to an ally, under the same handle. Units that it
// shuts out are put outside it, and find another way or rest as blocked.
func (w *World) SetKeys(building navmesh.ObstacleID, keys navmesh.Keys) error {
	var covered []int32
	if def, ok := w.Building(building); ok {
		covered = w.unitsUnder(geom.Ring(def.Polygon))
	}
	if err := w.terrain.SetKeys(building, keys); err != nil {
		return fmt.Errorf("crowd: set keys: %w", err)
	}
	w.ejectAll(covered)
	return nil
}

// ejectAll ejects the units that an edit may have closed the ground to, and the buried, for whom it may have made room.
func (w *World) ejectAll(covered []int32) {
	for _, index := range covered {
		w.eject(w.units.Row(index))
	}
	w.terrain.ForgetWalls()
	for i, status := range w.units.Status {
		if status.Flags.Has(unit.Buried) || status.Flags.Has(unit.Present) && w.terrain.IsEmbedded(&w.units, int32(i)) {
			w.eject(w.units.Row(int32(i)))
		}
	}
}

// Building returns a building, and whether the handle names one. The polygon is the world's own:
// do not change it, and copy it to keep it beyond the next edit or restore.
func (w *World) Building(building navmesh.ObstacleID) (navmesh.ObstacleDef, bool) {
	return w.terrain.Layer.Obstacle(building)
}

// Buildings yields the buildings in the order of their handles' indices, with polygons as in Building.
func (w *World) Buildings() iter.Seq2[navmesh.ObstacleID, navmesh.ObstacleDef] {
	return w.terrain.Layer.Obstacles()
}

// unitsUnder returns the ground units that a ring meets, and notes the walls round them.
func (w *World) unitsUnder(ring geom.Ring) []int32 {
	centre, size := ring.Circle()
	w.found = slices.DeleteFunc(w.finder.Near(w.found, &w.units, centre, size+geom.WallSlack), func(i int32) bool {
		t := &w.units.Traits[i]
		return t.Flies() || !ring.Meets(w.units.Position[i].Point(), int64(t.Radius)+geom.WallSlack)
	})
	slices.Sort(w.found)
	var largest int32
	for _, index := range w.found {
		largest = max(largest, w.units.Traits[index].Radius)
	}
	w.terrain.ForgetWalls()
	for _, index := range w.found {
		w.terrain.NoteWalls(&w.units.Traits[index], centre, size+int64(largest))
	}
	return w.found
}

// eject puts a unit that no longer fits where it stands at the nearest point where it does.
// If there is none in the whole world, it stays buried until a building is removed.
func (w *World) eject(u unit.Row) {
	to, ok := w.terrain.WayOut(u.Traits, u.At())
	switch {
	case !ok:
		u.Flags |= unit.Buried
	case to != u.At():
		w.jump(u, to)
		w.raise(UnitEjected, u.Index)
	case u.Flags.Has(unit.Buried):
		u.Flags = u.Flags&^unit.Buried | unit.Awake
		u.Reconsider()
	}
}
