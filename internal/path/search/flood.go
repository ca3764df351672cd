package search

import (
	"math"
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/slab"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/path/funnel"
)

// Flood holds the shortest paths from some sources to everywhere: for each triangle, the
// funnels that are the best for some part of it. Mostly there is one. Reset prepares it.
type Flood struct {
	ix          *Index
	radius, gap int64
	tree        funnel.Tree
	sources     []Place
	latest      []int32 // by triangle: its last arrival, or 0
	arrivals    []arrival
	apexes      []funnel.Node // by vertex: 1 + the cheapest path that has bent there
	gates       []front
	open        queue
	fronts      []front
	way         []cdt.Edge
	survey      *survey // if not nil, it takes over in the dead ends
	patience    int64   // how many more times a funnel may be held against a rival
}

// front is a funnel about to enter a triangle.
type front struct {
	funnel.Funnel
	entry  cdt.Edge
	source int32
}

// arrival is a funnel in a triangle. A source's own has NoEdge for its entry.
type arrival struct {
	front
	far     funnel.Node // the path to the corner opposite the entry
	earlier int32       // the triangle's arrival before this one, or 0
}

// Reset empties the flood, and sets the mesh and the disc for the next.
func (f *Flood) Reset(ix *Index, radius int64) {
	f.ix, f.radius, f.gap = ix, radius, geom.LeastGap(radius)
	f.tree.Reset(radius)
	f.patience, f.open.Heap = math.MaxInt64, f.open.Heap[:0]
	f.latest = slab.Grown(f.latest[:0], len(ix.mesh.Triangles))
	f.apexes = slab.Grown(f.apexes[:0], len(ix.mesh.Spots))
	expected := ix.mesh.OpenCount() * 5 / 4
	if f.survey != nil {
		expected /= 3
	}
	f.tree.Grow(expected * 3 / 2)
	f.arrivals = slices.Grow(f.arrivals[:0], expected)
	f.arrivals, f.gates, f.sources = append(f.arrivals, arrival{}), f.gates[:0], f.sources[:0]
}

// Work returns the number of times that a funnel has entered a triangle.
func (f *Flood) Work() int { return len(f.arrivals) - 1 }

// Spread floods all that a disc can reach from the sources. Each cell is filled depth first,
// and the gates are passed nearest first, so that few funnels go far before a better one stops them.
func (f *Flood) Spread(sources []Place) {
	for _, source := range sources {
		if f.sources = append(f.sources, source); !source.sealed {
			f.spring(source, int32(len(f.sources)-1))
		}
	}
	for len(f.open.Heap) > 0 && f.patience > 0 {
		f.fronts = append(f.fronts, f.gates[f.open.pop().item()])
		f.fill()
	}
}

func (f *Flood) spring(source Place, number int32) {
	m := f.ix.mesh
	start := f.tree.Start(funnel.End(source.Point))
	if source.InPocket() {
		f.way = f.ix.appendWayOut(f.way[:0], source, f.radius)
		for _, e := range f.way {
			start = f.tree.Cross(start, m, e)
		}
		f.fronts = append(f.fronts, front{start, m.Twin(source.mouth), number})
	} else {
		f.record(source.Tri, arrival{front: front{start, cdt.NoEdge, number}})
		for _, e := range SidesInOrder(m, source.Tri) {
			if f.ix.width(e) >= f.gap {
				f.leave(f.tree.Cross(start, m, e), e, number)
			}
		}
	}
	f.fill()
}

// SidesInOrder returns the sides of t, starting at its least corner.
func SidesInOrder(m *cdt.Mesh, t cdt.Tri) [3]cdt.Edge {
	sides := [3]cdt.Edge{t.Edge(0), t.Edge(1), t.Edge(2)}
	first := slices.MinFunc(sides[:], func(a, b cdt.Edge) int { return m.Point(m.From(a)).Compare(m.Point(m.From(b))) })
	return [3]cdt.Edge{first, first.Next(), first.Prev()}
}

func (f *Flood) fill() {
	m := f.ix.mesh
	for len(f.fronts) > 0 {
		next := f.fronts[len(f.fronts)-1]
		f.fronts = f.fronts[:len(f.fronts)-1]
		// The triangle is read before it is needed, so that its cache misses overlap the pricing.
		right, left := next.entry.Next(), next.entry.Prev()
		vertex, rightWidth, leftWidth := m.From(left), f.ix.width(right), f.ix.width(left)
		corner := funnel.Corner{Spot: m.Spots[vertex], Vertex: vertex, Side: funnel.Left}
		if f.isOutdone(next) {
			continue
		}
		far := funnel.None
		if rightWidth >= f.gap {
			onward := f.tree.Push(next.Funnel, corner)
			far = onward.Left
			f.leave(onward, right, next.source)
		}
		if corner.Side = funnel.Right; leftWidth >= f.gap {
			onward := f.tree.Push(next.Funnel, corner)
			far = onward.Right
			f.leave(onward, left, next.source)
		} else if far == funnel.None {
			far = f.tree.Extend(f.tree.Tangent(next.Funnel, corner.Spot), corner)
		}
		f.record(next.entry.Tri(), arrival{front: next, far: far})
	}
}

