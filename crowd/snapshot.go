package crowd

import (
	"cmp"
	"fmt"

	"github.com/fixnav/fixnav/crowd/internal/route"
	"github.com/fixnav/fixnav/crowd/internal/terrain"
	"github.com/fixnav/fixnav/state"
)

// Capacity is how much a world is expected to hold at most. It sizes buffers, and is never a limit.
type Capacity struct {
	// Units counts the most units that have lived at once. Each may have a route of its own.
	Units int
	// QueuedOrders counts those of all units together, suspended ones included.
	QueuedOrders int
	// Buildings and BuildingVertices count the buildings, and the points of all their polygons.
	Buildings, BuildingVertices int
	// Fields and FieldGoals count the fields made by AddField, and all their goals.
	Fields, FieldGoals int
	// Events counts those of one step beyond one for each unit.
	Events int
	// Formations and FormationSlots count the formations made by AddFormation, and all their slots.
	Formations, FormationSlots int
	// Links counts those made by AddLink, and the level's own.
	Links int
}

func (c Capacity) check() error {
	err := cmp.Or(
		checkCount("units", c.Units, MaxUnits), checkCount("queued orders", c.QueuedOrders, MaxUnits),
		checkCount("buildings", c.Buildings, MaxUnits), checkCount("building vertices", c.BuildingVertices, MaxUnits),
		checkCount("fields", c.Fields, MaxUnits), checkCount("field goals", c.FieldGoals, MaxUnits),
		checkCount("events", c.Events, MaxUnits),
		checkCount("formations", c.Formations, MaxUnits), checkCount("formation slots", c.FormationSlots, MaxUnits), checkCount("links", c.Links, MaxUnits),
	)
	if err != nil {
		return fmt.Errorf("crowd: capacity: %w", err)
	}
	return nil
}

func (c Capacity) limits() []state.Limit {
	return []state.Limit{
		{Path: "units", Max: c.Units},
		{Path: "vacant", Max: c.Units},
		{Path: "units.details", Max: c.Units},
		{Path: "routes", Max: c.Units},
		{Path: "routes.stations", Max: c.Units*route.StationsPerUnit + route.SpareStations},
		{Path: "edits", Max: terrain.MaxEdits},
		{Path: "formations", Max: c.Formations},
		{Path: "formations.slots", Max: c.FormationSlots},
		{Path: "units.later", Max: c.QueuedOrders},
		{Path: "events", Max: c.Units + c.Events},
		{Path: "fields", Max: c.Fields},
		{Path: "fields.goals", Max: c.FieldGoals},
		{Path: "buildings.obstacles", Max: c.Buildings},
		{Path: "buildings.obstacles.polygon", Max: c.BuildingVertices},
		{Path: "buildings.terrain.obstacles", Max: c.Buildings},
		{Path: "buildings.terrain.links", Max: c.Links},
	}
}

// Describe adds the world's state to a description, so that a game can keep it in one snapshot
// with its own: g.Nest("world", world.Describe).
func (w *World) Describe(g *state.Group) {
	g.Migrate(stateVersion, w.migration)
	g.Require("tick_rate", uint64(w.clock.Rate))
	state.Value(g, "tick", &w.tick)
	state.Value(g, "planner", &w.planner.Account)

	units := g.Table("units")
	state.Column(units, "status", &w.units.Status)
	state.Column(units, "position", &w.units.Position)
	state.Column(units, "traits", &w.units.Traits)
	state.Column(units, "tag", &w.units.Tag)
	state.Column(units, "motion", &w.units.Motion)
	state.Column(units, "order", &w.units.Order)
	state.Column(units, "progress", &w.units.Progress)
	state.PoolColumn(units, "details", &w.units.Details)
	state.PoolColumn(units, "later", &w.units.Later)
	state.Slice(g, "vacant", &w.units.Vacant)

	state.Slice(g, "events", &w.events.list)
	state.Value(g, "events_published", &w.events.published)

	fields := g.Table("fields")
	state.Column(fields, "generation", &w.groups.Sets.Generation)
	state.PoolColumn(fields, "goals", &w.groups.Sets.Goals)

	routes := g.Table("routes")
	state.Column(routes, "route", &w.planner.Table.Routes)
	state.PoolColumn(routes, "stations", &w.planner.Table.Stations)
	state.PoolColumn(g.Table("formations"), "slots", &w.groups.Formations)

	state.Slice(g, "edits", &w.terrain.Edits)
	g.Nest("buildings", w.terrain.Layer.Describe)
	g.Check(w.checkState)
	g.OnRestore(w.finder.Outdate)
	g.OnRestore(w.terrain.CatchUp)
}

// AppendSnapshot appends the world's whole state to dst. The bytes are the same on every
// platform, and hold nothing of the level but its hash. state.Dump and state.Diff can read them.
func (w *World) AppendSnapshot(dst []byte) []byte { return w.description.AppendSnapshot(dst) }

// Restore sets the world to a snapshot of any world with the same mesh and tick rate, made by
// this release or an earlier one. Handles survive it. An error wraps one of package state's, and changes nothing.
func (w *World) Restore(snapshot []byte) error {
	if err := w.description.Restore(snapshot); err != nil {
		return fmt.Errorf("crowd: restore: %w", err)
	}
	return nil
}

// Hash returns a hash of the whole state, for telling whether two machines agree.
func (w *World) Hash() uint64 { return w.description.Hash() }

// MaxSnapshotSize returns the size of the largest snapshot of a world within a capacity.
func (w *World) MaxSnapshotSize(capacity Capacity) (int, error) {
	if err := capacity.check(); err != nil {
		return 0, err
	}
	return w.description.MaxSize(capacity.limits()...)
}
