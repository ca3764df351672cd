package cdt

import (
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
)

// A hintPyramid finds a vertex near a point. It is a stack of grids, each half as fine as the
// one before, down to a single cell. A cell holds a vertex that lies in it, or else zero,
// which is a corner of the frame.
type hintPyramid struct {
	origin, extent geom.Point // points outside this box count as on its edge
	levels         []hintLevel
	cells          []Vertex
	capacity       int // the number of vertices at which the finest grid is too coarse
}

type hintLevel struct {
	shift        uint8
	first, width int32
}

// cellsPerVertex bounds the finest grid. With fewer cells, walks get longer.
const cellsPerVertex = 2

// rebuild sizes the grids for the vertices of m.
func (h *hintPyramid) rebuild(m *Mesh) {
	low, high := geom.Point{X: geom.Limit, Y: geom.Limit}, geom.Point{X: -geom.Limit, Y: -geom.Limit}
	for v := Vertex(frameSize); int(v) < len(m.Spots); v++ {
		low, high = low.Min(m.Point(v)), high.Max(m.Point(v))
	}
	*h = hintPyramid{origin: low, extent: geom.Point{X: max(high.X-low.X, 0), Y: max(high.Y-low.Y, 0)}, capacity: 2 * len(m.Spots)}
	var total int64
	for shift, size := uint8(0), int64(0); size != 1; shift++ {
		width := h.extent.X>>shift + 1
		if size = width * (h.extent.Y>>shift + 1); size <= cellsPerVertex*int64(len(m.Spots)) {
			h.levels = append(h.levels, hintLevel{shift, int32(total), int32(width)})
			total += size
		}
	}
	h.cells = make([]Vertex, total)
	for v := Vertex(frameSize); int(v) < len(m.Spots); v++ {
		if m.outgoing[v] != NoEdge {
			h.add(v, m.Point(v))
		}
	}
}

func (h *hintPyramid) clone() hintPyramid {
	twin := *h
	twin.cells = slices.Clone(h.cells)
	return twin
}

func (h *hintPyramid) offset(p geom.Point) (x, y int32) {
	return int32(min(max(p.X-h.origin.X, 0), h.extent.X)), int32(min(max(p.Y-h.origin.Y, 0), h.extent.Y))
}

func (l hintLevel) cell(x, y int32) int32 { return l.first + y>>l.shift*l.width + x>>l.shift }

func (h *hintPyramid) near(p geom.Point) Vertex {
	x, y := h.offset(p)
	for _, level := range h.levels {
		if v := h.cells[level.cell(x, y)]; v != 0 {
			return v
		}
	}
	return 0
}

func (h *hintPyramid) add(v Vertex, p geom.Point) {
	x, y := h.offset(p)
	for _, level := range h.levels {
		cell := &h.cells[level.cell(x, y)]
		if *cell != 0 {
			return
		}
		*cell = v
	}
}

// remove gives the cells that v holds to a vertex of a finer cell, if there is one.
func (h *hintPyramid) remove(v Vertex, p geom.Point) {
	x, y := h.offset(p)
	for i, level := range h.levels {
		cell := &h.cells[level.cell(x, y)]
		if *cell != v {
			continue
		}
		*cell = 0
		if i == 0 {
			continue
		}
		finer := h.levels[i-1]
		for quarter := range int32(4) {
			qx, qy := (x>>finer.shift^quarter&1)<<finer.shift, (y>>finer.shift^quarter>>1)<<finer.shift
			if int64(qx) <= h.extent.X && int64(qy) <= h.extent.Y {
				*cell = max(*cell, h.cells[finer.cell(qx, qy)])
			}
		}
	}
}
