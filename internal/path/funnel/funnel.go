// Package funnel pulls paths taut through a row of portals.
//
// A funnel is the pair of shortest paths from a source to the two ends of a portal.
// They run together as far as the apex, and then part as two convex chains:
//
//	                 ___o left
//	            o---'   |
//	source--o--apex     | portal
//	            `--o    |
//	                `---o right
//
// All the funnels of a search share one Tree of parent pointers, so a funnel is three
// indices, and a search can fork it for nothing.
package funnel

import (
	"slices"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// Side is the hand on which a path passes a corner. Its value is the sign of the turn there.
type Side int8

// The sides. A path's two ends are on Neither.
const (
	Right Side = iota - 1
	Neither
	Left
)

// Corner is a place at which a path may bend.
type Corner struct {
	Spot   cdt.Spot
	Vertex cdt.Vertex
	Side   Side
}

// End returns the corner that stands for a path's start or goal.
func End(p geom.Point) Corner {
	return Corner{Spot: cdt.Spot{X: int32(p.X), Y: int32(p.Y)}, Vertex: cdt.NoVertex}
}

// Point returns the corner's position.
func (c Corner) Point() geom.Point { return geom.Point{X: int64(c.Spot.X), Y: int64(c.Spot.Y)} }

// Node names a path from a source: its last corner, and through that one's parent the rest.
type Node int32

// None is the parent of a source.
const None Node = -1

type bend struct {
	Corner
	parent  Node
	heading fixmath.Angle // of the last leg; kept only for a disc
	cost    int64         // unpriced until someone asks
}

// Funnel is the state of a path search at a portal.
type Funnel struct{ Apex, Left, Right Node }

// Tree holds the paths of one search. Reset prepares it.
type Tree struct {
	bends                 []bend
	radius, circumference int64
	// Margin is how much cheaper than a rival a path must be to cover or beat it. Reset clears it.
	Margin int64
	// Closest is the least by which a path has covered or beaten another since Reset.
	Closest int64
}

// Grow makes room for n more nodes.
func (t *Tree) Grow(n int) { t.bends = slices.Grow(t.bends, n) }

// Len returns the number of nodes.
func (t *Tree) Len() int { return len(t.bends) }

// Truncate forgets all but the first n nodes.
func (t *Tree) Truncate(n int) { t.bends = t.bends[:n] }

// Start adds a source, and returns the funnel that has passed no portal yet.
func (t *Tree) Start(source Corner) Funnel {
	t.bends = append(t.bends, bend{Corner: source, parent: None})
	return Through(Node(len(t.bends) - 1))
}

// Through returns the funnel whose every path leads through n.
func Through(n Node) Funnel { return Funnel{n, n, n} }

// Extend returns the path that follows n and then runs straight to c.
func (t *Tree) Extend(n Node, c Corner) Node {
	t.bends = append(t.bends, bend{Corner: c, parent: n, cost: unpriced})
	return Node(len(t.bends) - 1)
}

// Corner returns the last corner of n.
func (t *Tree) Corner(n Node) Corner { return t.bends[n].Corner }

// Parent returns n without its last corner.
func (t *Tree) Parent(n Node) Node { return t.bends[n].parent }

// Push moves one end of the portal, that on c's side, on to c.
func (t *Tree) Push(f Funnel, c Corner) Funnel {
	if c.Side == Left {
		at := t.leftHold(f.Apex, f.Left, c.Spot)
		if at == f.Apex {
			at = t.rightHold(at, f.Right, c.Spot)
			f.Apex = at
		}
		f.Left = t.Extend(at, c)
		return f
	}
	at := t.rightHold(f.Apex, f.Right, c.Spot)
	if at == f.Apex {
		at = t.leftHold(at, f.Left, c.Spot)
		f.Apex = at
	}
	f.Right = t.Extend(at, c)
	return f
}

// Cross carries f out of the triangle of e, through e.
func (t *Tree) Cross(f Funnel, m *cdt.Mesh, e cdt.Edge) Funnel {
	if left := m.To(e); t.bends[f.Left].Vertex != left {
		f = t.Push(f, Corner{m.Spots[left], left, Left})
	}
	if right := m.From(e); t.bends[f.Right].Vertex != right {
		f = t.Push(f, Corner{m.Spots[right], right, Right})
	}
	return f
}

// Tangent returns the path from which the shortest way to a spot, in the triangle beyond
// the portal, runs straight. It never ends in a corner that this way merely grazes.
func (t *Tree) Tangent(f Funnel, to cdt.Spot) Node {
	if at := t.leftHold(f.Apex, f.Left, to); at != f.Apex {
		return at
	}
	return t.rightHold(f.Apex, f.Right, to)
}

// leftHold returns the last node of a left chain at which the way to a spot turns left, or the apex.
func (t *Tree) leftHold(apex, tip Node, to cdt.Spot) Node {
	for tip != apex {
		last := &t.bends[tip]
		if Turn(t.bends[last.parent].Spot, last.Spot, to) > 0 {
			break
		}
		tip = last.parent
	}
	return tip
}

// rightHold mirrors leftHold.
func (t *Tree) rightHold(apex, tip Node, to cdt.Spot) Node {
	for tip != apex {
		last := &t.bends[tip]
		if Turn(t.bends[last.parent].Spot, last.Spot, to) < 0 {
			break
		}
		tip = last.parent
	}
	return tip
}

// Turn is geom.Orient on spots of the world, whose differences fit 32 bits.
func Turn(a, b, c cdt.Spot) int64 {
	return int64(b.X-a.X)*int64(c.Y-a.Y) - int64(b.Y-a.Y)*int64(c.X-a.X)
}

// AppendPath appends the corners of n, source first.
func (t *Tree) AppendPath(dst []Corner, n Node) []Corner {
	first := len(dst)
	for ; n != None; n = t.bends[n].parent {
		dst = append(dst, t.bends[n].Corner)
	}
	slices.Reverse(dst[first:])
	return dst
}
