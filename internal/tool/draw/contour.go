package draw

import (
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
)

const (
	// unknown is the value where there is no sample. It is beyond every contour.
	unknown = 1 << 62
	// bleedSteps is how far known values are spread, so that colour runs right up to the walls.
	bleedSteps = 2
	// rim is the samples round the map: room to bleed, and a border that closes every contour.
	rim = bleedSteps + 1
)

// raster holds a value every sampleStep over the map and its rim, row by row.
type raster struct {
	width  int
	values []int64
}

func newRaster(size geom.Point) *raster {
	width, height := int(size.X/sampleStep)+1+2*rim, int(size.Y/sampleStep)+1+2*rim
	return &raster{width, slices.Repeat([]int64{unknown}, width*height)}
}

func (r *raster) point(i int) geom.Point {
	return geom.Point{X: int64(i%r.width-rim) * sampleStep, Y: int64(i/r.width-rim) * sampleStep}
}

// bleed gives unknown samples the value of a known neighbour.
func (r *raster) bleed() {
	for range bleedSteps {
		before := slices.Clone(r.values)
		for i, value := range before {
			if value == unknown {
				continue
			}
			for _, neighbour := range [...]int{i - 1, i + 1, i - r.width, i + r.width} {
				if before[neighbour] == unknown {
					r.values[neighbour] = min(r.values[neighbour], value)
				}
			}
		}
	}
}

// contours returns closed rings round the samples below a level. It walks with a sample
// that is inside on one hand and a neighbour that is outside on the other.
func (r *raster) contours(level int64) (rings [][]geom.Point) {
	inside := func(i int) bool { return r.values[i] < level }
	steps := [4]int{1, r.width, -1, -r.width}
	walked := make([]bool, len(r.values))
	for start := range r.values {
		if walked[start] || !inside(start) || inside(start+1) {
			continue
		}
		var ring []geom.Point
		for in, outward := start, 0; outward != 0 || !walked[in]; {
			walked[in] = walked[in] || outward == 0
			ring = append(ring, r.crossing(in, in+steps[outward], level))
			switch ahead := in + steps[(outward+1)%4]; {
			case !inside(ahead):
				outward = (outward + 1) % 4
			case inside(ahead + steps[outward]):
				in, outward = ahead+steps[outward], (outward+3)%4
			default:
				in = ahead
			}
		}
		rings = append(rings, append(ring, ring[0]))
	}
	return rings
}

// crossing returns where between two neighbouring samples the value reaches a level.
func (r *raster) crossing(in, out int, level int64) geom.Point {
	step := r.point(out).Sub(r.point(in))
	if r.values[out] == unknown {
		return r.point(in).Add(step.Scale(1, 2))
	}
	return r.point(in).Add(step.Scale(level-r.values[in], r.values[out]-r.values[in]))
}
