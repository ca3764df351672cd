package rooms

import (
	"slices"

	"github.com/fixnav/fixnav/fixmath"
)

// A grower adds cells to one room at a time, and their images to its twin.
type grower struct {
	*board
	options *Options
	rand    *fixmath.Rand
	reach   fixmath.Num // the largest coordinate of a centre whose cell is inside the world

	pairsOnly bool // whether the middle room passes over cells that are their own image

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

	g.tryToAdd(seed)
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
	if !g.isMiddleRoom() {
		g.trim()
	}
	return true
}

// trim gives back the cells that hang by one side, which look like spikes or stubs, as far as
// the room can spare them. The seed stays, since it touches an earlier room.
func (g *grower) trim() {
	for i := len(g.room.cells) - 1; i > 0 && len(g.room.cells) > max(g.options.MinCells, 2); i-- {
		if g.sharedSides(g.room.cells[i]) != 1 {
			continue
		}
		g.room.moveLast(i)
		if g.room.twin != g.room {
			g.room.twin.moveLast(i)
		}
		g.releaseLast()
	}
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
	before := len(g.room.cells)
	if before > 0 && (!g.keepsDisc(c) || g.pairsOnly && g.image(c) == c) {
		return
	}
	g.claim(c)
	if g.isMiddleRoom() && g.image(c) != c {
		if len(g.room.cells) == g.options.MaxCells || !g.keepsDisc(g.image(c)) {
			g.releaseLast()
			return
		}
		g.claim(g.image(c))
	}
	// The fringe grows only with the room, or two refused cells could list each other for ever.
	for _, added := range g.room.cells[before:] {
		g.extendFringe(added)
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
	}
}

func (g *grower) extendFringe(c *cell) {
	for s := range c.sides() {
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

// findHeart returns the centre of a full-sized cell, as near the centroid as can be. The middle
// room's heart must be its own image, so it may be the middle of an inner side instead.
func (g *grower) findHeart() fixmath.Vec2 {
	centroid, heart, nearest := g.room.centroid(), fixmath.Vec2{}, fixmath.MaxNum()
	consider := func(p fixmath.Vec2) {
		if distance := p.DistanceSq(centroid); distance.Less(nearest) && (!g.isMiddleRoom() || g.symmetry.Image(p) == p) {
			heart, nearest = p, distance
		}
	}
	for _, member := range g.room.cells {
		if member.shape.filler {
			continue
		}
		consider(member.centre)
		for s := range member.sides() {
			if g.isMiddleRoom() && !s.isWall() {
				consider(s.middle())
			}
		}
	}
	return heart
}
