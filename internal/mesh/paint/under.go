package paint

import "github.com/fixnav/fixnav/internal/base/geom"

// inset is how far from an edge, in raw units, the ground beside it is sampled. Thinner slivers go unnoticed.
const inset = 8

// Under shows the kinds on each piece of ground that a ring fills, some more than once.
// Every such piece has a side on the ring or on a border, so it looks beside those.
func (r *Ruler) Under(m *Map, ring []geom.Point, show func(Kinds)) {
	low, high := ring[0], ring[0]
	for _, p := range ring {
		low, high = low.Min(p), high.Max(p)
	}
	r.borders = m.AppendBorders(r.borders[:0], low, high, ^Kinds(0))
	for i := range ring {
		r.borders = append(r.borders, side(ring, i))
	}
	for _, s := range r.borders {
		r.Cuts(m, ^Kinds(0), s)
		for i := range ring {
			r.cut(s, side(ring, i))
		}
		r.cuts = append(r.cuts, Cut{Share: whole})
		r.sortCuts()
		heading, _ := geom.Polar(s.B.Sub(s.A))
		across, done := heading.Left().Times(inset), int64(0)
		for _, cut := range r.cuts {
			middle := PointAt(s, (done+cut.Share)/2)
			for _, p := range [2]geom.Point{middle.Add(across), middle.Sub(across)} {
				if Fills(ring, p) {
					show(m.At(p))
				}
			}
			done = cut.Share
		}
	}
}

func side(ring []geom.Point, i int) geom.Segment {
	return geom.Segment{A: ring[i], B: ring[(i+1)%len(ring)]}
}

// Fills reports whether a ring covers p+(ε, ε²) by the non-zero rule.
func Fills(ring []geom.Point, p geom.Point) bool {
	winding := 0
	for i := range ring {
		switch s := side(ring, i); {
		case s.A.Y <= p.Y && p.Y < s.B.Y && geom.Orient(s.A, s.B, p) > 0:
			winding++
		case s.B.Y <= p.Y && p.Y < s.A.Y && geom.Orient(s.A, s.B, p) < 0:
			winding--
		}
	}
	return winding != 0
}
