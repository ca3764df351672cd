package crowd

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math/bits"
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/state"
)

// SimulationVersion rises whenever the same calls give a different result than before.
// Peers, and a recording and its player, must agree on it.
const SimulationVersion = 1

// Limits on a Config.
const (
	MaxTickRate = 1000
	MaxWorkers  = 256
)

// Config sets up a world. Its zero value works.
type Config struct {
	// TickRate is the number of steps in a second. The default is 30.
	TickRate int
	// PlanningBudget is the work that a step may spend on paths and fields, in the units of
	// navmesh.Path.Work. The default is DefaultPlanningBudget. Like TickRate, it changes
	// results, so all peers must use the same.
	PlanningBudget int
	// Workers is how many goroutines share a step. It never changes a result.
	// With 0 or 1, the caller does it all. None outlives its step.
	Workers int
	// Reserve sizes the state in advance.
	Reserve Capacity
}

func (c Config) check() error {
	switch {
	case c.TickRate < 0 || c.TickRate > MaxTickRate:
		return fmt.Errorf("crowd: tick rate %d is %w: want 0 to %d", c.TickRate, navmesh.ErrOutOfRange, MaxTickRate)
	case c.Workers < 0 || c.Workers > MaxWorkers:
		return fmt.Errorf("crowd: %d workers is %w: want 0 to %d", c.Workers, navmesh.ErrOutOfRange, MaxWorkers)
	case c.PlanningBudget < 0:
		return fmt.Errorf("crowd: planning budget %d is %w: want 0 or more", c.PlanningBudget, navmesh.ErrOutOfRange)
	}
	return nil
}

// World is a level with units and buildings on it. Only one goroutine may use it at a time,
// even to read. The zero value is not usable: call NewWorld.
type World struct {
	base *navmesh.Mesh
	timing

	// The state.
	tick     uint64
	units    unit.Columns
	layer    *navmesh.Layer
	goalSets goalSets
	events   events
	account  account

	// All else is derived from the state, and can be dropped at any moment.
	description *state.Description
	query       *navmesh.Query
	terrain     terrain
	holders     holders
	packs       packs
	fields      fields
	planner     planner
	scene       scene
	team        team
	finder      finder
	wallCache   wallCache
	ejector     ejector
	editing     UnitDef
	reserved    int
	checking    []bool
}

// timing is the clock, and the times that the rules use most, in ticks.
type timing struct {
	clock unit.Clock
	// yieldTicks is yieldTime, and 2^yieldShift is at least twice that.
	yieldTicks                          int64
	yieldShift                          uint
	headwayTicks, sightTicks, lookTicks int64
}

func newTiming(rate int64) timing {
	c := timing{clock: unit.Clock{Rate: rate}}
	c.yieldTicks = c.clock.Ticks(yieldTime)
	c.headwayTicks, c.sightTicks = c.clock.Ticks(headwayTime), c.clock.Ticks(sightTime)
	c.lookTicks = c.clock.Ticks(lookTime)
	c.yieldShift = uint(bits.Len64(uint64(2 * c.yieldTicks)))
	return c
}

// NewWorld returns an empty world on a mesh, which any number of worlds may share.
func NewWorld(mesh *navmesh.Mesh, config Config) (*World, error) {
	if mesh == nil {
		return nil, errors.New("crowd: the mesh is nil")
	}
	if err := cmp.Or(config.check(), config.Reserve.check()); err != nil {
		return nil, err
	}
	w := &World{base: mesh, timing: newTiming(int64(cmp.Or(config.TickRate, 30))), layer: mesh.NewLayer()}
	w.query = w.layer.NewQuery()
	w.terrain.query = w.layer.NewQuery()
	w.planner.budget = int64(cmp.Or(config.PlanningBudget, DefaultPlanningBudget))
	w.team.hire(w, max(config.Workers, 1))
	var err error
	if w.description, err = state.Describe(w.Describe); err != nil {
		return nil, err
	}
	if err := w.description.Reserve(config.Reserve.limits()...); err != nil {
		return nil, err
	}
	w.reserveCaches(config.Reserve.Units)
	return w, nil
}

// reserveCaches grows what a step needs for each unit, so that the step after an army
// has been added does not spend its time on fresh memory.
func (w *World) reserveCaches(rows int) {
	if rows <= w.reserved {
		return
	}
	w.reserved = rows
	r := &w.scene
	r.awake, r.asleep, w.planner.asking = fresh(r.awake, rows), fresh(r.asleep, rows), fresh(w.planner.asking, rows)
	r.discs, r.bodies = fresh(r.discs, rows), fresh(r.bodies, rows)
	w.wallCache = wallCache{clearings: fresh(w.wallCache.clearings, rows), surroundings: fresh(w.wallCache.surroundings, rows)}
	w.packs.keys, w.packs.list, w.packs.heads = fresh(w.packs.keys, rows), fresh(w.packs.list, rows), nil
}

// fresh returns an empty slice with room for so many zero values, whose memory has been touched.
func fresh[T any](s []T, capacity int) []T {
	s = resized(s[:0], capacity)
	clear(s[:cap(s)])
	return s[:0]
}

// resized returns s with the given length. New values are whatever its memory held.
func resized[T any](s []T, length int) []T {
	return slices.Grow(s, max(length-len(s), 0))[:length]
}

// Tick returns the number of steps taken.
func (w *World) Tick() uint64 { return w.tick }

// TickRate returns the number of steps in a second.
func (w *World) TickRate() int { return int(w.clock.Rate) }

// Query returns the world's query, for the game's own questions about the ground. It always
// sees the current buildings, and nothing asked of it changes the simulation.
func (w *World) Query() *navmesh.Query { return w.query }

// Walls yields the borders of the walkable ground, those of buildings included.
func (w *World) Walls() iter.Seq[fixmath.Segment] { return w.layer.Walls() }
