// Package paint records which kinds of ground cover each point, and what a line over them costs.
//
// A Map is a grid. Each cell lists the borders that pass it and the coats that cover its least
// corner, so the kinds at a point follow from the borders between that corner and the point.
// No answer depends on the order in which coats were applied.
package paint

import (
	"iter"
	"math/bits"
	"slices"
	"sort"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/snap"
)

// KindCount is the number of kinds. Kind 0 is plain ground, which lies under all paint.
const KindCount = 32

// Kinds has bit k set for kind k.
type Kinds uint32

// Coat is the ground that some rings of one kind cover. It never changes.
type Coat struct {
	Kind uint8
	// Low and High are the corners of the box round it.
	Low, High geom.Point
	borders   []border
}

// border is an edge of a coat, which lies on its left.
type border struct {
	from, to cdt.Spot
	kind     uint8
}

func (b border) segment() geom.Segment {
	return geom.Segment{A: geom.Point{X: int64(b.from.X), Y: int64(b.from.Y)}, B: geom.Point{X: int64(b.to.X), Y: int64(b.to.Y)}}
}

func spot(p geom.Point) cdt.Spot { return cdt.Spot{X: int32(p.X), Y: int32(p.Y)} }

// NewCoat returns the union of the rings, each filled by the non-zero rule. The error is that of snap.Boundary.
func NewCoat(kind uint8, rings ...[]geom.Point) (*Coat, error) {
	corners, edges, err := snap.Boundary(rings, nil)
	if err != nil {
		return nil, err
	}
	coat := &Coat{Kind: kind, Low: rings[0][0], High: rings[0][0], borders: make([]border, len(edges))}
	for i, edge := range edges {
		from, to := corners[edge[0]], corners[edge[1]]
		coat.borders[i] = border{spot(from), spot(to), kind}
		coat.Low, coat.High = coat.Low.Min(from), coat.High.Max(from)
	}
	return coat, nil
}

// BorderCount returns the number of edges round the coat.
func (c *Coat) BorderCount() int { return len(c.borders) }

// Map holds coats over a rectangle, outside which there are none. Any number of goroutines may
// read it while nobody changes it.
type Map struct {
	Grid
	cells []cell
	// bordered holds the kinds of each cell's borders, apart from the cells so that a line passes the empty ones quickly.
	bordered []Kinds
}

type cell struct {
	borders []border
	covers  []uint8 // the kind of each coat that covers the least corner, moved by (ε, ε²)
	kinds   Kinds   // the same as a set
}

// NewMap returns a map with no coats.
func NewMap(grid Grid) *Map { return &Map{grid, make([]cell, grid.Len()), make([]Kinds, grid.Len())} }

// Clone returns a private copy, whose borders lie together in memory.
func (m *Map) Clone() *Map {
	count := 0
	for i := range m.cells {
		count += len(m.cells[i].borders)
	}
	cells, borders := slices.Clone(m.cells), make([]border, 0, count)
	for i := range cells {
		first := len(borders)
		borders = append(borders, cells[i].borders...)
		cells[i].borders, cells[i].covers = slices.Clip(borders[first:]), slices.Clone(cells[i].covers)
	}
	return &Map{m.Grid, cells, slices.Clone(m.bordered)}
}

// Apply adds a coat.
func (m *Map) Apply(coat *Coat) {
	m.visit(coat,
		func(i int, b border) {
			m.cells[i].borders, m.bordered[i] = append(m.cells[i].borders, b), m.bordered[i]|1<<b.kind
		},
		func(c *cell) { c.covers, c.kinds = append(c.covers, coat.Kind), c.kinds|1<<coat.Kind })
}

// Strip takes away a coat that was applied.
func (m *Map) Strip(coat *Coat) {
	m.visit(coat,
		func(i int, b border) {
			c := &m.cells[i]
			if c.borders = withoutOne(c.borders, b); !slices.ContainsFunc(c.borders, func(held border) bool { return held.kind == b.kind }) {
				m.bordered[i] &^= 1 << b.kind
			}
		},
		func(c *cell) {
			if c.covers = withoutOne(c.covers, coat.Kind); !slices.Contains(c.covers, coat.Kind) {
				c.kinds &^= 1 << coat.Kind
			}
		})
}

func withoutOne[T comparable](list []T, item T) []T {
	last := len(list) - 1
	list[slices.Index(list, item)] = list[last]
	return list[:last]
}

