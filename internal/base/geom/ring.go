package geom

import "github.com/fixnav/fixnav/fixmath"

// Ring is a polygon's corners, in either winding. It has at least one.
type Ring []fixmath.Vec2

// Side returns the side that starts at corner i.
func (r Ring) Side(i int) Segment {
	next := i + 1
	if next == len(r) {
		next = 0
	}
	return Segment{FromVec(r[i]), FromVec(r[next])}
}

// Closest returns the point of the outline that is nearest to p.
func (r Ring) Closest(p Point) Point {
	best := FromVec(r[0])
	for i := range r {
		if next := r.Side(i).Closest(p); next.Sub(p).LengthSq() < best.Sub(p).LengthSq() {
			best = next
		}
	}
	return best
}

// Holds reports whether p is inside by the non-zero rule.
func (r Ring) Holds(p Point) bool {
	winding := 0
	for i := range r {
		side := r.Side(i)
		switch turn := Orient(side.A, side.B, p); {
		case side.A.Y <= p.Y && p.Y < side.B.Y && turn > 0:
			winding++
		case side.B.Y <= p.Y && p.Y < side.A.Y && turn < 0:
			winding--
		}
	}
	return winding != 0
}

// Meets reports whether a disc touches the ring or what it fills.
func (r Ring) Meets(centre Point, radius int64) bool {
	for i := range r {
		if r.Side(i).Within(centre, radius*radius+1) {
			return true
		}
	}
	return r.Holds(centre)
}

// Bounds returns the box round the ring.
func (r Ring) Bounds() (low, high Point) {
	low, high = FromVec(r[0]), FromVec(r[0])
	for _, corner := range r {
		low, high = low.Min(FromVec(corner)), high.Max(FromVec(corner))
	}
	return low, high
}

// Circle returns a circle that holds the ring.
func (r Ring) Circle() (centre Point, radius int64) {
	low, high := r.Bounds()
	return low.Add(high.Sub(low).Scale(1, 2)), high.Sub(low).Length()/2 + 2
}
