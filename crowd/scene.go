package crowd

import (
	"math/bits"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/motion/nearby"
)

// scene is the units that take part in a step, as they were when it began: those awake, and the
// sleepers near them. Movers see each other only through it. It is sorted by place on the map, so
// that neighbours are neighbours in memory too.
type scene struct {
	awake, asleep []int32
	// resting lists the sleepers at points.
	resting []int32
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
	intent, velocity unit.Spot
	stride, queued   int32
	// pack is the place of its pack, or noPack. target is the row of the unit it follows, or noUnit.
	pack, target int32
	// layer has the bit of its layer, in the upper half if it flies. meets has those that it avoids.
	layer, meets, resists uint32
	bearing               unit.Bearing
	priority              uint8
	state                 unit.State
	// fixed says that nothing moves it.
	fixed, asleep, polite, bursting bool
}

const noPack = -1

// listAwake lists who is awake and who is not, and reports whether anyone is.
func (w *World) listAwake() bool {
	r := &w.scene
	r.awake, r.asleep = r.awake[:0], r.asleep[:0]
	for i, status := range w.units.Status {
		switch {
		case !status.Flags.Has(unit.Present):
		case status.Flags.Has(unit.Awake):
			r.awake = append(r.awake, int32(i))
		default:
			r.asleep = append(r.asleep, int32(i))
		}
	}
	return len(r.awake) > 0
}

// buildGrid fills the scene.
func (w *World) buildGrid() {
	r := &w.scene
	r.discs = r.discs[:0]
	var total, longest int64
	for _, index := range r.awake {
		disc := w.units.Disc(index)
		reach := int64(disc.Radius) + w.sight(int64(disc.Radius), w.strideOf(index))
		r.discs, total, longest = append(r.discs, disc), total+reach, max(longest, reach)
	}
	w.addSleepers(longest)
	r.grid.Build(r.discs, total/int64(len(r.awake)))
	r.bodies = resized(r.bodies, len(r.discs))
	w.team.share(gathering)
	w.wallCache.resize(len(w.units.Status))
}

// addSleepers adds the sleepers that may be within reach of an awake unit.
func (w *World) addSleepers(reach int64) {
	r := &w.scene
	if len(r.asleep) <= len(r.awake) {
		for _, index := range r.asleep {
			r.discs = append(r.discs, w.units.Disc(index))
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
		disc := w.units.Disc(index)
		x, y := uint8(disc.X>>shift), uint8(disc.Y>>shift)
		if r.busy[y][x/64]>>(x%64)&1 != 0 || int64(disc.Radius) > reach {
			r.discs = append(r.discs, disc)
		}
	}
}

// strideOf returns the farthest that a unit may go in this step.
func (w *World) strideOf(index int32) int64 {
	if motion := &w.units.Motion[index]; motion.IsKnocked() {
		_, length := geom.Polar(motion.Course.Point())
		return length
	}
	return w.clock.Stride(w.units.Traits[index].Speed)
}

func (w *World) gather(b *body, index int32) {
	status, traits, motion := w.units.Status[index], &w.units.Traits[index], &w.units.Motion[index]
	half := 16 * (traits.Flying & 1)
	b.rank, b.intent, b.velocity, b.bearing = rank(motion.Rank), motion.Intent, motion.Velocity, motion.Bearing
	b.stride, b.queued, b.pack, b.target = int32(w.strideOf(index)), w.units.Progress[index].Queued, noPack, noUnit
	b.layer, b.meets, b.resists = 1<<((uint16(traits.Layer)+half)&31), uint32(^traits.Ignores)<<half, uint32(traits.Resists)<<half
	b.priority, b.state, b.bursting = traits.Priority, status.State, status.Flags.Has(unit.Bursting)
	b.fixed, b.asleep, b.polite = false, !status.Flags.Has(unit.Awake), false
	if b.stride == 0 || status.Flags.Has(unit.Buried) || status.State == unit.Holding && !motion.IsKnocked() {
		b.fixed, b.stride, b.rank, b.intent, b.velocity = true, 0, lastRank, unit.Spot{}, unit.Spot{}
	}
	if kind := w.units.Order[index].Kind; kind.Travels() {
		b.pack = w.packs.places[index]
		b.polite = kind.Surrounds() && isPolite(&w.units.Progress[index])
		if kind == unit.ToUnit {
			b.target = w.packs.list[b.pack].goal.unit
		}
	}
}
