package probe

import (
	"cmp"
	"math"

	"github.com/fixnav/fixnav/internal/cdt"
	"github.com/fixnav/fixnav/internal/geom"
	"github.com/fixnav/fixnav/internal/wide"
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
	// margin covers the rounding of contacts, so that the order of the flood cannot matter.
	const margin = 16
	heading, length := newAxis(run(way)), run(way).Length()
	first, horizon := contact{at: never}, int64(math.MaxInt64)
	p.flood(m, start, func(e cdt.Edge, side geom.Segment) bool {
		if first.at != never && min(heading.along(side.A.Sub(way.A)), heading.along(side.B.Sub(way.A))) > horizon {
			return false
		}
		if !way.Approaches(side, distance*distance) {
			return false
		}
		if !m.IsWall(e) {
			return true
		}
		first.keepEarlier(contact{side, touchTime(way, side, distance)})
		horizon = wide.MulDiv(length, int64(first.at), int64(arrival)) + distance + margin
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

// firstSqueeze returns where the way first goes through a gap that is too narrow. Such a
// gap can be wide enough to stand in, since a position has more slack than a gap has.
func (p *Probe) firstSqueeze(m *cdt.Mesh, start cdt.Tri, way geom.Segment, radius int64) (contact, bool) {
	first, gap, half := contact{at: never}, geom.LeastGap(radius), halfGap(radius)
	if gap == 1 || way.A == way.B {
		return first, false
	}
	p.walls = p.walls[:0]
	p.flood(m, start, func(e cdt.Edge, side geom.Segment) bool {
		near := way.Approaches(side, gap*gap)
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
