package navmesh

import (
	"cmp"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/path/bridge"
)

// Sees reports whether the line between two points is free of all that is closed to the agent, whose radius
// does not count. Give sight a [Profile] of its own, to which water is open and forest closed.
// An obstacle of the layer blocks the view neither from nor of a point inside it.
func (q *Query) Sees(eyes Agent, from, to fixmath.Vec2) (bool, error) {
	if err := q.check(eyes, from, to); err != nil {
		return false, err
	}
	return q.trip.Sees(bridge.Lens(q), eyes.raw(), geom.FromVec(from), geom.FromVec(to)), nil
}

// AppendSeen appends the outline of all that a point sees within reach, as in [Query.Sees], for fog of war.
// It runs counter-clockwise, so it can be drawn as a fan from that point, and has 64 corners to a full circle.
// From other closed ground than the layer's obstacles, nothing is seen. With an error, it returns dst unchanged.
func (q *Query) AppendSeen(dst Polygon, eyes Agent, from fixmath.Vec2, reach fixmath.Num) (Polygon, error) {
	if err := cmp.Or(q.check(eyes, from), checkDistance("reach", reach)); err != nil {
		return dst, err
	}
	q.ring = q.trip.AppendSeen(q.ring[:0], bridge.Lens(q), eyes.raw(), geom.FromVec(from), reach.Raw())
	for _, p := range q.ring {
		dst = append(dst, p.Vec())
	}
	return dst, nil
}
