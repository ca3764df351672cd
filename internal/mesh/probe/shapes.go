package probe

import (
	"math/bits"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
)

// axis measures along and across a direction, to within two raw units over the whole world.
type axis struct {
	heading geom.Point // at least 2^29 long, so that rounding its length costs little
	length  int64
}

// newAxis returns the axis along direction, which must not be zero.
func newAxis(direction geom.Point) axis {
	shift := max(30-bits.Len64(wide.Abs(direction.X)|wide.Abs(direction.Y)), 0)
	heading := geom.Point{X: direction.X << shift, Y: direction.Y << shift}
	return axis{heading, heading.Length()}
}

// along returns how far offset leads in the axis's direction.
func (a axis) along(offset geom.Point) int64 { return wide.MulDiv(a.heading.Dot(offset), 1, a.length) }

// across returns how far offset leads to the axis's left.
func (a axis) across(offset geom.Point) int64 {
	return wide.MulDiv(a.heading.Cross(offset), 1, a.length)
}

// forward returns a step of the given length along the axis.
func (a axis) forward(distance int64) geom.Point { return a.heading.Scale(distance, a.length) }

// leg returns the other leg of a right triangle, or zero if there is no such triangle.
func leg(hypotenuse, known int64) int64 {
	if wide.Abs(known) >= uint64(hypotenuse) {
		return 0
	}
	return int64(wide.Sqrt(uint64(hypotenuse*hypotenuse - known*known)))
}

func run(s geom.Segment) geom.Point { return s.B.Sub(s.A) }

func shifted(s geom.Segment, by geom.Point) geom.Segment {
	return geom.Segment{A: s.A.Add(by), B: s.B.Add(by)}
}

// box is a closed axis-aligned rectangle.
type box struct{ low, high geom.Point }

func boxAround(points ...geom.Point) box {
	b := box{points[0], points[0]}
	for _, pt := range points[1:] {
		b = box{b.low.Min(pt), b.high.Max(pt)}
	}
	return b
}

func (b box) grown(margin int64) box {
	corner := geom.Point{X: margin, Y: margin}
	return box{b.low.Sub(corner), b.high.Add(corner)}
}

// overlaps reports whether b meets the box around s.
func (b box) overlaps(s geom.Segment) bool {
	return max(s.A.X, s.B.X) >= b.low.X && min(s.A.X, s.B.X) <= b.high.X &&
		max(s.A.Y, s.B.Y) >= b.low.Y && min(s.A.Y, s.B.Y) <= b.high.Y
}

// farthest is the largest coordinate in the world.
const farthest = geom.Limit - 1

func clampToWorld(pt geom.Point) geom.Point {
	return geom.Point{X: max(-farthest, min(pt.X, farthest)), Y: max(-farthest, min(pt.Y, farthest))}
}
