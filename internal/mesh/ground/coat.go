package ground

import (
	"math/bits"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// Coat is Add for a ring that closes or opens the ground, as its rank says. Where coats overlap, the
// highest rank counts. None opens what the base or an obstacle blocks. Ranks are from 1 to 63,
// and each must always be given with the same value of closed.
func (l *Layer) Coat(id uint64, ring []geom.Point, rank uint8, closed bool) {
	l.Add(id, ring)
	l.byID[id].rank = rank
	if closed {
		l.starFinder.coats.closed |= 1 << rank
	}
}

// coats counts, by rank, the coats that cover a point.
type coats struct {
	counts           [64]int32
	covering, closed uint64 // sets of ranks
}

func (c *coats) reset() {
	for ; c.covering != 0; c.covering &= c.covering - 1 {
		c.counts[bits.TrailingZeros64(c.covering)] = 0
	}
}

func (c *coats) wind(o *obstacle, step int32) {
	count := &c.counts[o.rank]
	if o.winding != 0 {
		*count--
	}
	if o.winding += step; o.winding != 0 {
		*count++
	}
	if c.covering &^= 1 << o.rank; *count > 0 {
		c.covering |= 1 << o.rank
	}
}

// open reports whether the highest rank is not a closed one.
func (c *coats) open() bool { return c.covering&c.closed <= c.covering&^c.closed }

// Bake returns a base with the walls of a mesh.
func Bake(m *cdt.Mesh) *Base {
	var corners []geom.Point
	var walls [][2]int32
	numbers := make([]int32, len(m.Spots)) // 1 + the vertex's place in corners
	number := func(v cdt.Vertex) int32 {
		if numbers[v] == 0 {
			corners = append(corners, m.Point(v))
			numbers[v] = int32(len(corners))
		}
		return numbers[v] - 1
	}
	for t := range m.Triangles {
		for side := range 3 {
			if e := cdt.Tri(t).Edge(side); m.Triangles[t].Open && m.IsWall(e) {
				walls = append(walls, [2]int32{number(m.From(e)), number(m.To(e))})
			}
		}
	}
	return &Base{Mesh: cdt.Build(corners, walls)}
}
