package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/internal/tool/army"
	"github.com/fixnav/fixnav/navmesh"
)

// Run is a scene being played. Beside the World it keeps only the handles that its orders have made, so the world
// may be restored to any tick that the run has reached, or replaced by another that has been.
type Run struct {
	Scene *Scene
	Mesh  *navmesh.Mesh
	World *crowd.World
	// Units holds each unit's handle at its number, or zero until the run has spawned it.
	// Unless the scene gives one, a unit's Tag is the index of its group.
	Units []crowd.UnitID
	// Calls are those that the last Apply made.
	Calls []army.Call

	roster *roster
	// made holds the handle of the building, link or field of each order that makes one. Its Tag is that index plus 1.
	made []uint64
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
	run := &Run{Scene: s, Mesh: mesh, World: world, roster: newRoster(s.Groups, s.Orders), made: make([]uint64, len(s.Orders))}
	for index, group := range s.Groups {
		for i, call := range spawnCalls(&group, index) {
			id, err := world.Add(call.Def)
			if err != nil {
				return nil, fmt.Errorf("groups[%d].at[%d]: %w", index, i, err)
			}
			run.Units = append(run.Units, id)
		}
	}
	run.Units = resized(run.Units, len(run.Units), run.roster.units)
	return run, nil
}

// resized keeps the first of some handles, and adds zeros up to a length.
func resized[ID ~uint64](ids []ID, kept, length int) []ID {
	return append(ids[:kept], make([]ID, length-kept)...)
}

// Members returns the handles of a group's units.
func (r *Run) Members(group string) []crowd.UnitID {
	members := r.roster.members[group]
	return r.Units[members.first:][:members.count]
}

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

// CountBefore returns how many of the scene's orders come before a tick.
func (s *Scene) CountBefore(tick int) int {
	count, _ := slices.BinarySearchFunc(s.Orders, tick, func(o Order, tick int) int { return cmp.Compare(o.Tick, tick) })
	return count
}

// Apply does all that comes before the step of a tick, to any world that holds the scene's units.
func (r *Run) Apply(world *crowd.World, tick int) error {
	if err := r.GiveOrders(world, tick); err != nil {
		return err
	}
	return r.Fight(world)
}

// GiveOrders is the first half of Apply, and Fight the second.
func (r *Run) GiveOrders(world *crowd.World, tick int) error {
	r.Calls = r.Calls[:0]
	for i, end := r.Scene.CountBefore(tick), r.Scene.CountBefore(tick+1); i < end; i++ {
		if err := r.perform(world, i); err != nil {
			return fmt.Errorf("tick %d: %w", tick, err)
		}
	}
	return nil
}

func (r *Run) perform(world *crowd.World, index int) error {
	order := &r.Scene.Orders[index]
	calls := r.calls(world, index)
	for i := range calls {
		handle, err := calls[i].Apply(world)
		if err != nil && !errors.As(err, new(*crowd.DeadError)) {
			return err
		}
		if r.made[index] = handle; order.Spawn != nil {
			r.Members(order.Spawn.Name)[i] = crowd.UnitID(handle)
		}
	}
	r.Calls = append(r.Calls, calls...)
	return nil
}

// Fork returns a run with the same world, whose scene has only the first few of the orders.
func (r *Run) Fork(orders int) *Run {
	s := *r.Scene
	s.Orders = slices.Clone(s.Orders[:orders])
	roster := newRoster(s.Groups, s.Orders)
	return &Run{Scene: &s, Mesh: r.Mesh, World: r.World, Units: slices.Clone(r.Units[:roster.units]), roster: roster, made: slices.Clone(r.made[:orders])}
}

// Give carries out an order now, and adds it to the scene, whose other orders must all have been applied.
// If it fails after its names were found sound, the run has to be dropped, and the world restored.
func (r *Run) Give(order Order) error {
	order.Tick, r.Calls = r.Tick(), r.Calls[:0]
	if err := r.Plan(order); err != nil {
		return err
	}
	return r.perform(r.World, len(r.made)-1)
}

// Plan adds an order to the end of the scene, unless it names what will not be there.
func (r *Run) Plan(order Order) error {
	if wrong := r.roster.check(&order); wrong.err != nil {
		return wrong.err
	}
	r.roster.admit(&order)
	r.Scene.Orders, r.made = append(r.Scene.Orders, order), append(r.made, 0)
	r.Units = resized(r.Units, len(r.Units), r.roster.units)
	return nil
}
