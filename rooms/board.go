package rooms

import (
	"iter"
	"slices"

	"github.com/fixnav/fixnav/fixmath"
)

// A board is an endless tiling with sides of length 1, whose cells are made as they are visited.
type board struct {
	symmetry Symmetry
	shapes   []*shape
	cells    map[fixmath.Vec2]*cell // by centre
	first    *cell                  // at the origin, or just right of it
}

type cell struct {
	shape      *shape
	centre     fixmath.Vec2
	room       *cluster // nil while the cell is free
	neighbours [8]*cell // filled on demand
	doors      uint8    // a bit for each side
}

// A side is one of a cell's, directed so that the cell lies on its left.
type side struct {
	cell  *cell
	index int
}

func newBoard(o *Options) *board {
	quarters := 0
	if !o.centredOnCell() && o.Grid == Triangle {
		quarters = 1 // makes a side upright
	}
	b := &board{symmetry: o.Symmetry, shapes: tilings[o.Grid].shapes(quarters), cells: map[fixmath.Vec2]*cell{}}
	if o.centredOnCell() {
		b.first = b.cellAt(fixmath.Vec2{}, b.shapes[0])
		return b
	}
	for _, s := range b.shapes {
		for i, corner := range s.corners {
			if s.corners.direction(i) == fixmath.V(0, -1) {
				b.first = b.cellAt(fixmath.Vec2{X: corner.X.Neg()}, s)
			}
		}
	}
	return b
}

func (b *board) cellAt(centre fixmath.Vec2, s *shape) *cell {
	found := b.cells[centre]
	if found == nil {
		found = &cell{shape: s, centre: centre}
		b.cells[centre] = found
	}
	return found
}

// beyond returns the cell on the right of a side.
func (b *board) beyond(s side) *cell {
	next := &s.cell.neighbours[s.index]
	if *next == nil {
		link := s.cell.shape.across[s.index]
		*next = b.cellAt(s.cell.centre.Add(link.offset), link.shape)
		(*next).neighbours[link.side] = s.cell
	}
	return *next
}

// image returns the cell that the symmetry takes c to.
func (b *board) image(c *cell) *cell {
	corner := b.symmetry.Image(c.shape.corners[0])
	kind := slices.IndexFunc(b.shapes, func(s *shape) bool { return slices.Contains(s.corners, corner) })
	return b.cellAt(b.symmetry.Image(c.centre), b.shapes[kind])
}

// imageOfSide returns the side that the symmetry takes s to.
func (b *board) imageOfSide(s side) side {
	image := side{cell: b.image(s.cell)}
	for image.middle() != b.symmetry.Image(s.middle()) {
		image.index++
	}
	return image
}

func (c *cell) sides() iter.Seq[side] {
	return func(yield func(side) bool) {
		for i := range c.shape.corners {
			if !yield(side{c, i}) {
				return
			}
		}
	}
}

func (s side) start() fixmath.Vec2     { return s.cell.centre.Add(s.cell.shape.corners[s.index]) }
func (s side) direction() fixmath.Vec2 { return s.cell.shape.corners.direction(s.index) }
func (s side) middle() fixmath.Vec2    { return s.start().Add(s.next().start()).Div(two) }
func (s side) next() side              { return side{s.cell, (s.index + 1) % len(s.cell.shape.corners)} }
func (s side) hasDoor() bool           { return s.cell.doors>>s.index&1 != 0 }

// reversed returns the side as the cell beyond has it. That cell must have been visited,
// as all those next to a room are.
func (s side) reversed() side {
	return side{s.cell.neighbours[s.index], s.cell.shape.across[s.index].side}
}

// farRoom returns the room beyond a side of another, or nil.
func (s side) farRoom() *cluster { return s.reversed().cell.room }

// isWall reports whether a side of a room's cell is on the room's border.
func (s side) isWall() bool { return s.farRoom() != s.cell.room }

// nextWall returns the wall that follows this one, anticlockwise round its room.
func (s side) nextWall() side {
	s = s.next()
	for !s.isWall() {
		s = s.reversed().next()
	}
	return s
}
