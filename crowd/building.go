package crowd

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/navmesh"
)

// AddBuilding blocks the ground under a polygon. Units that it lands on, holders too, are put
// outside it at once and keep their orders. They cross no other wall for that, unless the building
// leaves no room on their side. Units whose ways it crosses plan anew.
func (w *World) AddBuilding(def navmesh.ObstacleDef) (navmesh.ObstacleID, error) {
	if err := navmesh.CheckPolygon(def.Polygon); err != nil {
		return 0, fmt.Errorf("crowd: add building: %w", err)
	}
	covered := w.unitsUnder(geom.Ring(def.Polygon))
	building, err := w.terrain.Add(def)
	if err != nil {
		return 0, fmt.Errorf("crowd: add building: %w", err)
	}
	for _, index := range covered {
		w.eject(w.units.Row(index))
	}
	return building, nil
}

// RemoveBuilding frees the ground under a building. Blocked units go on if they can, and others take a much shorter way if one opens.
// Those sent to it get a TargetLost event.
func (w *World) RemoveBuilding(building navmesh.ObstacleID) error {
	if err := w.terrain.Remove(building); err != nil {
		return fmt.Errorf("crowd: remove building: %w", err)
	}
	w.terrain.ForgetWalls()
	for i, status := range w.units.Status {
		if status.Flags.Has(unit.Buried) {
			w.eject(w.units.Row(int32(i)))
		}
	}
	return nil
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
	if slices.Sort(w.found); len(w.found) > 0 {
		largest := &w.units.Traits[slices.MaxFunc(w.found, func(a, b int32) int { return cmp.Compare(w.units.Traits[a].Radius, w.units.Traits[b].Radius) })]
		w.terrain.NoteWalls(largest, centre, size+int64(largest.Radius))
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
