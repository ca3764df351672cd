package search

import (
	"math"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/path/funnel"
)

// fix bounds the bearings of a point that is not a vertex of the base. They differ from those
// of a corner in view by at most its distance. The way to a landmark starts straight towards
// such a corner, so once all have been seen, the upper bounds are exact.
type fix struct {
	least, most bearings // most is noBearings if nothing is known
}

// apart returns a lower bound, in the unit of bearings, on the length of a path to the point from one with known bearings.
func (f *fix) apart(other *bearings) int32 {
	var beyond, before int32
	for i, bearing := range other {
		beyond, before = max(beyond, bearing-f.most[i]), max(before, f.least[i]-bearing)
	}
	const rounding = 3
	return max(beyond, before) - rounding
}

// narrow takes account of a corner in view of the eye. It reports false if ways
// may bend there whose lengths the landmarks do not know.
func (f *fix) narrow(marks *landmarks, v cdt.Vertex, eye cdt.Spot) bool {
	there := &marks.bearings[v]
	if !there.known() {
		return !marks.unsure[v]
	}
	distance := toBearing(funnel.Distance(eye, marks.mesh.Spots[v]))
	for i, bearing := range there {
		f.least[i], f.most[i] = max(f.least[i], bearing-distance), min(f.most[i], bearing+distance)
	}
	return true
}

// sight is the scratch for looking round from a point.
type sight struct{ views []view }

// view is what is seen through an edge, between the rays to two spots.
type view struct {
	edge        cdt.Edge
	right, left cdt.Spot
}

// take finds the fix of p from at most limit triangles round its own, nearest first, and returns how many it looked into.
func (s *sight) take(f *fix, marks *landmarks, p geom.Point, hint cdt.Tri, limit int) int {
	m, t := marks.mesh, marks.mesh.LocateFrom(hint, p)
	if v := m.CornerAt(t, p); v != cdt.NoVertex {
		*f = fix{marks.bearings[v], marks.bearings[v]}
		return 0
	}
	if wall := m.SideAt(t, p); !m.Triangles[t].Open && wall != cdt.NoEdge {
		t = m.Twin(wall).Tri()
	}
	if !m.Triangles[t].Open {
		f.most = noBearings
		return 0
	}

	for i := range f.most {
		f.least[i], f.most[i] = 0, math.MaxInt32
	}
	eye, exact, looked := funnel.End(p).Spot, true, 0
	s.views = s.views[:0]
	for k, v := range m.Triangles[t].Corners {
		exact = f.narrow(marks, v, eye) && exact
		s.look(m, view{t.Edge(k), m.Spots[v], m.Spots[m.To(t.Edge(k))]})
	}
	for ; looked < min(len(s.views), limit); looked++ {
		next := s.views[looked]
		entry := m.Twin(next.edge)
		v := m.From(entry.Prev())
		switch far := m.Spots[v]; {
		case funnel.Turn(eye, next.right, far) <= 0:
			s.look(m, view{entry.Prev(), next.right, next.left})
		case funnel.Turn(eye, next.left, far) >= 0:
			s.look(m, view{entry.Next(), next.right, next.left})
		default:
			exact = f.narrow(marks, v, eye) && exact
			s.look(m, view{entry.Next(), next.right, far})
			s.look(m, view{entry.Prev(), far, next.left})
		}
	}
	if exact && looked == len(s.views) && f.most[0] != math.MaxInt32 {
		f.least = f.most
	}
	return looked
}

func (s *sight) look(m *cdt.Mesh, v view) {
	if !m.IsWall(v.edge) {
		s.views = append(s.views, v)
	}
}
