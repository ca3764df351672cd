package search

import (
	"math"
	"slices"

	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

const (
	landmarkCount = 16
	// leastForks is how many forks a piece of ground needs to get landmarks. With fewer, any search is short.
	leastForks = 8
	// bearingShift makes a bearing's unit 1/256 of the world's, so that 32 bits hold the longest path.
	bearingShift = 8
)

// bearings are a point's distances over the base mesh to the landmarks of its piece of ground.
// Two points are at least as far apart as any of their bearings differ. Obstacles and radius
// only lengthen paths, so that holds whatever is built and whoever travels.
type bearings [landmarkCount]int32

// noBearings are those of a point that has none, such as one where two pieces of ground touch.
var noBearings = bearings{-1}

func (b *bearings) known() bool { return b[0] >= 0 }

func toBearing(distance int64) int32 { return int32(min(distance>>bearingShift, math.MaxInt32/2)) }

// landmarks holds the bearings of a base mesh's vertices. It never changes.
type landmarks struct {
	mesh     *cdt.Mesh
	unsure   []bool // by vertex: paths bend there, but it has no bearings
	bearings []bearings
}

// newLandmarks chooses landmarks, each as far as can be from those before it, and floods from
// them. One flood serves every piece of ground. It returns nil if no piece needs any, or they cost too much.
func newLandmarks(ix *Index) *landmarks {
	m := ix.mesh
	pieces := largePieces(ix)
	if len(pieces) == 0 {
		return nil
	}
	marks := &landmarks{mesh: m, unsure: make([]bool, len(m.Spots)), bearings: make([]bearings, len(m.Spots))}
	nearest := slices.Repeat([]int64{math.MaxInt64}, len(m.Spots))
	survey := survey{distances: make([]int64, len(m.Spots))}
	flood, distances := Flood{survey: &survey}, survey.distances
	sources := make([]Place, len(pieces))
	for i := range landmarkCount {
		for p, piece := range pieces {
			landmark := farthest(piece, nearest)
			sources[p] = ix.Place(m.Point(landmark), openAround(m, landmark), 0)
		}
		if !survey.measure(&flood, ix, sources) {
			return nil
		}
		for _, piece := range pieces {
			for _, v := range piece {
				marks.bearings[v][i], nearest[v] = toBearing(distances[v]), min(nearest[v], distances[v])
			}
		}
	}
	for v, s := range ix.shapes {
		if s&pinched != 0 {
			marks.bearings[v], marks.unsure[v] = noBearings, s&juts != 0
		}
	}
	return marks
}

// largePieces lists the vertices of each connected piece of ground that deserves landmarks,
// least first, and without the pinched ones.
func largePieces(ix *Index) (pieces [][]cdt.Vertex) {
	m := ix.mesh
	pieceOf := make([]int32, len(m.Spots)) // 1 + its place in pieces
	seen := make([]bool, len(ix.cells))
	var region Region
	for c := range ix.cells {
		if seen[c] {
			continue
		}
		region.Gather(ix, Place{Tri: ix.cells[c].hub, anchor: ix.cells[c].hub}, 0, math.MaxInt)
		forks := 0
		for _, t := range region.Triangles {
			if ix.isHub(t) {
				seen[ix.faces[t].cell] = true
				forks++
			}
		}
		if forks < leastForks {
			continue
		}
		pieces = append(pieces, nil)
		for _, t := range region.Triangles {
			for _, v := range m.Triangles[t].Corners {
				pieceOf[v] = int32(len(pieces))
			}
		}
	}
	for v, piece := range pieceOf {
		if piece != 0 && ix.shapes[v]&pinched == 0 {
			pieces[piece-1] = append(pieces[piece-1], cdt.Vertex(v))
		}
	}
	return slices.DeleteFunc(pieces, func(piece []cdt.Vertex) bool { return len(piece) == 0 })
}

func farthest(piece []cdt.Vertex, nearest []int64) cdt.Vertex {
	best := piece[0]
	for _, v := range piece {
		if nearest[v] > nearest[best] {
			best = v
		}
	}
	return best
}

func openAround(m *cdt.Mesh, v cdt.Vertex) cdt.Tri {
	e := m.Outgoing(v)
	for !m.Triangles[e.Tri()].Open {
		e = m.Around(e)
	}
	return e.Tri()
}