// visit shows the cells that each border of a coat passes, and those whose least corner it covers.
func (m *Map) visit(coat *Coat, passes func(cell int, b border), covers func(*cell)) {
	box := m.Box(coat.Low, coat.High)
	columns := box.Right - box.Left + 1
	// A ray to the right from a corner crosses an odd number of borders if the corner is covered.
	// Each crossing is noted at the last corner to its left.
	odd := make([]bool, columns*(box.Top-box.Bottom+1))
	for _, b := range coat.borders {
		s := b.segment()
		for i := range m.Along(s) {
			passes(i, b)
		}
		if s.A.Y > s.B.Y {
			s.A, s.B = s.B, s.A
		}
		for row := m.row(s.A.Y); row <= m.row(s.B.Y); row++ {
			if y := m.Corner(0, row).Y; y < s.A.Y || y >= s.B.Y {
				continue
			}
			if left := sort.Search(columns, func(i int) bool { return geom.Orient(s.A, s.B, m.Corner(box.Left+i, row)) <= 0 }); left > 0 {
				at := &odd[(row-box.Bottom)*columns+left-1]
				*at = !*at
			}
		}
	}
	for row := box.Bottom; row <= box.Top; row++ {
		inside := false
		for i := columns - 1; i >= 0; i-- {
			if inside = inside != odd[(row-box.Bottom)*columns+i]; inside {
				covers(&m.cells[m.Index(box.Left+i, row)])
			}
		}
	}
}

// At returns the kinds that are painted at p+(ε, ε²). A nil map has none.
func (m *Map) At(p geom.Point) Kinds {
	if m == nil {
		return 0
	}
	kinds, _ := m.look(p)
	return kinds
}

// hair is the distance, in raw units, within which a point counts as on a border.
const hair = 2

// look is At, and also reports whether p may be within a hair of a border.
func (m *Map) look(p geom.Point) (kinds Kinds, near bool) {
	if !m.Holds(p) {
		return 0, true
	}
	column, row := m.column(p.X), m.row(p.Y)
	c := &m.cells[m.Index(column, row)]
	if len(c.borders) == 0 {
		return c.kinds, false
	}
	corner := m.Corner(column, row)
	way := p.Sub(corner)
	var change [KindCount]int32
	var crossed Kinds
	for _, b := range c.borders {
		s := b.segment()
		run := s.B.Sub(s.A)
		side := run.Cross(p.Sub(s.A))
		near = near || max(side, -side) <= hair*taxicab(run)
		inside := isLeft(side, run)
		if inside == isLeft(side-run.Cross(way), run) ||
			isLeft(way.Cross(corner.Sub(s.A)), way) == isLeft(way.Cross(corner.Sub(s.B)), way) {
			continue
		}
		if crossed |= 1 << b.kind; inside {
			change[b.kind%KindCount]++
		} else {
			change[b.kind%KindCount]--
		}
	}
	for _, kind := range c.covers {
		change[kind%KindCount]++
	}
	for kinds = c.kinds &^ crossed; crossed != 0; crossed &= crossed - 1 {
		if kind := bits.TrailingZeros32(uint32(crossed)); change[kind%KindCount] > 0 {
			kinds |= 1 << kind
		}
	}
	return kinds, near
}

// isLeft reports whether a point, moved by (ε, ε²), is to the left of a line. Side is their cross product before the move.
func isLeft(side int64, run geom.Point) bool {
	return side > 0 || side == 0 && (run.Y < 0 || run.Y == 0 && run.X > 0)
}

func taxicab(p geom.Point) int64 { return max(p.X, -p.X) + max(p.Y, -p.Y) }

// AppendBorders appends, in the order of their coordinates, the borders of some kinds: all that meet a box, and maybe more.
func (m *Map) AppendBorders(dst []geom.Segment, low, high geom.Point, kinds Kinds) []geom.Segment {
	if m == nil {
		return dst
	}
	first := len(dst)
	for i := range m.Within(m.Box(low, high)) {
		for _, b := range m.cells[i].borders {
			if kinds>>b.kind&1 != 0 {
				dst = append(dst, b.segment())
			}
		}
	}
	slices.SortFunc(dst[first:], geom.Segment.Compare)
	return dst[:first+len(slices.Compact(dst[first:]))]
}

// Corners yields the corners of some kinds: all that lie in a box, and maybe more. Their order has a history, and some come twice.
func (m *Map) Corners(low, high geom.Point, kinds Kinds) iter.Seq[geom.Point] {
	return func(yield func(geom.Point) bool) {
		if m == nil {
			return
		}
		for i := range m.Within(m.Box(low, high)) {
			if m.bordered[i]&kinds == 0 {
				continue
			}
			for _, b := range m.cells[i].borders {
				if kinds>>b.kind&1 != 0 && !yield(b.segment().A) {
					return
				}
			}
		}
	}
}
