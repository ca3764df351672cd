package plan

import (
	"github.com/fixnav/fixnav/internal/base/geom"
)

// Target is every point within Reach of Point or, if there is a Ring, of that ring's edges.
type Target struct {
	Point geom.Point
	Ring  []geom.Point
	Reach int64
}

// MaxReach spans the world from corner to corner, and its square still fits an int64.
const MaxReach = 3037000499

// ringSlack is how much farther than its reach from a ring a point may be. A disc that
// touches a slanted wall is its radius from it only to within rounding.
const ringSlack = 4

func (t *Target) isPoint() bool { return t.Reach == 0 && len(t.Ring) == 0 }

// sides counts the target's edges. A point has one, of no length.
func (t *Target) sides() int { return max(len(t.Ring), 1) }

func (t *Target) side(i int) geom.Segment {
	if len(t.Ring) == 0 {
		return geom.Segment{A: t.Point, B: t.Point}
	}
	return geom.Segment{A: t.Ring[i], B: t.Ring[(i+1)%len(t.Ring)]}
}

// part is the ground within reach of one of a target's edges. It is convex.
type part struct {
	side    geom.Segment
	boundSq int64
}

func (t *Target) part(i int) part {
	reach := t.Reach
	if len(t.Ring) > 0 {
		reach = min(reach+ringSlack, MaxReach)
	}
	return part{t.side(i), reach*reach + 1}
}

func (p part) meets(way geom.Segment) bool { return way.Approaches(p.side, p.boundSq) }

func (p part) holds(at geom.Point) bool { return p.side.Within(at, p.boundSq) }

// meets reports whether any of a way, which may be a single point, is on the target.
func (t *Target) meets(way geom.Segment) bool {
	for i := range t.sides() {
		if t.part(i).meets(way) {
			return true
		}
	}
	return false
}

func (t *Target) holds(p geom.Point) bool { return t.meets(geom.Segment{A: p, B: p}) }

// bounds returns the box round the target's point or ring.
func (t *Target) bounds() (low, high geom.Point) {
	low, high = t.side(0).A, t.side(0).A
	for _, p := range t.Ring {
		low, high = low.Min(p), high.Max(p)
	}
	return low, high
}

func (t *Target) centre() geom.Point {
	low, high := t.bounds()
	return low.Add(high).Scale(1, 2)
}

// nearestTo returns the point of the target that is nearest to p, which is not on it.
func (t *Target) nearestTo(p geom.Point) geom.Point {
	foot := t.Foot(p)
	outward, _ := geom.ExactPolar(p.Sub(foot))
	return foot.Add(outward.Times(t.aim()))
}

// aim is the distance at which a rounded point is sure to be on the target.
func (t *Target) aim() int64 {
	if len(t.Ring) > 0 {
		return t.Reach + 1
	}
	return max(t.Reach-ringSlack, 0)
}
