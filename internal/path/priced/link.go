package priced

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/paint"
	"github.com/fixnav/fixnav/internal/mesh/probe"
)

// coneCount is the number of directions. A chain that strays by half a cone is 0.5% longer.
const coneCount = 32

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

// link returns an edge to the nearest node in view in each cone, and if asked for, one to a node at
// the point itself. They are valid until the next call.
func (l *linker) link(g *Graph, from geom.Point, itself bool) []edge {
	l.candidates, l.edges = append(l.candidates[:0], candidate{}), l.edges[:0]
	var cones [coneCount]int32
	reach := g.reach()
	for tile := range g.grid.Within(g.around(from, from, reach)) {
		for _, id := range g.tiles[tile] {
			offset := g.nodes[id].point().Sub(from)
			switch distanceSq := offset.LengthSq(); {
			case distanceSq == 0 && itself:
				l.edges = append(l.edges, edge{to: id})
			case distanceSq > 0 && distanceSq <= reach*reach:
				first := &cones[coneOf(offset)]
				l.candidates, *first = append(l.candidates, candidate{distanceSq, id, *first}), int32(len(l.candidates))
			}
		}
	}
	t := &g.terrain
	home, _ := l.probe.Open(t.Mesh, from)
	for i := range cones {
		for cones[i] != 0 {
			id := l.takeNearest(&cones[i])
			if to := g.nodes[id].point(); l.probe.Passes(t.Mesh, home, from, to, 0) {
				l.edges = append(l.edges, edge{id, l.ruler.Cost(t.Paint, t.Profile, geom.Segment{A: from, B: to})})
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
	if y > x {
		cone = coneCount/4 - cone
	}
	if offset.X < 0 {
		cone = coneCount/2 - cone
	}
	if offset.Y < 0 {
		cone = coneCount - cone
	}
	return cone % coneCount
}
