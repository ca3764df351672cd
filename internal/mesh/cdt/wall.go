package cdt

import (
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
)

// AddWall makes a wall from one vertex to another, with open ground on its left.
// It must cross no wall and pass through no vertex.
func (ed *Editor) AddWall(from, to Vertex) {
	// Searching both ends in turn keeps a vertex with very many edges from being circled for each.
	for patience := 16; ; patience *= 2 {
		if e := ed.wedge(from, to, patience); e != NoEdge {
			ed.markWall(ed.join(e, to), 1)
			break
		}
		if e := ed.wedge(to, from, patience); e != NoEdge {
			ed.markWall(ed.join(e, from), 0)
			break
		}
	}
	ed.Settle()
}

// RemoveWall turns the wall e into an ordinary edge. No edge moves until the next
// Remove, AddWall or Settle, one of which must come before any Insert.
func (ed *Editor) RemoveWall(e Edge) {
	ed.mark(e, 0, 0)
	ed.mark(ed.Twin(e), 0, 0)
	ed.suspects = append(ed.suspects, e)
}

// FacesOpen reports whether e is a wall with open ground on its left. Unlike Open, it holds during an edit.
func (ed *Editor) FacesOpen(e Edge) bool { return ed.faces(e) }

func (ed *Editor) markWall(e Edge, facing uint8) {
	ed.mark(e, 1, facing)
	ed.mark(ed.Twin(e), 1, facing^1)
}

// wedge returns the half-edge from v that leads to the goal, or else the last one before that
// direction. It gives up after so many edges.
func (m *Mesh) wedge(v, goal Vertex, patience int) Edge {
	start, end := m.Point(v), m.Point(goal)
	for e := m.outgoing[v]; patience > 0; e, patience = m.Around(e), patience-1 {
		if m.To(e) == goal ||
			geom.Orient(start, m.Point(m.To(e)), end) > 0 && geom.Orient(start, m.Point(m.From(e.Prev())), end) < 0 {
			return e
		}
	}
	return NoEdge
}

// join returns the half-edge from the start of a wedge to the goal, making it if need be.
//
// The triangles in the way leave a cavity on either hand. Every corner of a cavity sees
// the new edge, so cutting off each convex corner as it comes triangulates it.
func (ed *Editor) join(wedge Edge, goal Vertex) Edge {
	if ed.To(wedge) == goal {
		return wedge
	}
	origin := ed.From(wedge)
	start, end := ed.Point(origin), ed.Point(goal)
	right, left := ed.rims[0][:0], ed.rims[1][:0]
	right, left = append(right, wedge), append(left, wedge.Prev())
	ed.doom(wedge.Tri())
	for crossed := wedge.Next(); ; {
		entry := ed.Twin(crossed)
		ed.doom(entry.Tri())
		apex := ed.From(entry.Prev())
		if apex == goal {
			right, left = append(right, entry.Next()), append(left, entry.Prev())
			break
		}
		if geom.Orient(start, end, ed.Point(apex)) < 0 {
			right, crossed = append(right, entry.Next()), entry.Prev()
		} else {
			left, crossed = append(left, entry.Prev()), entry.Next()
		}
	}
	ed.rims = [2][]Edge{right, left}
	slices.Reverse(left)
	backward, forward := ed.fillCavity(right, goal), ed.fillCavity(left, origin)
	ed.attach(forward, side{from: origin, twin: backward})
	ed.attach(backward, side{from: goal, twin: forward})
	ed.freeDoomed()
	return forward
}

// fillCavity triangulates between a rim and its chord, and returns the half-edge along the chord.
func (ed *Editor) fillCavity(rim []Edge, last Vertex) Edge {
	behind := rim[:0]
	for i, e := range rim {
		end := last
		if i+1 < len(rim) {
			end = ed.From(rim[i+1])
		}
		for behind = append(behind, e); len(behind) > 1; behind = behind[:len(behind)-1] {
			first, second := behind[len(behind)-2], behind[len(behind)-1]
			if geom.Orient(ed.Point(ed.From(first)), ed.Point(ed.From(second)), ed.Point(end)) <= 0 {
				break
			}
			ed.cutEar(first, second, end)
		}
	}
	return ed.Twin(behind[0])
}

// cutEar makes a triangle of two edges of a cavity's rim. The rim consists of half-edges of doomed
// triangles, and from now on the first of the two stands for the ear's third side.
func (ed *Editor) cutEar(first, second Edge, end Vertex) {
	ear := ed.newSlot()
	ed.write(ear, ed.side(first), ed.side(second), side{from: end, twin: first})
	ed.mark(first, 0, 0)
	ed.suspects = append(ed.suspects, ear.Edge(0), ear.Edge(1))
}

func (ed *Editor) doom(t Tri) {
	ed.touch(t)
	ed.doomed = append(ed.doomed, t)
}

func (ed *Editor) freeDoomed() {
	for _, t := range ed.doomed {
		ed.Triangles[t] = Triangle{Twins: [3]Edge{NoEdge, NoEdge, NoEdge}, state: touched}
	}
	ed.freeSlots = append(ed.freeSlots, ed.doomed...)
	ed.doomed = ed.doomed[:0]
}
