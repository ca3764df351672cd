package testlevel

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/fixnav/fixnav/internal/base/geom"
)

// Oracle finds a disc's shortest paths the slow way, with no triangles: Dijkstra's algorithm over
// every clear line that touches the circles round two corners, and the arcs between those.
// A point is taken as a disc far smaller than a raw unit. Lengths are in raw units.
type Oracle struct {
	walls   Walls
	radius  float64
	circles []circle
}

// circle is a corner that is passed on one side: 1 for the left, −1 for the right, or 0 for an end of the path.
type circle struct {
	centre   mgl64.Vec2
	side     float64
	barriers []float64 // headings that a disc cannot roll past
	exits    []line
}

type line struct {
	to              int
	heading, length float64
}

const (
	pointRadius = 1.0 / 64
	floatSlack  = 1e-5
)

// NewOracle prepares for discs of the given radius, which pass the gaps that geom.LeastGap allows.
func NewOracle(walls Walls, radius int64) *Oracle {
	o := &Oracle{walls: walls, radius: pointRadius}
	if radius > 0 {
		o.radius = float64(geom.LeastGap(radius)) / 2
	}
	seen := map[geom.Point]bool{}
	for _, wall := range walls {
		juts := slices.ContainsFunc(walls, func(next geom.Segment) bool { return next.A == wall.B && geom.Orient(wall.A, wall.B, next.B) < 0 })
		if juts && !seen[wall.B] {
			seen[wall.B] = true
			o.circles = append(o.circles, o.circleAt(wall.B, 1), o.circleAt(wall.B, -1))
		}
	}
	for from := range o.circles {
		for to := range o.circles {
			if l, ok := o.tangent(&o.circles[from], &o.circles[to], to); ok {
				o.circles[from].exits = append(o.circles[from].exits, l)
			}
		}
	}
	return o
}

func (o *Oracle) circleAt(corner geom.Point, side float64) circle {
	c := circle{centre: floatOf(corner), side: side}
	for _, wall := range o.walls {
		a, b := floatOf(wall.A), floatOf(wall.B)
		towards := closestOn(a, b, c.centre).Sub(c.centre)
		if towards.Len() >= 2*o.radius-floatSlack {
			continue
		}
		if wall.A == corner || wall.B == corner {
			towards = a.Add(b).Mul(0.5).Sub(c.centre)
		}
		c.barriers = append(c.barriers, math.Atan2(towards[1], towards[0])+side*math.Pi/2)
	}
	return c
}

func (o *Oracle) tangent(from, to *circle, index int) (line, bool) {
	between, shift := to.centre.Sub(from.centre), (to.side-from.side)*o.radius
	if between.Len() == 0 || between.Len() < math.Abs(shift)-floatSlack {
		return line{}, false
	}
	heading := math.Atan2(between[1], between[0]) - math.Asin(mgl64.Clamp(shift/between.Len(), -1, 1))
	left := mgl64.Vec2{-math.Sin(heading), math.Cos(heading)}.Mul(o.radius)
	a, b := from.centre.Sub(left.Mul(from.side)), to.centre.Sub(left.Mul(to.side))
	return line{index, heading, b.Sub(a).Len()}, o.isClear(a, b)
}

func (o *Oracle) isClear(a, b mgl64.Vec2) bool {
	low := geom.Point{X: int64(min(a[0], b[0])-o.radius) - 1, Y: int64(min(a[1], b[1])-o.radius) - 1}
	high := geom.Point{X: int64(max(a[0], b[0])+o.radius) + 1, Y: int64(max(a[1], b[1])+o.radius) + 1}
	for _, wall := range o.walls {
		if max(wall.A.X, wall.B.X) >= low.X && min(wall.A.X, wall.B.X) <= high.X && max(wall.A.Y, wall.B.Y) >= low.Y && min(wall.A.Y, wall.B.Y) <= high.Y &&
			segmentsApart(a[0], a[1], b[0], b[1], wall) < o.radius-floatSlack {
			return false
		}
	}
	return true
}

// arcLength returns the length of the arc on c between two headings, or infinity if it is barred.
func (o *Oracle) arcLength(c *circle, from, to float64) float64 {
	const hair = 1e-9
	turn := func(heading float64) float64 { return math.Mod(c.side*(heading-from)+8*math.Pi+hair, 2*math.Pi) }
	if slices.ContainsFunc(c.barriers, func(barrier float64) bool { return turn(barrier) < turn(to) }) {
		return math.Inf(1)
	}
	return turn(to) * o.radius
}

