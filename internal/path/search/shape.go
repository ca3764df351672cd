package search

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/slab"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// shape says how the open ground lies round a vertex.
type shape uint8

const (
	// juts marks a vertex with more than a half turn of open ground in one piece.
	juts shape = 1 << iota
	// pinched marks a vertex at which separate pieces of open ground meet.
	pinched
	// unsettled marks a vertex that a repair has yet to look at.
	unsettled
)

// Juts reports whether a taut path can bend round v.
func (ix *Index) Juts(v cdt.Vertex) bool { return ix.shapes[v]&juts != 0 }

// classifyCorners renews the shape of each corner of the changed triangles.
func (ix *Index) classifyCorners(changed []cdt.Tri) {
	m := ix.mesh
	ix.shapes = slab.Grown(ix.shapes, len(m.Spots))
	for _, t := range changed {
		if m.Used(t) {
			for _, v := range m.Triangles[t].Corners {
				ix.shapes[v] = unsettled
			}
		}
	}
	for _, t := range changed {
		if m.Used(t) {
			for _, v := range m.Triangles[t].Corners {
				if ix.shapes[v] == unsettled {
					ix.shapes[v] = shapeOf(m, v)
					ix.awaitBearings(v)
				}
			}
		}
	}
}

func shapeOf(m *cdt.Mesh, v cdt.Vertex) (found shape) {
	centre := m.Point(v)
	if !centre.InWorld() {
		return 0
	}
	pieces := 0
	for first := range m.Spokes(v) {
		if !m.IsWall(first) || !m.Triangles[first.Tri()].Open {
			continue
		}
		last := m.Around(first)
		for !m.IsWall(last) {
			last = m.Around(last)
		}
		if geom.Orient(centre, m.Point(m.To(first)), m.Point(m.To(last))) < 0 {
			found |= juts
		}
		pieces++
	}
	if pieces > 1 {
		found |= pinched
	}
	return found
}
