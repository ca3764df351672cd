package route

import (
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/probe"
)

const (
	// mostWidth bounds a route's width, so that the sweeps across it stay short.
	mostWidth = 256 * geom.One
	// mostSections bounds the work of laying a route.
	mostSections = 96
	// taper is how fast the room on a side may grow along the way, in 64ths. With more, lanes lead into
	// bays. A formation must be whole again soon after a door, and has formationTaper.
	taper, formationTaper = 10, 128
	// clearingRadii is how long room must last for a formation to spread into it.
	clearingRadii = 40
)

// layout says what a route is to be made for.
type layout struct {
	traits *unit.Traits
	// width is what the group needs, and spread how wide it stands at the start.
	width, spread int64
	taper         int64
	// limit is the most stations.
	limit int
}

// section is a station that is being worked out, in raw units.
type section struct {
	centre geom.Point
	beyond int64
	across geom.Direction
	// room is that to the left and to the right, of which want is to be used.
	room [2]int64
	want int64
	// price is that of the way to the next, if the ground has prices.
	price int64
}

// lay returns the stations along the planner's path, and whether they reach its end.
func (p *Planner) lay(l *layout) (stations []Station, whole bool) {
	if l.traits.Radius < 2*geom.WallSlack && !l.traits.Flies() {
		p.standOff(l.traits)
	}
	if p.Terrain.IsPriced(l.traits) {
		p.stepOntoCheapGround(l)
	}
	whole = p.cutSections(l)
	if l.width > 0 {
		p.measureRoom(l)
		if whole && p.path.link != 0 {
			p.sections[len(p.sections)-1].room = [2]int64{}
		}
		if l.taper == formationTaper {
			dropClearings(p.sections, clearingRadii*int64(l.traits.Radius))
		}
		taperRoom(p.sections, l)
	}
	stations = p.stations[:0]
	for i := range p.sections {
		next := p.sections[i].station(l.width)
		switch last := len(stations) - 1; {
		case last >= 0 && next.Beyond >= stations[last].Beyond:
			stations[last] = next
		case i >= 2 && last >= 1 && isBetween(&p.sections[i-2], &p.sections[i-1], &p.sections[i], l.width):
			stations[last] = next
		default:
			stations = append(stations, next)
		}
	}
	p.stations = stations
	return stations[:min(len(stations), l.limit)], whole && len(stations) <= l.limit
}

// cutSections makes one at each bend, and for a wide route at even steps between them.
// A line leaves out the bends within a quarter of the radius of it: a unit slides round those anyway.
func (p *Planner) cutSections(l *layout) (whole bool) {
	points, radius := p.path.points, int64(l.traits.Radius)
	step := max(8*radius, min(l.width/2, 16*radius), int64(l.traits.Speed)/3, geom.One/4)
	if l.taper == formationTaper {
		step = max(5*radius, int64(l.traits.Speed)/3, geom.One/4)
	}
	beyond := p.path.length
	p.sections = append(p.sections[:0], section{centre: points[0], beyond: beyond})
	for from := 0; from < len(points)-1; {
		to := from + 1
		for l.width == 0 && to+1 < len(points) && runsStraight(points[from:to+2], radius/4) {
			beyond -= points[to].Sub(points[to-1]).Length()
			to++
		}
		leg, start := points[to].Sub(points[from]), &p.sections[len(p.sections)-1]
		forward, length := geom.Polar(leg)
		start.across, _ = geom.Polar(geom.Point(start.across).Add(geom.Point(forward.Left())).Scale(1, 2))
		beyond -= points[to].Sub(points[to-1]).Length()
		steps := int64(1)
		if l.width > 0 {
			steps = length/step + 1
		}
		for i := int64(1); i <= steps; i++ {
			if len(p.sections) == mostSections || len(p.sections) > l.limit && l.width == 0 {
				return false
			}
			p.sections = append(p.sections, section{centre: points[from].Add(leg.Scale(i, steps)), beyond: beyond + length*(steps-i)/steps, across: forward.Left()})
		}
		from = to
	}
	return true
}

// runsStraight reports whether all points are nearer than slack to the line from the first to the last.
func runsStraight(points []geom.Point, slack int64) bool {
	chord := geom.Segment{A: points[0], B: points[len(points)-1]}
	for _, point := range points[1 : len(points)-1] {
		if !chord.Within(point, slack*slack) {
			return false
		}
	}
	return true
}

// measureRoom sweeps the disc to either side of each section.
func (p *Planner) measureRoom(l *layout) {
	mesh, radius, hint := p.Terrain.For(l.traits).Mesh, int64(l.traits.Radius), probe.NoHint
	priced := p.Terrain.IsPriced(l.traits) && len(p.sections) > 1
	for i := 0; priced && i+1 < len(p.sections); i++ {
		p.sections[i].price = p.price(l, p.sections[i].centre, p.sections[i+1].centre)
	}
	for i := range p.sections {
		s := &p.sections[i]
		s.want = max(l.width, min(l.spread, 2*l.width)-(p.path.length-s.beyond)*2*l.taper/64)
		if s.room = [2]int64{l.width, l.width}; l.traits.Flies() {
			continue
		}
		hint, _ = p.Terrain.Probe.OpenFrom(mesh, hint, s.centre)
		for side, outward := range [2]geom.Direction{s.across, s.across.Neg()} {
			to := unit.IntoWorld(s.centre.Add(outward.Times(l.width)))
			if hit := p.Terrain.Probe.Sweep(mesh, hint, s.centre, to, radius); hit.Blocked {
				s.room[side] = max(outward.Along(hit.Position.Sub(s.centre))-radius/2, 0)
			}
			if priced {
				p.keepToPrice(l, i, side)
			}
			if i > 0 {
				p.clearEdge(l, hint, &p.sections[i-1], s, side)
			}
		}
		p.spent += 2 * sweepWork
	}
}

