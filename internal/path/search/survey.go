package search

import (
	"math"

	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/path/funnel"
)

// patiencePerTriangle bounds a landmark's flood. Among thousands of posts on open ground, so many ways
// cross each triangle that the time would grow as their cube. There, straight lines estimate well enough.
const patiencePerTriangle = 32

// survey uses a flood only to measure how far each vertex is. So in the dead ends, which are
// most of the mesh and where no two ways meet, it keeps no funnels.
type survey struct {
	distances []int64 // by vertex
	branches  []front
}

// measure sets the distances from the nearest source, and reports false if that takes too long.
func (s *survey) measure(f *Flood, ix *Index, sources []Place) bool {
	m := ix.mesh
	for v := range s.distances {
		s.distances[v] = math.MaxInt64
	}
	for _, source := range sources {
		for _, v := range m.Triangles[source.Tri].Corners {
			s.distances[v] = funnel.Distance(funnel.End(source.Point).Spot, m.Spots[v])
		}
	}
	f.Reset(ix, 0)
	f.patience = patiencePerTriangle * int64(m.OpenCount())
	f.Spread(sources)
	for _, a := range f.arrivals[1:] {
		if a.entry != cdt.NoEdge {
			s.note(&f.tree, a.far)
		}
	}
	return f.patience > 0
}

func (s *survey) note(tree *funnel.Tree, path funnel.Node) {
	v := tree.Corner(path).Vertex
	s.distances[v] = min(s.distances[v], tree.Cost(path))
}

// descend measures all of the dead end that a funnel is about to enter.
func (s *survey) descend(f *Flood, next front) {
	m, tree, kept := f.ix.mesh, &f.tree, f.tree.Len()
	for ; ; f.patience-- {
		triangle, right, left := &m.Triangles[next.entry.Tri()], next.entry.Next().Side(), next.entry.Prev().Side()
		corner := funnel.Corner{Spot: m.Spots[triangle.Corners[left]], Vertex: triangle.Corners[left], Side: funnel.Left}
		rightIsOpen, leftIsOpen := triangle.Walls>>right&1 == 0, triangle.Walls>>left&1 == 0
		if leftIsOpen {
			if rightIsOpen {
				s.branches = append(s.branches, front{Funnel: tree.Push(next.Funnel, corner), entry: triangle.Twins[right]})
			}
			corner.Side = funnel.Right
			next.Funnel, next.entry = tree.Push(next.Funnel, corner), triangle.Twins[left]
			s.note(tree, next.Right)
			continue
		}
		next.Funnel, next.entry = tree.Push(next.Funnel, corner), triangle.Twins[right]
		if s.note(tree, next.Left); rightIsOpen {
			continue
		}
		if len(s.branches) == 0 {
			tree.Truncate(kept)
			return
		}
		next, s.branches = s.branches[len(s.branches)-1], s.branches[:len(s.branches)-1]
	}
}
