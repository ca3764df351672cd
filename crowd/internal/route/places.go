package route

import (
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/probe"
)

// place is where a member of a formation is to stand.
type place struct {
	at     geom.Point
	radius int64
	// walled says that its slot lies in or behind a wall, and at is only where that wall begins.
	walled bool
}

// findPlaces sets p.places for a formation at the end of p.path. If walls cut off much of its shape, it stands back from them
// as a whole, if that helps. A slot that is still in a wall, or that another unit stands on, stands for the nearest free place.
func (p *Planner) findPlaces(members []int32, heading fixmath.Angle) {
	const shifts = 3
	forward, _ := geom.ExactPolar(geom.FromVec(heading.Vec()))
	first, centre := p.Units.Row(members[0]), p.path.end()
	walled, push := p.layPlaces(members, centre, forward)
	for i, many := 0, walled > 1+len(members)/8; many && i < shifts && walled > 0; i++ {
		next := p.Terrain.Probe.Slide(p.Terrain.For(first.Traits).Mesh, probe.NoHint, centre, unit.IntoWorld(centre.Add(push)), first.Size())
		fewer, nextPush := p.layPlaces(members, next, forward)
		if 4*fewer > 3*walled {
			p.layPlaces(members, centre, forward)
			break
		}
		centre, walled, push = next, fewer, nextPush
	}
	for i, index := range members {
		u := p.Units.Row(index)
		p.places[i].walled = p.places[i].walled || p.isTaken(&u, p.places[i].at)
	}
	for i, index := range members {
		if u := p.Units.Row(index); p.places[i].walled {
			p.places[i] = place{at: p.freePlace(&u, p.places[i].at), radius: u.Size()}
		}
	}
}

// layPlaces lays the slots about a centre. It returns how many are walled, and the shift that would free the deepest.
func (p *Planner) layPlaces(members []int32, centre geom.Point, forward geom.Direction) (walled int, push geom.Point) {
	p.places = p.places[:0]
	for _, index := range members {
		u, slot := p.Units.Row(index), p.Units.Detail(index).Slot.Point()
		from, _ := p.Terrain.Nearest(u.Traits, centre)
		own := place{at: unit.IntoWorld(from.Add(forward.Times(slot.X)).Add(forward.Left().Times(slot.Y))), radius: u.Size()}
		if p.spent += sweepWork; !u.Flies() {
			wanted := own.at
			if own.at, own.walled = p.placeNear(&u, from, wanted); own.walled {
				walled++
				out := p.Terrain.Probe.Slide(p.Terrain.For(u.Traits).Mesh, probe.NoHint, from, wanted, u.Size()).Sub(wanted)
				if out.LengthSq() > push.LengthSq() {
					push = out
				}
			}
		}
		p.places = append(p.places, own)
	}
	return walled, push.Scale(17, 16)
}

// placeNear returns a slot if it is clear and a short walk from the centre, as behind a tree.
// Otherwise it returns a point as near to it as the walls allow, and true.
func (p *Planner) placeNear(u *unit.Row, centre, slot geom.Point) (geom.Point, bool) {
	hit := p.Terrain.Probe.Sweep(p.Terrain.For(u.Traits).Mesh, probe.NoHint, centre, slot, u.Size())
	if !hit.Blocked {
		return slot, false
	}
	p.spare.set(&p.path)
	defer p.path.set(&p.spare)
	nearest, _ := p.Terrain.Nearest(u.Traits, slot)
	if p.findShort(u.Traits, centre, nearest) && 2*p.path.length <= 3*slot.Sub(centre).Length()+8*u.Size() {
		return nearest, nearest != slot
	}
	return hit.Position, true
}

// isTaken reports whether a unit of another group stands on a place.
func (p *Planner) isTaken(u *unit.Row, at geom.Point) bool {
	c, s := p.Units, &p.standers
	p.spent++
	s.found = p.Finder.Near(s.found, c, at, u.Size()*7/8)
	return slices.ContainsFunc(s.found, func(other int32) bool {
		return c.Stands(other) && c.Order[other] != *u.Order && u.Meets(&c.Traits[other])
	})
}

// freePlace returns a point near another that is in view of it and overlaps no place, or else that point.
func (p *Planner) freePlace(u *unit.Row, near geom.Point) geom.Point {
	const rings = 10 // a radius apart
	step := max(u.Size(), geom.One/16)
	p.neighbours = p.neighbours[:0]
	for _, other := range p.places {
		if reach := (rings+2)*step + other.radius; !other.walled && other.at.Sub(near).LengthSq() < reach*reach {
			p.neighbours = append(p.neighbours, other)
		}
	}
	p.spent += int64(len(p.places))/16 + lookWork
	for at := range unit.Rings(near, step, rings) {
		taken := slices.ContainsFunc(p.neighbours, func(other place) bool {
			reach := (other.radius + u.Size()) * 9 / 8
			return other.at.Sub(at).LengthSq() < reach*reach
		})
		if !taken && at.InWorld() && !p.isTaken(u, at) && p.Terrain.Probe.Passes(p.Terrain.For(u.Traits).Mesh, probe.NoHint, near, at, u.Size()) {
			return at
		}
	}
	return near
}
