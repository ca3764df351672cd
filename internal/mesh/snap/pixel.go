// Package snap turns rings that touch, overlap and cross into walls that meet only at their ends.
//
// It does so by snap rounding. A pixel is the square [−½, ½)² round a raw point, and is
// hot if it holds the end of a segment or a crossing. Every segment is bent through the
// centres of the hot pixels it passes. The fragments that result never cross, and none
// has a hot centre inside it.
package snap

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
)

// Passes reports whether s has a point in the pixel.
func Passes(s geom.Segment, pixel geom.Point) bool {
	if pixel.X < min(s.A.X, s.B.X) || pixel.X > max(s.A.X, s.B.X) ||
		pixel.Y < min(s.A.Y, s.B.Y) || pixel.Y > max(s.A.Y, s.B.Y) {
		return false
	}
	// Inside the world an orientation is below 2^62, so it can be doubled.
	offset, run := 2*geom.Orient(s.A, s.B, pixel), s.B.Sub(s.A)
	touchesOwnCorner := offset == run.X-run.Y
	return abs(offset) < Taxicab(run) || touchesOwnCorner
}

// Near is true of any two segments that pass a common pixel, and of none that stay
// more than one raw unit apart in X or Y. Either may be a single point.
func Near(s, t geom.Segment) bool {
	return min(s.A.X, s.B.X) <= max(t.A.X, t.B.X) && min(t.A.X, t.B.X) <= max(s.A.X, s.B.X) &&
		min(s.A.Y, s.B.Y) <= max(t.A.Y, t.B.Y) && min(t.A.Y, t.B.Y) <= max(s.A.Y, s.B.Y) &&
		nearLine(s, t) && nearLine(t, s)
}

func nearLine(line, s geom.Segment) bool {
	margin := Taxicab(line.B.Sub(line.A))
	first, second := geom.Orient(line.A, line.B, s.A), geom.Orient(line.A, line.B, s.B)
	return min(first, second) <= margin && max(first, second) >= -margin
}

// Crossing returns the pixel in which s and t cross. Segments that only touch or overlap do not cross.
func Crossing(s, t geom.Segment) (geom.Point, bool) {
	part, whole, crosses := crossingRatio(s, t)
	if !crosses {
		return geom.Point{}, false
	}
	run, half := s.B.Sub(s.A), wide.From(whole/2)
	return geom.Point{
		X: s.A.X + wide.Mul(run.X, part).Add(half).DivFloor(whole),
		Y: s.A.Y + wide.Mul(run.Y, part).Add(half).DivFloor(whole),
	}, true
}

// crossingRatio says how far along s it crosses t. The whole is twice the area of
// the quadrilateral that the segments span, which is below 2^63 inside the world.
func crossingRatio(s, t geom.Segment) (part, whole int64, crosses bool) {
	before, after := geom.Orient(t.A, t.B, s.A), geom.Orient(t.A, t.B, s.B)
	if !opposite(before, after) || !opposite(geom.Orient(s.A, s.B, t.A), geom.Orient(s.A, s.B, t.B)) {
		return 0, 0, false
	}
	return abs(before), abs(before) + abs(after), true
}

// Taxicab returns |X|+|Y|. The pixels that a segment passes lie at strictly
// increasing taxicab distances from its start.
func Taxicab(run geom.Point) int64 { return abs(run.X) + abs(run.Y) }

// AppendCorners appends the vertices at which ring turns, so that splitting an edge or
// repeating a vertex makes no pixel hot. It appends none unless there are three.
func AppendCorners(dst, ring []geom.Point) []geom.Point {
	for len(ring) > 1 && ring[len(ring)-1] == ring[0] {
		ring = ring[:len(ring)-1]
	}
	first, previous := len(dst), len(ring)-1
	for i, p := range ring {
		next := ring[0]
		if i+1 < len(ring) {
			next = ring[i+1]
		}
		if next == p {
			continue
		}
		if !SameWay(p.Sub(ring[previous]), next.Sub(p)) {
			dst = append(dst, p)
		}
		previous = i
	}
	if len(dst)-first < 3 {
		return dst[:first]
	}
	return dst
}

// SameWay reports whether two displacements point in exactly the same direction.
func SameWay(u, v geom.Point) bool { return u.Cross(v) == 0 && u.Dot(v) > 0 }

func opposite(a, b int64) bool { return a < 0 && b > 0 || a > 0 && b < 0 }

func abs(v int64) int64 { return max(v, -v) }
