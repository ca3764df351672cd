package kernel

import (
	"math/bits"

	"github.com/fixnav/fixnav/internal/base/geom"
)

// Disc is a circle in raw units, with the caller's number for it. Its centre is within ±geom.Limit.
type Disc struct{ X, Y, Radius, ID int32 }

// Centre returns the disc's position.
func (d *Disc) Centre() geom.Point { return geom.Point{X: int64(d.X), Y: int64(d.Y)} }

// Search is a circle, and the block of a grid's cells in which to look for the discs that touch it.
type Search struct {
	// Reach and a disc's radius must add up to less than 2^32. X and Y are strictly within ±geom.Limit.
	X, Y  int32
	Reach uint32
	// First is the block's first cell, and Columns and Rows its size, which is not zero. The next row
	// is Pitch cells on, and wraps round by the mask Wrap.
	First, Columns, Rows, Pitch, Wrap uint32
}

// Within writes to found the places of the discs that a search finds, in the order of its cells, and
// returns their number. The discs of a cell lie from its start up to that of the next. Both found and
// the capacity of discs must have room for Lanes more than there are discs to look at.
func Within(found []int32, discs []Disc, starts []int32, s *Search) int {
	return within(found, discs, starts, s)
}

// withinGo writes every candidate and keeps those in reach: a branch here is mispredicted half the time.
func withinGo(found []int32, discs []Disc, starts []int32, s *Search) (count int) {
	centreX, centreY, reach := int64(s.X), int64(s.Y), uint64(s.Reach)
	for cell, rows := s.First, s.Rows; rows > 0; cell, rows = (cell+s.Pitch)&s.Wrap, rows-1 {
		place := starts[cell]
		for _, d := range discs[place:starts[cell+s.Columns]] {
			x, y, limit := int64(d.X)-centreX, int64(d.Y)-centreY, uint64(d.Radius)+reach
			found[count] = place
			place++
			_, beyond := bits.Sub64(limit*limit, uint64(x*x+y*y), 0)
			count += int(beyond ^ 1)
		}
	}
	return count
}
