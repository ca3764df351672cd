package probe

import "github.com/fixnav/fixnav/internal/base/geom"

// track is where the centre of a disc can be while it touches one wall, or one jutting corner:
//
//	      line track
//	A ─────────────── B .
//	                      ·  arc track
//	  ──────wall────> +    .
//	  ################│    │
//	  ############ next    │
//
// The border of the clear ground is made of pieces of tracks.
type track struct {
	ends   geom.Segment
	radius int64
	wall   geom.Segment
	// isArc says that the track turns about wall.B, from wall to a wall that leaves along next.
	isArc bool
	next  geom.Point
}

// leftOf returns a step of the given length, square to the left of direction.
func leftOf(direction geom.Point, length int64) geom.Point {
	return newAxis(direction).forward(length).Perp()
}

func lineTrack(wall geom.Segment, radius int64) track {
	return track{ends: shifted(wall, leftOf(run(wall), radius)), radius: radius, wall: wall}
}

func arcTrack(wall geom.Segment, next geom.Point, radius int64) track {
	ends := geom.Segment{A: wall.B.Add(leftOf(run(wall), radius)), B: wall.B.Add(leftOf(next, radius))}
	return track{ends: ends, radius: radius, wall: wall, isArc: true, next: next}
}

// sweeps reports whether an arc passes through the direction of pt.
func (t *track) sweeps(pt geom.Point) bool {
	offset := pt.Sub(t.wall.B)
	return run(t.wall).Dot(offset) >= 0 && t.next.Dot(offset) <= 0
}

// appendSeeds appends the track's ends and its nearest point to pt.
func (t *track) appendSeeds(dst []geom.Point, pt geom.Point) []geom.Point {
	dst = append(dst, t.ends.A, t.ends.B)
	switch {
	case !t.isArc && isAbreast(t.wall, pt):
		return append(dst, t.ends.Closest(pt))
	case t.isArc && pt != t.wall.B && t.sweeps(pt):
		return append(dst, t.wall.B.Add(newAxis(pt.Sub(t.wall.B)).forward(t.radius)))
	}
	return dst
}

// appendStops appends the points of the track at which the disc touches another wall too, and maybe a few more.
func (t *track) appendStops(dst []geom.Point, other geom.Segment) []geom.Point {
	left := leftOf(run(other), t.radius)
	faces, ends := [2]geom.Segment{shifted(other, left), shifted(other, left.Neg())}, [2]geom.Point{other.A, other.B}
	first := len(dst)
	for i, face := range faces {
		if t.isArc {
			dst = appendLineCircle(dst, face, t.wall.B, t.radius)
			dst = appendTwoCircles(dst, t.wall.B, ends[i], t.radius)
			continue
		}
		if t.ends.Crosses(face) {
			dst = append(dst, pointAt(t.ends, crossing(t.ends, face)))
		}
		dst = appendLineCircle(dst, t.ends, ends[i], t.radius)
	}
	kept := dst[:first]
	for _, pt := range dst[first:] {
		if !t.isArc || t.sweeps(pt) {
			kept = append(kept, pt)
		}
	}
	return kept
}

// appendLineCircle appends the points of s that are radius from centre.
func appendLineCircle(dst []geom.Point, s geom.Segment, centre geom.Point, radius int64) []geom.Point {
	heading, offset := newAxis(run(s)), centre.Sub(s.A)
	across := heading.across(offset)
	if across < -radius || across > radius {
		return dst
	}
	middle, half, length := heading.along(offset), leg(radius, across), run(s).Length()
	for _, along := range [2]int64{middle - half, middle + half} {
		if 0 <= along && along <= length {
			dst = append(dst, s.A.Add(heading.forward(along)))
		}
	}
	return dst
}

// appendTwoCircles appends the points that are radius from both centres.
func appendTwoCircles(dst []geom.Point, centre, other geom.Point, radius int64) []geom.Point {
	between := other.Sub(centre)
	if centre == other || between.LengthSq() > 4*radius*radius {
		return dst
	}
	middle, aside := centre.Add(between.Scale(1, 2)), leftOf(between, leg(2*radius, between.Length())/2)
	return append(dst, middle.Add(aside), middle.Sub(aside))
}
