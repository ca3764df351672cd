package avoid

import (
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
)

// tolerance is how far outside a plane a velocity may lie and count as inside: a
// raw unit. Without it rounding makes two copies of one plane exclude each other.
const tolerance = 1 << geom.Fine

// Slack bounds how far a solution lies outside a plane that it satisfies, in raw units.
const Slack = 3

// Program picks a velocity from half-planes. Its zero value works, and it keeps its buffers.
type Program struct {
	// Hard planes are never relaxed. Each must hold the zero velocity.
	Hard []Plane
	// Soft planes are relaxed when no velocity satisfies them all.
	Soft []Plane

	planes []Plane
}

// Reset forgets the planes.
func (p *Program) Reset() { p.Hard, p.Soft = p.Hard[:0], p.Soft[:0] }

// Allows reports whether a velocity lies in every plane.
func (p *Program) Allows(velocity geom.Point) bool {
	excludes := func(plane Plane) bool { return plane.Shortfall(velocity) > tolerance }
	return !slices.ContainsFunc(p.Hard, excludes) && !slices.ContainsFunc(p.Soft, excludes)
}

// Solve returns the velocity nearest to preferred that is at most speed and lies in
// every plane. If there is none, it returns the one in the hard planes whose worst
// violation of a soft plane is least.
func (p *Program) Solve(preferred geom.Point, speed int64) geom.Point {
	p.planes = append(append(p.planes[:0], p.Hard...), p.Soft...)
	velocity, satisfied := nearest(p.planes, preferred, speed)
	switch {
	case satisfied == len(p.planes):
		return velocity
	case satisfied < len(p.Hard):
		return geom.Point{}
	}
	return p.leastViolating(velocity, satisfied-len(p.Hard), preferred, speed)
}

// SolveInTurn is Solve with a cheaper and calmer fallback: a soft plane that cannot
// be satisfied together with those before it is ignored.
func (p *Program) SolveInTurn(preferred geom.Point, speed int64) geom.Point {
	velocity := Nearest(p.Hard, preferred, speed)
	planes := p.Hard
	for _, plane := range p.Soft {
		if plane.Shortfall(velocity) > tolerance {
			var edge chord
			if !edge.clip(plane, planes, speed) {
				continue
			}
			velocity = edge.nearest(preferred)
		}
		planes = append(planes, plane)
	}
	p.Hard = planes[:len(p.Hard)]
	return velocity
}

// Nearest returns the velocity nearest to preferred that is at most speed and lies in
// all the planes, each of which must hold the zero velocity.
func Nearest(planes []Plane, preferred geom.Point, speed int64) geom.Point {
	velocity, satisfied := nearest(planes, preferred, speed)
	if satisfied < len(planes) {
		return geom.Point{} // rounding lost the one velocity that was left
	}
	return velocity
}

// nearest adds the planes one by one, and stops at the first that leaves no velocity.
// When the best velocity so far is outside a new plane, the next best is on its boundary.
func nearest(planes []Plane, preferred geom.Point, speed int64) (velocity geom.Point, satisfied int) {
	velocity = geom.Shorten(preferred, speed)
	for i, plane := range planes {
		if plane.Shortfall(velocity) <= tolerance {
			continue
		}
		var edge chord
		if !edge.clip(plane, planes[:i], speed) {
			return velocity, i
		}
		velocity = edge.nearest(preferred)
	}
	return velocity, len(planes)
}

// leastViolating solves the program in three dimensions, velocity and worst violation,
// starting from a velocity that satisfies the soft planes before first. When a plane is
// violated worse than all before it, the new optimum lies where it is still the worst,
// as far along its normal as possible.
func (p *Program) leastViolating(velocity geom.Point, first int, preferred geom.Point, speed int64) geom.Point {
	worst := int64(0)
	for i := first; i < len(p.Soft); i++ {
		plane := p.Soft[i]
		if plane.Shortfall(velocity) <= worst {
			continue
		}
		p.planes = p.planes[:len(p.Hard)]
		for _, earlier := range p.Soft[:i] {
			if bisector, ok := violatedNoMore(earlier, plane); ok {
				p.planes = append(p.planes, bisector)
			}
		}
		if better, ok := extreme(p.planes, plane.Normal, preferred, speed); ok {
			velocity = better
		}
		worst = plane.Shortfall(velocity)
	}
	return velocity
}

// violatedNoMore returns the velocities that violate a no more than they do b.
// It reports false when the normals are equal, so that no velocity changes the answer.
func violatedNoMore(a, b Plane) (Plane, bool) {
	const parallel = 1 << 11 // Polar's own error
	normal, length := geom.Polar(geom.Point{X: a.Normal.X - b.Normal.X, Y: a.Normal.Y - b.Normal.Y})
	if length < parallel {
		return Plane{}, false
	}
	return Plane{normal, max(-farthest, min((a.Least-b.Least)<<geom.Fine/length, farthest))}, true
}

// extreme returns the velocity in all planes that reaches furthest in a direction.
// Of several it takes the nearest to preferred.
func extreme(planes []Plane, direction geom.Direction, preferred geom.Point, speed int64) (geom.Point, bool) {
	velocity := direction.Times(speed)
	for i, plane := range planes {
		if plane.Shortfall(velocity) <= tolerance {
			continue
		}
		var edge chord
		if !edge.clip(plane, planes[:i], speed) {
			return geom.Point{}, false
		}
		switch gain := edge.along.Cos(direction); {
		case gain > 0:
			velocity = edge.at(edge.high)
		case gain < 0:
			velocity = edge.at(edge.low)
		default:
			velocity = edge.nearest(preferred)
		}
	}
	return velocity, true
}

// chord is the part of a plane's boundary from low to high, measured from its point nearest to zero.
type chord struct {
	foot      geom.Point
	along     geom.Direction
	low, high int64
}

func (c *chord) at(place int64) geom.Point { return c.foot.Add(c.along.Times(place)) }

func (c *chord) nearest(v geom.Point) geom.Point {
	return c.at(max(c.low, min(c.along.Along(v), c.high)))
}

// clip makes c the part of plane's boundary that lies within speed and in all the others, if there is any.
// It divides only for a plane that cuts something off, so parallel ones need no special case.
func (c *chord) clip(plane Plane, others []Plane, speed int64) bool {
	halfSq := speed*speed - plane.Least*plane.Least
	if halfSq < 0 {
		return false
	}
	foot, along := plane.Normal.Times(plane.Least), plane.Normal.Left()
	high := int64(wide.SqrtBelow(uint64(halfSq)))
	low := -high
	for _, other := range others {
		needed, gain := other.Shortfall(foot)-tolerance, other.Normal.Cos(along)
		lowHolds, highHolds := gain*low >= needed, gain*high >= needed
		switch {
		case lowHolds && highHolds:
		case highHolds:
			low = needed / gain
		case lowHolds:
			high = needed / gain
		default:
			return false
		}
	}
	c.foot, c.along, c.low, c.high = foot, along, low, high
	return true
}
