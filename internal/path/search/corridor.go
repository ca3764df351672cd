package search

import (
	"slices"

	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// A corridor is a list of edges, each the half by which a path leaves a triangle.

// appendClimb appends the corridor from t up to its hub or root, and returns that too.
func (ix *Index) appendClimb(dst []cdt.Edge, t cdt.Tri) ([]cdt.Edge, cdt.Tri) {
	for up := ix.faces[t].up; up != noSide; up = ix.faces[t].up {
		e := t.Edge(int(up))
		dst, t = append(dst, e), ix.mesh.Twin(e).Tri()
	}
	return dst, t
}

// appendBackwards appends the corridor that runs against way, which must end in the same triangle as dst.
// Where it would at once retrace dst, the two cancel.
func appendBackwards(m *cdt.Mesh, dst, way []cdt.Edge) []cdt.Edge {
	for len(dst) > 0 && len(way) > 0 && dst[len(dst)-1] == way[len(way)-1] {
		dst, way = dst[:len(dst)-1], way[:len(way)-1]
	}
	for _, e := range slices.Backward(way) {
		dst = append(dst, m.Twin(e))
	}
	return dst
}

// narrowest returns the least width in a corridor.
func (ix *Index) narrowest(corridor []cdt.Edge) int64 {
	width := int64(unbounded)
	for _, e := range corridor {
		width = min(width, ix.width(e))
	}
	return width
}
