package route

import (
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
)

// reformTime is how often a formation in disorder gives out its slots anew, in ms. Members then need not overtake each other.
const reformTime = 500

// keepFormations gives out slots whenever a formation has new members or has lost some, and places when it nears its goal.
func (p *Planner) keepFormations() {
	if len(p.formed) == 0 {
		return
	}
	p.buckets.open(p.Groups.Len())
	for _, index := range p.formed {
		p.buckets.add(p.Groups.PlaceOf(index), index)
	}
	asked := len(p.asking)
	for bucket := range p.buckets.len() {
		p.keepFormation(p.buckets.members(bucket))
	}
	if len(p.asking) > asked {
		slices.Sort(p.asking)
		p.asking = slices.Compact(p.asking)
	}
}

func (p *Planner) keepFormation(members []int32) {
	c, g := p.Units, p.Groups.Of(members[0])
	changed, placed := false, 0
	var depth int64
	for _, index := range members {
		detail := c.Detail(index)
		changed = changed || int(detail.Among) != len(members)
		depth = max(depth, int64(detail.Slot.X))
		if c.Progress[index].Marks.Has(unit.Placed) {
			placed++
		}
	}
	first := c.Row(members[0])
	near := g.Pace.Count > 0 && !g.Partial && placed == 0 && !c.GoesOn(&first) &&
		g.Pace.MeanLag() <= depth+8*first.Size()+int64(first.Speed)
	if !changed && (!near || !p.canPay()) {
		if placed == 0 && p.isDue(members[0], reformTime) && g.Pace.WorstLag<<unit.CoarseShift-g.Pace.MeanLag() > first.Size() {
			p.reform(members)
		}
		return
	}

	u := c.Row(measure(c, members).middle)
	heading := c.Detail(u.Index).Heading
	p.traits = *u.Traits
	q := query{traits: &p.traits, from: u.At(), goal: &g.Goal}
	p.find(&q)
	p.spent += int64(4 * lookWork * len(members))
	places := !p.path.marks.Has(Partial|Unfinished) && !c.GoesOn(&u) && (near || placed > 0 || p.path.length <= 16*u.Size())
	switch fresh := c.Detail(u.Index).Among == 0; {
	case places && u.Order.Options.Has(unit.Faces):
		heading = c.Detail(u.Index).Extras.Facing
	case places && placed > 0 && !fresh:
	case u.Route != 0 && !fresh:
		forward, _ := p.guide.Course(&u)
		if heading = angleOf(forward.Times(geom.One)); p.Table.way(u.Route).last().Beyond == 0 && places {
			heading = p.finalHeading(&u)
		}
	default:
		heading = p.firstHeading(&u, members)
	}
	if !changed && !places {
		return
	}
	if changed || heading.Distance(c.Detail(u.Index).Heading) > fixmath.QuarterTurn/3 {
		p.Groups.Form(members, heading)
	}
	if places {
		p.givePlaces(members, heading)
	}
}

// reform gives out the slots of a formation on the march by where its members are now.
func (p *Planner) reform(members []int32) {
	if u := p.Units.Row(measure(p.Units, members).middle); u.Route != 0 && p.canPay() {
		forward, _ := p.guide.Course(&u)
		p.spent += int64(4 * lookWork * len(members))
		p.Groups.Form(members, angleOf(forward.Times(geom.One)))
	}
}

func angleOf(v geom.Point) fixmath.Angle { return v.Vec().Angle() }

// firstHeading returns the direction in which a formation sets out along p.path.
func (p *Planner) firstHeading(u *unit.Row, members []int32) fixmath.Angle {
	var sum geom.Point
	for _, index := range members {
		sum = sum.Add(p.Units.Position[index].Point())
	}
	from, far := sum.Scale(1, int64(len(members))), aheadRadii*u.Size()
	for _, point := range p.path.points[1:] {
		if point.Sub(from).LengthSq() > far*far {
			return angleOf(point.Sub(from))
		}
	}
	return u.Facing
}

// finalHeading returns the direction in which a unit's route ends.
func (p *Planner) finalHeading(u *unit.Row) fixmath.Angle {
	w := p.Table.way(u.Route)
	last := w.last().Centre.Point().Sub(w.markAt(unit.Coarse(2*lookAhead(u)), centreLane).at)
	if last == (geom.Point{}) {
		return u.Facing
	}
	return angleOf(last)
}

// givePlaces sends each member to its slot about the end of p.path.
func (p *Planner) givePlaces(members []int32, heading fixmath.Angle) {
	p.findPlaces(members, heading)
	for i, index := range members {
		u, detail, place := p.Units.Row(index), p.Units.Detail(index), p.places[i].at
		if detail.Heading = heading; u.Marks.Has(unit.Placed) && detail.Place == unit.SpotOf(place) {
			continue
		}
		detail.Place, u.Marks = unit.SpotOf(place), u.Marks|unit.Placed
		p.ledger.move(&p.Table, &u, 0)
		if u.State.Settled() {
			u.SendBack()
		} else {
			u.SetOut()
		}
		p.asking = append(p.asking, index)
	}
}
