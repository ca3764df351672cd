package snap

import (
	"cmp"
	"fmt"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/radix"
)

// A fragment is a piece of a ring's edge between two hot pixels, given by their indices.
type fragment struct{ from, to, ring int32 }

// A hit is a hot pixel that a fragment passes between its ends.
type hit struct{ fragment, pixel int32 }

// A rounder snap-rounds a set of rings.
type rounder struct {
	pixels  []geom.Point // the hot ones, by X and then Y
	byRow   []int32      // their indices, by Y and then X
	rowRank []int32      // the inverse of byRow
	sorter  radix.Sorter
	room    int // how many more crossings, or cuts, are allowed; each phase gives up once it is negative
}

// Edges may cross, and be cut at hot pixels, baseCuts times and cutsPerEdge more for each edge. Without a
// limit, a few hundred shapes that almost coincide take gigabytes: each passes the crossings of the others.
const (
	baseCuts    = 1_000_000
	cutsPerEdge = 8
)

// round returns the hot pixels in ascending order, and the rings' fragments.
//
// A bent fragment may pass hot pixels that its edge did not, and is bent again until none
// does. The result is therefore stable: rounding it once more would change nothing.
func round(rings [][]geom.Point) ([]geom.Point, []fragment, error) {
	points, loose := edgesOf(rings)
	edges := len(loose)
	limit := baseCuts + cutsPerEdge*edges
	r := rounder{room: limit}
	if points = r.appendCrossings(points, loose); r.room < 0 {
		return nil, nil, fmt.Errorf("%d edges cross each other more than %d times", edges, limit)
	}
	r.heat(points, loose)
	r.room = limit
	settled := make([]fragment, 0, len(loose)+len(loose)/4)
	for len(loose) > 0 {
		settled, loose = r.settleAxial(settled, loose)
		hits := r.appendHits(nil, loose, false)
		if hits = r.appendHits(hits, loose, true); r.room < 0 {
			return nil, nil, fmt.Errorf("%d edges are cut by corners and crossings in more than %d places", edges, limit)
		}
		settled, loose = r.bend(settled, loose, hits)
	}
	return r.pixels, settled, nil
}

// edgesOf lists the rings' corners, and their edges as indices into that list.
func edgesOf(rings [][]geom.Point) ([]geom.Point, []fragment) {
	total := 0
	for _, ring := range rings {
		total += len(ring)
	}
	points, edges := make([]geom.Point, 0, total), make([]fragment, 0, total)
	for i, ring := range rings {
		first := len(points)
		points = AppendCorners(points, ring)
		for from, to := len(points)-1, first; to < len(points); from, to = to, to+1 {
			edges = append(edges, fragment{int32(from), int32(to), int32(i)})
		}
	}
	return points, edges
}

func (r *rounder) appendCrossings(points []geom.Point, edges []fragment) []geom.Point {
	slanted, upright := make([]geom.Segment, 0, len(edges)), make([]radix.Entry, 0, len(edges))
	for i, edge := range edges {
		if s := ascending(points[edge.from], points[edge.to]); s.A.X == s.B.X {
			upright = append(upright, radix.Entry{Key: uint64(s.A.X + geom.Limit), Index: int32(i)})
		} else {
			slanted = append(slanted, s)
		}
	}
	r.sorter.Sort(upright)
	line := newSweep(slanted, &r.sorter)
	line.onCrossing = func(s, t geom.Segment) {
		pixel, crosses := Crossing(s, t)
		if !crosses {
			return
		}
		r.room--
		line.halted = r.room < 0
		// Many segments through one pixel report it in a row; once is enough.
		if pixel != points[len(points)-1] {
			points = append(points, pixel)
		}
	}
	for _, entry := range upright {
		s := ascending(points[edges[entry.Index].from], points[edges[entry.Index].to])
		if line.advance(s.A.X); line.halted {
			return points
		}
		for node := range line.between(s.A, s.B) {
			line.onCrossing(s, node.segment)
		}
	}
	line.advance(geom.Limit)
	return points
}

// heat makes the points' pixels hot, and turns the edges' indices into those of pixels.
func (r *rounder) heat(points []geom.Point, edges []fragment) {
	order := make([]radix.Entry, len(points))
	for i, p := range points {
		order[i] = radix.Entry{Key: p.Key(), Index: int32(i)}
	}
	r.sorter.Sort(order)
	pixelOf := make([]int32, len(points))
	r.pixels = make([]geom.Point, 0, len(points))
	for i, entry := range order {
		if i == 0 || entry.Key != order[i-1].Key {
			r.pixels = append(r.pixels, points[entry.Index])
		}
		pixelOf[entry.Index] = int32(len(r.pixels) - 1)
	}
	for i := range edges {
		edges[i].from, edges[i].to = pixelOf[edges[i].from], pixelOf[edges[i].to]
	}
	r.rankRows(order[:len(r.pixels)])
}

