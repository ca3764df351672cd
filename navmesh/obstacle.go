package navmesh

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/paint"
)

// ObstacleDef describes an obstacle that is placed at run time, such as a building.
// With keys it is a gate, and with a kind it blocks only those to whom that kind is closed.
type ObstacleDef struct {
	// Polygon may overlap other obstacles, cross the level's border or lie outside it.
	Polygon Polygon
	// Tag is the game's own, and is only stored.
	Tag uint64
	// Kind, unless zero, makes it paint, as an [Area] is: creep, a flood or a bridge.
	Kind Kind
	// Keys let the agents that hold one of them pass. Paint has none.
	Keys Keys
}

// Check returns an error if a field is beyond its limits.
func (d ObstacleDef) Check() error {
	if d.Kind != 0 && d.Keys != 0 {
		return fmt.Errorf("keys %#b are %w: paint, here of kind %d, has none", d.Keys, ErrOutOfRange, d.Kind)
	}
	if err := cmp.Or(checkKind(d.Kind), CheckPolygon(d.Polygon)); err != nil {
		return err
	}
	const tooFewToTangle = 64
	if d.Kind != 0 && len(d.Polygon) > tooFewToTangle {
		if _, err := paint.NewCoat(0, d.Polygon.appendRaw(nil)); err != nil {
			return fmt.Errorf("polygon %s is %w: its %w", d.Polygon.abridged(), ErrOutOfRange, err)
		}
	}
	return nil
}

// precedes orders obstacles by what they are, since their handles depend on the order of edits.
func (d ObstacleDef) precedes(other ObstacleDef) bool {
	order := slices.CompareFunc(d.Polygon, other.Polygon, func(p, q fixmath.Vec2) int {
		return geom.FromVec(p).Compare(geom.FromVec(q))
	})
	return order < 0 || order == 0 && d.Tag < other.Tag
}

// Keys is a set of up to 31 keys, one to a bit, such as one for each team. An agent passes a gate
// or uses a link if they have a key in common.
type Keys uint32

// Anyone is the key that every agent holds.
const Anyone Keys = 1 << 31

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
