package route

import (
	"math"
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/terrain"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
)

// How often, in ms, a unit that cannot reach another looks for a way again, a detour is held
// against the straight way, and a Waiting unit counts those in its way.
const retryTime, detourTime, waitingTime = 1000, 2000, 500

func (p *Planner) isDue(index int32, milliseconds int64) bool {
	return (p.tick+uint64(index))%uint64(p.Clock.Ticks(milliseconds)) == 0
}

// heedEdits finds the ways that new buildings cross, and those that removed ones could shorten.
func (p *Planner) heedEdits() {
	c := p.Units
	for row := range p.Table.Routes {
		if w := p.Table.way(int32(row + 1)); len(w.stations) > 0 && !w.Marks.Has(Air) {
			for _, edit := range p.Terrain.Edits {
				w.heed(edit)
			}
		}
	}
	for i := range c.Status {
		if o := &c.Order[i]; o.Kind.Travels() && (c.Status[i].State != unit.Arrived && !c.Traits[i].Flies() || o.Options.Has(unit.InSight)) {
			u := c.Row(int32(i))
			for _, edit := range p.Terrain.Edits {
				heed(&u, edit)
			}
		}
	}
}

func (w way) heed(edit terrain.Edit) {
	if edit.Opened {
		start := w.stations[0].Centre.Point()
		via := edit.Box.Closest(start).Sub(start).Length()
		if w.Order.Kind == unit.ToPoint {
			via += edit.Box.Closest(w.Goal.Point()).Sub(w.Goal.Point()).Length() - int64(w.Order.Range)
		}
		if w.Marks.Has(Partial|Priced) || w.Link != 0 || unit.Coarse(via-4*int64(w.Radius)) < w.stations[0].Beyond {
			w.Marks |= Doubted
		}
	}
	for i := 0; i < len(w.stations) && edit.Closed; i++ {
		from, to := &w.stations[max(i-1, 0)], &w.stations[i]
		room := int64(max(from.Left, from.Right, to.Left, to.Right)) * int64(w.Width) / widthParts
		if edit.Box.Meets(geom.Segment{A: from.Centre.Point(), B: to.Centre.Point()}, room+int64(w.Radius)) {
			w.Marks |= Stale
		}
	}
}

// heed deals with the part of a unit's way that is its own: the leg to its Aim, or the end of a way that was shut.
func heed(u *unit.Row, edit terrain.Edit) {
	const waitingRadii = 128 // how near a new opening must be to be worth a try for a unit that others block
	switch {
	case u.Flags.Has(unit.Ordered) || !u.Flags.Has(unit.Present):
	case u.State == unit.Arrived: // it checks its line of fire when it wakes
		if edit.Box.Meets(geom.Segment{A: u.At(), B: u.At()}, 2*(int64(u.Order.Range)+u.Size())) {
			u.Flags |= unit.Awake
		}
	case u.Flags.Has(unit.Waiting):
		if edit.Opened && edit.Box.Meets(geom.Segment{A: u.At(), B: u.At()}, waitingRadii*u.Size()) {
			u.SendBack()
		}
	case edit.Opened && (u.State == unit.Blocked || u.Route == 0 && u.Marks.Has(unit.Partial)),
		edit.Closed && u.State == unit.Moving && edit.Box.Meets(geom.Segment{A: u.At(), B: u.Aim.Point()}, u.Size()):
		u.Flags |= unit.Replans
	}
}

// reviewRoutes makes stale the routes that have become much longer than they need be. The others stay as they are.
func (p *Planner) reviewRoutes() {
	for row := range p.Table.Routes {
		r, a := &p.Table.Routes[row], p.Table.accounts[row]
		if a.members == 0 || p.Units.Progress[a.first].Route != int32(row+1) || r.Order != p.Units.Order[a.first] {
			continue
		}
		if r.Marks.Has(Detour) && p.isDue(a.first, detourTime) {
			r.Marks |= Doubted
		}
		if !r.Marks.Has(Doubted) || r.Marks.Has(Stale) || !p.canPay() {
			continue
		}
		u := p.Units.Row(a.first)
		q := p.queryFor(&u)
		p.traits = *u.Traits
		p.traits.Radius = r.Radius
		q.traits, q.from = &p.traits, p.Table.way(u.Route).markAt(u.Beyond, centreLane).at
		p.find(&q)
		better := p.isBetter(&u, r)
		if better && r.Marks.Has(Detour) && p.isBarred(&u) {
			if better = p.goRound(&u, &q); better {
				better = p.isBetter(&u, r)
				p.Terrain.Uncover()
			}
		}
		p.field.goal = nil
		if r.Marks &^= Doubted; better {
			r.Marks |= Stale
		}
	}
}

func (p *Planner) isBetter(u *unit.Row, r *Route) bool {
	if r.Marks.Has(Partial) {
		return !p.path.marks.Has(Partial) || p.path.length > u.WayBeyond()+u.WayBeyond()/16+4*u.Size()
	}
	if r.Marks.Has(Priced) || r.Link != 0 || p.path.link != 0 { // its cost is not known, but another way has another length
		return !p.path.guessed && wide.Abs(p.path.length-u.WayBeyond()) > uint64(u.WayBeyond()/32+4*u.Size())
	}
	return !p.path.guessed && p.path.length < u.WayBeyond()-u.WayBeyond()/32-4*u.Size()
}