func (f *Flood) record(t cdt.Tri, a arrival) {
	a.earlier, f.latest[t] = f.latest[t], int32(len(f.arrivals))
	f.arrivals = append(f.arrivals, a)
}

// leave sends a funnel out through e: on at once, or into the queue if e is a gate.
func (f *Flood) leave(onward funnel.Funnel, e cdt.Edge, source int32) {
	next := front{onward, f.ix.mesh.Twin(e), source}
	if here := &f.ix.faces[e.Tri()]; f.survey != nil && !f.ix.isWay(e) && int(here.up) != e.Side() {
		f.survey.descend(f, next)
		return
	}
	if !f.ix.isGate(e) {
		f.fronts = append(f.fronts, next)
		return
	}
	f.open.push(f.tree.Cost(onward.Left)+f.tree.Cost(onward.Right), int32(len(f.gates)))
	f.gates = append(f.gates, next)
}

// Among posts, many ways of nearly one length cross each triangle. Behind a row of them, the ways through
// all its gaps do, and their cost would grow as its cube. So a way that enters by the same side as others
// must gain on each: past fewWays, half the radius, which is within the error of a disc's price; and for
// each past manyWays, 1/2^gainShift of its cost.
const (
	fewWays   = 3
	manyWays  = 16
	gainShift = 12
)

// isOutdone reports whether next is not worth carrying beyond its portal. It prices
// the funnel, and forgets the triangle's arrivals that this one outdoes.
func (f *Flood) isOutdone(next front) bool {
	left, right := f.tree.Cost(next.Left), f.tree.Cost(next.Right)
	if v := f.tree.Corner(next.Apex).Vertex; v != cdt.NoVertex && apexIsBeaten(&f.tree, &f.apexes[v], next.Apex) {
		return true
	}
	link := &f.latest[next.entry.Tri()]
	if *link == 0 {
		return false
	}
	cheapest := (left + right - funnel.Distance(f.tree.Corner(next.Left).Spot, f.tree.Corner(next.Right).Spot)) / 2
	ways, gain := int64(1), int64(math.MaxInt64)
	for ; *link != 0; f.patience-- {
		rival := &f.arrivals[*link]
		if rival.entry == next.entry {
			lead := f.tree.Lead(rival.Funnel, next.Funnel)
			if lead >= 0 {
				return true
			}
			if f.tree.Lead(next.Funnel, rival.Funnel) >= 0 {
				*link = rival.earlier
				continue
			}
			ways, gain = ways+1, min(gain, -lead)
		} else if f.dearestOn(rival, next)+f.tree.HalfTurn() < cheapest {
			return true
		}
		link = &rival.earlier
	}
	if ways <= fewWays || f.survey != nil { // a survey's distances must be the shortest, to serve as lower bounds
		return false
	}
	return gain < max(f.radius/2, min(left, right)*(ways-manyWays)>>gainShift)
}

// dearestOn returns the most that a rival from another side pays for a point of the portal of next.
func (f *Flood) dearestOn(rival *arrival, next front) int64 {
	switch rival.entry {
	case cdt.NoEdge:
		return max(f.tree.CostVia(rival.Apex, f.tree.Corner(next.Left)), f.tree.CostVia(rival.Apex, f.tree.Corner(next.Right)))
	case next.entry.Prev():
		return max(f.tree.Cost(rival.far), f.tree.Cost(rival.Right))
	}
	return max(f.tree.Cost(rival.far), f.tree.Cost(rival.Left))
}

// apexIsBeaten reports whether a cheaper path than apex has bent at its vertex. Best is 1 + the
// cheapest so far, or 0. Only one piece of the ground round a vertex is wide enough to bend
// in, so the two paths can go on alike.
func apexIsBeaten(tree *funnel.Tree, best *funnel.Node, apex funnel.Node) bool {
	if *best == 0 || tree.Cost(apex) < tree.Cost(*best-1) {
		*best = apex + 1
		return false
	}
	return tree.Beats(*best-1, apex)
}
