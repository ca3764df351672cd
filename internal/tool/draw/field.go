package draw

import (
	"slices"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
)

// Sampler returns the way to a goal from a point, and false where there is none.
type Sampler func(point fixmath.Vec2) (direction fixmath.Vec2, distance fixmath.Num, ok bool)

const (
	// sampleStep is the spacing of the samples that contours are drawn from.
	sampleStep = 2 * px
	// mostBands bounds the steps of colour that distance is shown in.
	mostBands = 32
	// lineSpacing is about how far apart streamlines keep.
	lineSpacing = 13 * px
)

// Field shows the distance to a goal as bands of colour, and the way there as streamlines.
func (p *Picture) Field(sample Sampler) {
	distances, nearest, farthest := p.sampleDistances(sample)
	if farthest < nearest {
		return
	}
	width := fixmath.Ratio(roundUp((farthest-nearest)*milli/geom.One/mostBands+1), milli)
	first := nearest / width.Raw()
	bands := int(farthest/width.Raw()-first) + 1

	p.canvas.Group(onGround, `fill-rule="evenodd"`)
	for band := bands - 1; band >= 0; band-- {
		pen := p.newPen(0)
		for _, ring := range distances.contours((first + int64(band) + 1) * width.Raw()) {
			pen.polyline(smooth(ring, px/3)...)
		}
		p.paint(pen, fill(nearToFar.at(band, bands)))
	}
	p.canvas.Gend()
	p.streamlines(sample)

	p.addRampKey("distance "+width.Mul(fixmath.Int(first)).String(), width.Mul(fixmath.Int(first+int64(bands))).String(), nearToFar, bands)
	p.addArrowKey("direction", White)
}

// sampleDistances returns the distances over the map, and their range.
func (p *Picture) sampleDistances(sample Sampler) (distances *raster, nearest, farthest int64) {
	distances, nearest, farthest = newRaster(p.size), unknown, -1
	for i := range distances.values {
		if at := distances.point(i); p.shows(at, 0) {
			if _, distance, ok := sample(p.unplace(at)); ok {
				distances.values[i] = distance.Raw()
				nearest, farthest = min(nearest, distance.Raw()), max(farthest, distance.Raw())
			}
		}
	}
	distances.bleed()
	return distances, nearest, farthest
}

// streamlines follows the field from seeds all over the map, farthest first so that
// lines are long, and ends each where it would crowd an earlier one.
func (p *Picture) streamlines(sample Sampler) {
	type seed struct {
		at       geom.Point
		distance fixmath.Num
	}
	var seeds []seed
	for y := int64(lineSpacing / 4); y < p.size.Y; y += lineSpacing / 2 {
		for x := int64(lineSpacing / 4); x < p.size.X; x += lineSpacing / 2 {
			if _, distance, ok := sample(p.unplace(geom.Point{X: x, Y: y})); ok {
				seeds = append(seeds, seed{geom.Point{X: x, Y: y}, distance})
			}
		}
	}
	slices.SortStableFunc(seeds, func(a, b seed) int { return b.distance.Cmp(a.distance) })

	const shortest, arrowEvery = 8, 48 // in steps
	pen, taken := p.newPen(0), occupancy{}
	for _, s := range seeds {
		if taken.near(s.at, lineSpacing) {
			continue
		}
		line := p.follow(sample, s.at, taken)
		if len(line) < shortest {
			continue
		}
		taken.add(line)
		pen.polyline(smooth(line, px/4)...)
		for i := min(len(line)*2/3, arrowEvery/2); i < len(line); i += arrowEvery {
			pen.arrowhead(line[i], line[i].Sub(line[i-2]), 4*px)
		}
	}
	p.paint(pen, stroke(White, px*9/10), opacity("stroke", 70))
}

// follow steps along the field for as long as that brings the goal nearer.
func (p *Picture) follow(sample Sampler, at geom.Point, taken occupancy) (line []geom.Point) {
	const longest = 1 << 14
	for left := fixmath.MaxNum(); len(line) < longest && p.shows(at, 0) && !taken.near(at, lineSpacing*2/5); {
		direction, distance, ok := sample(p.unplace(at))
		if !ok || !distance.Less(left) {
			break
		}
		line, left = append(line, at), distance
		at = at.Add(geom.FromVec(direction.WithLength(fixmath.FromRaw(sampleStep))))
	}
	return line
}

// occupancy holds the points of the streamlines so far, by squares of lineSpacing.
type occupancy map[geom.Point][]geom.Point

func square(at geom.Point) geom.Point {
	return geom.Point{X: at.X / lineSpacing, Y: at.Y / lineSpacing}
}

func (o occupancy) add(line []geom.Point) {
	for _, at := range line {
		o[square(at)] = append(o[square(at)], at)
	}
}

func (o occupancy) near(at geom.Point, reach int64) bool {
	for i := range int64(9) {
		for _, other := range o[square(at).Add(geom.Point{X: i%3 - 1, Y: i/3 - 1})] {
			if other.Sub(at).LengthSq() < reach*reach {
				return true
			}
		}
	}
	return false
}
