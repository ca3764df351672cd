package unit

import (
	"iter"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
)

// Rings yields a centre, and then points about a step apart on so many rings round it, from the inside out.
func Rings(centre geom.Point, step, rings int64) iter.Seq[geom.Point] {
	return func(yield func(geom.Point) bool) {
		for ring := range rings + 1 {
			places := max(6*ring, 1)
			for i := range places {
				outward, _ := geom.ExactPolar(geom.FromVec(fixmath.Angle(i << 32 / places).Vec()))
				if !yield(centre.Add(outward.Times(ring * step))) {
					return
				}
			}
		}
	}
}
