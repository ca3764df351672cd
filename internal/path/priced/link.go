package priced

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/paint"
	"github.com/fixnav/fixnav/internal/mesh/probe"
)

// coneCount is the number of directions. A chain that strays by half a cone is 0.5% longer.
const coneCount = 32

// cones is a set of directions.
type cones uint32

const allCones = ^cones(0)

// conesFacing returns the cones that meet a box, given relative to their tip.
func conesFacing(low, high geom.Point) (facing cones) {
	if max(low.X, low.Y) <= 0 && min(high.X, high.Y) >= 0 {
		return allCones
	}
	right, left := low, low
	for _, corner := range [...]geom.Point{{X: high.X, Y: low.Y}, high, {X: low.X, Y: high.Y}} {
		if right.Cross(corner) < 0 {
			right = corner
		}
		if left.Cross(corner) > 0 {
			left = corner
		}
	}
	for cone := coneOf(right); ; cone = (cone + 1) % coneCount {
		if facing |= 1 << cone; cone == coneOf(left) {
			return facing
		}
	}
}

// linker joins a point to the nodes round it.
type linker struct {
	probe      probe.Probe
	ruler      paint.Ruler
	candidates []candidate
	edges      []edge
}

// candidate is a link in the list of one cone. The first entry is unused: zero ends a list.
type candidate struct {
	distanceSq int64
	id         nodeID
	next       int32
}

// link returns an edge to the nearest node in view in each of some cones, valid until the next call.
// The end of a path may be at a node itself. It is linked for every path, so its reach is shorter.
func (l *linker) link(g *Graph, from geom.Point, some cones, isEnd bool) []edge {
	l.candidates, l.edges = append(l.candidates[:0], candidate{}), l.edges[:0]
	var lists [coneCount]int32
	reach := g.reach()
	if isEnd {
		reach = reach * 3 / 4
	}
	for tile := range g.grid.Within(g.around(from, from, reach)) {
		for _, id := range g.tiles[tile] {
			offset := g.nodes[id].point().Sub(from)
			switch distanceSq := offset.LengthSq(); {
			case distanceSq == 0 && isEnd:
				l.edges = append(l.edges, edge{to: id})
			case distanceSq > 0 && distanceSq <= reach*reach:
				if cone := coneOf(offset); some>>cone&1 != 0 {
					l.candidates, lists[cone] = append(l.candidates, candidate{distanceSq, id, lists[cone]}), int32(len(l.candidates))
				}
			}
		}
	}
	t := &g.terrain
	home, _ := l.probe.Open(t.Mesh, from)
	for i := range lists {
		for lists[i] != 0 {
			id := l.takeNearest(&lists[i])
			if to := g.nodes[id].point(); l.probe.Passes(t.Mesh, home, from, to, 0) {
				span := crowFlies(from, to, geom.One)<<spanBits/reach + 2
				l.edges = append(l.edges, edge{id, uint8(i), uint8(span), l.ruler.CostInOpen(t.Paint, t.Profile, geom.Segment{A: from, B: to})})
				break
			}
		}
	}
	return l.edges
}

func (l *linker) takeNearest(first *int32) nodeID {
	best := first
	for at := first; *at != 0; at = &l.candidates[*at].next {
		if l.candidates[*at].distanceSq < l.candidates[*best].distanceSq {
			best = at
		}
	}
	taken := &l.candidates[*best]
	*best = taken.next
	return taken.id
}

// coneOf numbers the directions counter-clockwise, with the axes and the diagonals in the middles of cones.
func coneOf(offset geom.Point) int {
	x, y := max(offset.X, -offset.X), max(offset.Y, -offset.Y)
	long, short := max(x, y), 8*min(x, y)
	cone := int(uint64(long-short)>>63 + uint64(3*long-short)>>63 + uint64(5*long-short)>>63 + uint64(7*long-short)>>63)
	cone = mirrorIfNegative(x-y, cone, coneCount/4)
	cone = mirrorIfNegative(offset.X, cone, coneCount/2)
	return mirrorIfNegative(offset.Y, cone, coneCount) & (coneCount - 1)
}

// mirrorIfNegative returns cone or else sum − cone, without a branch, which would be mispredicted half the time.
func mirrorIfNegative(test int64, cone, sum int) int { return cone + int(test>>63)&(sum-2*cone) }
