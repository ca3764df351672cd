package crowd

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/navmesh"
)

// sideOf returns the side of a ring that starts at its point i.
func sideOf(ring navmesh.Polygon, i int) geom.Segment {
	next := i + 1
	if next == len(ring) {
		next = 0
	}
	return geom.Segment{A: geom.FromVec(ring[i]), B: geom.FromVec(ring[next])}
}

// nearestOnRing returns the point of a ring's outline that is nearest to p.
func nearestOnRing(ring navmesh.Polygon, p geom.Point) geom.Point {
	best := geom.FromVec(ring[0])
	for i := range ring {
		if next := sideOf(ring, i).Closest(p); next.Sub(p).LengthSq() < best.Sub(p).LengthSq() {
			best = next
		}
	}
	return best
}

// ringHolds reports whether p is inside a ring by the non-zero rule.
func ringHolds(ring navmesh.Polygon, p geom.Point) bool {
	winding := 0
	for i := range ring {
		side := sideOf(ring, i)
		switch turn := geom.Orient(side.A, side.B, p); {
		case side.A.Y <= p.Y && p.Y < side.B.Y && turn > 0:
			winding++
		case side.B.Y <= p.Y && p.Y < side.A.Y && turn < 0:
			winding--
		}
	}
	return winding != 0
}

// ringMeets reports whether a disc touches a ring or what it fills.
func ringMeets(ring navmesh.Polygon, centre geom.Point, radius int64) bool {
	for i := range ring {
		if sideOf(ring, i).Within(centre, radius*radius+1) {
			return true
		}
	}
	return ringHolds(ring, centre)
}

// circleRound returns a circle that holds a ring.
func circleRound(ring navmesh.Polygon) (centre geom.Point, radius int64) {
	low, high := ring[0], ring[0]
	for _, point := range ring {
		low, high = low.Min(point), high.Max(point)
	}
	corner, size := geom.FromVec(low), geom.FromVec(high.Sub(low))
	return corner.Add(size.Scale(1, 2)), size.Length()/2 + 2
}
