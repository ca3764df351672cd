// Package disc widens a point's taut path into a disc's.
//
// The disc's path is a rubber band round circles on the corners. It stays within a radius
// of the point's, so only corners within a diameter of that can touch it. They are the
// pegs. Some are ones that the point never came near, in a dead end beside its corridor.
package disc

import (
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
	"github.com/fixnav/fixnav/internal/path/funnel"
	"github.com/fixnav/fixnav/internal/path/search"
)

// bite is how far a peg may reach over the band unnoticed. It must exceed geom.GapSlack,
// by which the pegs of a tight gap overlap, and stay below geom.WallSlack.
const bite = geom.GapSlack + geom.GapSlack/4

// abreast is how near to the end of a stretch a peg counts as level with it, and so as no intruder.
// A peg that is level with the start may seem to be on either side.
const abreast = 8 << geom.Fine

// Band is the scratch for widening paths. Its zero value works.
type Band struct {
	radius  int64
	roomy   bool
	finder  pegFinder
	pegs    []peg
	legEnds []int32 // by leg of the point's path: where its pegs end
	wound   []stop
	ahead   []stop // last first
}

// peg is a corner that the band must pass on one side.
type peg struct {
	at   geom.Point
	side funnel.Side
}

// stop is a peg that the band touches, or one of its ends.
type stop struct {
	peg
	legIn, legOut int32          // of the point's path; they differ where that bends
	heading       geom.Direction // of the band as it arrives
}

// Wind lays the band along a point's path. It reports false if the band did not settle,
// which takes a gap that the disc does not pass.
func (b *Band) Wind(ix *search.Index, path []funnel.Corner, radius int64) bool {
	b.radius = radius
	b.findPegs(ix, path)
	b.ahead = b.ahead[:0]
	for i := int32(len(path) - 1); i >= 0; i-- {
		b.ahead = append(b.ahead, stop{peg: peg{path[i].Point(), path[i].Side}, legIn: i - 1, legOut: i})
	}
	b.wound, b.ahead = append(b.wound[:0], b.ahead[len(b.ahead)-1]), b.ahead[:len(b.ahead)-1]

	patience := 8 * (len(b.pegs) + len(path))
	for ; len(b.ahead) > 0; patience-- {
		from, to := &b.wound[len(b.wound)-1], b.ahead[len(b.ahead)-1]
		to.heading = tangent(from.peg, to.peg, radius)
		if patience > 0 {
			if intruder, ok := b.worstIntruder(from, &to); ok {
				b.ahead = append(b.ahead, intruder)
				continue
			}
			if last := len(b.wound) - 1; last > 0 && isSlack(&b.wound[last-1], from, &to) {
				b.wound = b.wound[:last]
				continue
			}
		}
		b.wound, b.ahead = append(b.wound, to), b.ahead[:len(b.ahead)-1]
	}
	return patience > 0
}

// Length returns the length of the wound band, with true arcs.
func (b *Band) Length() (length int64) {
	var before fixmath.Angle
	for i := 1; i < len(b.wound); i++ {
		from, to := &b.wound[i-1], &b.wound[i]
		heading := geom.Point(to.heading).Vec().Angle()
		length += funnel.Arc(before, heading, from.side, b.radius) + to.heading.Along(to.at.Sub(from.at))
		before = heading
	}
	return length
}

// Work returns the number of triangles that the last Wind looked at.
func (b *Band) Work() int { return b.finder.work }

// tangent returns the heading of the straight line that passes each peg on its side, a radius away.
// If they are too close for that, it runs square between them.
func tangent(from, to peg, radius int64) geom.Direction {
	line, length := geom.ExactPolar(to.at.Sub(from.at))
	shift := int64(to.side-from.side) * radius
	if shift == 0 {
		return line
	}
	const one = 1 << geom.Fine
	sine := max(-one, min(shift<<geom.Fine/max(length, 1), one))
	cosine := int64(wide.SqrtFloor(uint64(one*one - sine*sine)))
	return geom.Direction(line.Times(cosine).Sub(line.Left().Times(sine)))
}

// touch returns where the band, on a heading, touches the circle round p.
func (p peg) touch(heading geom.Direction, radius int64) geom.Point {
	return p.at.Sub(heading.Left().Times(int64(p.side) * radius))
}

// worstIntruder returns the peg that reaches farthest over the band between two stops.
func (b *Band) worstIntruder(from, to *stop) (worst stop, found bool) {
	s := newStretch(from.peg, to.peg, to.heading, b.radius)
	for leg := from.legOut; leg <= to.legIn; leg++ {
		if p, ok := s.worstOf(b.pegsOf(leg)); ok {
			worst, found = stop{peg: p, legIn: leg, legOut: leg}, true
		}
	}
	return worst, found
}

// stretch is a straight piece of the band. Its measures have geom.Fine fraction bits.
type stretch struct {
	from, to, start geom.Point
	heading         geom.Direction
	length          int64
	// A peg intrudes if its clearance is below most. Below least, it belongs to another part of a band that doubles back.
	least, most int64
}

func newStretch(from, to peg, heading geom.Direction, radius int64) stretch {
	start := from.touch(heading, radius)
	return stretch{
		from: from.at, to: to.at, start: start, heading: heading,
		length: heading.Dot(to.touch(heading, radius).Sub(start)),
		least:  -2 * radius << geom.Fine, most: (radius - bite) << geom.Fine,
	}
}

// worstOf returns the peg that reaches farthest over the stretch, if that is no less far than any before.
func (s *stretch) worstOf(pegs []peg) (worst peg, found bool) {
	for _, p := range pegs {
		offset := p.at.Sub(s.start)
		clearance := int64(p.side) * s.heading.Left().Dot(offset)
		if clearance > s.most || clearance <= s.least {
			continue
		}
		if along := s.heading.Dot(offset); along < abreast || along > s.length-abreast || p.at == s.from || p.at == s.to {
			continue
		}
		if clearance < s.most || !found || p.at.Less(worst.at) {
			s.most, worst, found = clearance, p, true
		}
	}
	return worst, found
}

// isSlack reports whether the band bends away from the middle stop. A turn the wrong way
// could also be more than a half turn the right way, but then the pegs turn the right way too.
func isSlack(before, at, after *stop) bool {
	side := int64(at.side)
	return side*at.heading.Left().Cos(after.heading) < 0 && side*geom.Orient(before.at, at.at, after.at) <= 0 &&
		(at.heading.Cos(after.heading) > 0 || geom.Orient(before.at, at.at, after.at) != 0)
}
