package crowd

import (
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/path/flow"
)

const (
	// fieldParty is how many like units must wait for a way to one point to share a field.
	// For fewer, their paths cost less.
	fieldParty = 24
	// mostFields bounds the memory of the fields that the world picks by itself.
	mostFields = 64
	// sampleTime is how often a unit in the open reads its field, in ms.
	sampleTime = 300
)

// party is the members of a pack that have one radius, and so can share a field.
type party struct {
	pack, radius int32
	// field is set if members follow it, which means that the planner has been paid for it.
	field *sharedField
}

func (c *fields) open(rows int) {
	c.parties, c.equipped, c.last, c.of = c.parties[:0], 0, 0, resized(c.of, rows)
}

// findParty returns a unit's party, or nil if it has not come up on this step.
func (w *World) findParty(index int32) *party {
	c := &w.fields
	pack, radius := w.packs.places[index], w.traits[index].Radius
	for range c.parties { // from the last one found, since neighbours in the rows are mostly alike
		if p := &c.parties[c.last]; p.pack == pack && p.radius == radius {
			return p
		}
		if c.last++; c.last == len(c.parties) {
			c.last = 0
		}
	}
	return nil
}

func (w *World) partyOf(index int32) *party {
	if p := w.findParty(index); p != nil {
		return p
	}
	c := &w.fields
	c.parties = append(c.parties, party{pack: w.packs.places[index], radius: w.traits[index].Radius})
	return &c.parties[len(c.parties)-1]
}

func (w *World) equip(p *party) {
	w.fields.equipped++
	p.field = w.fieldFor(&w.packs.list[p.pack], int64(p.radius))
}

// paidField returns the field that a unit's party follows, or nil.
func (w *World) paidField(index int32) *sharedField {
	if p := w.findParty(index); p != nil && p.field.leadsAnywhere() {
		return p.field
	}
	return nil
}

// buyField returns a field for a unit's party, or nil if paths suit it better. A party is judged once a step.
func (w *World) buyField(u *row, pack *pack) *sharedField {
	large := u.order.Kind == toPoint && pack.members >= fieldParty && w.fields.equipped < mostFields
	if !large && u.order.Kind != toField || w.findParty(u.index) != nil {
		return nil
	}
	p := w.partyOf(u.index)
	if large && w.waiting(p) < fieldParty {
		return nil
	}
	if w.equip(p); !p.field.leadsAnywhere() {
		return nil
	}
	w.pay(p.field.Work())
	return p.field
}

// waiting counts the members of a party that wait for a plan.
func (w *World) waiting(p *party) (count int) {
	for _, index := range w.planner.asking {
		if w.packs.places[index] == p.pack && w.traits[index].Radius == p.radius && w.status[index].Flags.has(needsPlan) {
			count++
		}
	}
	return count
}

// joinField puts a unit on its party's field, which it reads when it next looks.
func (w *World) joinField(u row, field *sharedField, pack *pack) {
	if u.State == Blocked {
		if sample := field.At(probe.NoHint, u.at()); w.staysBlocked(&u, pack, !field.fallsShort(&sample, u.order), sample.Distance) {
			return
		}
		w.adopt(u, direct)
	}
	w.route.Drop(int(u.index), routeWindow)
	u.Flags, u.Marks = u.Flags&^needsPlan|onField, u.Marks&^(planned|detour|detoured)
	w.fields.of[u.index] = field
}

// fallsShort reports whether the way from a sample ends before its order is carried out.
func (f *sharedField) fallsShort(sample *flow.Sample, o *order) bool {
	return sample.Partial && (o.Range != 0 || !slices.Contains(f.ends, sample.End))
}

// followField reads the field again when a unit nears its Aim or a wall, and otherwise now and then.
func (m *mover) followField() {
	u, field := &m.unit, m.world.fields.of[m.unit.index]
	if !field.leadsAnywhere() {
		u.Flags = u.Flags&^onField | needsPlan
		return
	}
	near := (m.world.lookTicks + 2) * m.stride
	if !u.Marks.has(planned) || len(m.walls) > 0 || m.every(sampleTime) || u.Aim.point().Sub(m.at).LengthSq() < near*near {
		hint := &m.world.wallCache.clearings[u.index].hint
		sample := field.At(*hint+probe.NoHint, m.at)
		*hint = sample.Tri - probe.NoHint
		field.aim(u, &sample, m.stride)
	}
}

// aim stores a sample as a waypoint, so that the unit can go on for a while without the field.
func (f *sharedField) aim(u *row, sample *flow.Sample, stride int64) {
	u.Marks = u.Marks&^(direct|whole|partial) | planned
	if f.fallsShort(sample, u.order) {
		u.Marks |= partial
	}
	toEnd := sample.End.Sub(u.at())
	aside := sample.Heading.Left().Along(toEnd)
	if sample.Distance == 0 || sample.Corner.Point() == sample.End && max(aside, -aside) <= geom.WallSlack+sample.Distance>>12 {
		u.Aim, u.Beyond, u.Marks = spotOf(sample.End), 0, u.Marks|whole
		return
	}
	toCorner := sample.Corner.Point().Sub(u.at())
	_, leg := geom.Polar(toCorner)
	if off := sample.Heading.Left().Along(toCorner); max(off, -off) > 2*u.radius()+geom.WallSlack {
		leg = min(leg, 4*u.radius()) // the heading only swerves round something nearer
	}
	leg = min(max(leg, min(stride, max(u.radius(), geom.One/16))), sample.Distance)
	u.Aim, u.Beyond = spotOf(intoWorld(u.at().Add(sample.Heading.Times(leg)))), coarse(sample.Distance-leg)
}

func intoWorld(p geom.Point) geom.Point {
	const edge = geom.Limit - 1
	return geom.Point{X: max(-edge, min(p.X, edge)), Y: max(-edge, min(p.Y, edge))}
}
