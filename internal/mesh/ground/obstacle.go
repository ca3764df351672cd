package ground

import (
	"math/bits"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/slab"
	"github.com/fixnav/fixnav/internal/mesh/snap"
)

// An obstacle is a ring in a layer. Its buffers outlive it and serve the next one.
type obstacle struct {
	branch
	bounds    box
	id        uint64
	ring      []geom.Point // as it was given
	corners   []geom.Point
	routes    []route // for each edge
	edgeBoxes []box
	// boxes is a binary heap: leaf i surrounds the i-th run of edgesPerLeaf edges, and a parent its children.
	boxes   []box
	pending int   // its place in Layer.added, or notPending
	winding int32 // round the point being classified
	rank    uint8 // 0, unless it is a coat
}

const (
	notPending = -1
	// edgesPerLeaf keeps an ordinary building to a single box.
	edgesPerLeaf = 8
)

func (o *obstacle) reset(id uint64, ring []geom.Point) {
	o.id, o.ring, o.corners = id, append(o.ring[:0], ring...), snap.AppendCorners(o.corners[:0], ring)
	o.rank = 0
	o.routes = slab.Resized(o.routes[:0], len(o.corners))
	o.edgeBoxes = slab.Resized(o.edgeBoxes, len(o.corners))
	leaves := 1 << bits.Len(uint(max(len(o.corners)-1, 0)/edgesPerLeaf))
	o.boxes = slab.Resized(o.boxes[:0], 2*leaves)
	for i := range o.boxes {
		o.boxes[i] = noBox
	}
	for i := range o.corners {
		o.routes[i], o.edgeBoxes[i] = o.routes[i][:0], boxOf(o.edge(i).Segment)
		leaf := &o.boxes[leaves+i/edgesPerLeaf]
		*leaf = leaf.union(o.edgeBoxes[i])
	}
	for i := leaves - 1; i > 0; i-- {
		o.boxes[i] = o.boxes[2*i].union(o.boxes[2*i+1])
	}
	o.bounds = o.boxes[1]
	o.branch = newBranch(id, o.bounds)
}

func (o *obstacle) edge(i int) strand {
	next := i + 1
	if next == len(o.corners) {
		next = 0
	}
	return strand{geom.Segment{A: o.corners[i], B: o.corners[next]}, o, int32(i)}
}

// visitEdges calls visit for the edges whose boxes meet the given one.
func (o *obstacle) visitEdges(within box, visit func(strand)) { o.visitBelow(1, &within, visit) }

func (o *obstacle) visitBelow(node int, within *box, visit func(strand)) {
	if !o.boxes[node].meets(*within) {
		return
	}
	leaves := len(o.boxes) / 2
	if node < leaves {
		o.visitBelow(2*node, within, visit)
		o.visitBelow(2*node+1, within, visit)
		return
	}
	first := (node - leaves) * edgesPerLeaf
	for i := first; i < min(first+edgesPerLeaf, len(o.corners)); i++ {
		if o.edgeBoxes[i].meets(*within) {
			visit(o.edge(i))
		}
	}
}

// windingAt returns how often the ring, before rounding, winds round p+(ε, ε²).
func (o *obstacle) windingAt(p geom.Point) int32 {
	return o.crossings(1, 0, len(o.boxes)/2*edgesPerLeaf, p)
}

// crossings sums rayCrossing over a node, which has room for so many edges from the first.
// A chain that lies wholly to the right of p crosses the ray as its chord does.
func (o *obstacle) crossings(node, first, room int, p geom.Point) (sum int32) {
	end := min(first+room, len(o.corners))
	switch bounds := &o.boxes[node]; {
	case !bounds.meets(box{p, geom.Point{X: geom.Limit, Y: p.Y}}):
		return 0
	case bounds.low.X > p.X:
		return rayCrossing(geom.Segment{A: o.corners[first], B: o.edge(end - 1).B}, p)
	case room > edgesPerLeaf:
		return o.crossings(2*node, first, room/2, p) + o.crossings(2*node+1, first+room/2, room/2, p)
	}
	for i := first; i < end; i++ {
		sum += rayCrossing(o.edge(i).Segment, p)
	}
	return sum
}

// buries reports whether the obstacle covers the whole of a pixel, and so the ground all round its centre.
func (o *obstacle) buries(pixel geom.Point) bool {
	covered := o.windingAt(pixel) != 0
	if covered {
		o.visitEdges(box{pixel, pixel}, func(edge strand) { covered = covered && !snap.Passes(edge.Segment, pixel) })
	}
	return covered
}

// meets reports whether s comes near the ring or lies inside it.
func (o *obstacle) meets(s geom.Segment) (near bool) {
	o.visitEdges(boxOf(s), func(edge strand) { near = near || snap.Near(edge.Segment, s) })
	return near || o.windingAt(s.A) != 0
}

// rayCrossing is 1 if s crosses the ray from p+(ε, ε²) to the right upwards, −1 if downwards, else 0.
func rayCrossing(s geom.Segment, p geom.Point) int32 {
	switch {
	case s.A.Y <= p.Y && p.Y < s.B.Y && geom.Orient(s.A, s.B, p) > 0:
		return 1
	case s.B.Y <= p.Y && p.Y < s.A.Y && geom.Orient(s.A, s.B, p) < 0:
		return -1
	}
	return 0
}
