package scene

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/navmesh"
)

// Run is a scene being played. All that changes is in the World, so it may be
// restored to any tick, or replaced by another that has been.
type Run struct {
	Scene *Scene
	Mesh  *navmesh.Mesh
	World *crowd.World
	// Units holds the handles in the scene's order. A unit's Tag is the index of its group.
	Units []crowd.UnitID

	members map[string][]crowd.UnitID
	// tags holds the Tag of the building that each order builds or demolishes.
	tags []uint64
}

// Start builds the scene's mesh and puts its units into a new world.
// The scene's tick rate replaces that of config.
func (s *Scene) Start(config crowd.Config) (*Run, error) {
	mesh, err := navmesh.Build(s.Outline)
	if err != nil {
		return nil, err
	}
	return s.StartOn(mesh, config)
}

// StartOn is Start on a mesh that was already built from the scene's outline.
func (s *Scene) StartOn(mesh *navmesh.Mesh, config crowd.Config) (*Run, error) {
	config.TickRate = s.TickRate
	world, err := crowd.NewWorld(mesh, config)
	if err != nil {
		return nil, err
	}
	run := &Run{Scene: s, Mesh: mesh, World: world, members: map[string][]crowd.UnitID{}, tags: buildingTags(s.Orders)}
	for index, group := range s.Groups {
		for i, position := range group.At {
			id, err := world.Add(crowd.UnitDef{Position: position, Radius: group.Radius, Speed: group.Speed, Tag: uint64(index)})
			if err != nil {
				return nil, fmt.Errorf("groups[%d].at[%d]: %w", index, i, err)
			}
			run.Units = append(run.Units, id)
		}
		run.members[group.Name] = run.Units[len(run.Units)-len(group.At):]
	}
	return run, nil
}

func buildingTags(orders []Order) []uint64 {
	tags, latest := make([]uint64, len(orders)), map[string]uint64{}
	for i, order := range orders {
		if order.Build != "" {
			latest[order.Build] = uint64(i) + 1
		}
		tags[i] = latest[cmp.Or(order.Build, order.Demolish)]
	}
	return tags
}

// Members returns the handles of a group's units.
func (r *Run) Members(group string) []crowd.UnitID { return r.members[group] }

// BuildingTag returns the Tag of the building that one of the scene's orders builds or demolishes.
func (r *Run) BuildingTag(order int) uint64 { return r.tags[order] }

// Tick returns the number of the next tick, which is how many have been played.
func (r *Run) Tick() int { return int(r.World.Tick()) }

// Done reports whether every tick has been played.
func (r *Run) Done() bool { return r.Tick() >= r.Scene.Ticks }

// Step applies the orders of the next tick and steps the world.
func (r *Run) Step() error {
	if err := r.Apply(r.World, r.Tick()); err != nil {
		return err
	}
	r.World.Step()
	return nil
}

// Apply gives the orders of a tick to any world that holds the scene's units.
func (r *Run) Apply(world *crowd.World, tick int) error {
	orders := r.Scene.Orders
	first, _ := slices.BinarySearchFunc(orders, tick, func(o Order, tick int) int { return cmp.Compare(o.Tick, tick) })
	for i := first; i < len(orders) && orders[i].Tick == tick; i++ {
		if err := r.give(world, &orders[i], r.tags[i]); err != nil {
			return fmt.Errorf("tick %d: %w", tick, err)
		}
	}
	return nil
}

func (r *Run) give(world *crowd.World, order *Order, tag uint64) error {
	members := r.members[order.Group]
	switch {
	case order.Build != "":
		_, err := world.AddBuilding(navmesh.ObstacleDef{Polygon: order.Polygon, Tag: tag})
		return err
	case order.Demolish != "":
		return world.RemoveBuilding(findBuilding(world, tag))
	case order.Hold:
		return world.Hold(members...)
	case order.Stop:
		return world.Stop(members...)
	case order.Move != nil:
		return world.Order(crowd.Order{Target: crowd.Point(*order.Move)}, members...)
	}
	for i, goal := range order.MoveEach {
		if err := world.Order(crowd.Order{Target: crowd.Point(goal)}, members[i:i+1]...); err != nil {
			return err
		}
	}
	return nil
}

func findBuilding(world *crowd.World, tag uint64) (found navmesh.ObstacleID) {
	for handle, def := range world.Buildings() {
		if def.Tag == tag {
			return handle
		}
	}
	return found
}
