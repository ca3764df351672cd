package navmesh

import (
	"cmp"
	"fmt"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/paint"
	"github.com/fixnav/fixnav/internal/path/bridge"
)

// Kind is a kind of ground, such as road, mud or water. The game numbers them from 1 to [MaxKind].
// Kind 0 is plain ground, which lies under all the others.
type Kind uint8

// Kinds is a set of kinds, with bit k for kind k.
type Kinds uint32

// KindsOf returns the set of the given kinds. One above [MaxKind] is in no set.
func KindsOf(kinds ...Kind) (set Kinds) {
	for _, kind := range kinds {
		set |= 1 << kind
	}
	return set
}

// Has reports whether a kind is in the set.
func (s Kinds) Has(kind Kind) bool { return s>>kind&1 != 0 }

// Area paints the ground under a polygon. Areas may overlap: a point has the kinds of all that cover it.
type Area struct {
	Kind    Kind
	Polygon Polygon
}

func checkKind(kind Kind) error {
	if kind > MaxKind {
		return fmt.Errorf("kind %d is %w: the highest is %d", kind, ErrOutOfRange, MaxKind)
	}
	return nil
}

// KindsAt returns the kinds that are painted at p, whether or not an obstacle stands there. Where there are none, it holds kind 0.
func (q *Query) KindsAt(p fixmath.Vec2) (Kinds, error) {
	if err := CheckPoint(p); err != nil {
		return 0, err
	}
	return kindsOrPlain(bridge.Lens(q).Paint().At(geom.FromVec(p))), nil
}

func kindsOrPlain(kinds paint.Kinds) Kinds { return cmp.Or(Kinds(kinds), 1) }
