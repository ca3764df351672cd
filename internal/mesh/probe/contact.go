package probe

import (
	"cmp"
	"math"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// moment is a fraction of a way, from zero to arrival.
type moment int64

const (
	arrival moment = 1 << 40
	never   moment = math.MaxInt64
)

// fraction returns part/whole, kept between zero and arrival.
func fraction(part, whole int64) moment {
	switch {
	case part <= 0:
		return 0
	case part >= whole:
		return arrival
	}
	return moment(wide.MulDiv(part, int64(arrival), whole))
}

func pointAt(way geom.Segment, at moment) geom.Point {
	return way.A.Add(run(way).Scale(int64(at), int64(arrival)))
}

// crossing returns when the way meets the line through s.
func crossing(way, s geom.Segment) moment {
	before, after := wide.Abs(geom.Orient(s.A, s.B, way.A)), wide.Abs(geom.Orient(s.A, s.B, way.B))
	return fraction(int64(before), int64(before+after))
}

// roundingMargin is more, in raw units, than the error of any contact. Without it, rounding
// could hide a wall from a flood, or not, according to the order in which walls are met.
const roundingMargin = 16

// contact is a wall that stops a move.
type contact struct {
	wall geom.Segment
	at   moment
}

func (c *contact) keepEarlier(other contact) {
	if other.at < c.at || other.at == c.at && other.wall.Compare(c.wall) < 0 {
		*c = other
	}
}

// firstContact returns the first wall to come nearer than distance to a point that moves along
// the way. The distance is positive, and no wall is that near at the start.
func (p *Probe) firstContact(m *cdt.Mesh, start cdt.Tri, way geom.Segment, distance int64) contact {
	var swept capsule
	swept.set(way, distance)
	first, stop := contact{at: never}, way.B
	horizon := (distance + roundingMargin) * (run(way).Length() + 1)
	p.flood(m, start, func(e cdt.Edge, side geom.Segment) bool {
		if min(run(way).Dot(side.A.Sub(stop)), run(way).Dot(side.B.Sub(stop))) > horizon || !swept.meets(side) {
			return false
		}
		if !m.IsWall(e) {
			return true
		}
		first.keepEarlier(contact{side, touchTime(way, side, distance)})
		stop = pointAt(way, first.at)
		return false
	})
	return first
}

// touchTime returns when a disc that moves along the way first touches the wall, or arrival if it does not.
func touchTime(way, wall geom.Segment, radius int64) moment {
	if wall.Within(way.A, radius*radius) {
		return 0
	}
	first, heading := arrival, newAxis(run(way))
	for _, end := range [2]geom.Point{wall.A, wall.B} {
		if offset := end.Sub(way.A); way.Within(end, radius*radius) {
			first = min(first, fraction(heading.along(offset)-leg(radius, heading.across(offset)), run(way).Length()))
		}
	}
	face := newAxis(run(wall))
	if before, after := face.across(way.A.Sub(wall.A)), face.across(way.B.Sub(wall.A)); before >= 0 && after <= radius && after < before {
		if at := fraction(before-radius, before-after); at < first && isAbreast(wall, pointAt(way, at)) {
			return at
		}
	}
	return first
}

// isAbreast reports whether pt projects onto s.
func isAbreast(s geom.Segment, pt geom.Point) bool {
	return run(s).Dot(pt.Sub(s.A)) >= 0 && run(s).Dot(pt.Sub(s.B)) <= 0
}

// firstSqueeze returns where a way that is clear until some moment first goes through a gap that
// is too narrow. Such a gap can be wide enough to stand in, since a position has more slack than a gap.
func (p *Probe) firstSqueeze(m *cdt.Mesh, start cdt.Tri, way geom.Segment, until moment, radius int64) (contact, bool) {
	first, gap, half := contact{at: never}, geom.LeastGap(radius), halfGap(radius)
	if gap == 1 || way.A == way.B {
		return first, false
	}
	// One side of a gap is at least the clearance away, which bounds how far the other can be.
	var swept capsule
	swept.set(geom.Segment{A: way.A, B: pointAt(way, until)}, gap-geom.LeastClearance(radius)+roundingMargin)
	p.walls = p.walls[:0]
	p.flood(m, start, func(e cdt.Edge, side geom.Segment) bool {
		near := swept.meets(side)
		if near && m.IsWall(e) {
			p.walls = append(p.walls, side)
			return false
		}
		return near
	})
	for _, wall := range p.walls {
		if !way.Approaches(wall, half*half) {
			continue
		}
		for _, other := range p.walls {
			at := min(squeezeTime(way, wall.A, other, gap), squeezeTime(way, wall.B, other, gap),
				squeezeTime(way, other.A, wall, gap), squeezeTime(way, other.B, wall, gap))
			first.keepEarlier(contact{wall, at})
		}
	}
	return first, first.at != never
}

// squeezeTime returns when the way crosses the span from a corner to a wall, if that is
// shorter than gap. A point on the span belongs to one side, so two moves cannot cross it either.
func squeezeTime(way geom.Segment, corner geom.Point, wall geom.Segment, gap int64) moment {
	if !wall.Within(corner, gap*gap) {
		return never
	}
	span := geom.Segment{A: corner, B: wall.Closest(corner)}
	left, right := geom.Orient(way.A, way.B, span.A), geom.Orient(way.A, way.B, span.B)
	if min(left, right) >= 0 || max(left, right) <= 0 || isLeftOf(span, way.A) == isLeftOf(span, way.B) {
		return never
	}
	return crossing(way, span)
}

// isLeftOf puts a point of the line on the side that cdt.Mesh.Locate would: it asks about pt+(ε, ε²).
func isLeftOf(line geom.Segment, pt geom.Point) bool {
	return cmp.Or(geom.Orient(line.A, line.B, pt), -run(line).Y, run(line).X) > 0
}
