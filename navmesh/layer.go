package navmesh

import (
	"fmt"
	"iter"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/path/land"
	"github.com/fixnav/fixnav/state"
)

// Layer is a private copy of a [Mesh] on which obstacles come and go. It has no history: its
// hash and every answer depend on the obstacles now present, and not on the order of edits.
//
// Edits are gathered until [Layer.Flush] or the next query, and a batch costs less than the same
// edits one by one. Between a Flush and the next edit or restore, any number of goroutines
// can read the layer, each with its own [Query]. At other times only one may use it.
type Layer struct {
	mesh *Mesh

	// The state is a row for each slot. A free slot has no polygon, and the lowest is
	// used first, so no free list is needed.
	generations []uint32
	tags        []uint64
	kinds       []Kind
	keys        []Keys
	polygons    state.Pool[fixmath.Vec2]
	links       []linkSlot

	// The rest follows from the state.
	takenBelow      int // no lower slot is free
	land            *land.Land
	pending, relink bool // since the last Flush there has been an edit, and one of the links
	ring            []geom.Point
}

// NewLayer returns a layer with no obstacles. It copies the triangulation, and shares the rest.
func (m *Mesh) NewLayer() *Layer { return &Layer{mesh: m, land: m.land.NewLand()} }

// NewQuery returns a query on the layer, for one goroutine. It stays valid through edits and restores.
func (l *Layer) NewQuery() *Query { return l.mesh.newQuery(l) }

// Add places an obstacle, and keeps a copy of its polygon.
func (l *Layer) Add(def ObstacleDef) (ObstacleID, error) {
	if err := def.Check(); err != nil {
		return 0, err
	}
	slot := l.takenBelow
	for slot < len(l.generations) && !l.isFree(slot) {
		slot++
	}
	if slot == len(l.generations) {
		l.generations, l.tags = append(l.generations, 1), append(l.tags, 0)
		l.kinds, l.keys = append(l.kinds, 0), append(l.keys, 0)
		l.polygons.Resize(slot + 1)
	}
	l.takenBelow = slot + 1
	l.tags[slot], l.kinds[slot], l.keys[slot] = def.Tag, def.Kind, def.Keys
	l.polygons.Set(slot, def.Polygon)
	l.place(slot)
	return l.handle(slot), nil
}

// Remove takes an obstacle away. Ground that another one covers stays blocked.
// For a handle that names none, the error wraps [ErrNoObstacle].
func (l *Layer) Remove(obstacle ObstacleID) error {
	slot, ok := l.slot(obstacle)
	if !ok {
		return fmt.Errorf("%w: %v", ErrNoObstacle, obstacle)
	}
	l.takenBelow = min(l.takenBelow, slot)
	l.generations[slot] = max(l.generations[slot]+1, 1)
	l.tags[slot], l.kinds[slot], l.keys[slot] = 0, 0, 0
	l.polygons.Set(slot, nil)
	l.place(slot)
	return nil
}

// SetKeys changes who passes an obstacle, under the same handle: no keys lock a gate, and [Anyone] opens it.
// For a handle that names none, the error wraps [ErrNoObstacle].
func (l *Layer) SetKeys(obstacle ObstacleID, keys Keys) error {
	def, ok := l.Obstacle(obstacle)
	if !ok {
		return fmt.Errorf("%w: %v", ErrNoObstacle, obstacle)
	}
	def.Keys = keys
	if err := def.Check(); err != nil {
		return err
	}
	l.keys[obstacle.index()] = keys
	l.place(int(obstacle.index()))
	return nil
}

// Flush applies the pending edits to the triangles that they touch. Queries do this themselves:
// call it to choose when to pay, or before several goroutines read the layer.
func (l *Layer) Flush() {
	if !l.pending {
		return
	}
	if l.land.Flush(); l.relink {
		l.placeLinks()
	}
	l.pending, l.relink = false, false
}

// Obstacle returns what a handle names, or false if it names nothing. The polygon is the
// layer's own: do not change it, and copy it to keep it beyond the next edit or restore.
func (l *Layer) Obstacle(obstacle ObstacleID) (ObstacleDef, bool) {
	slot, ok := l.slot(obstacle)
	if !ok {
		return ObstacleDef{}, false
	}
	return l.def(slot), true
}

// Obstacles lists the obstacles in the order of their handles' indices, with polygons
// as in [Layer.Obstacle]. The loop may remove obstacles.
func (l *Layer) Obstacles() iter.Seq2[ObstacleID, ObstacleDef] {
	return func(yield func(ObstacleID, ObstacleDef) bool) {
		for slot := 0; slot < len(l.generations); slot++ { //nolint:intrange // a restore in the loop can shorten it
			if !l.isFree(slot) && !yield(l.handle(slot), l.def(slot)) {
				return
			}
		}
	}
}

// Area returns the walkable area.
func (l *Layer) Area() fixmath.Num {
	return areaOf(l.triangulation().Area())
}

// Hash identifies the ground, as [Mesh.Hash] does, with its paint, gates and links. Handles, tags and durations
// are not part of it.
func (l *Layer) Hash() uint64 {
	l.Flush()
	return l.land.Hash()
}

// Bounds returns those of the mesh, whatever the obstacles cover.
func (l *Layer) Bounds() (low, high fixmath.Vec2) { return l.mesh.Bounds() }

// TriangleCount returns the number of walkable triangles.
func (l *Layer) TriangleCount() int { return l.triangulation().OpenCount() }

// Triangles is [Mesh.Triangles] with the obstacles present when it is called.
func (l *Layer) Triangles() iter.Seq[[3]fixmath.Vec2] { return sortedTriangles(l.triangulation()) }

// Walls is [Mesh.Walls] with the obstacles present when it is called.
func (l *Layer) Walls() iter.Seq[fixmath.Segment] { return sortedWalls(l.triangulation()) }

func (l *Layer) triangulation() *cdt.Mesh {
	l.Flush()
	return l.land.View(land.Agent{}).Mesh
}

func (l *Layer) isFree(slot int) bool { return len(l.polygons.At(slot)) == 0 }

func (l *Layer) handle(slot int) ObstacleID { return newObstacle(uint32(slot), l.generations[slot]) }

func (l *Layer) def(slot int) ObstacleDef {
	return ObstacleDef{Polygon: l.polygons.At(slot), Tag: l.tags[slot], Kind: l.kinds[slot], Keys: l.keys[slot]}
}

func (l *Layer) slot(obstacle ObstacleID) (int, bool) {
	if obstacle.index() >= uint32(len(l.generations)) {
		return 0, false
	}
	slot := int(obstacle.index())
	return slot, l.generations[slot] == obstacle.generation() && !l.isFree(slot)
}

// place gives the land what is in a slot, which may be nothing.
func (l *Layer) place(slot int) {
	var def ObstacleDef
	if slot < len(l.generations) {
		def = l.def(slot)
	}
	l.ring = def.Polygon.appendRaw(l.ring[:0])
	l.land.Put(slot, land.Patch{Ring: l.ring, Kind: uint8(def.Kind), Keys: land.Keys(def.Keys)})
	l.pending = true
}
