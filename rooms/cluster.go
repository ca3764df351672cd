package rooms

import (
	"iter"

	"github.com/fixnav/fixnav/fixmath"
)

// A cluster is the cells of a room. They form a disc: no hole, and no corner where the
// border touches itself.
type cluster struct {
	index int
	cells []*cell
	twin  *cluster     // its image, which may be itself
	walk  fixmath.Num  // to the first room, through the tree of doors
	heart fixmath.Vec2 // the spawn point, on the board
}

// isOriginal is false for the later of two twins, which copies every choice from the earlier.
func (c *cluster) isOriginal() bool { return c.index <= c.twin.index }

// walls goes once round the border, anticlockwise.
func (c *cluster) walls() iter.Seq[side] {
	return func(yield func(side) bool) {
		first := c.firstWall()
		for wall := first; yield(wall); {
			if wall = wall.nextWall(); wall == first {
				return
			}
		}
	}
}

func (c *cluster) firstWall() side {
	for _, member := range c.cells {
		for s := range member.sides() {
			if s.isWall() {
				return s
			}
		}
	}
	return side{}
}

func (c *cluster) centroid() fixmath.Vec2 {
	var sum fixmath.Vec2
	for _, member := range c.cells {
		sum = sum.Add(member.centre)
	}
	return sum.Div(fixmath.Int(len(c.cells)))
}

func (c *cluster) dropLast() *cell {
	last := c.cells[len(c.cells)-1]
	last.room, c.cells = nil, c.cells[:len(c.cells)-1]
	return last
}

func (c *cluster) moveLast(i int) {
	last := len(c.cells) - 1
	c.cells[i], c.cells[last] = c.cells[last], c.cells[i]
}
