package plan

import (
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/path/search"
)

// The shortest path to a target ends where the rim crosses a track, or else its last leg meets the rim
// squarely, coming from the start or from a corner. The first search knows only samples of the second kind.
// There can be thousands, but few are left once there is a path to beat.

// shortcutShift makes 1/512 the share of a disc's path that a shortcut must save, unless it saves a radius.
// With none, nearly every path would be searched twice, to gain less than its mitres lose.
const shortcutShift = 9

// takeShortcut replaces a path that ends on the target by the shortest that meets the rim squarely, if that is shorter.
func (p *Planner) takeShortcut(target *Target) {
	length := lengthOf(p.points)
	tolerance := min(length>>shortcutShift, p.radius) + ringSlack
	p.rim.ends = p.rim.ends[:0]
	for i := range target.sides() {
		p.meetSquarely(target.part(i), length-tolerance, tolerance)
	}
	slices.SortFunc(p.rim.ends, geom.Point.Compare)
	p.rim.places = p.rim.places[:0]
	for _, end := range slices.Compact(p.rim.ends) {
		p.addToRim(target, end)
	}
	if len(p.rim.places) == 0 {
		return
	}
	p.rim.first = append(p.rim.first[:0], p.points...)
	p.budget = p.work + min(p.workLeft(), p.work+retryWork)
	outcome := p.route(p.rim.places, p.starts, true, search.Retry{Judge: &p.judge, Ceiling: length - tolerance})
	if outcome != search.Found || !p.endOn(target) || lengthOf(p.points) >= length {
		p.points = append(p.points[:0], p.rim.first...)
	}
}

// meetSquarely lists the ends of the part's normals that pass through the start or graze a corner,
// if a path along one could be shorter than the ceiling.
func (p *Planner) meetSquarely(part part, ceiling, tolerance int64) {
	m, start := p.ix.Mesh(), p.starts[0].Point
	offer := func(from geom.Point) {
		if part.holds(from) || part.detour(start, from) >= ceiling {
			return
		}
		if end := part.nearestTo(from); !p.wasTried(from, end, tolerance) {
			p.rim.ends = append(p.rim.ends, end)
		}
	}
	if part.faces(geom.Segment{A: start, B: start}, 0) {
		offer(start)
	}
	p.work += p.rim.view.look(m, part, start, p.radius, ceiling)
	slices.Sort(p.rim.view.corners)
	for _, corner := range slices.Compact(p.rim.view.corners) {
		at := m.Point(corner)
		if !part.faces(geom.Segment{A: at, B: at}, p.radius) || part.detour(start, at) >= ceiling+2*p.radius {
			continue
		}
		p.work += rimWork
		for _, hand := range [2]int64{1, -1} {
			aside := part.tangentAt(at, p.radius, hand)
			if from := at.Add(aside.Times(p.radius)); from.InWorld() && juts(m, corner, aside) {
				offer(from)
			}
		}
	}
}

// wasTried reports whether the first search had a place that a last leg could lead to instead, for no more than the tolerance.
func (p *Planner) wasTried(from, end geom.Point, tolerance int64) bool {
	most := from.Sub(end).Length() + tolerance
	return slices.ContainsFunc(p.rim.places, func(place search.Place) bool {
		return isWithin(place.Point, from, most) && p.passes(from, place.Point)
	})
}

// juts reports whether no wall leads from a corner in a direction, give or take rounding.
func juts(m *cdt.Mesh, corner cdt.Vertex, direction geom.Direction) bool {
	for e := range m.Spokes(corner) {
		if m.IsWall(e) && direction.Along(m.Point(m.To(e)).Sub(m.Point(corner))) > geom.GapSlack {
			return false
		}
	}
	return true
}

func lengthOf(points []geom.Point) (length int64) {
	for i := 1; i < len(points); i++ {
		length += points[i].Sub(points[i-1]).Length()
	}
	return length
}
