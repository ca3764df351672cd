package geom

// The one rule for "fits", which paths, fields, reachability and movement share.
const (
	// GapSlack is how much narrower than its diameter a gap may be and still pass a disc.
	// Without it, a radius of 0.35 would not pass a gap of 0.7: they round differently.
	GapSlack = One / 1024
	// WallSlack is how much nearer than its radius a disc may legally stand to a wall.
	WallSlack = One / 512
)

// Segment is the line from A to B. A wall has open ground on its left.
type Segment struct{ A, B Point }

// LeastGap returns the width of the narrowest gap that passes a disc. It is never
// zero: shapes that touch at a point leave no gap, even for a radius of zero. A disc that may stand
// on a wall passes as a point does, since it could otherwise stand on both sides of a gap at once.
func LeastGap(radius int64) int64 {
	if radius <= WallSlack {
		return 1
	}
	return 2*radius - GapSlack
}

// LeastClearance returns how near to a wall the centre of a disc may legally be.
func LeastClearance(radius int64) int64 { return max(radius-WallSlack, 0) }
