// Package nearby finds the discs near a point, on a grid that is rebuilt whenever they move.
package nearby

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/slab"
	"github.com/fixnav/fixnav/internal/motion/kernel"
)

const (
	// tierStep is the log2 of the ratio between the cells of one tier and the next.
	tierStep = 2
	// leastCellShift keeps cells at 1/16 of a world unit or more, so that tiers can hold any radius.
	leastCellShift = 12
	tierCount      = 11
	// cellsPerDisc bounds memory, and the time to clear the cells, where discs are sparse.
	cellsPerDisc = 8
)

// Disc is a circle in raw units, with the caller's number for it.
type Disc = kernel.Disc

// Grid holds discs sorted by cell. Its zero value is empty. Large discs lie in tiers of
// larger cells, so that one giant does not widen every search. A tier's table wraps round
// where it would otherwise be mostly empty, so its size follows the discs, not the map.
type Grid struct {
	// Discs is sorted by tier, then row, then column, then the order given to Build.
	Discs []Disc
	// Places says where each disc that was given to Build lies in Discs.
	Places []int32

	tiers  []tier
	starts []int32 // where each cell's discs start in Discs
}

type tier struct {
	low, high     geom.Point // bounds of the centres
	largest       int64      // radius
	count         int
	shift         uint // log2 of a cell's height; it is half as wide, since a search pays by the row
	columns, rows int64
	first         int64 // index of its first cell in Grid.starts
}

// Build replaces the grid's discs. It is fastest for searches of about the given reach.
func (g *Grid) Build(discs []Disc, reach int64) {
	g.Places = slab.Resized(g.Places[:0], len(discs))
	g.Discs = slab.Resized(g.Discs[:0], len(discs)+kernel.Lanes)[:len(discs)]
	tiers := g.measure(discs, uint(max(bits.Len64(uint64(reach*4/3))-1, leastCellShift)))
	total := int64(0)
	g.tiers = g.tiers[:0]
	for i := range tiers {
		if t := &tiers[i]; t.count > 0 {
			total += t.layOut(total)
			g.tiers = append(g.tiers, *t)
		}
	}

	// Counts go two places up, so that after the sums and the filling each entry is a start.
	g.starts = slices.Grow(g.starts[:0], max(int(total), cellsPerDisc*len(discs))+2)[:total+2]
	starts, cells := g.starts, g.Places // which hold tiers, then cells, and at last places
	clear(starts)
	for i := range discs {
		cells[i] = tiers[cells[i]].cellOf(&discs[i])
		starts[cells[i]+2]++
	}
	sum := int32(0)
	for i, count := range starts {
		sum += count
		starts[i] = sum
	}
	for i, cell := range cells {
		place := starts[cell+1]
		g.Discs[place], cells[i], starts[cell+1] = discs[i], place, place+1
	}
}

// measure puts each disc in the first tier whose cells are wider than its radius.
func (g *Grid) measure(discs []Disc, shift uint) (tiers [tierCount]tier) {
	for i := range tiers {
		tiers[i].shift = shift + uint(i)*tierStep
		tiers[i].low = geom.Point{X: geom.Limit, Y: geom.Limit}
		tiers[i].high = tiers[i].low.Neg()
	}
	for i := range discs {
		d := &discs[i]
		index := (bits.Len32(uint32(d.Radius)>>shift) + tierStep - 1) / tierStep
		g.Places[i] = int32(index)
		t := &tiers[index]
		t.low = geom.Point{X: min(t.low.X, int64(d.X)), Y: min(t.low.Y, int64(d.Y))}
		t.high = geom.Point{X: max(t.high.X, int64(d.X)), Y: max(t.high.Y, int64(d.Y))}
		t.largest = max(t.largest, int64(d.Radius))
		t.count++
	}
	return tiers
}

// layOut sizes the tier's table, in powers of two, and returns its number of cells.
func (t *tier) layOut(first int64) int64 {
	t.first = first
	t.columns = 1 << bits.Len64(uint64(t.high.X-t.low.X)>>(t.shift-1))
	t.rows = 1 << bits.Len64(uint64(t.high.Y-t.low.Y)>>t.shift)
	for t.columns*t.rows > cellsPerDisc*int64(t.count) {
		if t.columns > 2*t.rows || t.rows == 1 {
			t.columns /= 2
		} else {
			t.rows /= 2
		}
	}
	return t.columns * t.rows
}

func (t *tier) cellOf(d *Disc) int32 {
	column := (int64(d.X) - t.low.X) >> ((t.shift - 1) & 63) & (t.columns - 1)
	row := (int64(d.Y) - t.low.Y) >> (t.shift & 63) & (t.rows - 1)
	return int32(t.first + row*t.columns + column)
}

// Find returns the places in g.Discs of the discs that come within reach of centre,
// each once. It overwrites found. The centre must be in the world, and the reach below 2^31 + 2^30.
func (g *Grid) Find(found []int32, centre geom.Point, reach int64) []int32 {
	if cap(found) < len(g.Discs)+kernel.Lanes {
		found = slices.Grow(found[:0], len(g.Discs)+kernel.Lanes)
	}
	found, count := found[:cap(found)], 0
	for i := range g.tiers {
		t := &g.tiers[i]
		column, columns := span(centre.X-t.low.X, reach+t.largest, t.high.X-t.low.X, t.shift-1, t.columns)
		row, rows := span(centre.Y-t.low.Y, reach+t.largest, t.high.Y-t.low.Y, t.shift, t.rows)
		for starts := g.starts[t.first:]; columns > 0 && rows > 0; column = 0 { // a second time where the columns wrap round
			width := min(columns, t.columns-column)
			count += kernel.Within(found[count:], g.Discs, starts, &kernel.Search{
				X: int32(centre.X), Y: int32(centre.Y), Reach: uint32(reach), First: uint32(row*t.columns + column),
				Columns: uint32(width), Rows: uint32(rows), Pitch: uint32(t.columns), Wrap: uint32(t.rows*t.columns - 1),
			})
			columns -= width
		}
	}
	return found[:count]
}

// Centred yields the places of the discs whose centres are within reach of a point. It does
// no more work than the loop asks for, however many there are.
func (g *Grid) Centred(centre geom.Point, reach int64) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i := range g.tiers {
			t := &g.tiers[i]
			column, columns := span(centre.X-t.low.X, reach, t.high.X-t.low.X, t.shift-1, t.columns)
			row, rows := span(centre.Y-t.low.Y, reach, t.high.Y-t.low.Y, t.shift, t.rows)
			for n := range max(rows, 0) * max(columns, 0) {
				cell := t.first + (row+n/columns)&(t.rows-1)*t.columns + (column+n%columns)&(t.columns-1)
				for place := g.starts[cell]; place < g.starts[cell+1]; place++ {
					if g.Discs[place].Centre().Sub(centre).LengthSq() <= reach*reach && !yield(place) {
						return
					}
				}
			}
		}
	}
}

// span returns the first cell and the number of cells that a search covers on one axis.
func span(centre, reach, extent int64, shift uint, size int64) (first, count int64) {
	first, last := max(centre-reach, 0)>>(shift&63), min(centre+reach, extent)>>(shift&63)
	return first & (size - 1), min(last-first+1, size)
}
