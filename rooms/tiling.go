package rooms

import (
	"slices"

	"github.com/fixnav/fixnav/fixmath"
)

// Lengths in raw units for a side of 1. Every corner is a sum of these, so neighbours
// agree on it exactly.
const (
	halfSide        = 32768
	hexApothem      = 56756 // √3/2
	triangleApothem = 18919 // √3/6
	halfDiagonal    = 46341 // √2/2
	octagonApothem  = halfSide + halfDiagonal
)

// A ring lists a regular polygon's corners anticlockwise, from its centre.
type ring []fixmath.Vec2

func rawRing(coordinates ...int64) ring {
	var corners ring
	for pair := range slices.Chunk(coordinates, 2) {
		corners = append(corners, fixmath.Vec2{X: fixmath.FromRaw(pair[0]), Y: fixmath.FromRaw(pair[1])})
	}
	return corners
}

// turned returns the ring turned anticlockwise by some right angles.
func (r ring) turned(quarters int) ring {
	corners := slices.Clone(r)
	for range quarters {
		for i := range corners {
			corners[i] = corners[i].Perp()
		}
	}
	return corners
}

// doubled completes half of a ring by a half turn.
func (r ring) doubled() ring { return slices.Concat(r, r.turned(2)) }

func (r ring) at(i int) fixmath.Vec2 { return r[i%len(r)] }

// direction returns the side that starts at corner i.
func (r ring) direction(i int) fixmath.Vec2 { return r.at(i + 1).Sub(r.at(i)) }

var (
	hexagon  = rawRing(hexApothem, -halfSide, hexApothem, halfSide, 0, 2*halfSide).doubled()
	square   = rawRing(-halfSide, -halfSide, halfSide, -halfSide).doubled()
	triangle = rawRing(-halfSide, -triangleApothem, halfSide, -triangleApothem, 0, 2*triangleApothem)
	diamond  = rawRing(halfDiagonal, 0, 0, halfDiagonal).doubled()
	octagon  = rawRing(-halfSide, -octagonApothem, halfSide, -octagonApothem,
		octagonApothem, -halfSide, octagonApothem, halfSide).doubled()
)

// A tiling is all that tells one grid from another.
type tiling struct {
	rings              []ring // the kinds of cell, the largest first
	pillar             ring   // its own image under both symmetries
	cellsAtCorner      int
	cellArea           fixmath.Num // the mean, roughly
	minCells, maxCells int         // the default size of a room
}

var tilings = [...]tiling{
	Hex:      {[]ring{hexagon}, hexagon, 3, fixmath.Ratio(13, 5), 3, 5},
	Square:   {[]ring{square}, square, 4, fixmath.Int(1), 4, 12},
	Triangle: {[]ring{triangle, triangle.turned(2)}, hexagon, 6, fixmath.Ratio(3, 7), 10, 24},
	Octagon:  {[]ring{octagon, diamond}, octagon, 3, fixmath.Int(3), 3, 7},
}

// A shape is a kind of cell, and knows what lies across each of its sides.
type shape struct {
	corners ring
	across  []link
	filler  bool // too small to be the heart of a room
}

// A link leads over a side to the next cell.
type link struct {
	shape  *shape
	side   int          // the same side, as that cell numbers it
	offset fixmath.Vec2 // from centre to centre
}

// shapes returns the kinds of cell, turned by some right angles and linked to each other.
func (t *tiling) shapes(quarters int) []*shape {
	shapes := make([]*shape, len(t.rings))
	for i, corners := range t.rings {
		shapes[i] = &shape{corners: corners.turned(quarters), filler: len(corners) < len(t.rings[0])}
	}
	for _, s := range shapes {
		for side := range s.corners {
			s.across = append(s.across, s.match(side, shapes))
		}
	}
	return shapes
}

// match finds the cell that has a side running the other way. Where both kinds have one,
// as on an octagon's diagonal, it is the other kind.
func (s *shape) match(side int, shapes []*shape) link {
	var found link
	for _, other := range shapes {
		for i, corner := range other.corners {
			if other.corners.direction(i) == s.corners.direction(side).Neg() && (found.shape == nil || other != s) {
				found = link{other, i, s.corners.at(side + 1).Sub(corner)}
			}
		}
	}
	return found
}
