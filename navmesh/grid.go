package navmesh

import (
	"fmt"
	"slices"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
)

// Grid is a level of square cells. Cell (x, y) reaches from Origin + CellSize·(x, y)
// to Origin + CellSize·(x+1, y+1). Everything outside the grid is blocked.
type Grid struct {
	Width, Height int
	// Blocked holds cell (x, y) at y·Width + x.
	Blocked []bool
	// CellSize is the side of a cell. Zero means 1.
	CellSize fixmath.Num
	Origin   fixmath.Vec2
	// Kinds, unless empty, holds each cell's kind as Blocked does.
	Kinds []Kind
}

// Outline traces the borders of the open cells, exactly, with one edge for each straight
// run. An island inside an obstacle becomes part of that obstacle's ring, joined to it
// by a slit of no width. The kinds become areas in the same way.
func (g Grid) Outline() (Outline, error) {
	if g.CellSize.IsZero() {
		g.CellSize = fixmath.Int(1)
	}
	if err := g.check(); err != nil {
		return Outline{}, err
	}
	tracer := g.scan()
	return Outline{Floors: tracer.polygons(tracer.floors), Obstacles: tracer.polygons(tracer.obstacles), Areas: g.areas()}, nil
}

func (g Grid) scan() *gridTracer {
	tracer := &gridTracer{Grid: g, runs: make([]cornerIndex, (g.Width+1)*g.Height), corners: make([]gridCorner, 1)}
	for y := range g.Height {
		tracer.scanRow(y)
	}
	return tracer
}

// areas traces each kind as the obstacles of a grid with an open rim, so that an area's holes are part of its ring.
func (g Grid) areas() (areas []Area) {
	present := KindsOf(g.Kinds...)
	for kind := Kind(1); kind <= MaxKind; kind++ {
		if !present.Has(kind) {
			continue
		}
		rimmed := Grid{Width: g.Width + 2, Height: g.Height + 2, CellSize: g.CellSize, Origin: g.position(-1, -1)}
		rimmed.Blocked = make([]bool, rimmed.Width*rimmed.Height)
		for i, k := range g.Kinds {
			if k == kind {
				rimmed.Blocked[(i/g.Width+1)*rimmed.Width+i%g.Width+1] = true
			}
		}
		tracer := rimmed.scan()
		for _, polygon := range tracer.polygons(tracer.obstacles) {
			areas = append(areas, Area{kind, polygon})
		}
	}
	return areas
}

func (g Grid) check() error {
	const span = 2 * geom.Limit
	width, height, size := int64(g.Width), int64(g.Height), g.CellSize.Raw()
	if width <= 0 || height <= 0 || width >= span || height >= span {
		return fmt.Errorf("grid size %d×%d is %w", g.Width, g.Height, ErrOutOfRange)
	}
	if width*height != int64(len(g.Blocked)) {
		return fmt.Errorf("grid of %d×%d has %d cells in Blocked, and needs %d", g.Width, g.Height, len(g.Blocked), width*height)
	}
	if len(g.Kinds) > 0 {
		if len(g.Kinds) != len(g.Blocked) {
			return fmt.Errorf("grid of %d×%d has %d cells in Kinds, and needs %d", g.Width, g.Height, len(g.Kinds), width*height)
		}
		if err := checkKind(slices.Max(g.Kinds)); err != nil {
			return fmt.Errorf("grid's %w", err)
		}
	}
	if size < 0 || size >= span {
		return fmt.Errorf("grid's cell size %v is %w", g.CellSize, ErrOutOfRange)
	}
	if err := CheckPoint(g.Origin); err != nil {
		return fmt.Errorf("grid's origin: %w", err)
	}
	if err := CheckPoint(g.position(width, height)); err != nil {
		return fmt.Errorf("grid's far corner: %w", err)
	}
	return nil
}

func (g *Grid) position(x, y int64) fixmath.Vec2 {
	size := g.CellSize.Raw()
	return geom.FromVec(g.Origin).Add(geom.Point{X: x * size, Y: y * size}).Vec()
}

