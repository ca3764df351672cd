package cdt

import (
	"math/bits"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/radix"
)

// Build triangulates the world's square round closed rings of walls that meet only at their ends.
// A wall is a pair of indices into corners, and has open ground on its left.
//
// The frame's corners are the first four vertices. The others follow a Hilbert curve,
// and the triangles follow their least corners. The open ones come first, since searches read no others.
func Build(corners []geom.Point, walls [][2]int32) *Mesh {
	b := builder{Editor: newFrame(len(corners))}
	vertexOf := b.number(corners)
	b.placeVertices()
	b.addWalls(walls, vertexOf)
	b.Commit()
	b.sortTriangles()
	b.hints.rebuild(b.Mesh)
	return b.Mesh
}

type builder struct {
	*Editor
	sorter radix.Sorter
	order  []radix.Entry
}

// newFrame returns the two triangles of the empty world, with room for more vertices.
func newFrame(room int) *Editor {
	const edge = geom.Limit
	slots := 2*room + 2 + room/8
	ed := &Editor{changed: make([]Tri, 0, slots), Mesh: &Mesh{
		Spots:     append(make([]Spot, 0, frameSize+room), Spot{-edge, -edge}, Spot{edge, -edge}, Spot{edge, edge}, Spot{-edge, edge}),
		Triangles: make([]Triangle, 2, slots),
		outgoing:  make([]Edge, frameSize+room),
	}}
	ed.write(0, side{from: 0, twin: NoEdge}, side{from: 1, twin: NoEdge}, side{from: 3, twin: NoEdge})
	ed.write(1, side{from: 2, twin: NoEdge}, side{from: 3, twin: Tri(0).Edge(1)}, side{from: 1, twin: NoEdge})
	return ed
}

// sorted returns the indices below count in the order of their keys.
func (b *builder) sorted(count int, key func(i int) uint64) []radix.Entry {
	if cap(b.order) < count {
		b.order = make([]radix.Entry, max(count, cap(b.Triangles)))
	}
	order := b.order[:count]
	for i := range order {
		order[i] = radix.Entry{Key: key(i), Index: int32(i)}
	}
	b.sorter.Sort(order)
	return order
}

func (b *builder) number(corners []geom.Point) []Vertex {
	vertexOf := make([]Vertex, len(corners))
	for _, entry := range b.sorted(len(corners), func(i int) uint64 { return corners[i].HilbertKey() }) {
		vertexOf[entry.Index] = Vertex(len(b.Spots))
		b.Spots = append(b.Spots, Spot{int32(corners[entry.Index].X), int32(corners[entry.Index].Y)})
	}
	return vertexOf
}

// round deals items into rounds at random, each about four times the size of the one before.
// Chance bounds the expected number of flips, and the order within a round keeps walks short.
func round(item int) uint64 {
	return uint64(64-bits.TrailingZeros64(geom.Scramble(uint64(item)))) / 2
}

func (b *builder) placeVertices() {
	var last Tri
	for _, entry := range b.sorted(len(b.Spots)-frameSize, round) {
		v := frameSize + Vertex(entry.Index)
		b.place(v, b.LocateFrom(last, b.Point(v)))
		last = b.outgoing[v].Tri()
	}
}

func (b *builder) addWalls(walls [][2]int32, vertexOf []Vertex) {
	for _, entry := range b.sorted(len(walls), func(i int) uint64 { return round(i)<<32 | uint64(vertexOf[walls[i][0]]) }) {
		wall := walls[entry.Index]
		b.AddWall(vertexOf[wall[0]], vertexOf[wall[1]])
	}
}

// sortTriangles puts the triangles in order, and drops the unused slots.
func (b *builder) sortTriangles() {
	old := b.Triangles
	order := b.sorted(len(old), func(t int) uint64 {
		if !b.Used(Tri(t)) {
			return 2 * uint64(len(b.Spots))
		}
		least := uint64(min(old[t].Corners[0], old[t].Corners[1], old[t].Corners[2]))
		if !old[t].Open {
			return uint64(len(b.Spots)) + least
		}
		return least
	})[:len(old)-len(b.freeSlots)]
	slotOf := make([]Tri, len(old))
	for t, entry := range order {
		slotOf[entry.Index] = Tri(t)
	}
	b.Triangles = make([]Triangle, len(order))
	for t, entry := range order {
		tri := &b.Triangles[t]
		*tri = old[entry.Index]
		for k, twin := range tri.Twins {
			if twin != NoEdge {
				tri.Twins[k] = slotOf[twin.Tri()].Edge(twin.Side())
			}
			b.outgoing[tri.Corners[k]] = Tri(t).Edge(k)
		}
	}
}
