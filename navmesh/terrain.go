package navmesh

import (
	"cmp"
	"fmt"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/slab"
	"github.com/fixnav/fixnav/internal/mesh/paint"
	"github.com/fixnav/fixnav/internal/path/bridge"
)

// KindsAt returns the kinds that are painted at p, whether or not an obstacle stands there. Where there are none, it holds kind 0.
func (q *Query) KindsAt(p fixmath.Vec2) (Kinds, error) {
	if err := CheckPoint(p); err != nil {
		return 0, err
	}
	return kindsOrPlain(bridge.Lens(q).Paint().At(geom.FromVec(p))), nil
}

func kindsOrPlain(kinds paint.Kinds) Kinds { return cmp.Or(Kinds(kinds), 1) }

// SpeedAt returns the factor on the agent's speed at p. On ground that is closed to it, that is 1.
func (q *Query) SpeedAt(agent Agent, p fixmath.Vec2) (fixmath.Num, error) {
	if err := q.check(agent, p); err != nil {
		return fixmath.Num{}, err
	}
	return fixmath.FromRaw(bridge.Lens(q).Speed(uint8(agent.Profile), geom.FromVec(p))), nil
}

// Site says what ground a building needs. The zero value is any that is open to profile 0.
type Site struct {
	// Profile is the one to which all the ground must be open.
	Profile ProfileID
	// On, unless zero, are the kinds of which every part of the ground must have one, such as creep.
	On Kinds
	// Touches are the kinds that must each be under some part, such as water and plain ground for a dock.
	Touches Kinds
}

// FitsOn is [Query.Fits] for a site. Kinds are as in [Query.KindsAt], and slivers thinner than 1/4096 may go unnoticed.
func (q *Query) FitsOn(site Site, polygon Polygon) (bool, error) {
	if err := cmp.Or(q.checkProfile(site.Profile), CheckPolygon(polygon)); err != nil {
		return false, err
	}
	lens := bridge.Lens(q)
	q.ring = polygon.appendRaw(q.ring[:0])
	fits := q.probe.Fits(lens.Shut(uint8(site.Profile)).Mesh, q.ring)
	if !fits || site.On|site.Touches == 0 {
		return fits, nil
	}
	q.ruler.Under(lens.Paint(), q.ring, func(painted paint.Kinds) {
		kinds := kindsOrPlain(painted)
		fits, site.Touches = fits && (site.On == 0 || site.On&kinds != 0), site.Touches&^kinds
	})
	return fits && site.Touches == 0, nil
}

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

// Suppose returns a query that answers as q would if the polygons were obstacles too, such as a building
// under the mouse. It changes no hash and no handle, and counts as reading the layer.
//
// Each call returns the same query, which belongs to q's goroutine, and forgets the polygons of the last.
// Its first answer copies the ground. After that, new polygons cost about as much as an edit.
func (q *Query) Suppose(polygons ...Polygon) (*Query, error) {
	for i, polygon := range polygons {
		if err := CheckPolygon(polygon); err != nil {
			return nil, fmt.Errorf("polygon %d: %w", i, err)
		}
	}
	if q.supposing == nil {
		q.supposing = q.base.newQuery(q.layer)
	}
	s, kept := q.supposing, len(q.supposed)
	s.supposed = slab.Resized(s.supposed, kept+len(polygons))
	for i, ring := range q.supposed {
		s.supposed[i] = append(s.supposed[i][:0], ring...)
	}
	for i, polygon := range polygons {
		s.supposed[kept+i] = polygon.appendRaw(s.supposed[kept+i][:0])
	}
	bridge.Lens(s).Suppose(s.supposed...)
	return s, nil
}
