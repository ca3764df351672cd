// Package steer is the rules of movement. It takes each unit that is awake through one step, by what
// the unit, its neighbours and its walls were when the step began.
package steer

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/route"
	"github.com/fixnav/fixnav/crowd/internal/terrain"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/slab"
	"github.com/fixnav/fixnav/internal/motion/nearby"
)

// Scene is the units that take part in a step: those awake, and the sleepers near them.
type Scene struct {
	Units   *unit.Columns
	Groups  *group.Table
	Routes  *route.Table
	Terrain *terrain.Terrain

	timing
	tick uint64
	team team
	cache
}

type cache struct {
	awake, asleep []int32
	discs         []nearby.Disc
	// grid is sorted by place on the map, so that neighbours are neighbours in memory too.
	// Its order never reaches a result. bodies runs beside its discs.
	grid   nearby.Grid
	bodies []body
	// busy has a bit for each square of the map that an awake unit could look into, wrapped round.
	busy [busySide][busySide / 64]uint64
}

const busySide = 256

// timing is the clock, and the times that the rules use most, in ticks.
type timing struct {
	clock      unit.Clock
	mostStride int64
	// yieldTicks is yieldTime, and 2^yieldShift is at least twice that.
	yieldTicks                                         int64
	yieldShift                                         uint
	headwayTicks, sightTicks, lookTicks, courtesyTicks int64
}

// body is all that others know of a unit.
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
	// stuck says that it has long stood on its way, advances that it is getting on, and placed that it has a goal of its own.
	stuck, advances, placed bool
	// skirts is 1 or -1 if it goes round units, clockwise or not.
	skirts int8
}

const noGroup = -1

// meets reports whether two units are in each other's way: unless each ignores the other.
func (b *body) meets(other *body) bool { return b.minds&other.layer|other.minds&b.layer != 0 }

func (b *body) isMateOf(other *body) bool { return b.group == other.group && !b.placed }

// Start sets the clock and the number of goroutines, and forgets all that is not state.
func (s *Scene) Start(clock unit.Clock, workers int) {
	s.timing = timing{
		clock: clock, yieldTicks: clock.Ticks(yieldTime), headwayTicks: clock.Ticks(headwayTime),
		sightTicks: clock.Ticks(sightTime), lookTicks: clock.Ticks(lookTime), courtesyTicks: clock.Ticks(courtesyTime),
	}
	s.yieldShift = uint(bits.Len64(uint64(2 * s.yieldTicks)))
	s.mostStride = clock.Stride(unit.MaxSpeed * geom.One)
	s.cache = cache{}
	s.team.hire(s, workers)
}

// Reserve makes room for so many units.
func (s *Scene) Reserve(rows int) {
	s.awake, s.asleep = slab.Touched(s.awake, rows), slab.Touched(s.asleep, rows)
	s.discs, s.bodies = slab.Touched(s.discs, rows), slab.Touched(s.bodies, rows)
}

// Report is the end of a unit's way, which the caller passes on because that writes beyond the unit's own row.
type Report struct {
	Unit int32
	// State is Arrived or Blocked.
	State unit.State
	// News says that the game must be told, and GoesOn that the unit's next order is to begin.
	News, GoesOn bool
	// Link, unless zero, is one that the unit enters. Then all else is zero.
	Link uint64
}

// Move takes the units through a step, and returns whether any was awake, and the reports in the order of their rows.
func (s *Scene) Move(tick uint64) (moved bool, reports []Report) {
	if s.tick = tick; !s.listAwake() {
		return false, nil
	}
	s.buildGrid()
	s.team.share(gathering)
	s.team.share(moving)
	first := s.team.collect()
	for _, place := range first.chasers {
		first.closeUp(place)
	}
	slices.SortFunc(first.reports, func(a, b Report) int { return cmp.Compare(a.Unit, b.Unit) })
	return true, first.reports
}