// price returns the mean price of a line, in 256ths.
func (p *Planner) price(l *layout, from, to geom.Point) int64 {
	p.spent += lookWork
	return p.guide.trips.Cost(p.Terrain.Land, l.traits.Profile, from, to) << 8 / (to.Sub(from).Length() + 1)
}

// keepToPrice narrows a section on one side until its room is hardly dearer than the way is within a width
// of it. So a group files along a road, and not across one.
func (p *Planner) keepToPrice(l *layout, section, side int) {
	s, most := &p.sections[section], p.sections[max(section-1, 0)].price
	for _, other := range p.sections {
		if wide.Abs(other.beyond-s.beyond) <= uint64(l.width) {
			most = max(most, other.price)
		}
	}
	for s.room[side] > 0 && p.price(l, s.centre, s.edge(side, s.room[side])) > most*17/16 {
		s.room[side] = max(s.room[side]*3/4-int64(l.traits.Radius)/2, 0)
	}
}

// clearEdge narrows two sections on one side until the edge between them meets no wall, as one
// between the two that ends in a door would.
func (p *Planner) clearEdge(l *layout, hint cdt.Tri, from, to *section, side int) {
	const halvings = 8
	low, high := int64(0), max(from.room[side], to.room[side])
	for i, room := 0, high; i <= halvings && (i == 0 || high-low > max(int64(l.traits.Radius)/2, low/8)); i, room = i+1, (low+high)/2 {
		p.spent += lookWork
		if p.Terrain.Probe.Passes(p.Terrain.For(l.traits).Mesh, hint, to.edge(side, room), from.edge(side, room), int64(l.traits.Radius)) {
			low = room
		} else {
			high = room
		}
	}
	from.room[side], to.room[side] = min(from.room[side], low), min(to.room[side], low)
}

// edge returns where the room on a side ends, if that is at most so far out.
func (s *section) edge(side int, most int64) geom.Point {
	return unit.IntoWorld(s.centre.Add(s.across.Times(min(s.room[side], most) * int64(1-2*side))))
}

// dropClearings takes away the room that does not last for a length of the way. Among posts, a formation
// would otherwise spread out and close up again every few steps.
func dropClearings(sections []section, length int64) {
	var least [mostSections][2]int64 // from each section on, for that length
	for i, from := range sections {
		least[i] = from.room
		for k := i + 1; k < len(sections) && from.beyond-sections[k].beyond <= length; k++ {
			least[i] = [2]int64{min(least[i][0], sections[k].room[0]), min(least[i][1], sections[k].room[1])}
		}
	}
	for i := range sections {
		s := &sections[i]
		if sections[0].beyond-s.beyond < length {
			s.room = [2]int64{min(s.room[0], sections[max(i-1, 0)].room[0]), min(s.room[1], sections[max(i-1, 0)].room[1])}
		} else {
			s.room = [2]int64{}
		}
		for k := i; k >= 0 && sections[k].beyond-s.beyond <= length; k-- {
			s.room = [2]int64{max(s.room[0], least[k][0]), max(s.room[1], least[k][1])}
		}
	}
}

// taperRoom lets the room on each side change only so fast, forwards and backwards. The outside of
// a bend is longer than its centre, so room may change faster there.
func taperRoom(sections []section, l *layout) {
	limit := func(s, by *section) {
		turn := geom.Point(s.across).Sub(geom.Point(by.across)).Length()
		growth := (max(s.beyond-by.beyond, by.beyond-s.beyond) + l.width*turn>>geom.Fine) * l.taper / 64
		s.room = [2]int64{min(s.room[0], by.room[0]+growth), min(s.room[1], by.room[1]+growth)}
	}
	for i := 1; i < len(sections); i++ {
		limit(&sections[i], &sections[i-1])
	}
	for i := len(sections) - 2; i >= 0; i-- {
		limit(&sections[i], &sections[i+1])
	}
	for i := range sections { // half on each side, unless the other has less
		s := &sections[i]
		s.room = [2]int64{min(s.room[0], max(s.want/2, s.want-s.room[1])), min(s.room[1], max(s.want/2, s.want-s.room[0]))}
	}
}

func (s *section) station(width int64) Station {
	parts := func(room int64) uint8 { return uint8((room*widthParts + width/2) / max(width, 1)) }
	return Station{unit.SpotOf(s.centre), unit.Coarse(s.beyond), parts(s.room[0]), parts(s.room[1]), unit.BearingOf(s.across)}
}

// isBetween reports whether the middle one of three sections in a row adds nothing to the other two.
func isBetween(a, b, c *section, width int64) bool {
	bends := func(side int) bool {
		return wide.Abs(a.room[side]+c.room[side]-2*b.room[side]) > uint64(width/widthParts/8+4)
	}
	return width > 0 && a.across == b.across && b.across == c.across && !bends(0) && !bends(1)
}
