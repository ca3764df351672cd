// Package cdt keeps the constrained Delaunay triangulation of a set of walls.
//
// It covers the whole square ±geom.Limit, blocked ground included, and co-circular
// ties are broken on coordinates, so the walls alone decide the triangles. Their
// indices do depend on history, and must never reach a result.
package cdt

import (
	"iter"

	"github.com/fixnav/fixnav/internal/base/geom"
)

// Vertex indexes Mesh.Spots.
type Vertex int32

// NoVertex stands for a missing vertex.
const NoVertex Vertex = -1

// frameSize is the number of corners of the world's square, which are the first vertices.
const frameSize = 4

// Tri indexes Mesh.Triangles.
type Tri int32

// Edge is a half-edge: four times its triangle, plus its side. Side k runs from
// corner k to the next one, with its triangle on the left.
type Edge int32

// NoEdge is the twin of a side of the world's square.
const NoEdge Edge = -1

// Spot is a vertex's position, packed.
type Spot struct{ X, Y int32 }

// Triangle is one face, with its corners counter-clockwise.
type Triangle struct {
	Corners [3]Vertex
	Twins   [3]Edge
	// Walls has bit k set when side k is a wall. A wall has open ground on one
	// side and blocked ground on the other, and is marked on both half-edges.
	Walls uint8
	// Open says that units may walk here. It is false in an unused slot.
	Open bool
	// facing has bit k set when side k is a wall with its open ground on this side.
	// It keeps the truth while an edit leaves Open out of date.
	facing uint8
	state  slotState
}

type slotState uint8

const (
	used    slotState = 1 << iota // the slot holds a triangle
	touched                       // the edit under way has changed it
	painted                       // and its Open is right again
)

// Mesh is a triangulation. Other packages read its fields and never write them.
type Mesh struct {
	Spots     []Spot
	Triangles []Triangle

	outgoing []Edge // for each vertex
	hints    hintPyramid
	totals   totals
}

// Edge returns side k of t.
func (t Tri) Edge(k int) Edge { return Edge(t)<<2 | Edge(k) }

// Tri returns the triangle on e's left.
func (e Edge) Tri() Tri { return Tri(e >> 2) }

// Side returns e's place in its triangle: 0, 1 or 2.
func (e Edge) Side() int { return int(e & 3) }

// Next returns the half-edge of the same triangle that starts where e ends.
func (e Edge) Next() Edge { return e&^3 | 0b00_10_01>>(e&3*2)&3 }

// Prev returns the half-edge of the same triangle that ends where e starts.
func (e Edge) Prev() Edge { return e&^3 | 0b01_00_10>>(e&3*2)&3 }

// Point returns the position of v.
func (m *Mesh) Point(v Vertex) geom.Point {
	return geom.Point{X: int64(m.Spots[v].X), Y: int64(m.Spots[v].Y)}
}

// From returns the vertex at which e starts.
func (m *Mesh) From(e Edge) Vertex { return m.Triangles[e>>2].Corners[e&3] }

// To returns the vertex at which e ends.
func (m *Mesh) To(e Edge) Vertex { return m.From(e.Next()) }

// Twin returns the half-edge that runs against e in the neighbouring triangle.
func (m *Mesh) Twin(e Edge) Edge { return m.Triangles[e>>2].Twins[e&3] }

// IsWall reports whether e parts open ground from blocked ground.
func (m *Mesh) IsWall(e Edge) bool { return m.Triangles[e>>2].Walls>>(e&3)&1 != 0 }

// Outgoing returns a half-edge that starts at v, or NoEdge if v is not in use.
func (m *Mesh) Outgoing(v Vertex) Edge { return m.outgoing[v] }

// Used reports whether slot t holds a triangle.
func (m *Mesh) Used(t Tri) bool { return m.Triangles[t].state&used != 0 }

// Around returns the next half-edge counter-clockwise round the start of e.
// Only round a corner of the frame can that be NoEdge.
func (m *Mesh) Around(e Edge) Edge { return m.Twin(e.Prev()) }

// Segment returns the positions of e's ends.
func (m *Mesh) Segment(e Edge) geom.Segment {
	return geom.Segment{A: m.Point(m.From(e)), B: m.Point(m.To(e))}
}

func (m *Mesh) faces(e Edge) bool { return m.Triangles[e>>2].facing>>(e&3)&1 != 0 }

// Spokes yields the half-edges that start at v, counter-clockwise. The vertex must be in use, and not of the frame.
func (m *Mesh) Spokes(v Vertex) iter.Seq[Edge] {
	return func(yield func(Edge) bool) {
		first := m.outgoing[v]
		for e := first; yield(e); {
			if e = m.Around(e); e == first {
				return
			}
		}
	}
}