// Fits reports whether Length can start or end at p.
func (o *Oracle) Fits(p geom.Point) bool { return len(o.standsAt(p)) > 0 }

// standsAt returns p, or for a point on a wall, spots just off it on every side that is open.
func (o *Oracle) standsAt(p geom.Point) (spots []mgl64.Vec2) {
	centre := floatOf(p)
	switch {
	case !o.walls.IsOpen(p):
		return nil
	case o.isClear(centre, centre):
		return []mgl64.Vec2{centre}
	case o.radius != pointRadius:
		return nil
	}
	for _, wall := range o.walls {
		if a, b := floatOf(wall.A), floatOf(wall.B); closestOn(a, b, centre).Sub(centre).Len() < o.radius {
			along := b.Sub(a).Normalize()
			off := centre.Add(mgl64.Vec2{-along[1], along[0]}.Mul(2 * o.radius))
			if wall.A == p || wall.B == p {
				off = off.Add(a.Add(b).Mul(0.5).Sub(centre).Normalize().Mul(256 * o.radius))
			}
			spots = append(spots, off)
		}
	}
	return spots
}

// Length returns that of the shortest path between two points that fit, or infinity if there is none.
func (o *Oracle) Length(from, to geom.Point) float64 {
	best := math.Inf(1)
	for _, start := range o.standsAt(from) {
		for _, goal := range o.standsAt(to) {
			best = min(best, o.search(circle{centre: start}, circle{centre: goal}))
		}
	}
	return best
}

func (o *Oracle) search(start, goal circle) float64 {
	if o.isClear(start.centre, goal.centre) {
		return goal.centre.Sub(start.centre).Len()
	}
	costs, done := map[line]float64{}, map[line]bool{}
	for i := range o.circles {
		if l, ok := o.tangent(&start, &o.circles[i], i); ok {
			costs[l] = l.length
		}
	}
	best := math.Inf(1)
	lasts := make([]line, len(o.circles))
	for i := range o.circles {
		if last, ok := o.tangent(&o.circles[i], &goal, -1); ok {
			lasts[i] = last
		}
	}
	for {
		cost := best
		var next line
		for l, c := range costs {
			if c < cost {
				next, cost = l, c
			}
		}
		if cost == best {
			return best
		}
		delete(costs, next)
		done[next] = true
		on := &o.circles[next.to]
		if last := lasts[next.to]; last != (line{}) {
			best = min(best, cost+o.arcLength(on, next.heading, last.heading)+last.length)
		}
		for _, l := range on.exits {
			total := cost + o.arcLength(on, next.heading, l.heading) + l.length
			if known, ok := costs[l]; !done[l] && total < best && (!ok || total < known) {
				costs[l] = total
			}
		}
	}
}

func floatOf(p geom.Point) mgl64.Vec2 { return mgl64.Vec2{float64(p.X), float64(p.Y)} }

func closestOn(a, b, p mgl64.Vec2) mgl64.Vec2 {
	run := b.Sub(a)
	if run.Len() == 0 {
		return a
	}
	return a.Add(run.Mul(mgl64.Clamp(run.Dot(p.Sub(a))/run.Dot(run), 0, 1)))
}

// segmentsApart returns the distance between a wall and the segment from (ax, ay) to (bx, by).
// The oracle spends its time here, and vectors as arrays are several times slower.
func segmentsApart(ax, ay, bx, by float64, wall geom.Segment) float64 {
	cx, cy, dx, dy := float64(wall.A.X), float64(wall.A.Y), float64(wall.B.X), float64(wall.B.Y)
	sideC, toC := offsetFrom(bx-ax, by-ay, cx-ax, cy-ay)
	sideD, toD := offsetFrom(bx-ax, by-ay, dx-ax, dy-ay)
	sideA, toA := offsetFrom(dx-cx, dy-cy, ax-cx, ay-cy)
	sideB, toB := offsetFrom(dx-cx, dy-cy, bx-cx, by-cy)
	if sideC*sideD < 0 && sideA*sideB < 0 {
		return 0
	}
	return math.Sqrt(min(toA, toB, toC, toD))
}

// offsetFrom returns the side of a run from the origin that (x, y) is on, and its squared distance from the run.
func offsetFrom(runX, runY, x, y float64) (side, distanceSq float64) {
	side = runX*y - runY*x
	switch along, lengthSq := runX*x+runY*y, runX*runX+runY*runY; {
	case along <= 0:
		return side, x*x + y*y
	case along >= lengthSq:
		return side, (x-runX)*(x-runX) + (y-runY)*(y-runY)
	default:
		return side, side * side / lengthSq
	}
}