func (g *Grid) isOpen(x, y int) bool {
	return uint(x) < uint(g.Width) && uint(y) < uint(g.Height) && !g.Blocked[y*g.Width+x]
}

// cornerIndex indexes gridTracer.corners, whose first entry is unused: zero is none.
type cornerIndex int32

// gridCorner is a link in a circular list.
type gridCorner struct {
	x, y    int32
	next    cornerIndex
	ofFloor bool
}

// gridTracer follows each border with the open cells on its right.
type gridTracer struct {
	Grid
	// runs holds, for the left side of each cell, the corner at which its straight run starts.
	runs              []cornerIndex
	corners           []gridCorner
	floors, obstacles []cornerIndex
}

// scanRow traces the borders that row y is the first to meet. One that is met on
// entering open cells goes round them; one that is met on leaving goes round a hole.
func (t *gridTracer) scanRow(y int) {
	row, runs := t.Blocked[y*t.Width:][:t.Width], t.runs[y*(t.Width+1):]
	wasBlocked, lastExit := true, -1
	for x, blocked := range row {
		if blocked == wasBlocked {
			continue
		}
		wasBlocked = blocked
		if blocked {
			lastExit = x
		}
		switch {
		case runs[x] != 0:
		case blocked:
			t.obstacles = append(t.obstacles, t.trace(x, y, 1, 0, false))
		case lastExit < 0 || t.corners[runs[lastExit]].ofFloor:
			t.floors = append(t.floors, t.trace(x, y, 0, 1, true))
		default:
			t.slit(runs[lastExit], lastExit, t.trace(x, y, 0, 1, false))
		}
	}
}

// trace follows a border from its first corner, and returns that corner. Where two
// open cells touch diagonally it turns right, which keeps them apart.
func (t *gridTracer) trace(startX, startY, dx, dy int, ofFloor bool) cornerIndex {
	first := cornerIndex(len(t.corners))
	for x, y := startX, startY; ; {
		corner := cornerIndex(len(t.corners))
		t.corners = append(t.corners, gridCorner{int32(x), int32(y), corner + 1, ofFloor})
		// The cells on either hand of the step from (x, y), as offsets from it.
		rightX, rightY := (dx+dy-1)/2, (dy-dx-1)/2
		leftX, leftY := rightX-dy, rightY+dx
		for t.isOpen(x+rightX, y+rightY) && !t.isOpen(x+leftX, y+leftY) {
			if dy != 0 {
				t.runs[(y+rightY)*(t.Width+1)+x] = corner
			}
			x, y = x+dx, y+dy
		}
		if x == startX && y == startY {
			t.corners[corner].next = first
			return first
		}
		if t.isOpen(x+rightX, y+rightY) {
			dx, dy = -dy, dx
		} else {
			dx, dy = dy, -dx
		}
	}
}

// slit joins an island's border, just traced, to the run in column x on its left.
// That run heads back through the rows already scanned, so its slits stay in order.
func (t *gridTracer) slit(run cornerIndex, x int, island cornerIndex) {
	added, landing := cornerIndex(len(t.corners)), t.corners[island]
	t.corners[added-1].next = added + 1
	t.corners = append(t.corners,
		gridCorner{x: int32(x), y: landing.y, next: island},
		gridCorner{x: landing.x, y: landing.y, next: added + 2},
		gridCorner{x: int32(x), y: landing.y, next: t.corners[run].next})
	t.corners[run].next = added
}

func (t *gridTracer) polygons(rings []cornerIndex) []Polygon {
	polygons := make([]Polygon, len(rings))
	for i, first := range rings {
		count := 1
		for c := t.corners[first].next; c != first; c = t.corners[c].next {
			count++
		}
		polygons[i] = make(Polygon, count)
		corner := t.corners[first]
		for k := range polygons[i] {
			polygons[i][k] = t.position(int64(corner.x), int64(corner.y))
			corner = t.corners[corner.next]
		}
	}
	return polygons
}
