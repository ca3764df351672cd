package plan

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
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
	// aim is the distance at which a rounded point is sure to be on the part.
	aim int64
	// next is the far end of the ring's next edge.
	next geom.Point
}

func (t *Target) part(i int) part {
	reach, aim := t.Reach, max(t.Reach-ringSlack, 0)
	if len(t.Ring) > 0 {
		reach, aim = min(reach+ringSlack, MaxReach), reach+1
	}
	return part{t.side(i), reach*reach + 1, aim, t.side((i + 1) % t.sides()).B}
}

func (p part) meets(way geom.Segment) bool { return way.Approaches(p.side, p.boundSq) }

func (p part) holds(at geom.Point) bool { return p.side.Within(at, p.boundSq) }

// normalThrough returns, exactly and at any length, the direction in which the distance from the edge grows at a point.
func (p part) normalThrough(at geom.Point) geom.Point {
	switch run := p.side.B.Sub(p.side.A); {
	case run.Dot(at.Sub(p.side.A)) <= 0:
		return at.Sub(p.side.A)
	case run.Dot(at.Sub(p.side.B)) >= 0:
		return at.Sub(p.side.B)
	case run.Cross(at.Sub(p.side.A)) < 0:
		return run.Perp().Neg()
	default:
		return run.Perp()
	}
}

// nearestTo returns the point of the part that is nearest to one that is not on it.
func (p part) nearestTo(at geom.Point) geom.Point {
	outward, _ := geom.ExactPolar(p.normalThrough(at))
	return p.side.Closest(at).Add(outward.Times(p.aim))
}

// detour returns the length of the straight way from start to a point, and on to the part.
func (p part) detour(start, via geom.Point) int64 {
	return int64(wide.SqrtBelow(uint64(via.Sub(start).LengthSq()))+wide.SqrtBelow(uint64(p.side.DistanceSq(via)))) - p.aim
}

// faces is false if all of s, by more than a margin, is left to the ring's edges before and after this one.
// The part answers for the normals of its edge and of the corner at that edge's end.
func (p part) faces(s geom.Segment, margin int64) bool {
	isPast := func(from, towards geom.Point) bool {
		run := towards.Sub(from)
		least := min(run.Dot(s.A.Sub(from)), run.Dot(s.B.Sub(from)))
		return least > 0 && least > margin*int64(wide.Abs(run.X)+wide.Abs(run.Y))
	}
	a, b := p.side.A, p.side.B
	return !isPast(a, a.Add(a.Sub(b))) && (!isPast(b, b.Add(b.Sub(a))) || !isPast(b, p.next))
}

// tangentAt returns the direction from a corner to where a normal touches the circle round it, on the
// normal's left for a hand of 1 and on its right for −1. The corner is farther than the radius from the edge.
func (p part) tangentAt(corner geom.Point, radius, hand int64) geom.Direction {
	run := p.side.B.Sub(p.side.A)
	end := p.side.A
	if run != (geom.Point{}) {
		along, length := geom.ExactPolar(run)
		aside := along
		if hand*run.Cross(corner.Sub(end)) > 0 {
			aside = along.Neg()
		}
		switch level := along.Along(corner.Add(aside.Times(radius)).Sub(end)); {
		case level > length:
			end = p.side.B
		case level >= 0:
			return aside
		}
	}
	const one = 1 << geom.Fine
	outward, distance := geom.ExactPolar(corner.Sub(end))
	sine := min(radius<<geom.Fine/max(distance, 1), one)
	cosine := int64(wide.SqrtFloor(uint64(one*one - sine*sine)))
	return geom.Direction(outward.Left().Times(hand * cosine).Sub(outward.Times(sine)))
}

// meets reports whether any of a way, which may be a single point, is on the target.
func (t *Target) meets(way geom.Segment) bool {
	each := t.part(0)
	for i := range t.sides() {
		if each.side = t.side(i); each.meets(way) {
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
	return foot.Add(outward.Times(t.part(0).aim))
}
