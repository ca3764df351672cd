package crowd

import (
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/path/flow"
)

const (
	// fieldGroupSize is how many like units must wait for a way to one point to share a field.
	// For fewer, their paths cost less.
	fieldGroupSize = 24
	// mostFields bounds the memory of the fields that the world picks by itself.
	mostFields = 64
	// sampleTime is how often a unit in the open reads its field, in ms.
	sampleTime = 300
)

// fieldGroup is the members of a pack that have one radius, and so can share a field.
type fieldGroup struct {
	pack, radius int32
	// field is set if members follow it, which means that the planner has been paid for it.
	field *sharedField
}

func (c *fields) open(rows int) {
	c.groups, c.equipped, c.last, c.of = c.groups[:0], 0, 0, resized(c.of, rows)
}

// findFieldGroup returns a unit's fieldGroup, or nil if it has not come up on this step.
func (w *World) findFieldGroup(index int32) *fieldGroup {
	c := &w.fields
	pack, radius := w.packs.places[index], w.units.Traits[index].Radius
	for range c.groups { // from the last one found, since neighbours in the rows are mostly alike
		if p := &c.groups[c.last]; p.pack == pack && p.radius == radius {
			return p
		}
		if c.last++; c.last == len(c.groups) {
			c.last = 0
		}
	}
	return nil
}

func (w *World) fieldGroupOf(index int32) *fieldGroup {
	if p := w.findFieldGroup(index); p != nil {
		return p
	}
	c := &w.fields
	c.groups = append(c.groups, fieldGroup{pack: w.packs.places[index], radius: w.units.Traits[index].Radius})
	return &c.groups[len(c.groups)-1]
}

func (w *World) equip(p *fieldGroup) {
	w.fields.equipped++
	p.field = w.fieldFor(&w.packs.list[p.pack], int64(p.radius))
}

// paidField returns the field that a unit's fieldGroup follows, or nil.
func (w *World) paidField(index int32) *sharedField {
	if p := w.findFieldGroup(index); p != nil && p.field.leadsAnywhere() {
		return p.field
	}
	return nil
}

// buyField returns a field for a unit's fieldGroup, or nil if paths suit it better. A fieldGroup is judged once a step.
func (w *World) buyField(u *unit.Row, pack *pack) *sharedField {
	large := u.Order.Kind == unit.ToPoint && pack.members >= fieldGroupSize && w.fields.equipped < mostFields
	if !large && u.Order.Kind != unit.ToField || w.findFieldGroup(u.Index) != nil {
		return nil
	}
	p := w.fieldGroupOf(u.Index)
	if large && w.waiting(p) < fieldGroupSize {
		return nil
	}
	if w.equip(p); !p.field.leadsAnywhere() {
		return nil
	}
	w.pay(p.field.Work())
	return p.field
}

// waiting counts the members of a fieldGroup that wait for a plan.
func (w *World) waiting(p *fieldGroup) (count int) {
	for _, index := range w.planner.asking {
		if w.packs.places[index] == p.pack && w.units.Traits[index].Radius == p.radius && w.units.Status[index].Flags.Has(unit.NeedsPlan) {
			count++
		}
	}
	return count
}

// joinField puts a unit on its fieldGroup's field, which it reads when it next looks.
func (w *World) joinField(u unit.Row, field *sharedField, pack *pack) {
	if u.State == unit.Blocked {
		if sample := field.At(probe.NoHint, u.At()); w.staysBlocked(&u, pack, !field.fallsShort(&sample, u.Order), sample.Distance) {
			return
		}
		w.adopt(u, unit.Direct)
	}
	w.units.Route.Drop(int(u.Index), routeWindow)
	u.Flags, u.Marks = u.Flags&^unit.NeedsPlan|unit.OnField, u.Marks&^(unit.Planned|unit.Detour|unit.Detoured)
	w.fields.of[u.Index] = field
}

// fallsShort reports whether the way from a sample ends before its order is carried out.
func (f *sharedField) fallsShort(sample *flow.Sample, o *unit.Order) bool {
	return sample.Partial && (o.Range != 0 || !slices.Contains(f.ends, sample.End))
}

// followField reads the field again when a unit nears its Aim or a wall, and otherwise now and then.
func (m *mover) followField() {
	u, field := &m.unit, m.world.fields.of[m.unit.Index]
	if !field.leadsAnywhere() {
		u.Flags = u.Flags&^unit.OnField | unit.NeedsPlan
		return
	}
	near := (m.world.lookTicks + 2) * m.stride
	if !u.Marks.Has(unit.Planned) || len(m.walls) > 0 || m.every(sampleTime) || u.Aim.Point().Sub(m.at).LengthSq() < near*near {
		hint := &m.world.wallCache.clearings[u.Index].hint
		sample := field.At(*hint+probe.NoHint, m.at)
		*hint = sample.Tri - probe.NoHint
		field.aim(u, &sample, m.stride)
	}
}

// aim stores a sample as a waypoint, so that the unit can go on for a while without the field.
func (f *sharedField) aim(u *unit.Row, sample *flow.Sample, stride int64) {
	u.Marks = u.Marks&^(unit.Direct|unit.Whole|unit.Partial) | unit.Planned
	if f.fallsShort(sample, u.Order) {
		u.Marks |= unit.Partial
	}
	toEnd := sample.End.Sub(u.At())
	aside := sample.Heading.Left().Along(toEnd)
	if sample.Distance == 0 || sample.Corner.Point() == sample.End && max(aside, -aside) <= geom.WallSlack+sample.Distance>>12 {
		u.Aim, u.Beyond, u.Marks = unit.SpotOf(sample.End), 0, u.Marks|unit.Whole
		return
	}
	toCorner := sample.Corner.Point().Sub(u.At())
	_, leg := geom.Polar(toCorner)
	if off := sample.Heading.Left().Along(toCorner); max(off, -off) > 2*u.Size()+geom.WallSlack {
		leg = min(leg, 4*u.Size()) // the heading only swerves round something nearer
	}
	leg = min(max(leg, min(stride, max(u.Size(), geom.One/16))), sample.Distance)
	u.Aim, u.Beyond = unit.SpotOf(intoWorld(u.At().Add(sample.Heading.Times(leg)))), unit.Coarse(sample.Distance-leg)
}

func intoWorld(p geom.Point) geom.Point {
	const edge = geom.Limit - 1
	return geom.Point{X: max(-edge, min(p.X, edge)), Y: max(-edge, min(p.Y, edge))}
}
