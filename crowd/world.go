package crowd

import (
	"cmp"
	"errors"
	"fmt"
	"iter"

	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/route"
	"github.com/fixnav/fixnav/crowd/internal/steer"
	"github.com/fixnav/fixnav/crowd/internal/terrain"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/state"
)

// SimulationVersion rises whenever the same calls give a different result than before.
// Peers, and a recording and its player, must agree on it.
const SimulationVersion = 2

// DefaultPlanningBudget is the work that a step may spend on planning, unless Config says otherwise.
const DefaultPlanningBudget = 30_000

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
	// navmesh.Path.Work. The default is DefaultPlanningBudget. It changes results,
	// so all peers must use the same, but a snapshot restores into a world with another.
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
	clock  unit.Clock
	tick   uint64
	events events

	// Each part knows which of its fields are state. All else can be dropped at any moment.
	units   unit.Columns
	groups  group.Table
	terrain *terrain.Terrain
	planner route.Planner
	scene   steer.Scene
	finder  unit.Finder

	description *state.Description
	query       *navmesh.Query
	reserved    int
	// The rest is scratch.
	found, resting []int32
	editing        UnitDef
	checking       []bool
	drawn          []fixmath.Vec2
}

// NewWorld returns an empty world on a mesh, which any number of worlds may share.
func NewWorld(mesh *navmesh.Mesh, config Config) (*World, error) {
	if mesh == nil {
		return nil, errors.New("crowd: the mesh is nil")
	}
	if err := cmp.Or(config.check(), config.Reserve.check()); err != nil {
		return nil, err
	}
	w := &World{clock: unit.Clock{Rate: int64(cmp.Or(config.TickRate, 30))}, terrain: terrain.New(mesh)}
	w.query = w.terrain.Layer.NewQuery()
	w.groups = group.Table{Units: &w.units, Buildings: w.terrain.Layer, Clock: w.clock}
	w.planner = route.Planner{
		Units: &w.units, Groups: &w.groups, Terrain: w.terrain, Finder: &w.finder, Clock: w.clock,
		Budget: int64(cmp.Or(config.PlanningBudget, DefaultPlanningBudget)),
	}
	w.scene.Units, w.scene.Groups, w.scene.Routes, w.scene.Terrain = &w.units, &w.groups, &w.planner.Table, w.terrain
	w.scene.Start(w.clock, max(config.Workers, 1))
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
	w.scene.Reserve(rows)
	w.terrain.Reserve(rows)
	w.groups.Reserve(rows)
}

// Tick returns the number of steps taken.
func (w *World) Tick() uint64 { return w.tick }

// TickRate returns the number of steps in a second.
func (w *World) TickRate() int { return int(w.clock.Rate) }

// Query returns the world's query, for the game's own questions about the ground. It always
// sees the current buildings, and nothing asked of it changes the simulation.
func (w *World) Query() *navmesh.Query { return w.query }

// Walls yields the borders of the walkable ground, those of buildings included.
func (w *World) Walls() iter.Seq[fixmath.Segment] { return w.terrain.Layer.Walls() }