// listAwake lists who is awake and who is not, and reports whether anyone is.
func (s *Scene) listAwake() bool {
	s.awake, s.asleep = s.awake[:0], s.asleep[:0]
	for i, status := range s.Units.Status {
		switch {
		case !status.Flags.Has(unit.Present):
		case status.Flags.Has(unit.Awake):
			s.awake = append(s.awake, int32(i))
		default:
			s.asleep = append(s.asleep, int32(i))
		}
	}
	return len(s.awake) > 0
}

func (s *Scene) buildGrid() {
	s.discs = s.discs[:0]
	var total, longest int64
	for _, index := range s.awake {
		disc := s.Units.Disc(index)
		reach := int64(disc.Radius) + s.sight(int64(disc.Radius), s.strideOf(index))
		s.discs, total, longest = append(s.discs, disc), total+reach, max(longest, reach)
	}
	s.addSleepers(longest)
	s.grid.Build(s.discs, total/int64(len(s.awake)))
	s.bodies = slab.Resized(s.bodies, len(s.discs))
}

// addSleepers adds those that may be within reach of an awake unit.
func (s *Scene) addSleepers(reach int64) {
	if len(s.asleep) <= len(s.awake) {
		for _, index := range s.asleep {
			s.discs = append(s.discs, s.Units.Disc(index))
		}
		return
	}
	reach = max(reach, 2*geom.One) // sleepers of a larger radius are always taken
	shift := uint(bits.Len64(uint64(2 * reach)))
	clear(s.busy[:])
	for _, disc := range s.discs {
		for y := disc.Y>>shift - 1; y <= disc.Y>>shift+1; y++ {
			for x := disc.X>>shift - 1; x <= disc.X>>shift+1; x++ {
				s.busy[uint8(y)][uint8(x)/64] |= 1 << (uint8(x) % 64)
			}
		}
	}
	for _, index := range s.asleep {
		disc := s.Units.Disc(index)
		x, y := uint8(disc.X>>shift), uint8(disc.Y>>shift)
		if s.busy[y][x/64]>>(x%64)&1 != 0 || int64(disc.Radius) > reach {
			s.discs = append(s.discs, disc)
		}
	}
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

func (s *Scene) gather(b *body, index int32) {
	c := s.Units
	status, traits, motion, progress := c.Status[index], &c.Traits[index], &c.Motion[index], &c.Progress[index]
	half := 16 * uint16(traits.Flying&1)
	b.rank, b.intent, b.velocity, b.bearing = rank(motion.Rank), motion.Intent, motion.Velocity, motion.Bearing
	b.stride, b.queued, b.group, b.target = int32(s.strideOf(index)), progress.Queued, noGroup, group.NoUnit
	b.layer, b.minds, b.resists = 1<<((uint16(traits.Layer)+half)&31), uint32(^traits.Ignores)<<half, uint32(traits.Resists)<<half
	b.priority, b.state, b.stacked = traits.Priority, status.State, status.Flags.Has(unit.Stacked)
	b.fixed, b.asleep, b.polite, b.advances, b.skirts = false, !status.Flags.Has(unit.Awake), false, false, 0
	b.stuck, b.placed = int64(progress.Stall) >= s.courtesyTicks, progress.Marks.Has(unit.Placed)
	if b.stride == 0 || status.Flags.Has(unit.Buried) || status.State == unit.Holding && !motion.IsKnocked() {
		b.fixed, b.stride, b.rank, b.intent, b.velocity = true, 0, lastRank, unit.Spot{}, unit.Spot{}
	}
	if kind := c.Order[index].Kind; kind.Travels() {
		b.group = s.Groups.PlaceOf(index)
		b.advances = status.State == unit.Moving && progress.Advances() && !progress.Marks.Has(unit.Returning)
		b.polite = kind.Surrounds() && progress.Marks.Has(unit.Planned) && !progress.Marks.Has(unit.Wedging|unit.Partial)
		if kind == unit.ToUnit {
			b.target = s.Groups.At(b.group).Goal.Unit
		}
		if status.Flags.Has(unit.Skirting) {
			if b.skirts = -1; status.Flags.Has(unit.Clockwise) {
				b.skirts = 1
			}
		}
	}
}
