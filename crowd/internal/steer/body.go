package steer

import (
	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/motion/kernel"
)

// body is all that others know of a unit. It fills a cache line.
type body struct {
	kernel.Signal
	queued   int32
	rank     rank
	velocity unit.Spot
	// group is the place of its group, or noGroup. target is the row of the unit it follows, or group.NoUnit.
	group, target int32
	resists       uint16
	priority      uint8
	state         unit.State
	// polite says that it leaves its arrived mates where they are, and stuck that it has long stood on its way.
	asleep, polite, stuck bool
	// placed says that it has a goal of its own, and goesOn that another order starts when its current one ends.
	placed, goesOn bool
	routine        routine
	_              [6]byte
}

const noGroup = -1

// routine is what is known in advance of a unit's step. A mover takes those of one routine after another.
type routine uint8

const (
	drives   routine = 1 << iota // has an acceleration or a turn rate
	looks                        // is not on its way, or has its turn to look
	looksFar                     // has every other such turn, when more is checked
	sleeps
	routines = sleeps + 1
)

// isDue reports whether a unit looks on this tick, whatever it finds.
func (b *body) isDue() bool { return b.routine&(looks|looksFar) != 0 }

func (s *Scene) routineOf(index int32, traits *unit.Traits, moving uint8) routine {
	beat, look := uint32(s.tick)+uint32(index), uint32(s.lookTicks)
	beat %= 2 * look
	return drives*routine(one(traits.Acceleration|traits.TurnRate != 0)) | looks*routine(one(beat == look)|(1-moving)) | looksFar*routine(one(beat == 0))
}

// The bits of a signal's flags, by which a unit sorts all its neighbours at once.
const (
	sleeping = kernel.Aloft + 1 + iota // and could be woken
	stacked
	resting   // is not on its way
	advancing // is getting on with its order
	jammed    // is stuck, and not getting on
	skirtingClockwise
	skirtingAnticlockwise
)

// isFixed reports whether nothing moves the unit.
func (b *body) isFixed() bool { return b.Stride == 0 }

func (b *body) isStacked() bool { return b.Flags>>stacked&1 != 0 }

func (b *body) meets(other *body) bool { return b.Meets(&other.Signal) }

// minds reports whether a unit does not ignore the layer of another.
func (b *body) minds(other *body) bool { return b.Layers>>16&other.Layers != 0 }

func (b *body) isMateOf(other *body) bool { return b.group == other.group && !b.placed }

// gather fills in what others know of a unit. It only writes to the body, whose memory may still be on its way.
func (s *Scene) gather(b *body, index int32) {
	c, stride := s.Units, s.strideOf(index)
	status, traits, motion, progress, kind := c.Status[index], &c.Traits[index], &c.Motion[index], &c.Progress[index], c.Order[index].Kind
	b.Stride, b.rank, b.IntentX, b.IntentY, b.velocity = int32(stride), rank(motion.Rank), motion.Intent.X, motion.Intent.Y, motion.Velocity
	asleep, stuck, moving := !status.Flags.Has(unit.Awake), int64(progress.Stall) >= s.courtesyTicks, one(status.State == unit.Moving)
	flags := traits.Flying<<kernel.Aloft | one(asleep)<<sleeping | one(status.Flags.Has(unit.Stacked))<<stacked | (1-moving)<<resting
	if stride == 0 || status.Flags.Has(unit.Buried) || status.State == unit.Holding && !motion.IsKnocked() {
		b.Stride, b.rank, b.IntentX, b.IntentY, b.velocity = 0, lastRank, 0, 0, unit.Spot{}
		flags = flags&^(1<<sleeping) | 1<<resting
	}
	b.Layers, b.resists = 1<<(traits.Layer&15)|uint32(^traits.Ignores)<<16, traits.Resists
	b.BearingX, b.BearingY, b.priority, b.state, b.queued = motion.Bearing.X, motion.Bearing.Y, traits.Priority, status.State, progress.Queued
	b.asleep, b.stuck, b.placed = asleep, stuck, progress.Marks.Has(unit.Placed)
	b.group, b.target, b.polite, b.goesOn = noGroup, group.NoUnit, false, false

	if b.routine = sleeps; !asleep {
		b.routine = s.routineOf(index, traits, moving)
	}

	advances := uint8(0)
	if kind.Travels() {
		b.group, b.goesOn = s.Groups.PlaceOf(index), c.GoesOnAt(index)
		if kind.Surrounds() {
			b.polite = progress.Marks&(unit.Direct|unit.Wedging|unit.Partial) == unit.Direct
			b.target = s.Groups.Of(index).Goal.Unit
		}
		advances = moving & one(progress.Advances()) &^ one(progress.ComesBack(status.Returns))
		flags |= one(status.Flags.Has(unit.Skirting)) << skirtingAnticlockwise >> one(status.Flags.Has(unit.Clockwise))
	}
	b.Flags = flags | advances<<advancing | one(stuck)&^advances<<jammed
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
