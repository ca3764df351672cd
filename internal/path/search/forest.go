package search

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/fixnav/fixnav/internal/base/radix"
	"github.com/fixnav/fixnav/internal/base/slab"
)

// forest says which cells a disc of any size can travel between. It is the union-find forest
// of Kruskal's algorithm, run widest chain first and never compressed, so the joins that a disc
// passes lead from any cell to one name for its region.
//
// It is grown district by district. The smallest are runs of cells along a Hilbert curve, and four
// districts make one of the next level. Each settles the joins of the cells that have no chain
// out of it. The others are its ports, and it hands up only how those are joined, in or out of it.
// So an edit costs one district of each level, whose ports number about the root of its cells.
//
// That is paid by the first question after an edit, not by the edit.
type forest struct {
	current atomic.Bool
	growing sync.Mutex
	joins   []join       // by cell
	homes   []int32      // by cell: its smallest district, or noHome
	starts  []uint64     // the Hilbert key at which each of those begins; empty until they are drawn
	members [][]cellID   // their cells
	levels  [][]district // smallest first
	crowded int          // the number of members at which the districts are drawn again

	sets   []set // by cell
	ties   []tie
	order  []radix.Entry
	sorter radix.Sorter
}

const (
	// districtCells is how many cells the smallest districts start with. With fewer, nearly all would be ports.
	districtCells = 32
	// levelShift takes a district's number to that of the one above.
	levelShift = 2

	noHome = -1
)

type join struct {
	parent cellID
	width  int32 // 0 at a root
}

// tie says that a disc up to some width can travel between two cells.
type tie struct {
	near, far cellID
	width     int32
}

type district struct {
	current bool
	ties    []tie // from its ports, to each other and to cells outside
}

// set is a cell's node in the union-find of the district being grown.
type set struct {
	leader cellID
	size   int32
	port   bool
}

func (f *forest) top(c cellID, gap int64) cellID {
	for int64(f.joins[c].width) >= gap {
		c = f.joins[c].parent
	}
	return c
}

// outdate takes note of the cells that a repair has vacated or built.
func (f *forest) outdate(ix *Index, vacated, built []cellID) {
	f.current.Store(false)
	if len(f.starts) == 0 {
		return
	}
	for len(f.homes) < len(ix.cells) {
		f.homes = append(f.homes, noHome)
	}
	for _, c := range vacated {
		f.moveOut(c)
	}
	for _, c := range built {
		f.moveOut(c)
		if home := f.moveIn(c, ix.keyOf(c)); len(f.members[home]) > f.crowded {
			f.starts = f.starts[:0]
			return
		}
	}
	for _, c := range built {
		for _, d := range ix.doorsOf(c) {
			f.outdateAbove(f.homes[d.across.cell()])
		}
	}
}

func (ix *Index) keyOf(c cellID) uint64 {
	return ix.mesh.Point(ix.mesh.Triangles[ix.cells[c].hub].Corners[0]).HilbertKey()
}

func (f *forest) moveOut(c cellID) {
	if home := f.homes[c]; home != noHome {
		members := f.members[home]
		last := len(members) - 1
		members[slices.Index(members, c)] = members[last]
		f.members[home], f.homes[c] = members[:last], noHome
		f.outdateAbove(home)
	}
}

func (f *forest) moveIn(c cellID, key uint64) (home int32) {
	after, _ := slices.BinarySearch(f.starts, key+1)
	home = int32(after - 1)
	f.members[home], f.homes[c] = append(f.members[home], c), home
	f.outdateAbove(home)
	return home
}

func (f *forest) outdateAbove(home int32) {
	for level := 0; level < len(f.levels) && f.levels[level][home].current; level++ {
		f.levels[level][home].current = false
		home >>= levelShift
	}
}

func (f *forest) grow(ix *Index) {
	f.growing.Lock()
	defer f.growing.Unlock()
	if f.current.Load() {
		return
	}
	f.joins, f.sets = slab.Grown(f.joins, len(ix.cells)), slab.Grown(f.sets, len(ix.cells))
	if len(f.starts) == 0 {
		f.drawDistricts(ix)
	}
	f.growDistrict(ix, len(f.levels)-1, 0)
	f.current.Store(true)
}

