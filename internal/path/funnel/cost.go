package funnel

import (
	"math"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/wide"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// A path's cost is its length, and for a disc what it adds to keep clear of the corners:
// an arc for each turn, and the slant of each leg whose ends are passed on different sides.
// That leaves out only the corners that the disc touches and a point would miss.

const (
	unpriced = -1
	twoPi    = 411775 // with 16 fraction bits
)

// Reset empties the tree, and sets the radius of the disc for which paths are priced.
func (t *Tree) Reset(radius int64) {
	*t = Tree{bends: t.bends[:0], radius: radius, circumference: radius * twoPi >> 16, Closest: math.MaxInt64}
}

// Cost returns the cost of n.
func (t *Tree) Cost(n Node) int64 {
	if cost := t.bends[n].cost; cost != unpriced {
		return cost
	}
	return t.price(n)
}

// price works out the cost of n and of its unpriced ancestors. Most nodes are cut off by
// a later corner before they are asked for, and never pay for their square root.
func (t *Tree) price(n Node) int64 {
	last := &t.bends[n]
	before := t.Cost(last.parent)
	leg, heading := t.leg(&t.bends[last.parent], last.Corner)
	last.cost, last.heading = before+leg, heading
	return last.cost
}

// CostVia returns the cost of following n and then running straight to c.
// It only reads the tree if n has been priced.
func (t *Tree) CostVia(n Node, c Corner) int64 {
	before := t.Cost(n)
	leg, _ := t.leg(&t.bends[n], c)
	return before + leg
}

func (t *Tree) leg(from *bend, to Corner) (cost int64, heading fixmath.Angle) {
	cost = Distance(from.Spot, to.Spot)
	if t.radius == 0 {
		return cost, 0
	}
	heading = fixmath.Atan2(fixmath.FromRaw(int64(to.Spot.Y-from.Spot.Y)), fixmath.FromRaw(int64(to.Spot.X-from.Spot.X)))
	if from.Side != to.Side {
		shift := int64(from.Side-to.Side) * t.radius
		cost += shift * shift / (2 * max(cost, t.radius))
	}
	if from.Side != Neither {
		cost += int64(wide.Abs(t.arc(from.heading, heading)))
	}
	return cost, heading
}

// arc returns how far the disc rolls to turn left from one heading to another, or minus that to turn right.
func (t *Tree) arc(from, to fixmath.Angle) int64 {
	return int64(int32(to-from)) * t.circumference >> 32
}

// lead returns how much cheaper it is to go on from a than from b. They must be priced,
// and end in one corner on one side, where a disc has still to turn to a common heading.
func (t *Tree) lead(a, b Node) int64 {
	first, second := &t.bends[a], &t.bends[b]
	return second.cost - first.cost - int64(first.Side)*t.arc(first.heading, second.heading)
}

// Covers reports whether a is at least as cheap as b to both ends of their portal. Then it
// is to every point between: a path of b's that reached one would cross a chain of a's.
func (t *Tree) Covers(a, b Funnel) bool {
	return t.wins(t.Lead(a, b))
}

// Lead returns the least by which a is cheaper than b at an end of their portal.
func (t *Tree) Lead(a, b Funnel) int64 { return min(t.lead(a.Left, b.Left), t.lead(a.Right, b.Right)) }

func (t *Tree) wins(lead int64) bool {
	if lead < t.Margin {
		return false
	}
	t.Closest = min(t.Closest, lead)
	return true
}

// Beats reports whether a is cheaper than b, however the path goes on from the corner in
// which both end. They must be priced.
func (t *Tree) Beats(a, b Node) bool {
	first, second := &t.bends[a], &t.bends[b]
	return t.wins(second.cost - first.cost - int64(wide.Abs(t.arc(first.heading, second.heading))) - roundingSlack(first.cost))
}

// roundingSlack bounds what two costs of one path differ by when its legs were split differently.
func roundingSlack(cost int64) int64 { return cost>>18 + 16 }

// Arc returns how far the disc rolls round a corner on the given side, from one heading to another.
// A turn the wrong way is taken for rounding if it is slight, and otherwise for more than a half turn.
func Arc(from, to fixmath.Angle, side Side, radius int64) int64 {
	const slight = 1 << 26
	turn := (to - from) * fixmath.Angle(side)
	return max(int64(turn+slight)-slight, 0) * (radius * twoPi >> 16) >> 32
}

// HalfTurn returns the cost of turning about.
func (t *Tree) HalfTurn() int64 { return t.circumference / 2 }

// Distance returns the distance between two spots of the world, too short by at most 2^-20 of it and one raw unit.
func Distance(a, b cdt.Spot) int64 {
	dx, dy := int64(b.X-a.X), int64(b.Y-a.Y)
	return int64(wide.SqrtBelow(uint64(dx*dx + dy*dy)))
}