// watchTarget lets a unit, asleep or not, notice that the one that it follows has moved.
func (p *Planner) watchTarget(u unit.Row) {
	goal := &p.Groups.Of(u.Index).Goal
	if goal.Moves && (u.State == unit.Blocked || u.Marks.Has(unit.Partial)) {
		u.Marks |= unit.Outdated
	}
	switch {
	case u.Flags.Has(unit.Waiting):
		// A target that only walks back to its post has been shoved by those who would now set out again.
		const eagerReturns = 4
		if left := u.WayBeyond() + 4*u.Size(); goal.Jumped || goal.Flees && (u.Returns < eagerReturns || goal.Centre.Sub(u.At()).Length() > left) {
			p.ledger.move(&p.Table, &u, 0)
			u.SendBack()
		}
	case u.State == unit.Blocked:
		if u.Marks.Has(unit.Outdated) && p.isDue(u.Index, retryTime) {
			u.Flags, u.Marks = u.Flags|unit.Replans, u.Marks&^unit.Outdated
		}
	case u.State == unit.Arrived:
		if goal.Moves && !goal.InRange(&u) {
			u.Pursue()
		} else if goal.Flees {
			u.Flags |= unit.Awake
		}
	case u.Flags.Has(unit.Ordered):
	case u.Route != 0:
		r := p.Table.Of(&u)
		drift := max(u.WayBeyond()/8, 4*u.Size(), geom.One)
		if goal.Prey == u.Index && u.Index < goal.Unit {
			drift *= 4 // two that are after each other would change sides of a wall in step
		}
		if r.Goal.Point().Sub(goal.Centre).LengthSq() > drift*drift {
			r.Marks, u.Flags = r.Marks|Stale, u.Flags|unit.Replans
		}
	case goal.Jumped:
		u.Flags |= unit.Replans
	}
}

// watchWaiting sends a group's Waiting members on when one of them finds fewer units in its way than before.
// A unit that gave up in a jam, with none in its way for good, tries once more, and again when the others have gone.
func (p *Planner) watchWaiting() {
	// One that has come back oustedReturns times waits until the way is quite free.
	const jamSeconds, oustedReturns = 4, 16
	p.buckets.open(p.Groups.Len())
	for _, index := range p.waiting {
		u := p.Units.Row(index)
		if fresh := u.Around == 0 && u.Vain == 0; !fresh && !p.isDue(index, waitingTime) || u.Speed == 0 || u.Returns >= unit.MostReturns {
			continue
		}
		if p.isDue(index, 1000) {
			u.Vain = max(u.Vain+1, u.Vain)
		}
		around := p.countAround(&u)
		if around < u.Around && p.Groups.Of(index).Shuffles {
			continue // those who were pushed off their places will have them back
		}
		if around < u.Around || around == 0 && !p.Groups.Of(index).Shut && u.Vain >= jamSeconds && (u.Returns == 0 || p.isLeftAlone(&u)) {
			p.buckets.add(p.Groups.PlaceOf(index), index)
		}
		u.Around = around
	}
	if p.buckets.len() == 0 {
		return
	}
	for _, index := range p.waiting {
		if u := p.Units.Row(index); p.buckets.of[p.Groups.PlaceOf(index)] != 0 && u.Speed != 0 &&
			(u.Returns < oustedReturns || u.Returns < unit.MostReturns && p.countAround(&u) == 0) {
			returns := u.Returns
			if u.SendBack(); u.Order.HasReach() && p.countAround(&u) > 0 {
				u.Returns = returns
			}
			p.asking = append(p.asking, index)
		}
	}
	slices.Sort(p.asking)
	p.asking = slices.Compact(p.asking)
}

// isLeftAlone reports whether only its mates are near a unit that has not yet tried too often.
func (p *Planner) isLeftAlone(u *unit.Row) bool {
	const mostTries, aloneRadii, everyTime = 16, 4, 2000
	if u.Returns >= mostTries || !p.isDue(u.Index, everyTime) {
		return false
	}
	c, s := p.Units, &p.standers
	s.found = p.Finder.Near(s.found, c, u.At(), aloneRadii*u.Size())
	return !slices.ContainsFunc(s.found, func(other int32) bool { return c.Order[other] != *u.Order && u.Meets(&c.Traits[other]) })
}

// countAround counts the units that bar a unit's way near it, and those that take the places at its target.
func (p *Planner) countAround(u *unit.Row) uint8 {
	const aroundRadii = 12
	s, c, count := &p.standers, p.Units, 0
	if !s.exist(c) {
		return 0
	}
	centre, reach := u.Aim.Point(), aroundRadii*u.Size()
	if goal := &p.Groups.Of(u.Index).Goal; u.Order.Kind.Surrounds() && u.WayBeyond() <= goal.Reach(u)+2*BesiegeRadii*u.Size() {
		r := rimOf(goal, u)
		centre, reach = r.centre, r.outer+reach
	}
	s.found = s.grid.Find(s.found, centre, min(reach, geom.Limit))
	for _, place := range s.found {
		id := s.grid.Discs[place].ID
		state := c.Status[id].State
		if state == unit.Arrived && c.Order[id] == *u.Order && u.Order.Kind.Surrounds() ||
			state != unit.Moving && !c.Status[id].Flags.Has(unit.Waiting) && c.Bars(id, u) {
			count++
		}
	}
	return uint8(min(count, math.MaxUint8))
}
