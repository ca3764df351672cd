package search

import (
	"github.com/fixnav/fixnav/internal/base/slab"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// mark is what one repair has noted about a triangle. Bit k says that the chain through side k has been laid.
type mark uint8

const (
	markChanged  mark = 8 << iota // the edit rewrote it
	markMeasured                  // its drops are measured again
	markTouched                   // its place in a chain may have changed
)

type repairScratch struct {
	marks    []mark
	marked   []cdt.Tri // those whose mark is not zero
	measured []cdt.Tri
	touched  []cdt.Tri
	queue    []cdt.Tri
	edges    []cdt.Edge
	falling  []fallingShadow
	dirty    []cellID
	vacated  []cellID
	linker   linker
}

// set gives t the mark m, and reports whether it is new.
func (s *repairScratch) set(t cdt.Tri, m mark) bool {
	old := s.marks[t]
	if old == 0 {
		s.marked = append(s.marked, t)
	}
	s.marks[t] = old | m
	return old&m == 0
}

func (s *repairScratch) touch(t cdt.Tri) {
	if s.set(t, markTouched) {
		s.touched = append(s.touched, t)
	}
}

func (s *repairScratch) remeasure(t cdt.Tri) {
	if s.set(t, markMeasured) {
		s.measured = append(s.measured, t)
	}
}

func (s *repairScratch) reset() {
	for _, t := range s.marked {
		s.marks[t] = 0
	}
	s.marked, s.measured, s.touched = s.marked[:0], s.measured[:0], s.touched[:0]
	s.dirty, s.vacated = s.dirty[:0], s.vacated[:0]
}

// Repair brings ix up to date after an edit of its mesh, given every slot whose corners,
// walls or openness changed. The cost follows the cells that those lie in.
func (ix *Index) Repair(changed []cdt.Tri) {
	if len(changed) == 0 {
		return
	}
	ix.faces, ix.spans = slab.Grown(ix.faces, len(ix.mesh.Triangles)), slab.Grown(ix.spans, len(ix.mesh.Triangles))
	ix.shadows.first = slab.Grown(ix.shadows.first, len(ix.mesh.Triangles))
	ix.scratch.marks = slab.Grown(ix.scratch.marks, len(ix.mesh.Triangles))
	for _, t := range changed {
		ix.faces[t] = face{cell: ix.faces[t].cell, up: noSide, core: ix.mesh.Triangles[t].Open}
		ix.scratch.set(t, markChanged)
		ix.scratch.touch(t)
	}
	ix.classifyCorners(changed)
	ix.takeOverdueBearings()
	ix.measureWidths(changed)
	ix.reviveDeadEnds(changed)
	ix.peelDeadEnds()
	ix.layChains()
	ix.buildCells()
	ix.forest.outdate(ix, ix.scratch.vacated, ix.scratch.dirty)
	ix.edition++
	ix.scratch.reset()
}
