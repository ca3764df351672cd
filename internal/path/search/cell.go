package search

import (
	"slices"

	"github.com/fixnav/fixnav/internal/base/slab"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/path/funnel"
)

type (
	cellID int32
	// doorID is doorsPerCell times a cell, plus a door's place in it.
	doorID int32
)

const (
	doorsPerCell = 3

	noCell cellID  = -1
	noHub  cdt.Tri = -1
)

// cell is the ground between some gates: a hub, half of each chain from it, and their dead ends.
type cell struct {
	hub       cdt.Tri // noHub while the slot is vacant
	doorCount int8    // two on a ring, otherwise three
	dirty     bool
	borrowed  bool // corners belongs to the index that this one was forked from
	corners   []funnel.Corner
}

// door is a gate as one of its cells sees it.
type door struct {
	edge    cdt.Edge // the gate's half inside the cell
	across  doorID
	length  int32
	width   int32                  // the least between the hub and the gate
	links   [doorsPerCell - 1]link // on a ring, the second has no width
	corners []funnel.Corner        // the cell's, to save a search the look at the cell
}

func (c cellID) door(k int) doorID { return doorID(c)*doorsPerCell + doorID(k) }

func (d doorID) cell() cellID { return cellID(d / doorsPerCell) }

func (ix *Index) doorsOf(c cellID) []door {
	return ix.doors[c.door(0):c.door(int(ix.cells[c].doorCount))]
}

// doorAt returns the door whose edge is e.
func (ix *Index) doorAt(e cdt.Edge) doorID {
	d := ix.faces[e.Tri()].cell.door(0)
	for ix.doors[d].edge != e {
		d++
	}
	return d
}

func (ix *Index) isHub(t cdt.Tri) bool {
	c := ix.faces[t].cell
	return int(c) < len(ix.cells) && ix.cells[c].hub == t
}

// occupy gives hub a cell if it has none, and notes that the cell must be built again.
func (ix *Index) occupy(hub cdt.Tri) cellID {
	f := &ix.faces[hub]
	if !ix.isHub(hub) {
		f.cell = slab.Take(&ix.vacant, &ix.cells)
		ix.doors = slab.Grown(ix.doors, len(ix.cells)*doorsPerCell)
		ix.cells[f.cell].hub = hub
	}
	f.up = noSide
	if c := &ix.cells[f.cell]; !c.dirty {
		c.dirty, ix.scratch.dirty = true, append(ix.scratch.dirty, f.cell)
	}
	return f.cell
}

// vacate frees the cell of t, if t was a hub.
func (ix *Index) vacate(t cdt.Tri) {
	if ix.isHub(t) {
		c := ix.faces[t].cell
		ix.cells[c].hub, ix.cells[c].doorCount, ix.vacant = noHub, 0, append(ix.vacant, c)
		ix.scratch.vacated = append(ix.scratch.vacated, c)
	}
}

// buildCells renews the doors and links of the dirty cells, and joins them to their neighbours.
func (ix *Index) buildCells() {
	for _, c := range ix.scratch.dirty {
		ix.findDoors(c)
		ix.scratch.linker.linkDoors(ix, c)
		ix.cells[c].dirty = false
	}
	for _, c := range ix.scratch.dirty {
		for k := range ix.doorsOf(c) {
			near := c.door(k)
			far := ix.doorAt(ix.mesh.Twin(ix.doors[near].edge))
			ix.doors[near].across, ix.doors[far].across = far, near
		}
	}
}

// findDoors walks each arm of a cell to its gate, and lists the doors in the order of their positions.
func (ix *Index) findDoors(c cellID) {
	m, hub := ix.mesh, ix.cells[c].hub
	doors := ix.doors[c.door(0):c.door(0)]
	for k := range 3 {
		e := hub.Edge(k)
		if !ix.isWay(e) {
			continue
		}
		width := ix.width(e)
		for !ix.isGate(e) {
			e, _ = ix.onward(m.Twin(e))
			width = min(width, ix.width(e))
		}
		gate := m.Segment(e)
		doors = append(doors, door{edge: e, length: breadth(gate.B.Sub(gate.A).LengthSq()), width: int32(width)})
	}
	slices.SortFunc(doors, func(a, b door) int { return m.Segment(a.edge).Compare(m.Segment(b.edge)) })
	ix.cells[c].doorCount = int8(len(doors))
}
