package terrain

import (
	"math"
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/slab"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/path/land"
	"github.com/fixnav/fixnav/internal/path/search"
)

const (
	// ejectionSpare is how far beyond twice a building's size an ejection heeds the walls.
	ejectionSpare = 16 * geom.One
	// mostLookouts bounds the search for a way out that bends.
	mostLookouts = 32
	// A piece of ground is a yard if it has at most yardTriangles, and is under a yardShare of the level.
	yardTriangles, yardShare = 256, 4
)

// ejector finds the way out of a new building, by the walls as they were before it.
type ejector struct {
	// notes has the walls for each agent, and walls those in use.
	notes []note
	walls []geom.Segment
	reach int64
	// lookouts are the points from which a clear one is sought. lookout is the one in use.
	lookouts []geom.Point
	lookout  geom.Point
	// traits are those of the unit, and picky says that a yard will not do.
	traits unit.Traits
	picky  bool
	// accept is Terrain.accepts, bound once so that an ejection does not allocate.
	accept probe.Accept
	region search.Region
}

type note struct {
	agent land.Agent
	walls []geom.Segment
	// sealed is a point from which no unit of sealedRadius or more sees a way out.
	sealed       geom.Point
	sealedRadius int64
}

// ForgetWalls lets WayOut cross any wall.
func (t *Terrain) ForgetWalls() { t.ejector.notes = t.ejector.notes[:0] }

// NoteWalls remembers a unit's walls round a circle, which WayOut will not cross. All calls
// until ForgetWalls are for the same circle.
func (t *Terrain) NoteWalls(traits *unit.Traits, centre geom.Point, radius int64) {
	e := &t.ejector
	if e.reach = min(2*radius+ejectionSpare, geom.Limit); e.noteOf(traits) != nil {
		return
	}
	t.Flush()
	e.notes = slab.Resized(e.notes, len(e.notes)+1)
	last := &e.notes[len(e.notes)-1]
	last.sealedRadius = math.MaxInt64
	last.agent, last.walls = traits.Agent(), t.Probe.AppendWalls(last.walls[:0], t.For(traits).Mesh, centre, e.reach)
}

// LendWalls makes the only noted walls those of a unit that has changed.
func (t *Terrain) LendWalls(traits *unit.Traits) { t.ejector.notes[0].agent = traits.Agent() }

func (e *ejector) noteOf(traits *unit.Traits) *note {
	for i := range e.notes {
		if e.notes[i].agent == traits.Agent() {
			return &e.notes[i]
		}
	}
	return nil
}

// Nearest returns the nearest point where a unit fits, if there is any.
func (t *Terrain) Nearest(traits *unit.Traits, at geom.Point) (geom.Point, bool) {
	if traits.Flies() {
		return at, true
	}
	t.Flush()
	to, _, ok := t.Probe.Nearest(t.For(traits).Mesh, at, int64(traits.Radius), nil)
	return to, ok
}

// WayOut returns the nearest clear point that the noted walls do not hide from a point. If they hide all,
// it looks from round their corners; failing that it takes the nearest of all. Each time, it prefers open ground to a yard.
func (t *Terrain) WayOut(traits *unit.Traits, from geom.Point) (geom.Point, bool) {
	nearest, ok := t.Nearest(traits, from)
	if !ok || nearest == from {
		return nearest, ok
	}
	e, mesh, radius := &t.ejector, t.For(traits).Mesh, int64(traits.Radius)
	if e.traits = *traits; e.accept == nil {
		e.accept = t.accepts
	}
	reach := min(2*nearest.Sub(from).Length()+ejectionSpare, geom.Limit)
	if e.walls = nil; e.noteOf(traits) != nil {
		e.walls, reach = e.noteOf(traits).walls, max(reach, e.reach)
	}
	if e.lookout = from; e.isSealedIn() {
		return nearest, true
	}
	best, found := nearest, false
	e.lookouts = append(e.lookouts[:0], from)
	for next := 0; next < len(e.lookouts); next++ { //nolint:intrange // the list grows
		e.lookout, e.picky = e.lookouts[next], false
		if to, _, ok := t.Probe.NearestWithin(mesh, e.lookout, radius, reach, e.accept); ok {
			if !found {
				best, found = to, true
			}
			e.picky = true
			if to, _, ok = t.Probe.NearestWithin(mesh, e.lookout, radius, reach, e.accept); ok {
				return to, true
			}
		}
		e.lookRoundCorners(max(radius, geom.GapSlack))
	}
	if n := e.noteOf(traits); n != nil && !found {
		n.sealed, n.sealedRadius = from, radius
	}
	return best, true
}

// isSealedIn reports whether the unit sees where another, no larger, has found no way out.
func (e *ejector) isSealedIn() bool {
	n := e.noteOf(&e.traits)
	return n != nil && n.sealedRadius <= int64(e.traits.Radius) && e.isInSight(n.sealed)
}

func (t *Terrain) accepts(p geom.Point, _ cdt.Tri) bool {
	e := &t.ejector
	return e.isInSight(p) && (!e.picky || !t.IsYard(&e.traits, p))
}

// IsYard reports whether a unit at a clear point would be sealed in a small piece of ground.
func (t *Terrain) IsYard(traits *unit.Traits, p geom.Point) bool {
	ground, region, radius := t.For(traits), &t.ejector.region, int64(traits.Radius)
	holder, open := t.Probe.Open(ground.Mesh, p)
	if !open || !region.Gather(ground.Index(), ground.Index().Place(p, holder, radius), radius, yardTriangles) {
		return !open
	}
	var area int64
	for _, tri := range region.Triangles {
		base := ground.Mesh.Segment(tri.Edge(0))
		area += geom.Orient(base.A, base.B, ground.Mesh.Segment(tri.Edge(1)).B) / (2 * geom.One)
	}
	return area < t.Layer.Area().Raw()/yardShare
}

// lookRoundCorners adds the points beyond the ends of walls that the lookout sees.
func (e *ejector) lookRoundCorners(radius int64) {
	for _, wall := range e.walls {
		direction, _ := geom.Polar(wall.B.Sub(wall.A))
		along, out := direction.Times(radius), direction.Left().Times(radius)
		for _, p := range [...]geom.Point{wall.A.Add(out).Sub(along), wall.B.Add(out).Add(along)} {
			if len(e.lookouts) < mostLookouts && p.InWorld() && !slices.Contains(e.lookouts, p) && e.isInSight(p) {
				e.lookouts = append(e.lookouts, p)
			}
		}
	}
}

// isInSight reports whether the line from the lookout to a point enters no wall from its open side.
func (e *ejector) isInSight(to geom.Point) bool {
	from := e.lookout
	for _, wall := range e.walls {
		if geom.Orient(wall.A, wall.B, from) >= 0 && geom.Orient(wall.A, wall.B, to) < 0 &&
			geom.Orient(from, to, wall.A) <= 0 && geom.Orient(from, to, wall.B) >= 0 {
			return false
		}
	}
	return true
}
