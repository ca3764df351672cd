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
	// whole says that discs holds every unit. reach is that of a typical search.
	whole bool
	discs []nearby.Disc
	reach int64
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

// Open starts a step. If most units are awake the grid is to hold them all, so that another worker can
// build it at once. Until Move, units may be woken, but none may move, come or go.
func (s *Scene) Open() {
	awake, present := 0, 0
	for i := range s.Units.Status {
		flags := s.Units.Status[i].Flags
		present += int(one(flags.Has(unit.Present)))
		awake += int(one(flags&(unit.Present|unit.Awake) == unit.Present|unit.Awake))
	}
	if s.whole = 2*awake > present; s.whole {
		s.listDiscs(unit.Present)
		s.team.begin()
	}
}

// Move takes the units through a step, and returns whether any was awake, and the reports in the order of their rows.
func (s *Scene) Move(tick uint64) (moved bool, reports []Report) {
	if s.tick = tick; !s.whole {
		if s.listDiscs(unit.Present | unit.Awake); len(s.discs) == 0 {
			return false, nil
		}
		s.addSleepers()
		s.buildGrid()
	}
	s.team.share(gathering)
	s.team.share(moving)
	first := s.team.collect()
	for _, place := range first.chasers {
		first.closeUp(place)
	}
	slices.SortFunc(first.reports, func(a, b Report) int { return cmp.Compare(a.Unit, b.Unit) })
	return true, first.reports
}

// listDiscs lists the units that have all of some flags, and finds how far the mean one of them looks.
func (s *Scene) listDiscs(flags unit.Flags) {
	c, discs := s.Units, s.discs[:0]
	var radii, speeds int64
	for i := range c.Status {
		if c.Status[i].Flags&flags == flags {
			traits, at := &c.Traits[i], c.Position[i]
			discs = append(discs, nearby.Disc{X: at.X, Y: at.Y, Radius: traits.Radius, ID: int32(i)})
			radii, speeds = radii+int64(traits.Radius), speeds+int64(traits.Speed)
		}
	}
	count := int64(max(len(discs), 1))
	s.discs, s.reach = discs, radii/count+s.sight(radii/count, s.clock.Stride(int32(speeds/count)))
}

func (s *Scene) buildGrid() {
	s.grid.Build(s.discs, s.reach)
	s.bodies = slab.Resized(s.bodies, len(s.discs))
	s.signals = kernel.SceneOf(s.grid.Discs, s.bodies, &s.bodies[0].Signal)
}

// addSleepers adds those that may be within reach of a listed unit.
func (s *Scene) addSleepers() {
	reach := int64(2 * geom.One) // sleepers of a larger radius are always taken
	for _, disc := range s.discs {
		reach = max(reach, int64(disc.Radius)+s.sight(int64(disc.Radius), s.strideOf(disc.ID)))
	}
	shift := uint(bits.Len64(uint64(2 * reach)))
	clear(s.busy[:])
	for _, disc := range s.discs {
		for y := disc.Y>>shift - 1; y <= disc.Y>>shift+1; y++ {
			for x := disc.X>>shift - 1; x <= disc.X>>shift+1; x++ {
				s.busy[uint8(y)][uint8(x)/64] |= 1 << (uint8(x) % 64)
			}
		}
	}
	for i := range s.Units.Status {
		if s.Units.Status[i].Flags&(unit.Present|unit.Awake) != unit.Present {
			continue
		}
		disc := s.Units.Disc(int32(i))
		x, y := uint8(disc.X>>shift), uint8(disc.Y>>shift)
		if s.busy[y][x/64]>>(x%64)&1 != 0 || int64(disc.Radius) > reach {
			s.discs = append(s.discs, disc)
		}
	}
}
