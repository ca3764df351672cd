package probe

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/heap"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// rankedEdge is a half-edge with its squared distance from some point.
type rankedEdge struct {
	distanceSq int64
	edge       cdt.Edge
}

// precedes orders edges by distance, then by coordinates.
func (r rankedEdge) precedes(m *cdt.Mesh, other rankedEdge) bool {
	if r.distanceSq != other.distanceSq {
		return r.distanceSq < other.distanceSq
	}
	return m.Segment(r.edge).Compare(m.Segment(other.edge)) < 0
}

// frontier lists the triangles of a mesh, blocked ones included, by their distance from a point.
type frontier struct {
	mesh    *cdt.Mesh
	centre  geom.Point
	visited Marks[cdt.Tri]
	heap    heap.Heap[cdt.Edge]
	// confined says that the heap already holds all that is left to list.
	confined bool
}

// spread starts a list of all the triangles. The centre lies in start.
func (f *frontier) spread(m *cdt.Mesh, start cdt.Tri, centre geom.Point) {
	f.mesh, f.centre, f.confined = m, centre, false
	f.visited.Reset(len(m.Triangles))
	f.heap = append(f.heap[:0], heap.Entry[cdt.Edge]{Value: start.Edge(0)})
}

// confine starts a list of the given triangles only.
func (f *frontier) confine(m *cdt.Mesh, start cdt.Tri, centre geom.Point, triangles []cdt.Tri) {
	f.spread(m, start, centre)
	f.heap, f.confined = f.heap[:0], true
	for _, t := range triangles {
		nearest := f.ranked(t.Edge(0))
		for k := 1; k < 3; k++ {
			if side := f.ranked(t.Edge(k)); side.precedes(m, nearest) {
				nearest = side
			}
		}
		if t == start {
			nearest.distanceSq = 0
		}
		f.push(nearest)
	}
}

func (f *frontier) ranked(e cdt.Edge) rankedEdge {
	return rankedEdge{f.mesh.Segment(e).DistanceSq(f.centre), e}
}

// next returns the nearest triangle not yet listed, unless its squared distance is more than limitSq.
func (f *frontier) next(limitSq uint64) (cdt.Tri, bool) {
	for len(f.heap) > 0 && f.heap[0].Key <= limitSq {
		t := f.heap.Pop(f.before).Value.Tri()
		if f.visited.Has(t) {
			continue
		}
		f.visited.Add(t)
		for _, twin := range f.mesh.Triangles[t].Twins {
			if !f.confined && twin != cdt.NoEdge && !f.visited.Has(twin.Tri()) {
				f.push(f.ranked(twin))
			}
		}
		return t, true
	}
	return NoHint, false
}

func (f *frontier) push(r rankedEdge) { f.heap.Push(uint64(r.distanceSq), r.edge, f.before) }

func (f *frontier) before(a, b cdt.Edge) bool {
	return rankedEdge{edge: a}.precedes(f.mesh, rankedEdge{edge: b})
}
