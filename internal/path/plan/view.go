package plan

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/probe"
)

// view finds the corners from which a path may run squarely onto one part of a target. Such legs
// lie on the part's normals, which never cross, so they are followed outwards in beams. A corner
// inside a beam is in view, and splits it.
//
// Walls hide nothing in the triangles that meet the part, so some corners too many are found.
type view struct {
	mesh    *cdt.Mesh
	part    part
	start   geom.Point
	radius  int64
	ceiling int64
	reached probe.Marks[cdt.Tri]
	beams   []beam
	corners []cdt.Vertex
}

// beam is the normals that leave a triangle by an edge, strictly between those through two corners.
type beam struct {
	edge        cdt.Edge
	left, right geom.Point
}

// look sets the corners, in no order and with repeats, and returns the work. It may leave
// out those by way of which a disc from start has farther to go than the ceiling.
func (v *view) look(m *cdt.Mesh, part part, start geom.Point, radius, ceiling int64) int {
	v.mesh, v.part, v.start, v.radius, v.ceiling, v.corners = m, part, start, radius, ceiling, v.corners[:0]
	work := v.startBeams()
	for ; len(v.beams) > 0; work++ {
		b := v.beams[len(v.beams)-1]
		v.beams = v.beams[:len(v.beams)-1]
		entry := m.Twin(b.edge)
		corner := m.From(entry.Prev())
		switch at := m.Point(corner); {
		case v.across(b.left, at) >= 0:
			v.follow(beam{entry.Next(), b.left, b.right})
		case v.across(b.right, at) <= 0:
			v.follow(beam{entry.Prev(), b.left, b.right})
		default:
			v.corners = append(v.corners, corner)
			v.follow(beam{entry.Next(), at, b.right})
			v.follow(beam{entry.Prev(), b.left, at})
		}
	}
	return work
}

// startBeams counts the triangles that meet the part, and starts a beam at each edge by which normals leave them.
func (v *view) startBeams() int {
	m := v.mesh
	v.reached.Reset(len(m.Triangles))
	v.reached.Add(m.Locate(v.part.side.A))
	for i := 0; i < len(v.reached.Members()); i++ { //nolint:intrange // the list grows
		t := v.reached.Members()[i]
		for k, twin := range m.Triangles[t].Twins {
			e := t.Edge(k)
			side := m.Segment(e)
			meets := v.part.meets(side)
			if meets && twin != cdt.NoEdge && !v.reached.Has(twin.Tri()) {
				v.reached.Add(twin.Tri())
			}
			if !m.Triangles[t].Open {
				continue
			}
			if !v.part.holds(side.A) {
				v.corners = append(v.corners, m.From(e))
			}
			if !meets && v.across(side.A, side.B) > 0 {
				v.follow(beam{e, side.B, side.A})
			}
		}
	}
	return len(v.reached.Members())
}

// follow queues a beam, unless it is of no use. A detour only grows along a normal, and by at most twice as much as its point moves.
func (v *view) follow(b beam) {
	edge := v.mesh.Segment(b.edge)
	if v.mesh.IsWall(b.edge) || !v.part.faces(edge, v.radius) {
		return
	}
	least := (v.part.detour(v.start, edge.A)+v.part.detour(v.start, edge.B))/2 - edge.B.Sub(edge.A).Length()
	if least < v.ceiling+2*v.radius {
		v.beams = append(v.beams, b)
	}
}

// across is positive if p is to the left of the normal through a corner, looking outwards.
func (v *view) across(corner, p geom.Point) int64 {
	return v.part.normalThrough(corner).Cross(p.Sub(corner))
}
