package crowd

import (
	"slices"

	"github.com/fixnav/fixnav/internal/avoid"
	"github.com/fixnav/fixnav/internal/flow"
	"github.com/fixnav/fixnav/internal/geom"
	"github.com/fixnav/fixnav/internal/probe"
)

const (
	// fieldParty is how many like units must be on their way to one point to share a field.
	// For fewer, their paths cost less.
	fieldParty = 24
	// mostFields bounds the memory of the fields that the world picks by itself.
	mostFields = 64
	// sampleTime is how often a unit in the open reads its field, in ms.
	sampleTime = 125
)

func (w *World) wantsField(member *party) bool {
	return member.order.Kind == toField ||
		member.order.Kind == toPoint && member.moving >= fieldParty && w.fields.inUse < mostFields
}

// joinField puts a unit on its party's field.
func (w *World) joinField(u row, field *sharedField, pack *party) {
	sample := field.At(probe.NoHint, u.at())
	if w.staysBlocked(&u, pack, !field.fallsShort(&sample, u.order), sample.Distance) {
		return
	}
	w.route.Drop(int(u.index), routeWindow)
	w.adopt(u, 0)
	u.Flags |= onField
	field.aim(&u, &sample, w.stride(u.Speed))
}

// fallsShort reports whether the way from a sample ends before its order is carried out.
func (f *sharedField) fallsShort(sample *flow.Sample, o *order) bool {
	return sample.Partial && (o.Range != 0 || !slices.Contains(f.ends, sample.End))
}

// followField reads the field again when a unit nears its Aim or a wall, and otherwise now and then.
func (m *mover) followField() {
	u, field := &m.unit, m.member.field
	if !field.leadsAnywhere() {
		u.Flags = u.Flags&^onField | needsPlan
		return
	}
	near := 2 * m.stride
	if len(m.walls) > 0 || m.every(sampleTime) || u.Aim.point().Sub(m.at).LengthSq() < near*near {
		hint := &m.world.wallCache.circles[u.index].hint
		sample := field.At(*hint, m.at)
		*hint = sample.Tri
		field.aim(u, &sample, m.stride)
	}
}

// aim stores a sample as a waypoint, so that the unit can go on for a while without the field.
func (f *sharedField) aim(u *row, sample *flow.Sample, stride int64) {
	u.Marks &^= whole | partial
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
	_, leg := avoid.Polar(toCorner)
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
