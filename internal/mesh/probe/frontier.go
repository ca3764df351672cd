package probe

import (
	"github.com/fixnav/fixnav/internal/base/geom"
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
	heap    []rankedEdge
	// confined says that the heap already holds all that is left to list.
	confined bool
}

// spread starts a list of all the triangles. The centre lies in start.
func (f *frontier) spread(m *cdt.Mesh, start cdt.Tri, centre geom.Point) {
	f.mesh, f.centre, f.confined = m, centre, false
	f.visited.Reset(len(m.Triangles))
	f.heap = append(f.heap[:0], rankedEdge{0, start.Edge(0)})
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
	for len(f.heap) > 0 && uint64(f.heap[0].distanceSq) <= limitSq {
		t := f.pop().Tri()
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

func (f *frontier) push(entry rankedEdge) {
	f.heap = append(f.heap, entry)
	f.siftUp(len(f.heap)-1, entry)
}

func (f *frontier) siftUp(hole int, entry rankedEdge) {
	for parent := (hole - 1) / 2; hole > 0 && entry.precedes(f.mesh, f.heap[parent]); parent = (hole - 1) / 2 {
		f.heap[hole], hole = f.heap[parent], parent
	}
	f.heap[hole] = entry
}

func (f *frontier) pop() cdt.Edge {
	top, last, hole := f.heap[0].edge, len(f.heap)-1, 0
	for child := 1; child < last; child = 2*hole + 1 {
		if child+1 < last && f.heap[child+1].precedes(f.mesh, f.heap[child]) {
			child++
		}
		f.heap[hole], hole = f.heap[child], child
	}
	f.siftUp(hole, f.heap[last])
	f.heap = f.heap[:last]
	return top
}
