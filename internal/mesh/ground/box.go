package ground

import "github.com/fixnav/fixnav/internal/base/geom"

// A box is an upright rectangle, its edges included.
type box struct{ low, high geom.Point }

// noBox meets nothing, and adds nothing to a union.
var noBox = box{geom.Point{X: 2 * geom.Limit, Y: 2 * geom.Limit}, geom.Point{X: -2 * geom.Limit, Y: -2 * geom.Limit}}

func boxOf(s geom.Segment) box { return box{s.A, s.A}.union(box{s.B, s.B}) }

func (b box) union(c box) box {
	return box{b.low.Min(c.low), b.high.Max(c.high)}
}

// meets has no branch, since it is asked of boxes that lie close together and none could be predicted.
func (b box) meets(c box) bool {
	return (c.high.X-b.low.X)|(b.high.X-c.low.X)|(c.high.Y-b.low.Y)|(b.high.Y-c.low.Y) >= 0
}

// taxicabRange returns the least and greatest taxicab distances from p to a point of b.
func (b box) taxicabRange(p geom.Point) (least, greatest int64) {
	return max(b.low.X-p.X, p.X-b.high.X, 0) + max(b.low.Y-p.Y, p.Y-b.high.Y, 0),
		max(b.high.X-p.X, p.X-b.low.X) + max(b.high.Y-p.Y, p.Y-b.low.Y)
}
