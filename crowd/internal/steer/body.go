package steer

import (
	"math/bits"

	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
)

// body, with a kernel.Signal, is all that others know of a unit.
type body struct {
	rank             rank
	intent, velocity unit.Spot
	stride, queued   int32
	// group is the place of its group, or noGroup. target is the row of the unit it follows, or group.NoUnit.
	group, target int32
	// layer has the bit of its layer, in the upper half if it flies. minds has those that it does not ignore.
	layer, minds, resists uint32
	bearing               unit.Bearing
	priority              uint8
	state                 unit.State
	// fixed says that nothing moves it, and polite that it leaves its arrived mates where they are.
	fixed, asleep, polite, stacked bool
	// stuck says that it has long stood on its way, and placed that it has a goal of its own.
	stuck, placed bool
}

const noGroup = -1

// The bits of a signal's flags, by which a unit sorts all its neighbours at once.
const (
	flying = iota
	sleeping
	stacked
	resting   // is not on its way
	advancing // is getting on with its order
	jammed    // is stuck, and not getting on
	skirtingClockwise
	skirtingAnticlockwise
)

// meets reports whether two units are in each other's way: unless each ignores the other.
func (b *body) meets(other *body) bool { return b.minds&other.layer|other.minds&b.layer != 0 }

// layers has the body's layer in its lower half, and those that it minds in its upper.
func (b *body) layers() uint32 { return (b.layer|b.layer>>16)&0xffff | (b.minds|b.minds<<16)&^0xffff }

// sought has a bit in common with the layers of each body that this one meets, if both fly or neither does.
func (b *body) sought() uint32 { return bits.RotateLeft32(b.layers(), 16) }

func (b *body) isMateOf(other *body) bool { return b.group == other.group && !b.placed }

// gather fills in what others know of a unit.
func (s *Scene) gather(index, place int32) {
	c, b := s.Units, &s.bodies[place]
	status, traits, motion, progress := c.Status[index], &c.Traits[index], &c.Motion[index], &c.Progress[index]
	half := 16 * uint16(traits.Flying&1)
	b.rank, b.intent, b.velocity, b.bearing = rank(motion.Rank), motion.Intent, motion.Velocity, motion.Bearing
	b.stride, b.queued, b.group, b.target = int32(s.strideOf(index)), progress.Queued, noGroup, group.NoUnit
	b.layer, b.minds, b.resists = 1<<((uint16(traits.Layer)+half)&31), uint32(^traits.Ignores)<<half, uint32(traits.Resists)<<half
	b.priority, b.state, b.stacked = traits.Priority, status.State, status.Flags.Has(unit.Stacked)
	b.fixed, b.asleep, b.polite = false, !status.Flags.Has(unit.Awake), false
	b.stuck, b.placed = int64(progress.Stall) >= s.courtesyTicks, progress.Marks.Has(unit.Placed)
	if b.stride == 0 || status.Flags.Has(unit.Buried) || status.State == unit.Holding && !motion.IsKnocked() {
		b.fixed, b.stride, b.rank, b.intent, b.velocity = true, 0, lastRank, unit.Spot{}, unit.Spot{}
	}
	moving := one(status.State == unit.Moving)
	flags := traits.Flying<<flying | one(b.asleep)&^one(b.fixed)<<sleeping | one(b.stacked)<<stacked | (one(b.fixed)|(1-moving))<<resting
	advances := uint8(0)
	if kind := c.Order[index].Kind; kind.Travels() {
		b.group = s.Groups.PlaceOf(index)
		advances = moving & one(progress.Advances()) &^ one(progress.ComesBack(status.Returns))
		b.polite = kind.Surrounds() && progress.Marks&(unit.Direct|unit.Wedging|unit.Partial) == unit.Direct
		if kind == unit.ToUnit {
			b.target = s.Groups.At(b.group).Goal.Unit
		}
		flags |= one(status.Flags.Has(unit.Skirting)) << skirtingAnticlockwise >> one(status.Flags.Has(unit.Clockwise))
	}
	signal := &s.signals[place]
	signal.IntentX, signal.IntentY, signal.BearingX, signal.BearingY = b.intent.X, b.intent.Y, b.bearing.X, b.bearing.Y
	signal.Layers, signal.Flags = b.layers(), flags|advances<<advancing|one(b.stuck)&^advances<<jammed
}

// one turns a truth into a number, for sums and masks that need no branch.
func one(truth bool) (n uint8) {
	if truth {
		n = 1
	}
	return n
}

// strideOf returns the farthest that a unit may go in this step.
func (s *Scene) strideOf(index int32) int64 {
	if motion := &s.Units.Motion[index]; motion.IsKnocked() {
		_, length := geom.Polar(motion.Course.Point())
		return length
	}
	traits := &s.Units.Traits[index]
	stride := s.Terrain.Stride(traits, s.Units.Position[index], s.clock.Stride(traits.Speed), s.mostStride)
	if stride > 2*int64(traits.Radius) && traits.Radius > 0 {
		return s.easedStride(index, stride)
	}
	return stride
}

// easedStride slows a unit that covers more than its diameter in a tick, when it is shoved or nears
// its pack. It would be flung about, hemmed in by mates a stride away, and swarm round its goal for ever.
func (s *Scene) easedStride(index int32, stride int64) int64 {
	switch u := s.Units.Row(index); {
	case u.Order.Kind == unit.ToUnit || u.Order.Kind == unit.Steer:
	case u.State != unit.Moving:
		return min(stride, max(u.Size(), geom.One/64))
	case s.Groups.Of(index).Members > 1 && !s.Units.GoesOn(&u):
		return min(stride, max(u.Size(), geom.One/64, (u.WayLeft()-group.PackRadius(s.Groups.Of(index).Area))/2))
	}
	return stride
}
