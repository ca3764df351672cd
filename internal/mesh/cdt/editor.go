package cdt

import (
	"slices"

	"github.com/fixnav/fixnav/internal/base/slab"
)

// An Editor changes a mesh. The mesh is fit to be read again after Commit.
type Editor struct {
	*Mesh
	fixed        Vertex // vertices below this keep their positions, in use or not
	freeVertices []Vertex
	freeSlots    []Tri
	changed      []Tri  // the slots touched since the last Commit
	suspects     []Edge // edges that may not be Delaunay
	doomed       []Tri  // the triangles of the cavity being filled
	rims         [2][]Edge
	stack        []Tri
}

// Edit returns an editor of a private copy of m, with the same indices.
func (m *Mesh) Edit() *Editor {
	return &Editor{fixed: Vertex(len(m.Spots)), Mesh: &Mesh{
		Spots:     withRoom(m.Spots),
		Triangles: withRoom(m.Triangles),
		outgoing:  withRoom(m.outgoing),
		hints:     m.hints.clone(),
		totals:    m.totals,
	}}
}

// withRoom copies a slice with capacity to spare, or the first edit would copy it again.
func withRoom[T Spot | Triangle | Edge](s []T) []T {
	return append(slices.Grow([]T(nil), len(s)+len(s)/8), s...)
}

// Commit ends an edit, whose walls must form closed rings. It returns every slot whose corners,
// walls or Open may have changed, each once. The list is valid until the next edit.
func (ed *Editor) Commit() []Tri {
	ed.Settle()
	for _, t := range ed.changed {
		if ed.Triangles[t].state == used|touched {
			ed.paint(t)
		}
	}
	changed := ed.changed
	for _, t := range changed {
		ed.Triangles[t].state &= used
		ed.totals.add(ed.Mesh, t, 1)
	}
	ed.changed = changed[:0]
	return changed
}

// paint learns from a wall at one of t's corners whether t is open. It spreads that, up to
// the walls, over the triangles that are touched or think otherwise.
func (ed *Editor) paint(t Tri) {
	e := t.Edge(0)
	for e != NoEdge && !ed.IsWall(e) {
		if ed.From(e) < frameSize {
			e = NoEdge
		} else {
			e = ed.Twin(e).Next()
		}
	}
	open := e != NoEdge && ed.faces(e)
	stack := ed.stack[:0]
	stack = append(stack, t)
	ed.Triangles[t].state |= painted
	for len(stack) > 0 {
		tri := &ed.Triangles[stack[len(stack)-1]]
		stack = stack[:len(stack)-1]
		tri.Open = open
		for side, twin := range tri.Twins {
			if twin == NoEdge || tri.Walls>>side&1 != 0 {
				continue
			}
			if next := &ed.Triangles[twin.Tri()]; next.state == used|touched || next.state == used && next.Open != open {
				ed.touch(twin.Tri())
				next.state |= painted
				stack = append(stack, twin.Tri())
			}
		}
	}
	ed.stack = stack
}

// touch must precede any change to a slot but that of its twins.
func (ed *Editor) touch(t Tri) {
	if ed.Triangles[t].state&touched == 0 {
		ed.enlist(t)
	}
}

func (ed *Editor) enlist(t Tri) {
	ed.totals.add(ed.Mesh, t, -1)
	ed.Triangles[t].state |= touched
	ed.changed = append(ed.changed, t)
}

func (ed *Editor) newSlot() Tri { return slab.Take(&ed.freeSlots, &ed.Triangles) }

// A side is what a half-edge hands on to the one that takes its place.
type side struct {
	from         Vertex
	twin         Edge
	wall, facing uint8
}

func (m *Mesh) side(e Edge) side {
	tri, k := &m.Triangles[e>>2], e&3
	return side{tri.Corners[k], tri.Twins[k], tri.Walls >> k & 1, tri.facing >> k & 1}
}

// write makes t the triangle with the given sides, and points their twins back at it.
func (ed *Editor) write(t Tri, a, b, c side) {
	ed.touch(t)
	tri := &ed.Triangles[t]
	tri.Corners[0], tri.Corners[1], tri.Corners[2] = a.from, b.from, c.from
	tri.Twins[0], tri.Twins[1], tri.Twins[2] = a.twin, b.twin, c.twin
	tri.Walls, tri.facing = a.wall|b.wall<<1|c.wall<<2, a.facing|b.facing<<1|c.facing<<2
	tri.state = used | touched
	ed.attach(t.Edge(0), a)
	ed.attach(t.Edge(1), b)
	ed.attach(t.Edge(2), c)
}

func (ed *Editor) attach(e Edge, s side) {
	ed.outgoing[s.from] = e
	if s.twin != NoEdge {
		ed.Triangles[s.twin>>2].Twins[s.twin&3] = e
	}
}

// mark sets the wall bits of one half-edge.
func (ed *Editor) mark(e Edge, wall, facing uint8) {
	ed.touch(e.Tri())
	tri, k := &ed.Triangles[e>>2], e&3
	tri.Walls, tri.facing = tri.Walls&^(1<<k)|wall<<k, tri.facing&^(1<<k)|facing<<k
}

// Settle flips suspect edges until all are Delaunay. Whoever moves an edge
// that may be a suspect must name it again.
func (ed *Editor) Settle() {
	for len(ed.suspects) > 0 {
		e := ed.suspects[len(ed.suspects)-1]
		ed.suspects = ed.suspects[:len(ed.suspects)-1]
		if ed.Used(e.Tri()) && !ed.isDelaunay(e) {
			near, far := ed.flip(e)
			ed.suspects = append(ed.suspects, near.Edge(0), near.Edge(2), far.Edge(0), far.Edge(1))
		}
	}
}

// flip replaces e, from a to b, by the other diagonal. Side 0 of each new triangle is opposite p.
//
//	     p                  p
//	  /     \           /   |   \
//	a ---e--> b  =>  a near | far b
//	  \     /           \   |   /
//	     q                  q
func (ed *Editor) flip(e Edge) (near, far Tri) {
	twin := ed.Twin(e)
	near, far = e.Tri(), twin.Tri()
	bp, pa, aq, qb := ed.side(e.Next()), ed.side(e.Prev()), ed.side(twin.Next()), ed.side(twin.Prev())
	ed.write(near, aq, side{from: qb.from, twin: NoEdge}, pa)
	ed.write(far, qb, bp, side{from: pa.from, twin: near.Edge(1)})
	return near, far
}
