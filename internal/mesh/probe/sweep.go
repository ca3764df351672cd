package probe

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// Hit is the outcome of a Sweep.
type Hit struct {
	Blocked bool
	// Embedded says that the disc was not clear at its start. Wall is then the nearest,
	// or zero in a mesh that has none.
	Embedded bool
	// Position is where the disc stops. Unless it is embedded, it passes from its start to there.
	Position geom.Point
	Wall     geom.Segment
	// Point is where Wall is touched.
	Point geom.Point
	// away leads from Point into open ground, at any length.
	away geom.Point
	// limit is when the disc would have had to stop, with all its slack used.
	limit moment
}

// Normal returns the unit vector that leads from Point into open ground, or zero if no wall was hit.
func (h Hit) Normal() geom.Point {
	if h.away == (geom.Point{}) {
		return geom.Point{}
	}
	return newAxis(h.away).forward(geom.One)
}

// Sweep moves a disc in a straight line, and is blocked exactly when Passes is false. The disc
// stops at its full radius from the wall that blocks it, or stays if it starts nearer.
func (p *Probe) Sweep(m *cdt.Mesh, hint cdt.Tri, from, to geom.Point, radius int64) Hit {
	start, open := p.OpenFrom(m, hint, from)
	if p.Passes(m, start, from, to, radius) {
		return Hit{Position: to}
	}
	if !open || !p.IsClearFrom(m, start, from, radius) {
		wall, _ := p.nearestWall(m, start, from, anyDistanceSq)
		hit := touching(wall, from, open)
		hit.Embedded = true
		return hit
	}
	way, isPoint := geom.Segment{A: from, B: to}, geom.LeastClearance(radius) == 0
	first := contact{at: never}
	if !isPoint {
		first = p.firstContact(m, start, way, geom.LeastClearance(radius))
	} else if hit, found := castRay(m, start, way); found {
		first = hit
	}
	if squeeze, found := p.firstSqueeze(m, start, way, min(first.at, arrival), radius); found {
		first.keepEarlier(squeeze)
	}
	limit := min(first.at, arrival)
	if !isPoint {
		first.at = min(first.at, touchTime(way, first.wall, radius))
	}
	hit := touching(first.wall, pointAt(way, first.at), !isPoint)
	hit.Position, hit.limit = p.lastLegal(m, start, way, first.at, radius), limit
	return hit
}

// touching describes a disc at centre against a wall. If round, a wall's end pushes it away radially.
func touching(wall geom.Segment, centre geom.Point, round bool) Hit {
	hit := Hit{Blocked: true, Position: centre, Wall: wall, Point: wall.Closest(centre), away: run(wall).Perp()}
	if round && (hit.Point == wall.A || hit.Point == wall.B) && hit.Point != centre {
		hit.away = centre.Sub(hit.Point)
	}
	return hit
}

// nudges are the steps to a point itself and to its neighbours on the lattice.
var nudges = [...]geom.Point{{}, {X: -1}, {Y: -1}, {Y: 1}, {X: 1}, {X: -1, Y: -1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: 1, Y: 1}}

// lastLegal rounds a point of the way to one that a disc can reach in a straight line,
// backing off by doubling steps where rounding alone will not do. It never stops where
// shapes touch, from where the next move could go on through them.
func (p *Probe) lastLegal(m *cdt.Mesh, start cdt.Tri, way geom.Segment, at moment, radius int64) geom.Point {
	for back := fraction(1, run(way).Length()); at > 0; at, back = at-back, 2*back {
		for _, nudge := range nudges {
			pt := pointAt(way, at).Add(nudge)
			if pt.InWorld() && p.Passes(m, start, way.A, pt, radius) && !p.SlipsAt(m, pt, radius) {
				return pt
			}
		}
	}
	return way.A
}

// StopShort returns the end of a move that passes or, if the disc could slip through there, the last point before it.
func (p *Probe) StopShort(m *cdt.Mesh, hint cdt.Tri, from, to geom.Point, radius int64) geom.Point {
	if !p.SlipsAt(m, to, radius) {
		return to
	}
	start, _ := p.OpenFrom(m, hint, from)
	return p.lastLegal(m, start, geom.Segment{A: from, B: to}, arrival, radius)
}
