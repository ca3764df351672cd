package unit

import (
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/slab"
	"github.com/fixnav/fixnav/internal/motion/nearby"
)

// SearchReach is the reach that a Finder is made for: about a weapon's range.
const SearchReach = 6 * geom.One

// Finder says where units are now. Its grid is built on the first question after a step.
// Units that come, go or jump between steps are kept in a list beside it. Its zero value works.
type Finder struct {
	built bool
	discs []nearby.Disc
	grid  nearby.Grid
	// changed marks the rows that the grid has wrong, and marked lists them. loose lists those that may be on the map.
	changed       []bool
	marked, loose []int32
}

// Outdate notes that any unit may have changed.
func (f *Finder) Outdate() { f.built = false }

// Note notes that one unit has come, gone, jumped or changed its size.
func (f *Finder) Note(c *Columns, index int32) {
	if !f.built {
		return
	}
	if f.changed = slab.Grown(f.changed, len(c.Status)); !f.changed[index] {
		f.changed[index], f.marked = true, append(f.marked, index)
	}
	if c.Status[index].Flags.Has(Present) && !slices.Contains(f.loose, index) {
		f.loose = append(f.loose, index)
		f.built = len(f.loose)*len(f.loose) <= 16*len(f.discs)+256 // beyond this, a new grid is the cheaper
	}
}

func (f *Finder) build(c *Columns) {
	for _, index := range f.marked {
		f.changed[index] = false
	}
	f.built, f.discs, f.marked, f.loose = true, f.discs[:0], f.marked[:0], f.loose[:0]
	for i, status := range c.Status {
		if status.Flags.Has(Present) {
			f.discs = append(f.discs, c.Disc(int32(i)))
		}
	}
	f.grid.Build(f.discs, SearchReach)
}

// Near returns the rows of the units that touch a circle, in no order. It overwrites found.
func (f *Finder) Near(found []int32, c *Columns, centre geom.Point, reach int64) []int32 {
	if !f.built {
		f.build(c)
	}
	found = f.grid.Find(found, centre, reach)
	kept := found[:0]
	for _, place := range found {
		if index := f.grid.Discs[place].ID; len(f.marked) == 0 || !f.changed[index] {
			kept = append(kept, index)
		}
	}
	for _, index := range f.loose {
		limit := reach + int64(c.Traits[index].Radius)
		if c.Status[index].Flags.Has(Present) && c.Position[index].Point().Sub(centre).LengthSq() <= limit*limit {
			kept = append(kept, index)
		}
	}
	return kept
}
