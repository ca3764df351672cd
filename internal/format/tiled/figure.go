package tiled

import (
	"slices"

	"github.com/fixnav/fixnav/fixmath"
)

var half = fixmath.Ratio(1, 2)

// figure is a ring, or an open chain, in pixels.
type figure struct {
	points []fixmath.Vec2
	open   bool
}

func (f figure) mapped(transform func(fixmath.Vec2) fixmath.Vec2) figure {
	points := make([]fixmath.Vec2, len(f.points))
	for i, p := range f.points {
		points[i] = transform(p)
	}
	return figure{points, f.open}
}

// times multiplies coordinate by coordinate.
func times(a, b fixmath.Vec2) fixmath.Vec2 { return fixmath.Vec2{X: a.X.Mul(b.X), Y: a.Y.Mul(b.Y)} }

func rectangle(low, high fixmath.Vec2) []fixmath.Vec2 {
	return []fixmath.Vec2{low, {X: high.X, Y: low.Y}, high, {X: low.X, Y: high.Y}}
}

// rounded returns a box from the origin to size whose corners are quarters of an ellipse.
// With radii of half the size, that is an ellipse; with half the shorter side, a capsule.
func (r *reader) rounded(size, radii fixmath.Vec2) []fixmath.Vec2 {
	// A circle of radius r cut into 20√r chords strays from them by π²/800, an 81st of a tile.
	const chordsPerRoot, fewest, most = 5, 3, 64
	inTiles := radii.X.Div(r.grid.cell().X).Abs().Max(radii.Y.Div(r.grid.cell().Y).Abs())
	chords := min(max(inTiles.Sqrt().Mul(fixmath.Int(chordsPerRoot)).Ceil(), fewest), most)

	middle := size.Mul(half)
	var ring []fixmath.Vec2
	for quarter, side := range []fixmath.Vec2{fixmath.V(1, 1), fixmath.V(-1, 1), fixmath.V(-1, -1), fixmath.V(1, -1)} {
		centre := middle.Add(times(middle.Sub(radii), side))
		for step := range chords + 1 {
			angle := fixmath.Degrees(fixmath.Ratio(90*(int64(quarter)*chords+step), chords))
			ring = append(ring, centre.Add(times(angle.Vec(), radii)))
		}
	}
	if ring = slices.Compact(ring); len(ring) > 1 && ring[0] == ring[len(ring)-1] {
		ring = ring[:len(ring)-1]
	}
	return ring
}

// thicken makes a chain into a wall one pixel thick. Each link reaches half a pixel
// past its ends, so that neighbours overlap.
func thicken(chain []fixmath.Vec2) (rings [][]fixmath.Vec2) {
	for i := 1; i < len(chain); i++ {
		along := chain[i].Sub(chain[i-1]).WithLength(half)
		from, to, aside := chain[i-1].Sub(along), chain[i].Add(along), along.Perp()
		rings = append(rings, []fixmath.Vec2{from.Sub(aside), to.Sub(aside), to.Add(aside), from.Add(aside)})
	}
	return rings
}
