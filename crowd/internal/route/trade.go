package route

import (
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
)

// Ranks leave no room to walk through. So one member is as good as another for a place: neighbours trade theirs
// whenever that evens out their ways, and a latecomer moves a whole file up by one instead of ploughing through it.

const (
	// tradeTime is how often members trade places, in ms, and tradeRadii how far apart they may be, in the radii of one.
	tradeTime, tradeRadii = 200, 5
	// mostTrades is the count of returns from which a member keeps its place.
	mostTrades = 40
)

// givePlaces notes where each member is to stand about the end of p.path, and sends it there unless it is far behind the others.
func (p *Planner) givePlaces(members []int32, heading fixmath.Angle) {
	p.findPlaces(members, heading)
	var reach int64
	for i, index := range members {
		u, detail, place := p.Units.Row(index), p.Units.Detail(index), unit.SpotOf(p.places[i].at)
		moves := detail.Place != place
		if detail.Heading, detail.Place = heading, place; moves && u.Marks.Has(unit.Placed) {
			if u.State == unit.Arrived {
				u.Returns = 0 // closing up is no setback
			}
			p.sendToPlace(&u)
		}
		reach = max(reach, p.places[i].at.Sub(p.path.end()).Length()+8*u.Size()+int64(u.Speed))
	}
	p.takePlaces(members, p.path.length+2*reach)
}

// takePlaces sends to their places the members that lag by no more than a length, or have no route to march on.
func (p *Planner) takePlaces(members []int32, lag int64) {
	for _, index := range members {
		if u := p.Units.Row(index); !u.Marks.Has(unit.Placed) && (u.Route == 0 || group.Lag(p.Units, &u, u.WayLeft()) <= lag) {
			p.sendToPlace(&u)
		}
	}
}

// sendToPlace makes a member head for its place. One that is on its way to another goes on until it has a plan.
func (p *Planner) sendToPlace(u *unit.Row) {
	walks := u.State == unit.Moving && u.Marks.Has(unit.Placed) && u.Marks.Has(unit.Planned)
	switch u.Marks |= unit.Placed; {
	case !walks:
		if p.ledger.move(&p.Table, u, 0); u.State.Settled() {
			u.SendBack()
		} else {
			u.SetOut()
		}
	case u.Route == 0:
		u.Marks = u.Marks&^unit.Partial | unit.Direct
		fallthrough
	default:
		u.Flags, u.Queued = u.Flags&^unit.HeldUp|unit.Replans, 0
	}
	p.asking = append(p.asking, u.Index)
}

// tradePlaces lets each member that is on its way to its place trade with the neighbour with whom that gains most.
func (p *Planner) tradePlaces(members []int32) {
	c, k := p.Units, &p.clusterer
	if !slices.ContainsFunc(members, func(index int32) bool { return c.Status[index].State == unit.Moving }) {
		return
	}
	k.open(c, members)
	p.spent += int64(len(members))
	for _, key := range k.keys {
		u := c.Row(int32(key))
		if u.State != unit.Moving || !canTrade(&u) {
			continue
		}
		best, most, reach := u, u.Size()*u.Size()>>16, tradeRadii*u.Size()
		first, _ := slices.BinarySearch(k.keys, (u.At().X-reach)<<32)
		for i := first; i < len(k.keys) && k.keys[i]>>32 <= u.At().X+reach; i++ {
			if index := int32(k.keys[i]); c.Position[index].Point().Sub(u.At()).LengthSq() <= reach*reach {
				other := c.Row(index)
				if gain := p.gainOfTrade(&u, &other); gain > most && p.guide.Sees(&u, other.At(), u.Size()/2) {
					best, most = other, gain
				}
			}
		}
		if best.Index != u.Index {
			p.trade(&u, &best)
		}
	}
}

func canTrade(u *unit.Row) bool {
	return u.Marks.Has(unit.Placed) && !u.Marks.Has(unit.Partial) && !u.Flags.Has(unit.Ordered|unit.Replans) && u.Speed != 0 && u.Returns < mostTrades
}

// gainOfTrade returns by how much the squares of two members' ways would fall, in raw units shifted down by 16.
func (p *Planner) gainOfTrade(a, b *unit.Row) int64 {
	if p.spent++; !canTrade(b) || a.Agent() != b.Agent() || a.Flying != b.Flying ||
		p.Units.Detail(a.Index).Extras.Precedence != p.Units.Detail(b.Index).Extras.Precedence {
		return 0
	}
	square := func(from geom.Point, owner *unit.Row) int64 {
		way := p.Units.Detail(owner.Index).Place.Point().Sub(from).Length()
		if owner.Route != 0 && owner.State == unit.Moving {
			way = owner.Aim.Point().Sub(from).Length() + owner.WayBeyond()
		}
		way = min(way>>8, 1<<30)
		return way * way
	}
	return square(a.At(), a) + square(b.At(), b) - square(a.At(), b) - square(b.At(), a)
}

// trade swaps the slots and places of two members, if each fits the other's.
func (p *Planner) trade(a, b *unit.Row) {
	first, second, mesh := p.Units.Detail(a.Index), p.Units.Detail(b.Index), p.Terrain.For(a.Traits).Mesh
	p.spent += 3 * lookWork
	if a.Radius != b.Radius && !a.Flies() &&
		(!p.Terrain.Probe.IsClear(mesh, second.Place.Point(), a.Size()) || !p.Terrain.Probe.IsClear(mesh, first.Place.Point(), b.Size())) {
		return
	}
	first.Slot, first.Place, second.Slot, second.Place = second.Slot, second.Place, first.Slot, first.Place
	a.Returns++
	p.sendToPlace(a)
	p.sendToPlace(b)
}
