package ground_test

import (
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/snap"
)

// A shape is a set of closed rings, as edges in any order.
type shape []geom.Segment

func shapesOf(rings [][]geom.Point) []shape {
	shapes := make([]shape, len(rings))
	for i, ring := range rings {
		corners := snap.AppendCorners(nil, ring)
		for k, p := range corners {
			shapes[i] = append(shapes[i], geom.Segment{A: p, B: corners[(k+1)%len(corners)]})
		}
	}
	return shapes
}

// slowWalls tries every pair of edges for a crossing, every hot pixel against every edge, and
// every shape on both sides of every fragment. A base is rounded until it is stable, a layer once.
func slowWalls(floors, obstacles []shape, untilStable bool) []geom.Segment {
	shapes := slices.Concat(floors, obstacles)
	hot := hotPixels(slices.Concat(shapes...))
	for i := range shapes {
		for again := true; again; {
			bent := shapes[i].bentThrough(hot)
			shapes[i], again = bent, untilStable && len(bent) > len(shapes[i])
		}
	}
	openLeftOf := func(fragment geom.Segment) bool {
		covers := func(s shape) bool { return s.windingLeftOf(fragment) != 0 }
		return slices.ContainsFunc(shapes[:len(floors)], covers) && !slices.ContainsFunc(shapes[len(floors):], covers)
	}
	var walls []geom.Segment
	for _, fragment := range slices.Concat(shapes...) {
		reverse := geom.Segment{A: fragment.B, B: fragment.A}
		if left, right := openLeftOf(fragment), openLeftOf(reverse); left && !right {
			walls = append(walls, fragment)
		} else if right && !left {
			walls = append(walls, reverse)
		}
	}
	slices.SortFunc(walls, geom.Segment.Compare)
	return joinInLine(slices.Compact(walls))
}

func hotPixels(edges shape) (hot []geom.Point) {
	for i, s := range edges {
		hot = append(hot, s.A)
		for _, t := range edges[:i] {
			if pixel, crosses := snap.Crossing(s, t); crosses {
				hot = append(hot, pixel)
			}
		}
	}
	slices.SortFunc(hot, geom.Point.Compare)
	return slices.Compact(hot)
}

func (s shape) bentThrough(hot []geom.Point) (bent shape) {
	for _, edge := range s {
		var route []geom.Point
		for _, pixel := range hot {
			if snap.Passes(edge, pixel) {
				route = append(route, pixel)
			}
		}
		slices.SortFunc(route, func(p, q geom.Point) int { return int(max(-1, min(1, p.Sub(q).Dot(edge.B.Sub(edge.A))))) })
		for i := range route[1:] {
			bent = append(bent, geom.Segment{A: route[i], B: route[i+1]})
		}
	}
	return bent
}

// windingLeftOf casts a ray along the fragment, from just past its start and a hair to its left.
func (s shape) windingLeftOf(fragment geom.Segment) (winding int) {
	for _, edge := range s {
		startsLeft, endsLeft := geom.Orient(fragment.A, fragment.B, edge.A) > 0, geom.Orient(fragment.A, fragment.B, edge.B) > 0
		side := geom.Orient(edge.A, edge.B, fragment.A)
		if endsLeft && !startsLeft && side > 0 {
			winding++
		} else if startsLeft && !endsLeft && side < 0 {
			winding--
		}
	}
	return winding
}

func joinInLine(walls []geom.Segment) []geom.Segment {
	leaving := map[geom.Point][]geom.Point{}
	for _, wall := range walls {
		leaving[wall.A] = append(leaving[wall.A], wall.B)
	}
	joint := map[geom.Point]bool{}
	for _, wall := range walls {
		next := leaving[wall.B]
		joint[wall.B] = len(next) == 1 && geom.Orient(wall.A, wall.B, next[0]) == 0
	}
	var joined []geom.Segment
	for _, wall := range walls {
		if !joint[wall.A] {
			for joint[wall.B] {
				wall.B = leaving[wall.B][0]
			}
			joined = append(joined, wall)
		}
	}
	slices.SortFunc(joined, geom.Segment.Compare)
	return joined
}