// drawDistricts shares the cells out evenly. It is due again when one district has gained so
// many that it costs as much as all those above it.
func (f *forest) drawDistricts(ix *Index) {
	f.homes, f.order = slab.Resized(f.homes, len(ix.cells)), f.order[:0]
	for c := range cellID(len(ix.cells)) {
		if f.homes[c] = noHome; ix.cells[c].hub != noHub {
			f.order = append(f.order, radix.Entry{Key: ix.keyOf(c), Index: int32(c)})
		}
	}
	f.sorter.Sort(f.order)
	f.starts, f.crowded = append(f.starts, 0), 16*districtCells+len(f.order)/64
	for i := districtCells; i < len(f.order); i += districtCells {
		f.starts = append(f.starts, f.order[i].Key)
	}
	f.members, f.levels = slab.Resized(f.members, len(f.starts)), f.levels[:0]
	for home := range f.members {
		f.members[home] = f.members[home][:0]
	}
	for level, count := 0, 0; count != 1; level++ {
		count = (len(f.starts)-1)>>(level*levelShift) + 1
		f.levels = slab.Resized(f.levels, level+1)
		f.levels[level] = slab.Resized(f.levels[level], count)
		for i := range f.levels[level] {
			f.levels[level][i].current = false
		}
	}
	for i, entry := range f.order {
		home := int32(i / districtCells)
		f.members[home], f.homes[entry.Index] = append(f.members[home], cellID(entry.Index)), home
	}
}

func (f *forest) growDistrict(ix *Index, level, number int) {
	d := &f.levels[level][number]
	if d.current {
		return
	}
	f.gatherTies(ix, level, number)
	for _, t := range f.ties {
		f.sets[t.near], f.sets[t.far] = set{leader: t.near, size: 1}, set{leader: t.far, size: 1}
	}
	d.current, d.ties, f.order = true, d.ties[:0], f.order[:0]
	for i, t := range f.ties {
		if int(f.homes[t.far])>>(level*levelShift) != number {
			f.sets[t.near].port, d.ties = true, append(d.ties, t)
			continue
		}
		f.joins[t.near], f.joins[t.far] = join{}, join{}
		if t.near < t.far { // a chain is listed from both ends
			f.order = append(f.order, radix.Entry{Key: uint64(unbounded - t.width), Index: int32(i)})
		}
	}
	f.sorter.Sort(f.order)
	for _, entry := range f.order {
		f.unite(d, f.ties[entry.Index])
	}
}

// gatherTies sets f.ties to the chains from a smallest district's cells, or else to what its parts hand up.
func (f *forest) gatherTies(ix *Index, level, number int) {
	if level == 0 {
		f.ties = f.ties[:0]
		for _, c := range f.members[number] {
			for _, d := range ix.doorsOf(c) {
				f.ties = append(f.ties, tie{c, d.across.cell(), min(d.width, ix.doors[d.across].width)})
			}
		}
		return
	}
	first := number << levelShift
	parts := f.levels[level-1][first:min(first+1<<levelShift, len(f.levels[level-1]))]
	for i := range parts {
		f.growDistrict(ix, level-1, first+i)
	}
	f.ties = f.ties[:0]
	for i := range parts {
		f.ties = append(f.ties, parts[i].ties...)
	}
}

// unite merges the sets at the ends of a tie. A set that has a port is led by one.
func (f *forest) unite(d *district, t tie) {
	follower, leader := f.leaderOf(t.near), f.leaderOf(t.far)
	if follower == leader {
		return
	}
	small, large := &f.sets[follower], &f.sets[leader]
	if small.port == large.port && small.size > large.size || small.port && !large.port {
		follower, leader, small, large = leader, follower, large, small
	}
	small.leader, large.size = leader, large.size+small.size
	if small.port {
		d.ties = append(d.ties, tie{min(follower, leader), max(follower, leader), t.width})
	} else {
		f.joins[follower] = join{leader, t.width}
	}
}

func (f *forest) leaderOf(c cellID) cellID {
	for f.sets[c].leader != c {
		c = f.sets[c].leader
	}
	return c
}
