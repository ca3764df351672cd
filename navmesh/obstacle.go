package navmesh

import (
	"fmt"
	"slices"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
)

// ObstacleDef describes an obstacle that is placed at run time, such as a building.
type ObstacleDef struct {
	// Polygon may overlap other obstacles, cross the level's border or lie outside it.
	Polygon Polygon
	// Tag is the game's own, and is only stored.
	Tag uint64
}

// precedes orders obstacles by what they are, since their handles depend on the order of edits.
func (d ObstacleDef) precedes(other ObstacleDef) bool {
	order := slices.CompareFunc(d.Polygon, other.Polygon, func(p, q fixmath.Vec2) int {
		return geom.FromVec(p).Compare(geom.FromVec(q))
	})
	return order < 0 || order == 0 && d.Tag < other.Tag
}

// ObstacleID is the handle of an obstacle in a [Layer]. Zero names none. A handle is the
// same number on every machine that made the same edits, so a game may store and send
// it. Once its obstacle is removed, it does not name the one that takes its place.
type ObstacleID uint64

// newObstacle packs a handle. Generations count from 1, which keeps zero invalid.
func newObstacle(index, generation uint32) ObstacleID {
	return ObstacleID(generation)<<32 | ObstacleID(index)
}

func (o ObstacleID) index() uint32      { return uint32(o) }
func (o ObstacleID) generation() uint32 { return uint32(o >> 32) }

// String returns the handle's index and generation, as in "3v1".
func (o ObstacleID) String() string { return fmt.Sprintf("%dv%d", o.index(), o.generation()) }
