package rooms

import (
	"iter"
	"slices"

	"github.com/fixnav/fixnav/fixmath"
)

// A cluster is the cells of a room. They form a disc: no hole, and no corner where the
// border touches itself.
type cluster struct {
	index  int
	cells  []*cell
	twin   *cluster     // its image, which may be itself
	parent *cluster     // the room it grew from, or nil
	heart  fixmath.Vec2 // the spawn point, on the board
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

// middleCell returns the full-sized cell nearest the centroid, the earliest of equals.
func (c *cluster) middleCell() *cell {
	centroid, best := c.centroid(), c.cells[0]
	for _, member := range c.cells {
		if !member.shape.filler && member.centre.DistanceSq(centroid).Less(best.centre.DistanceSq(centroid)) {
			best = member
		}
	}
	return best
}

// A grower adds cells to one room at a time, and their images to its twin.
type grower struct {
	*board
	options *Options
	rand    *fixmath.Rand
	reach   fixmath.Num // the largest coordinate of a centre whose cell is inside the world

	room    *cluster
	corners map[fixmath.Vec2]int // how many of the room's cells meet at each
	fringe  []candidate          // the cells next to the room
}

type candidate struct {
	cell *cell
	whim fixmath.Num // added to its cost, so that rooms differ
}

// grow gives a room and its twin their cells, starting from seed. If too few are free
// there, it takes none and returns false.
func (g *grower) grow(room *cluster, seed *cell) bool {
	g.room, g.fringe = room, g.fringe[:0]
	clear(g.corners)
	least, most := g.options.MinCells, g.options.MaxCells
	target := least + g.rand.IntN(most-least+1)

	g.claim(seed)
	if g.isMiddleRoom() && g.image(seed) != seed {
		g.claim(g.image(seed))
	}
	for len(room.cells) < most {
		next := g.takeCheapest()
		if next == nil || len(room.cells) >= target && !g.fillsNotch(next) {
			break
		}
		g.tryToAdd(next)
	}
	if len(room.cells) < least {
		for len(room.cells) > 0 {
			g.releaseLast()
		}
		return false
	}
	// A last cell that hangs by one side is a spike or a stub.
	for !g.isMiddleRoom() && len(room.cells) > max(least, 2) && g.sharedSides(room.cells[len(room.cells)-1]) == 1 {
		g.releaseLast()
	}
	return true
}

// isMiddleRoom reports whether the room must be symmetric in itself.
func (g *grower) isMiddleRoom() bool { return g.symmetry != NoSymmetry && g.room.twin == g.room }

// isFree reports whether a room may have a cell. Of mirrored twins, the original keeps to the right.
func (g *grower) isFree(c *cell, middleRoom bool) bool {
	inWorld := c.centre.X.Abs().Max(c.centre.Y.Abs()).LessEq(g.reach)
	return c.room == nil && inWorld && (g.symmetry != Mirror || middleRoom || c.centre.X.Sign() > 0)
}

// tryToAdd adds a cell, in the middle room with its image, unless that breaks a rule.
func (g *grower) tryToAdd(c *cell) {
	if !g.keepsDisc(c) {
		return
	}
	g.claim(c)
	if !g.isMiddleRoom() || g.image(c) == c {
		return
	}
	if len(g.room.cells) < g.options.MaxCells && g.keepsDisc(g.image(c)) {
		g.claim(g.image(c))
	} else {
		g.releaseLast()
	}
}

// keepsDisc reports whether a cell meets the room along one run of sides and nowhere else.
func (g *grower) keepsDisc(c *cell) bool {
	touching := 0
	for s := range c.sides() {
		touching += min(g.corners[s.start()], 1)
	}
	return touching > 1 && touching == g.sharedSides(c)+1
}

// fillsNotch reports whether the room's border would be no longer with the cell.
func (g *grower) fillsNotch(c *cell) bool { return 2*g.sharedSides(c) >= len(c.shape.corners) }

func (g *grower) sharedSides(c *cell) int {
	shared := 0
	for _, neighbour := range c.neighbours[:len(c.shape.corners)] {
		if neighbour != nil && neighbour.room == g.room {
			shared++
		}
	}
	return shared
}

// takeCheapest removes and returns the free cell of the fringe that would keep the room
// roundest: near its centroid, and sharing many sides with it.
func (g *grower) takeCheapest() *cell {
	g.fringe = slices.DeleteFunc(g.fringe, func(c candidate) bool { return !g.isFree(c.cell, g.isMiddleRoom()) })
	if len(g.fringe) == 0 {
		return nil
	}
	centroid, best, lowest := g.room.centroid(), 0, fixmath.MaxNum()
	for i, c := range g.fringe {
		shared := g.sharedSides(c.cell)
		cost := c.cell.centre.Distance(centroid).Add(c.whim).Sub(fixmath.Int(shared))
		if c.cell.shape.filler && shared == 1 {
			cost = cost.Add(two) // It is nearer than any octagon, but would only be a stub.
		}
		if cost.Less(lowest) {
			best, lowest = i, cost
		}
	}
	cheapest := g.fringe[best].cell
	g.fringe = slices.Delete(g.fringe, best, best+1)
	return cheapest
}

func (g *grower) claim(c *cell) {
	g.assign(c, g.room)
	if g.room.twin != g.room {
		g.assign(g.image(c), g.room.twin)
	}
	for s := range c.sides() {
		g.corners[s.start()]++
		next := g.beyond(s)
		if next.room == nil && !slices.ContainsFunc(g.fringe, func(c candidate) bool { return c.cell == next }) {
			g.fringe = append(g.fringe, candidate{next, g.rand.Num().Div(two)})
		}
	}
}

func (g *grower) assign(c *cell, room *cluster) {
	c.room, room.cells = room, append(room.cells, c)
	for s := range c.sides() {
		g.beyond(s)
	}
}

func (g *grower) releaseLast() {
	for s := range g.room.dropLast().sides() {
		g.corners[s.start()]--
	}
	if g.room.twin != g.room {
		g.room.twin.dropLast()
	}
}

func (c *cluster) dropLast() *cell {
	last := c.cells[len(c.cells)-1]
	last.room, c.cells = nil, c.cells[:len(c.cells)-1]
	return last
}