func (r *rounder) rankRows(order []radix.Entry) {
	for i, p := range r.pixels {
		order[i] = radix.Entry{Key: uint64(p.Y + geom.Limit), Index: int32(i)}
	}
	r.sorter.Sort(order)
	r.byRow, r.rowRank = make([]int32, len(order)), make([]int32, len(order))
	for rank, entry := range order {
		r.byRow[rank], r.rowRank[entry.Index] = entry.Index, int32(rank)
	}
}

// settleAxial splits the fragments that run along an axis, and returns the others. The
// pixels that such a fragment passes are simply those between its ends in their column or row.
func (r *rounder) settleAxial(settled, fragments []fragment) (_, slanted []fragment) {
	slanted = fragments[:0]
	for _, f := range fragments {
		step, before := int32(cmp.Compare(f.to, f.from)), len(settled)
		switch from, to := r.pixels[f.from], r.pixels[f.to]; {
		case from.X == to.X:
			for at := f.from; at != f.to; at += step {
				settled = append(settled, fragment{at, at + step, f.ring})
			}
		case from.Y == to.Y:
			for at := r.rowRank[f.from]; at != r.rowRank[f.to]; at += step {
				settled = append(settled, fragment{r.byRow[at], r.byRow[at+step], f.ring})
			}
		default:
			slanted = append(slanted, f)
		}
		if r.room -= max(len(settled)-before-1, 0); r.room < 0 {
			break
		}
	}
	return settled, slanted
}

// appendHits finds the hits of either the steep fragments or the others. A fragment no steeper
// than a diagonal is within one unit of a pixel it passes at that pixel's X; steep ones are
// swept with X and Y exchanged.
func (r *rounder) appendHits(hits []hit, fragments []fragment, steep bool) []hit {
	view := func(p geom.Point) geom.Point {
		if steep {
			p.X, p.Y = p.Y, p.X
		}
		return p
	}
	segments, owners := make([]geom.Segment, 0, len(fragments)), make([]int32, 0, len(fragments))
	for i, f := range fragments {
		from, to := r.pixels[f.from], r.pixels[f.to]
		if steep == (abs(to.Y-from.Y) > abs(to.X-from.X)) {
			segments, owners = append(segments, ascending(view(from), view(to))), append(owners, int32(i))
		}
	}
	line := newSweep(segments, &r.sorter)
	for rank := 0; rank < len(r.pixels) && len(line.ends) > 0 && r.room >= 0; rank++ {
		index := int32(rank)
		if steep {
			index = r.byRow[rank]
		}
		pixel := view(r.pixels[index])
		line.advance(pixel.X)
		for node := range line.between(pixel.Add(down), pixel.Sub(down)) {
			if pixel != node.segment.B && Passes(node.segment, pixel) {
				hits = append(hits, hit{owners[node.item], index})
				r.room--
			}
		}
	}
	return hits
}

// bend splits the fragments at their hits. The pieces of those that changed shape are loose.
func (r *rounder) bend(settled, fragments []fragment, hits []hit) (_, loose []fragment) {
	order := make([]radix.Entry, len(hits))
	for i, h := range hits {
		along := Taxicab(r.pixels[h.pixel].Sub(r.pixels[fragments[h.fragment].from]))
		order[i] = radix.Entry{Key: uint64(h.fragment)<<32 | uint64(along), Index: h.pixel}
	}
	r.sorter.Sort(order)
	for i, f := range fragments {
		start, end := r.pixels[f.from], r.pixels[f.to]
		place := func(piece fragment) {
			if geom.Orient(start, end, r.pixels[piece.from]) == 0 && geom.Orient(start, end, r.pixels[piece.to]) == 0 {
				settled = append(settled, piece)
			} else {
				loose = append(loose, piece)
			}
		}
		for ; firstKey(order)>>32 == uint64(i); order = order[1:] {
			place(fragment{f.from, order[0].Index, f.ring})
			f.from = order[0].Index
		}
		place(f)
	}
	return settled, loose
}

func ascending(p, q geom.Point) geom.Segment {
	if q.Less(p) {
		p, q = q, p
	}
	return geom.Segment{A: p, B: q}
}
