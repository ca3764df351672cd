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
	"github.com/fixnav/fixnav/internal/base/wide"
	"github.com/fixnav/fixnav/internal/motion/kernel"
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
	// Its order never reaches a result. bodies runs beside its discs, and signals is both as the kernels see them.
	grid    nearby.Grid
	bodies  []body
	signals kernel.Scene
	// busy has a bit for each square of the map that an awake unit could look into, wrapped round.
	busy [busySide][busySide / 64]uint64
}

const busySide = 256

// timing is the clock, and the times that the rules use most, in ticks.
type timing struct {
	clock      unit.Clock
	mostStride int64
	// 2^yieldShift is at least twice yieldTicks.
	yieldTicks, headwayTicks             wide.Divisor
	yieldShift                           uint32
	sightTicks, lookTicks, courtesyTicks int64
}

// Start sets the clock and the number of goroutines, and forgets all that is not state.
func (s *Scene) Start(clock unit.Clock, workers int) {
	s.timing = timing{
		clock: clock, sightTicks: clock.Ticks(sightTime), lookTicks: clock.Ticks(lookTime), courtesyTicks: clock.Ticks(courtesyTime),
		yieldTicks: wide.DivisorOf(clock.Ticks(yieldTime)), headwayTicks: wide.DivisorOf(clock.Ticks(headwayTime)),
		yieldShift: uint32(bits.Len64(uint64(2 * clock.Ticks(yieldTime)))),
	}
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
	s.signals = kernel.SceneOf(s.grid.Discs, s.bodies, &s.bodies[0].Signal)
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
