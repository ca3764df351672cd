package crowd

import (
	"fmt"
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/navmesh"
)

const (
	// ejectionSpare is how far beyond twice a building's size an ejection heeds the walls.
	ejectionSpare = 16 * geom.One
	// mostLookouts bounds the search for a way out that bends.
	mostLookouts = 32
)

// ejector finds the way out of a new building, by the walls as they were before it.
type ejector struct {
	covered []int32
	walls   []geom.Segment
	// lookouts are the points from which a clear one is sought. lookout is the one in use.
	lookouts []geom.Point
	lookout  geom.Point
	// inSight is isInSight, bound once so that an ejection does not allocate.
	inSight probe.Accept
}

// unitsUnder returns the ground units that a ring meets, and notes the walls round them.
func (w *World) unitsUnder(ring navmesh.Polygon) []int32 {
	centre, size := circleRound(ring)
	covered, largest := w.ejector.covered[:0], int64(0)
	for i, status := range w.units.Status {
		at, radius := w.units.Position[i].Point(), int64(w.units.Traits[i].Radius)
		reach := size + radius + geom.WallSlack
		if at.Sub(centre).LengthSq() <= reach*reach && status.Flags.Has(unit.Present) && !w.units.Traits[i].Flies() &&
			ringMeets(ring, at, radius+geom.WallSlack) {
			covered, largest = append(covered, int32(i)), max(largest, radius)
		}
	}
	w.ejector.covered = covered
	if len(covered) > 0 {
		w.noteWalls(centre, 2*(size+largest)+ejectionSpare)
	}
	return covered
}

func (w *World) noteWalls(centre geom.Point, reach int64) {
	w.ejector.walls = w.terrain.probe.AppendWalls(w.ejector.walls[:0], w.flushEdits(), centre, min(reach, geom.Limit))
}

// eject puts a unit that no longer fits where it stands at the nearest point where it does.
// If there is none in the whole world, it stays buried until a building is removed.
func (w *World) eject(u unit.Row) {
	to, ok := w.nearestOnThisSide(u.At(), u.Size())
	switch {
	case !ok:
		u.Flags |= unit.Buried
	case to != u.At():
		w.jump(u, to)
		w.events.raise(UnitEjected, &u)
	default:
		u.Flags = u.Flags&^unit.Buried | unit.Awake
	}
}

// nearestOnThisSide returns the nearest clear point that the noted walls do not hide from a point.
// If they hide all, it looks from round their corners; failing that it takes the nearest of all.
func (w *World) nearestOnThisSide(from geom.Point, radius int64) (geom.Point, bool) {
	e, mesh := &w.ejector, w.flushEdits()
	if e.inSight == nil {
		e.inSight = e.isInSight
	}
	nearest, _, ok := w.terrain.probe.Nearest(mesh, from, radius, nil)
	if !ok || nearest == from {
		return nearest, ok
	}
	e.lookouts = append(e.lookouts[:0], from)
	for next := 0; next < len(e.lookouts); next++ { //nolint:intrange // the list grows
		e.lookout = e.lookouts[next]
		if to, _, ok := w.terrain.probe.Nearest(mesh, e.lookout, radius, e.inSight); ok {
			return to, true
		}
		e.lookRoundCorners(max(radius, geom.GapSlack))
	}
	return nearest, true
}

// lookRoundCorners adds the points beyond the ends of walls that the lookout sees.
func (e *ejector) lookRoundCorners(radius int64) {
	for _, wall := range e.walls {
		direction, _ := geom.Polar(wall.B.Sub(wall.A))
		along, out := direction.Times(radius), direction.Left().Times(radius)
		for _, p := range [...]geom.Point{wall.A.Add(out).Sub(along), wall.B.Add(out).Add(along)} {
			if len(e.lookouts) < mostLookouts && p.InWorld() && !slices.Contains(e.lookouts, p) && e.isInSight(p, 0) {
				e.lookouts = append(e.lookouts, p)
			}
		}
	}
}

// isInSight reports whether the line from the lookout to a point enters no wall from its open side.
func (e *ejector) isInSight(to geom.Point, _ cdt.Tri) bool {
	from := e.lookout
	for _, wall := range e.walls {
		if geom.Orient(wall.A, wall.B, from) >= 0 && geom.Orient(wall.A, wall.B, to) < 0 &&
			geom.Orient(from, to, wall.A) <= 0 && geom.Orient(from, to, wall.B) >= 0 {
			return false
		}
	}
	return true
}

// placeFor returns the nearest point where a unit fits.
func (w *World) placeFor(t *unit.Traits, at geom.Point) (geom.Point, error) {
	if t.Flies() {
		return at, nil
	}
	to, _, ok := w.terrain.probe.Nearest(w.flushEdits(), at, int64(t.Radius), nil)
	if !ok {
		return at, noRoom(t)
	}
	return to, nil
}

// roomToGrow is placeFor for a unit that stands on the ground already, and so has a side of the walls.
func (w *World) roomToGrow(t *unit.Traits, at geom.Point) (geom.Point, error) {
	radius := int64(t.Radius)
	if t.Flies() || w.terrain.probe.IsClear(w.flushEdits(), at, radius) {
		return at, nil
	}
	w.noteWalls(at, 2*radius+ejectionSpare)
	to, ok := w.nearestOnThisSide(at, radius)
	if !ok {
		return at, noRoom(t)
	}
	return to, nil
}

func noRoom(t *unit.Traits) error {
	return fmt.Errorf("%w for radius %v", navmesh.ErrNoRoom, fixmath.FromRaw(int64(t.Radius)))
}
