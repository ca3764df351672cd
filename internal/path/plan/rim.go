package plan

import (
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/path/search"
)

// The walls cut a target's rim into stretches on which the disc can stand. Even samples find
// the long ones. But however short a stretch is, it ends where the rim crosses a track: the line
// that the disc's centre follows along a wall, or the circle that it follows round a corner.
//
//	######|    :  :    |######
//	######|  _.x--x._  |###### x: where tracks cross the rim
//	######|-'  :  :  `-|######

const (
	// turnSteps is how many places are tried on a whole turn of the rim, and faceSteps along all of a ring's edges.
	turnSteps = 32
	faceSteps = 16
	// rimWork is what trying one place counts for, and pairWork what holding a wall against an edge does.
	rimWork  = 8
	pairWork = 4
	// slantOffset keeps the rounded points of a track out of a wall that is not on the lattice.
	slantOffset = 2
)

// rim is the scratch for listing a target's places.
type rim struct {
	walls  []geom.Segment
	places []search.Place
	view   view
	ends   []geom.Point
	first  []geom.Point // the path that a shortcut must beat
}

// findRim lists places on the target's rim at which the disc can stand.
func (p *Planner) findRim(target *Target) {
	p.rim.places = p.rim.places[:0]
	p.sampleTurns(target)
	p.sampleFaces(target)
	p.crossTracks(target)
}

// sampleTurns tries, in each direction, the rim round every corner that juts that way.
func (p *Planner) sampleTurns(target *Target) {
	const step = fixmath.HalfTurn / (turnSteps / 2)
	east := geom.Point{X: 1 << geom.Fine}.Vec()
	for k := range fixmath.Angle(turnSteps) {
		outward := geom.Direction(geom.FromVec(east.Rotate(k * step)))
		arriving := target.side(target.sides() - 1)
		for i := range target.sides() {
			leaving := target.side(i)
			if outward.Dot(leaving.A.Sub(arriving.A)) >= 0 && outward.Dot(leaving.B.Sub(leaving.A)) <= 0 {
				p.addToRim(target, leaving.A.Add(outward.Times(target.part(i).aim)))
			}
			if leaving.A != leaving.B {
				arriving = leaving
			}
		}
	}
}

// sampleFaces tries both sides of a ring's edges, at even steps along them.
func (p *Planner) sampleFaces(target *Target) {
	var perimeter int64
	for i := range target.Ring {
		side := target.side(i)
		perimeter += side.B.Sub(side.A).Length()
	}
	step := perimeter/faceSteps + 1
	travelled := step / 2
	for i := range target.Ring {
		side := target.side(i)
		along, length := geom.ExactPolar(side.B.Sub(side.A))
		for ; travelled < length; travelled += step {
			foot, offset := side.A.Add(along.Times(travelled)), along.Left().Times(target.part(i).aim)
			p.addToRim(target, foot.Add(offset))
			p.addToRim(target, foot.Sub(offset))
		}
		travelled -= length
	}
}

// crossTracks tries the points at which the tracks of the walls near the target come onto it.
func (p *Planner) crossTracks(target *Target) {
	low, high := target.bounds()
	near := target.Reach + p.radius + 2*ringSlack
	p.rim.walls = p.probe.AppendWalls(p.rim.walls[:0], p.ix.Mesh(), target.centre(), high.Sub(low).Length()/2+near)
	for _, wall := range p.rim.walls {
		track := trackAlong(wall, p.radius)
		for i := range target.sides() {
			if part := target.part(i); boxGap(wall, part.side) <= near {
				p.work += pairWork
				p.crossLine(target, part, track)
				p.crossCircle(target, part, wall.A)
			}
		}
	}
}

// boxGap returns how far apart the boxes round two segments are, on the axis on which that is more.
func boxGap(s, t geom.Segment) int64 {
	gap := s.A.Min(s.B).Sub(t.A.Max(t.B)).Max(t.A.Min(t.B).Sub(s.A.Max(s.B)))
	return max(gap.X, gap.Y)
}

func trackAlong(wall geom.Segment, radius int64) geom.Segment {
	run := wall.B.Sub(wall.A)
	if run.X != 0 && run.Y != 0 {
		radius = max(radius, slantOffset)
	}
	along, _ := geom.ExactPolar(run)
	offset := along.Left().Times(radius)
	return geom.Segment{A: wall.A.Add(offset), B: wall.B.Add(offset)}
}

func (p *Planner) crossLine(target *Target, part part, track geom.Segment) {
	if !part.meets(track) {
		return
	}
	for _, way := range [2]geom.Segment{track, {A: track.B, B: track.A}} {
		if !part.holds(way.A) {
			off, on := enter(way, part.meets)
			p.addCrossing(target, off, on)
		}
	}
}

// crossCircle goes both ways round a corner, from its far side to that which faces the part.
func (p *Planner) crossCircle(target *Target, part part, corner geom.Point) {
	towards, _ := geom.ExactPolar(part.side.Closest(corner).Sub(corner))
	inward := towards.Times(p.radius)
	if !part.holds(corner.Add(inward)) || part.holds(corner.Sub(inward)) {
		return
	}
	for _, hand := range [2]int64{1, -1} {
		at := func(turn int64) geom.Point {
			return corner.Sub(geom.FromVec(inward.Vec().Rotate(fixmath.Angle(hand * turn))))
		}
		turn := leastThat(int64(fixmath.HalfTurn), func(turn int64) bool { return part.holds(at(turn)) })
		p.addCrossing(target, at(turn-1), at(turn))
	}
}

// addCrossing tries a point at which a track comes onto one part, unless it was on another just before.
func (p *Planner) addCrossing(target *Target, off, on geom.Point) {
	if p.work += rimWork; !target.holds(off) {
		p.addToRim(target, on)
	}
}

func (p *Planner) addToRim(target *Target, at geom.Point) {
	if p.work += rimWork; !at.InWorld() {
		return
	}
	m := p.ix.Mesh()
	if t, open := p.probe.Open(m, at); open && p.probe.IsClearFrom(m, t, at, p.radius) && target.holds(at) && !p.probe.SlipsAt(m, at, p.radius) {
		p.rim.places = AppendPlaces(p.rim.places, p.ix, at, t, p.radius)
	}
}

// enter returns the points just before and just after a way first meets something that its start does not.
func enter(way geom.Segment, meets func(geom.Segment) bool) (off, on geom.Point) {
	run := way.B.Sub(way.A)
	steps := run.Length() + 1
	at := func(step int64) geom.Point { return way.A.Add(run.Scale(step, steps)) }
	step := leastThat(steps, func(step int64) bool { return meets(geom.Segment{A: way.A, B: at(step)}) })
	return at(step - 1), at(step)
}

// leastThat is sort.Search from 1 to most, which is taken to be enough, on 64 bits.
func leastThat(most int64, isEnough func(int64) bool) int64 {
	for short := int64(0); most-short > 1; {
		if middle := (short + most) / 2; isEnough(middle) {
			most = middle
		} else {
			short = middle
		}
	}
	return most
}
