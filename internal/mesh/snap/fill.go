package snap

import (
	"cmp"
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/radix"
	"github.com/fixnav/fixnav/internal/base/slab"
)

// cover counts the windings of floors and of obstacles round a point.
type cover struct{ floors, obstacles int32 }

func (c cover) plus(d cover) cover { return cover{c.floors + d.floors, c.obstacles + d.obstacles} }

func (c cover) negated() cover { return cover{-c.floors, -c.obstacles} }

func (c cover) open() bool { return c.floors != 0 && c.obstacles == 0 }

// A border joins two hot pixels. The cover on its left exceeds that on its right by step.
type border struct {
	from, to int32
	step     cover
}

// A filler finds the outline of the open ground among borders that do not cross.
type filler struct {
	pixels       []geom.Point
	column       column
	sorter       radix.Sorter
	starts, ends []radix.Entry
	merged       []border
	slots        []slot
	above        []cover
}

// appendOutline appends the borders that have open ground on one side only, turned so
// that it is on their left, and with the given step. It may overwrite borders through dst.
func (f *filler) appendOutline(dst, borders []border, step cover) []border {
	f.merge(borders)
	f.column.reset()
	f.slots = slab.Resized(f.slots[:0], len(f.merged))
	f.above = slab.Resized(f.above[:0], len(f.merged))
	ends := f.ends
	var below slot
	for i, b := range f.merged {
		segment := geom.Segment{A: f.pixels[b.from], B: f.pixels[b.to]}
		if i == 0 || b.from != f.merged[i-1].from {
			for ; firstKey(ends) <= uint64(b.from); ends = ends[1:] {
				f.column.remove(f.slots[ends[0].Index])
			}
			below = f.column.under(segment.A, down)
		}
		var right cover
		if below != 0 {
			right = f.above[f.column.nodes[below].item]
		}
		left := right.plus(b.step)
		if segment.A.X != segment.B.X {
			below = f.column.insert(below, segment, int32(i))
			f.slots[i], f.above[i] = below, left
		}
		switch {
		case left.open() && !right.open():
			dst = append(dst, border{b.from, b.to, step})
		case right.open() && !left.open():
			dst = append(dst, border{b.to, b.from, step})
		}
	}
	return dst
}

// merge turns the borders to ascend, adds up those that coincide, and orders them for
// the sweep: by their starts, and from the bottom up where they share one.
func (f *filler) merge(borders []border) {
	f.starts = slices.Grow(f.starts[:0], len(borders))
	for i, b := range borders {
		f.starts = append(f.starts, radix.Entry{Key: uint64(min(b.from, b.to))<<32 | uint64(max(b.from, b.to)), Index: int32(i)})
	}
	f.sorter.Sort(f.starts)
	f.merged = slices.Grow(f.merged[:0], len(borders))
	for rest := f.starts; len(rest) > 0; {
		key := rest[0].Key
		sum := border{from: int32(key >> 32), to: int32(uint32(key))}
		for ; firstKey(rest) == key; rest = rest[1:] {
			b := borders[rest[0].Index]
			if b.from > b.to {
				b.step = b.step.negated()
			}
			sum.step = sum.step.plus(b.step)
		}
		if sum.step != (cover{}) {
			f.merged = append(f.merged, sum)
		}
	}
	f.sortFans()
	f.ends = slices.Grow(f.ends[:0], len(f.merged))
	for i, b := range f.merged {
		if f.pixels[b.from].X != f.pixels[b.to].X {
			f.ends = append(f.ends, radix.Entry{Key: uint64(b.to), Index: int32(i)})
		}
	}
	f.sorter.Sort(f.ends)
}

func (f *filler) sortFans() {
	bySlope := func(a, b border) int {
		return cmp.Compare(0, geom.Orient(f.pixels[a.from], f.pixels[a.to], f.pixels[b.to]))
	}
	for rest := f.merged; len(rest) > 0; {
		size := 1
		for size < len(rest) && rest[size].from == rest[0].from {
			size++
		}
		if size > 1 {
			slices.SortFunc(rest[:size], bySlope)
		}
		rest = rest[size:]
	}
}
