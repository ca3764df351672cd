package paint

import (
	"iter"
	"math/bits"

	"github.com/fixnav/fixnav/internal/base/geom"
)

// Grid numbers the square cells that cover a rectangle, row by row.
type Grid struct {
	low, high     geom.Point
	shift         uint
	columns, rows int
}

// NewGrid returns a grid with between half of across and across cells on the rectangle's longer side, or one more.
func NewGrid(low, high geom.Point, across int) Grid {
	size := high.Sub(low)
	shift := uint(bits.Len64(uint64(max(size.X, size.Y, 1)-1) / uint64(across)))
	return Grid{low, high, shift, int(size.X>>shift) + 1, int(size.Y>>shift) + 1}
}

// Len returns the number of cells.
func (g *Grid) Len() int { return g.columns * g.rows }

// Side returns the width of a cell.
func (g *Grid) Side() int64 { return 1 << g.shift }

// Holds reports whether p is in the rectangle.
func (g *Grid) Holds(p geom.Point) bool {
	return g.low.X <= p.X && p.X <= g.high.X && g.low.Y <= p.Y && p.Y <= g.high.Y
}

// Index returns the number of a cell.
func (g *Grid) Index(column, row int) int { return row*g.columns + column }

// CellAt returns the number of the cell nearest to p.
func (g *Grid) CellAt(p geom.Point) int { return g.Index(g.column(p.X), g.row(p.Y)) }

// Corner returns the least corner of a cell.
func (g *Grid) Corner(column, row int) geom.Point {
	return g.low.Add(geom.Point{X: int64(column) << g.shift, Y: int64(row) << g.shift})
}

// CornerOf returns the least corner of the cell with a number.
func (g *Grid) CornerOf(cell int) geom.Point { return g.Corner(cell%g.columns, cell/g.columns) }

func (g *Grid) column(x int64) int { return int(min(max((x-g.low.X)>>g.shift, 0), int64(g.columns-1))) }

func (g *Grid) row(y int64) int { return int(min(max((y-g.low.Y)>>g.shift, 0), int64(g.rows-1))) }

// Box is a range of columns and rows, its ends included.
type Box struct{ Left, Bottom, Right, Top int }

// Box returns the cells nearest to the points from low to high.
func (g *Grid) Box(low, high geom.Point) Box {
	return Box{g.column(low.X), g.row(low.Y), g.column(high.X), g.row(high.Y)}
}

// Within yields the numbers of a box's cells, in order.
func (g *Grid) Within(box Box) iter.Seq[int] {
	return func(yield func(int) bool) {
		for row := box.Bottom; row <= box.Top; row++ {
			for column := box.Left; column <= box.Right; column++ {
				if !yield(g.Index(column, row)) {
					return
				}
			}
		}
	}
}

// Along yields the numbers of the cells that s comes within a hair of, and maybe a few more.
func (g *Grid) Along(s geom.Segment) iter.Seq[int] {
	return func(yield func(int) bool) {
		if s.A.X > s.B.X {
			s.A, s.B = s.B, s.A
		}
		// The slope has 16 fraction bits. A column is taken wider by a hair, and taller by what that and rounding can add.
		first, last, bottom, top := g.column(s.A.X-hair), g.column(s.B.X+hair), min(s.A.Y, s.B.Y), max(s.A.Y, s.B.Y)
		run := s.B.Sub(s.A)
		slope, slack := int64(0), top-bottom
		if first < last && slack>>8 < run.X {
			slope = run.Y << 16 / run.X
			slack = run.X>>16 + hair*max(slope, -slope)>>16 + hair + 2
		}
		enter := s.A.Y
		for column := first; column <= last; column++ {
			leave := s.B.Y
			if column < last {
				leave = s.A.Y + slope*(g.Corner(column+1, 0).X-s.A.X)>>16
			}
			for row, end := g.row(max(min(enter, leave)-slack, bottom)-hair), g.row(min(max(enter, leave)+slack, top)+hair); row <= end; row++ {
				if !yield(g.Index(column, row)) {
					return
				}
			}
			enter = leave
		}
	}
}
