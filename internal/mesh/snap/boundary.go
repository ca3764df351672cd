package snap

import (
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/radix"
)

// Boundary returns the walls round the union of the floors less the union of the
// obstacles, each ring being filled by the non-zero rule on its own.
//
// A wall is a pair of indices into corners, and has open ground on its left. No wall passes
// the pixel of a corner other than its own two, and no corner merely joins two walls in line.
// Rings that cross or touch too often are an error.
func Boundary(floors, obstacles [][]geom.Point) (corners []geom.Point, walls [][2]int32, err error) {
	pixels, fragments, err := round(slices.Concat(floors, obstacles))
	if err != nil {
		return nil, nil, err
	}
	f := filler{pixels: pixels}
	outlines := f.outlineRings(fragments, len(floors))
	corners, walls = straighten(pixels, f.appendOutline(outlines[:0], outlines, cover{}))
	return corners, walls, nil
}

// outlineRings fills each ring on its own, so that each covers a point once or not at all.
func (f *filler) outlineRings(fragments []fragment, floorCount int) []border {
	byRing := make([]radix.Entry, len(fragments))
	for i, piece := range fragments {
		byRing[i] = radix.Entry{Key: uint64(piece.ring), Index: int32(i)}
	}
	f.sorter.Sort(byRing)
	outlines := make([]border, 0, len(fragments))
	for len(byRing) > 0 {
		ring, start := byRing[0].Key, len(outlines)
		for ; firstKey(byRing) == ring; byRing = byRing[1:] {
			piece := fragments[byRing[0].Index]
			outlines = append(outlines, border{piece.from, piece.to, cover{floors: 1}})
		}
		step := cover{obstacles: 1}
		if ring < uint64(floorCount) {
			step = cover{floors: 1}
		}
		outlines = f.appendOutline(outlines[:start], outlines[start:], step)
	}
	return outlines
}

// straighten joins the borders that continue in line, and numbers the corners that remain.
func straighten(pixels []geom.Point, borders []border) (corners []geom.Point, walls [][2]int32) {
	type junction struct{ exits, previous, next, corner int32 }
	const noCorner = -1
	junctions := make([]junction, len(pixels))
	for _, b := range borders {
		junctions[b.from].exits++
		junctions[b.from].next, junctions[b.to].previous = b.to, b.from
	}
	corners, walls = make([]geom.Point, 0, len(borders)), make([][2]int32, 0, len(borders))
	for i, p := range pixels {
		j := &junctions[i]
		j.corner = noCorner
		if j.exits > 1 || j.exits == 1 && !SameWay(p.Sub(pixels[j.previous]), pixels[j.next].Sub(p)) {
			j.corner, corners = int32(len(corners)), append(corners, p)
		}
	}
	for _, b := range borders {
		if junctions[b.from].corner == noCorner {
			continue
		}
		for junctions[b.to].corner == noCorner {
			b.to = junctions[b.to].next
		}
		walls = append(walls, [2]int32{junctions[b.from].corner, junctions[b.to].corner})
	}
	return corners, walls
}
