package route

import (
	"math"
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/navmesh"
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
	beat := c.Order[members[0]].Target.X & math.MaxInt16 // the group's own, whoever is in it
	due := p.isDue(beat, reformTime)
	if lead := c.Row(members[0]); due || lead.Flags.Has(unit.Ordered) {
		p.leaveOut(members)
	}
	if members = slices.DeleteFunc(members, func(index int32) bool { return c.Progress[index].Marks.Has(unit.LeftOut) }); len(members) == 0 {
		return
	}
	fresh, changed, placed := 0, false, int32(group.NoUnit)
	var depth int64
	for _, index := range members {
		detail := c.Detail(index)
		if changed = changed || int(detail.Among) != len(members); detail.Among == 0 {
			fresh++
		}
		depth = max(depth, int64(detail.Slot.X))
		if c.Progress[index].Marks.Has(unit.Placed) {
			placed = index
		}
	}
	first := c.Row(members[0])
	pace, nearness := g.PaceOf(&first), depth+8*first.Size()+int64(first.Speed)
	near := g.Pace.Count > 0 && !c.GoesOn(&first) && g.Pace.MeanLag() <= nearness
	for i := 0; i < len(members) && fresh > 0 && 2*fresh <= len(members); i++ { // a few newcomers set out, and get their slots when it is due
		c.Detail(members[i]).Among = max(c.Detail(members[i]).Among, 1)
	}
	switch deals := (2*fresh > len(members) || changed && due) && p.canPay(); {
	case placed != group.NoUnit && deals:
		p.closeUp(members, placed)
	case placed == group.NoUnit && (deals || near && p.canPay()):
		p.deal(members, changed, near)
	case changed:
	case placed != group.NoUnit:
		p.takePlaces(members, 2*nearness)
		if p.isDue(beat, tradeTime) && p.canPay() {
			p.tradePlaces(members)
		}
	case due && pace.WorstLag<<unit.CoarseShift-pace.MeanLag() > first.Size():
		p.reform(members)
	}
}

// awaitsSlot reports whether a unit's formation has not had its turn yet.
func (p *Planner) awaitsSlot(index int32) bool {
	c := p.Units
	return c.Order[index].Formation != 0 && c.Detail(index).Among == 0 && !c.Progress[index].Marks.Has(unit.LeftOut)
}

// leaveOut marks the members that cannot get to the goal, unless none can. A boat, or a squad behind
// a shut gate, then leaves no gaps in the ranks and keeps nobody waiting.
func (p *Planner) leaveOut(members []int32) {
	c, far, taking := p.Units, p.farProfiles(members), 0
	for _, index := range members {
		u := c.Row(index)
		if u.State == unit.Moving && !u.Marks.Has(unit.Planned) && u.Marks.Has(unit.LeftOut) {
			continue
		}
		u.Marks &^= unit.LeftOut
		if far>>u.Profile&1 != 0 && !u.Flies() ||
			!u.Marks.Has(unit.Placed) && (u.Marks.Has(unit.Partial) || u.State == unit.Blocked && !u.Flags.Has(unit.Waiting)) {
			u.Marks |= unit.LeftOut
		} else {
			taking++
		}
	}
	for _, index := range members {
		if progress := &c.Progress[index]; taking == 0 {
			progress.Marks &^= unit.LeftOut
		} else if progress.Marks.Has(unit.LeftOut) {
			progress.Marks, c.Detail(index).Among = progress.Marks&^unit.Placed, 0
		}
	}
}

// farProfiles returns the set of the members' profiles whose ground ends much farther from the goal than another's.
func (p *Planner) farProfiles(members []int32) (far uint64) {
	c, goal := p.Units, p.Groups.Of(members[0]).Goal.Centre
	if !slices.ContainsFunc(members, func(index int32) bool { return c.Traits[index].Profile != c.Traits[members[0]].Profile }) {
		return 0
	}
	var misses [navmesh.MaxProfiles]int64 // plus one
	least, slack := int64(math.MaxInt64), int64(0)
	for _, index := range members {
		if traits := &c.Traits[index]; misses[traits.Profile] == 0 && !traits.Flies() {
			nearest, _ := p.Terrain.Nearest(traits, goal)
			misses[traits.Profile], p.spent = nearest.Sub(goal).Length()+1, p.spent+4*sweepWork
			least, slack = min(least, misses[traits.Profile]), max(slack, 8*int64(traits.Radius))
		}
	}
	for profile, miss := range misses {
		if miss != 0 && miss-slack > least {
			far |= 1 << profile
		}
	}
	return far
}

// deal gives out slots if the members have changed, and places if the formation is near its goal.
func (p *Planner) deal(members []int32, changed, near bool) {
	c, g := p.Units, p.Groups.Of(members[0])
	u := c.Row(measure(c, members).middle)
	p.traits = *u.Traits
	p.find(&query{traits: &p.traits, from: u.At(), goal: &g.Goal})
	p.spent += int64(4 * lookWork * len(members))
	places := !p.path.marks.Has(Partial|Unfinished) && !c.GoesOn(&u) && (near || p.path.length <= 16*u.Size())
	var heading fixmath.Angle
	switch fresh := c.Detail(u.Index).Among == 0; {
	case places && u.Order.Options.Has(unit.Faces):
		heading = c.Detail(u.Index).Extras.Facing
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

// closeUp gives out slots and places anew in a formation that has places, as one member shows them.
func (p *Planner) closeUp(members []int32, placed int32) {
	detail, goal := p.Units.Detail(placed), &p.Groups.Of(placed).Goal
	p.traits = p.Units.Traits[placed]
	if p.find(&query{traits: &p.traits, from: detail.Place.Point(), goal: goal}); p.path.marks.Has(Unfinished) {
		p.path.points = append(p.path.points, goal.Centre)
	}
	p.spent += int64(4 * lookWork * len(members))
	p.Groups.Form(members, detail.Heading)
	p.givePlaces(members, detail.Heading)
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
