package cdt

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/slab"
)

// Insert adds a vertex at p, which lies in the closure of t but on none of its corners.
// A wall through p is split. The vertex is v, which must be an unused one of the
// original mesh that lay at p, or a new one if v is NoVertex.
func (ed *Editor) Insert(v Vertex, p geom.Point, t Tri) Vertex {
	if v == NoVertex {
		if v = slab.Take(&ed.freeVertices, &ed.Spots); int(v) == len(ed.outgoing) {
			ed.outgoing = append(ed.outgoing, NoEdge)
		}
		ed.Spots[v] = Spot{int32(p.X), int32(p.Y)}
	}
	ed.place(v, t)
	ed.hints.add(v, p)
	if len(ed.Spots) > ed.hints.capacity {
		ed.hints.rebuild(ed.Mesh)
	}
	return v
}

// place joins v to the corners of t, and restores the Delaunay property. Only edges
// opposite v can have lost it, and those are side 0 of every triangle written here.
func (ed *Editor) place(v Vertex, t Tri) {
	if e := ed.SideAt(t, ed.Point(v)); e != NoEdge {
		ed.splitEdge(v, e)
	} else {
		ed.fan(v, []Tri{t, ed.newSlot(), ed.newSlot()}, []side{ed.side(t.Edge(0)), ed.side(t.Edge(1)), ed.side(t.Edge(2))})
	}
	for len(ed.stack) > 0 {
		e := ed.stack[len(ed.stack)-1].Edge(0)
		ed.stack = ed.stack[:len(ed.stack)-1]
		if !ed.isDelaunay(e) {
			near, far := ed.flip(e)
			ed.stack = append(ed.stack, near, far)
		}
	}
}

func (ed *Editor) splitEdge(v Vertex, e Edge) {
	twin, split := ed.Twin(e), ed.side(e)
	slots := []Tri{e.Tri(), ed.newSlot(), twin.Tri(), ed.newSlot()}
	ed.fan(v, slots, []side{ed.side(e.Next()), ed.side(e.Prev()), ed.side(twin.Next()), ed.side(twin.Prev())})
	if split.wall != 0 {
		ed.markWall(slots[0].Edge(2), split.facing)
		ed.markWall(slots[1].Edge(1), split.facing)
	}
}

// fan fills the slots with the triangles between v and the sides round it, and stacks them.
func (ed *Editor) fan(v Vertex, slots []Tri, rim []side) {
	previous := len(slots) - 1
	for i, t := range slots {
		next := (i + 1) % len(slots)
		ed.write(t, rim[i], side{from: rim[next].from, twin: slots[next].Edge(2)}, side{from: v, twin: slots[previous].Edge(1)})
		previous = i
	}
	ed.stack = append(ed.stack[:0], slots...)
}

// Remove takes out v, at which no wall may end.
func (ed *Editor) Remove(v Vertex) {
	ed.excise(v)
	ed.Settle()
}

// Dissolve takes out the vertex between two walls in line, and joins them. The
// wall e is the one that starts there and has open ground on its left.
func (ed *Editor) Dissolve(e Edge) {
	back := ed.Around(e)
	for !ed.IsWall(back) {
		back = ed.Around(back)
	}
	from, v, to := ed.To(back), ed.From(e), ed.To(e)
	ed.RemoveWall(e)
	ed.RemoveWall(back)
	ed.excise(v)
	ed.AddWall(from, to)
}

// manySpokes is the degree up to which the order of cutting ears makes no difference.
const manySpokes = 16

// excise cuts ears off the polygon round v until a triangle is left. The polygon stays
// star-shaped about v as long as no ear holds v, and of its two ears one does not.
//
// Cutting every ear that comes would make a fan, which can take a flip for each pair of corners to
// mend. So, for as long as that makes headway, a pass spares the edges that it has made.
func (ed *Editor) excise(v Vertex) {
	centre, ahead := ed.Point(v), ed.rims[0][:0]
	for e, first := ed.outgoing[v], ed.outgoing[v]; ; {
		ahead = append(ahead, e.Next())
		ed.doom(e.Tri())
		if e = ed.Around(e); e == first {
			break
		}
	}
	for left, sparing := len(ahead), len(ahead) > manySpokes; left > 3; {
		behind, spared := ahead[:0], 0
		for i, e := range ahead {
			tip := ed.From(ahead[(i+1)%len(ahead)])
			end := ed.Point(tip)
			behind = append(behind, e)
			for ; left > 3 && len(behind) > spared+1; left-- {
				first, second := behind[len(behind)-2], behind[len(behind)-1]
				start := ed.Point(ed.From(first))
				if geom.Orient(start, ed.Point(ed.From(second)), end) <= 0 || geom.Orient(start, end, centre) < 0 {
					break
				}
				ed.cutEar(first, second, tip)
				if behind = behind[:len(behind)-1]; sparing {
					spared = len(behind)
				}
			}
		}
		// Starting one edge later lets the next pass cut at the corner that this one began with.
		first := behind[0]
		behind[copy(behind, behind[1:])] = first
		ahead, sparing = behind, sparing && 8*len(behind) < 7*len(ahead)
	}
	last := ed.newSlot()
	ed.write(last, ed.side(ahead[0]), ed.side(ahead[1]), ed.side(ahead[2]))
	ed.suspects = append(ed.suspects, last.Edge(0), last.Edge(1), last.Edge(2))
	ed.rims[0] = ahead
	ed.freeDoomed()
	ed.outgoing[v] = NoEdge
	ed.hints.remove(v, centre)
	if v >= ed.fixed {
		ed.freeVertices = append(ed.freeVertices, v)
	}
}
