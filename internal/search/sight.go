package search

import (
	"math"

	"github.com/fixnav/fixnav/internal/cdt"
	"github.com/fixnav/fixnav/internal/funnel"
	"github.com/fixnav/fixnav/internal/geom"
)

// sight takes the bearings of any point, exactly: the way to a landmark starts straight
// towards a corner in view, and the atlas knows the rest.
type sight struct {
	views []view
	work  int // triangles looked into by the last take
}

// view is what is seen through an edge, between the rays to two spots.
type view struct {
	edge        cdt.Edge
	right, left cdt.Spot
}

// take returns the bearings of p.
func (s *sight) take(a *atlas, p geom.Point) bearings {
	m := a.mesh
	s.work = 0
	t := m.Locate(p)
	if v := m.CornerAt(t, p); v != cdt.NoVertex {
		return a.bearings[v]
	}
	if wall := m.SideAt(t, p); !m.Triangles[t].Open && wall != cdt.NoEdge {
		t = m.Twin(wall).Tri()
	}
	if !m.Triangles[t].Open {
		return noBearings
	}

	eye := funnel.End(p).Spot
	var found bearings
	for i := range found {
		found[i] = math.MaxInt32
	}
	s.views = s.views[:0]
	for k, v := range m.Triangles[t].Corners {
		found.lower(a, v, eye)
		s.look(m, view{t.Edge(k), m.Spots[v], m.Spots[m.To(t.Edge(k))]})
	}
	for ; len(s.views) > 0; s.work++ {
		next := s.views[len(s.views)-1]
		s.views = s.views[:len(s.views)-1]
		entry := m.Twin(next.edge)
		v := m.From(entry.Prev())
		switch far := m.Spots[v]; {
		case funnel.Turn(eye, next.right, far) <= 0:
			s.look(m, view{entry.Prev(), next.right, next.left})
		case funnel.Turn(eye, next.left, far) >= 0:
			s.look(m, view{entry.Next(), next.right, next.left})
		default:
			found.lower(a, v, eye)
			s.look(m, view{entry.Next(), next.right, far})
			s.look(m, view{entry.Prev(), far, next.left})
		}
	}
	if found[0] == math.MaxInt32 {
		return noBearings
	}
	return found
}

func (s *sight) look(m *cdt.Mesh, v view) {
	if !m.IsWall(v.edge) {
		s.views = append(s.views, v)
	}
}

// lower takes account of the ways that start from the eye towards v.
func (b *bearings) lower(a *atlas, v cdt.Vertex, eye cdt.Spot) {
	switch a.shapes[v] {
	case juts:
		distance := toBearing(funnel.Distance(eye, a.mesh.Spots[v]))
		for i, beyond := range &a.bearings[v] {
			b[i] = min(b[i], beyond+distance)
		}
	case juts | pinched:
		b[0] = noBearings[0]
	}
}
