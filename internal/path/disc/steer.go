package disc

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/path/funnel"
	"github.com/fixnav/fixnav/internal/path/search"
)

const (
	// lookAhead is how many radii ahead a disc starts to swerve for a corner that a point
	// would just miss. The swerve is at most 1/lookAhead of a radian.
	lookAhead = 6
	// pegsInSight bounds the corners that one look takes in. It meets the nearer ones first.
	pegsInSight = 32
	// swerves bounds how often the aim moves to a nearer corner.
	swerves = 4
)

// Steer returns the heading on which a disc at a place sets out, where a point would run
// straight to a corner. It is the start of the band, wound only a short way, and needs no scratch.
func Steer(ix *search.Index, from search.Place, to funnel.Corner, radius int64) geom.Direction {
	start, aim := peg{at: from.Point}, peg{to.Point(), to.Side}
	if geom.LeastClearance(radius) == 0 {
		return tangent(start, aim, 0)
	}
	l := lookout{ix: ix, from: funnel.End(from.Point), to: to}
	l.strip = stripAlong(l.from, to, 2*radius)
	l.strip.far = min(l.strip.far, lookAhead*radius<<geom.Fine)
	l.lookRound(from.Tri)

	heading := tangent(start, aim, radius)
	for range swerves {
		ahead := newStretch(start, aim, heading, radius)
		intruder, ok := ahead.worstOf(l.pegs[:l.count])
		if !ok {
			break
		}
		aim, heading = intruder, tangent(start, intruder, radius)
	}
	return heading
}

// lookout gathers the pegs of a strip that are in view of its origin.
type lookout struct {
	ix       *search.Index
	from, to funnel.Corner
	strip    strip
	pegs     [pegsInSight]peg
	count    int
}

func (l *lookout) lookRound(t cdt.Tri) {
	m := l.ix.Mesh()
	sides := search.SidesInOrder(m, t)
	var places [3]beyond
	for k, e := range sides {
		places[k] = l.see(m.From(e))
	}
	for k, e := range sides {
		l.look(opening{e, places[k], places[(k+1)%3]}, m.Spots[m.From(e)], m.Spots[m.To(e)])
	}
}

// look follows the view between the rays to two spots through an opening.
func (l *lookout) look(o opening, right, left cdt.Spot) {
	m := l.ix.Mesh()
	if o.from&o.to != 0 || m.IsWall(o.edge) {
		return
	}
	entry := m.Twin(o.edge)
	v := m.From(entry.Prev())
	switch spot := m.Spots[v]; {
	case funnel.Turn(l.from.Spot, right, spot) < 0:
		l.look(opening{entry.Prev(), l.strip.beyond(m.Point(v)), o.to}, right, left)
	case funnel.Turn(l.from.Spot, left, spot) > 0:
		l.look(opening{entry.Next(), o.from, l.strip.beyond(m.Point(v))}, right, left)
	default:
		far := l.see(v)
		if funnel.Turn(l.from.Spot, right, spot) > 0 {
			l.look(opening{entry.Next(), o.from, far}, right, spot)
		}
		if funnel.Turn(l.from.Spot, left, spot) < 0 {
			l.look(opening{entry.Prev(), far, o.to}, spot, left)
		}
	}
}

func (l *lookout) see(v cdt.Vertex) beyond {
	m := l.ix.Mesh()
	outside := l.strip.beyond(m.Point(v))
	if outside == 0 && l.count < len(l.pegs) && l.ix.Juts(v) {
		l.pegs[l.count] = peg{m.Point(v), sideOf(m, v, l.from, l.to)}
		l.count++
	}
	return outside
}
