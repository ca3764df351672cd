package crowd

import (
	"math/bits"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/motion/nearby"
)

// roster is the units that take part in a step, as they were when it began: those awake, and the
// sleepers near them. Movers see each other only through it. It is sorted by place on the map, so
// that neighbours are neighbours in memory too.
type roster struct {
	awake, asleep []int32
	// watching lists the settled units whose targets can change, and resting the sleepers at points.
	watching, resting []int32
	// travelling says that some unit is on its way to a target.
	travelling bool

	discs []nearby.Disc
	grid  nearby.Grid
	// bodies runs beside grid.Discs.
	bodies []body
	// busy has a bit for each square of the map that an awake unit could look into, wrapped round.
	busy [busySide][busySide / 64]uint64
}

const busySide = 256

// body is what others need to know of a unit.
type body struct {
	rank             rank
	intent, velocity spot
	stride, queued   int32
	// pack is the place of its pack, or noPack. target is the row of the unit it follows, or noUnit.
	pack, target int32
	// layer has the bit of its layer, in the upper half if it flies. meets has those that it avoids.
	layer, meets, resists uint32
	bearing               bearing
	priority              uint8
	state                 State
	// fixed says that nothing moves it.
	fixed, asleep, polite, bursting bool
}

const noPack = -1

// callRoll lists who is awake and who is not, and reports whether anyone is.
func (w *World) callRoll() bool {
	r := &w.roster
	r.awake, r.asleep = r.awake[:0], r.asleep[:0]
	for i, status := range w.status {
		switch {
		case !status.Flags.has(present):
		case status.Flags.has(awake):
			r.awake = append(r.awake, int32(i))
		default:
			r.asleep = append(r.asleep, int32(i))
		}
	}
	return len(r.awake) > 0
}

// muster fills the roster.
func (w *World) muster() {
	r := &w.roster
	r.discs = r.discs[:0]
	var total, longest int64
	for _, index := range r.awake {
		disc := w.disc(index)
		reach := int64(disc.Radius) + w.sight(int64(disc.Radius), w.strideOf(index))
		r.discs, total, longest = append(r.discs, disc), total+reach, max(longest, reach)
	}
	w.musterSleepers(longest)
	r.grid.Build(r.discs, total/int64(len(r.awake)))
	r.bodies = resized(r.bodies, len(r.discs))
	w.team.share(embodying)
	w.wallCache.resize(len(w.status))
}

// musterSleepers adds the sleepers that may be within reach of an awake unit.
func (w *World) musterSleepers(reach int64) {
	r := &w.roster
	if len(r.asleep) <= len(r.awake) {
		for _, index := range r.asleep {
			r.discs = append(r.discs, w.disc(index))
		}
		return
	}
	reach = max(reach, 2*geom.One) // sleepers of a larger radius are always taken
	shift := uint(bits.Len64(uint64(2 * reach)))
	clear(r.busy[:])
	for _, disc := range r.discs {
		for y := disc.Y>>shift - 1; y <= disc.Y>>shift+1; y++ {
			for x := disc.X>>shift - 1; x <= disc.X>>shift+1; x++ {
				r.busy[uint8(y)][uint8(x)/64] |= 1 << (uint8(x) % 64)
			}
		}
	}
	for _, index := range r.asleep {
		disc := w.disc(index)
		x, y := uint8(disc.X>>shift), uint8(disc.Y>>shift)
		if r.busy[y][x/64]>>(x%64)&1 != 0 || int64(disc.Radius) > reach {
			r.discs = append(r.discs, disc)
		}
	}
}

// strideOf returns the farthest that a unit may go in this step.
func (w *World) strideOf(index int32) int64 {
	if motion := &w.motion[index]; motion.KnockTicks > 0 {
		_, length := geom.Polar(motion.Course.point())
		return length
	}
	return w.stride(w.traits[index].Speed)
}

func (w *World) embody(b *body, index int32) {
	status, traits, motion := w.status[index], &w.traits[index], &w.motion[index]
	half := 16 * (traits.Flying & 1)
	b.rank, b.intent, b.velocity, b.bearing = motion.Rank, motion.Intent, motion.Velocity, motion.Bearing
	b.stride, b.queued, b.pack, b.target = int32(w.strideOf(index)), w.progress[index].Queued, noPack, noUnit
	b.layer, b.meets, b.resists = 1<<((uint16(traits.Layer)+half)&31), uint32(^traits.Ignores)<<half, uint32(traits.Resists)<<half
	b.priority, b.state, b.bursting = traits.Priority, status.State, status.Flags.has(bursting)
	b.fixed, b.asleep, b.polite = false, !status.Flags.has(awake), false
	if b.stride == 0 || status.Flags.has(buried) || status.State == Holding && motion.KnockTicks == 0 {
		b.fixed, b.stride, b.rank, b.intent, b.velocity = true, 0, lastRank, spot{}, spot{}
	}
	if kind := w.order[index].Kind; kind.travels() {
		b.pack = w.packs.places[index]
		b.polite = kind.surrounds() && isPolite(&w.progress[index])
		if kind == toUnit {
			b.target = w.packs.list[b.pack].goal.unit
		}
	}
}
