package draw

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
)

// pen writes the data of an SVG path, in short relative steps.
//
// Whatever lies beyond a fence round the map is pressed flat against it. That changes
// nothing in view, for lines and for fills alike, and keeps a close crop of a large map small.
type pen struct {
	data      []byte
	low, high geom.Point
	// at is where the pen really is, and written the end of data. A step from there to
	// pending, the place of at within the fence, is held back in case the next extends it.
	at, written, pending geom.Point
	lifted               bool
}

// newPen returns a pen for lines that are up to twice reach wide.
func (p *Picture) newPen(reach int64) *pen {
	margin := geom.Point{X: reach + 8*px, Y: reach + 8*px}
	return &pen{low: margin.Neg(), high: p.size.Add(margin)}
}

// trace draws a chain of the world's points.
func (p *Picture) trace(pen *pen, points []fixmath.Vec2) {
	for i, point := range points {
		if i == 0 {
			pen.moveTo(p.place(point))
		} else {
			pen.lineTo(p.place(point))
		}
	}
}

func (pen *pen) polyline(points ...geom.Point) {
	pen.moveTo(points[0])
	for _, point := range points[1:] {
		pen.lineTo(point)
	}
}

// reaches reports whether any of the box between two corners is within the fence.
func (pen *pen) reaches(a, b geom.Point) bool {
	return max(a.X, b.X) > pen.low.X && min(a.X, b.X) < pen.high.X && max(a.Y, b.Y) > pen.low.Y && min(a.Y, b.Y) < pen.high.Y
}

func (pen *pen) moveTo(point geom.Point) {
	pen.flush()
	pen.at, pen.pending, pen.lifted = point, pen.fence(point), true
}

func (pen *pen) lineTo(point geom.Point) {
	if pen.fence(point) != point || pen.fence(pen.at) != pen.at {
		for _, crossing := range pen.crossings(pen.at, point) {
			pen.extend(pen.fence(crossing))
		}
	}
	pen.extend(pen.fence(point))
	pen.at = point
}

func (pen *pen) fence(point geom.Point) geom.Point {
	return geom.Point{X: min(max(point.X, pen.low.X), pen.high.X), Y: min(max(point.Y, pen.low.Y), pen.high.Y)}
}

// crossings returns, in order, the points at which a line crosses those that the fence stands on.
func (pen *pen) crossings(from, to geom.Point) (points []geom.Point) {
	along := to.Sub(from)
	cross := func(start, end, line int64) {
		if min(start, end) < line && line < max(start, end) {
			points = append(points, from.Add(along.Scale(abs(line-start), abs(end-start))))
		}
	}
	cross(from.X, to.X, pen.low.X)
	cross(from.X, to.X, pen.high.X)
	cross(from.Y, to.Y, pen.low.Y)
	cross(from.Y, to.Y, pen.high.Y)
	slices.SortStableFunc(points, func(a, b geom.Point) int { return cmp.Compare(apart(a, from), apart(b, from)) })
	return points
}

func (pen *pen) extend(point geom.Point) {
	if point == pen.pending {
		return
	}
	if pen.lifted {
		pen.step('m', pen.pending)
		pen.lifted = false
	}
	alongSide := pen.written.X == point.X && pen.pending.X == point.X && (point.X == pen.low.X || point.X == pen.high.X)
	alongEnd := pen.written.Y == point.Y && pen.pending.Y == point.Y && (point.Y == pen.low.Y || point.Y == pen.high.Y)
	if !alongSide && !alongEnd {
		pen.flush()
	}
	pen.pending = point
}

func (pen *pen) flush() {
	if !pen.lifted && pen.pending != pen.written {
		pen.step('l', pen.pending)
	}
}

func (pen *pen) step(command byte, to geom.Point) {
	switch by := to.Sub(pen.written); {
	case command == 'l' && by.Y == 0:
		pen.data = strconv.AppendInt(append(pen.data, 'h'), by.X, 10)
	case command == 'l' && by.X == 0:
		pen.data = strconv.AppendInt(append(pen.data, 'v'), by.Y, 10)
	default:
		if pen.data = strconv.AppendInt(append(pen.data, command), by.X, 10); by.Y >= 0 {
			pen.data = append(pen.data, ' ')
		}
		pen.data = strconv.AppendInt(pen.data, by.Y, 10)
	}
	pen.written = to
}

// finish returns the path's data.
func (pen *pen) finish() string {
	pen.flush()
	return string(pen.data)
}

// paint adds what a pen drew, if anything, to the map.
func (p *Picture) paint(pen *pen, style ...string) {
	if data := pen.finish(); data != "" {
		p.canvas.Path(data, style...)
	}
}

func abs(n int64) int64 { return max(n, -n) }

// apart is the larger of the differences in x and y: a distance that cannot overflow.
func apart(a, b geom.Point) int64 { return max(abs(a.X-b.X), abs(a.Y-b.Y)) }

// simplify returns the indices of the points to keep from a chain of count, so that stray,
// the distance of point i from the link between two others, stays within tolerance.
func simplify(count int, tolerance int64, stray func(first, i, last int) int64) []int {
	kept, ends := []int{0}, []int{count - 1}
	for len(ends) > 0 && count > 1 {
		first, last := kept[len(kept)-1], ends[len(ends)-1]
		worst, worstStray := first, tolerance
		for i := first + 1; i < last; i++ {
			if distance := stray(first, i, last); distance > worstStray {
				worst, worstStray = i, distance
			}
		}
		if worst == first {
			kept, ends = append(kept, last), ends[:len(ends)-1]
		} else {
			ends = append(ends, worst)
		}
	}
	return kept
}

// smooth drops the points of a chain that make no difference beyond tolerance to its shape.
func smooth(points []geom.Point, tolerance int64) (kept []geom.Point) {
	stray := func(first, i, last int) int64 {
		return apart(points[i], geom.Segment{A: points[first], B: points[last]}.Closest(points[i]))
	}
	for _, i := range simplify(len(points), tolerance, stray) {
		kept = append(kept, points[i])
	}
	return kept
}
