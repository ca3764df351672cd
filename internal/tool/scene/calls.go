package scene

import (
	"slices"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/army"
	"github.com/fixnav/fixnav/navmesh"
)

// calls turns one of the scene's orders into the calls that carry it out on a world as it is now.
func (r *Run) calls(world *crowd.World, index int) []army.Call {
	o, maker, tag := &r.Scene.Orders[index], r.roster.makers[index], uint64(index)+1
	switch {
	case o.Spawn != nil:
		return spawnCalls(o.Spawn, r.roster.members[o.Spawn.Name].group)
	case o.Build != "":
		return []army.Call{{Method: "AddBuilding", Obstacle: r.Scene.Obstacle(o, tag)}}
	case o.Link != "":
		return []army.Call{{Method: "AddLink", Link: o.LinkDef(tag)}}
	case o.Field != "":
		return []army.Call{{Method: "AddField", Points: o.Goals}}
	case o.SetKeys != "":
		return []army.Call{{Method: "SetKeys", Handle: r.handle(world, maker), Obstacle: navmesh.ObstacleDef{Keys: navmesh.Keys(o.Keys)}}}
	case o.Demolish == "":
		return r.commands(world, o, maker)
	case r.Scene.Orders[maker].Link != "":
		return []army.Call{{Method: "RemoveLink", Handle: r.made[maker]}}
	case r.Scene.Orders[maker].Field != "":
		return []army.Call{{Method: "RemoveField", Handle: r.made[maker]}}
	}
	return []army.Call{{Method: "RemoveBuilding", Handle: r.handle(world, maker)}}
}

// handle returns that of an order's building. A run that went on from another's snapshot finds it by its tag.
func (r *Run) handle(world *crowd.World, maker int) uint64 {
	if r.made[maker] == 0 {
		for id, def := range world.Buildings() {
			if def.Tag == uint64(maker)+1 {
				return uint64(id)
			}
		}
	}
	return r.made[maker]
}

func spawnCalls(group *Group, index int) []army.Call {
	calls := make([]army.Call, len(group.At))
	for i, position := range group.At {
		calls[i] = army.Call{Method: "Add", Def: group.Over(crowd.UnitDef{Position: position, Tag: uint64(index)})}
	}
	return calls
}

// Obstacle returns the building that an order makes.
func (s *Scene) Obstacle(o *Order, tag uint64) navmesh.ObstacleDef {
	def := navmesh.ObstacleDef{Polygon: o.Polygon, Keys: navmesh.Keys(o.Keys), Tag: tag}
	if o.Kind != "" {
		def.Kind = navmesh.Kind(slices.Index(s.Kinds, o.Kind))
	}
	return def
}

// LinkDef returns the link that the order makes.
func (o *Order) LinkDef(tag uint64) navmesh.LinkDef {
	return navmesh.LinkDef{
		From: o.Ends[0], To: o.Ends[1], TwoWay: o.TwoWay, Price: o.Price, Duration: o.Duration,
		Keys: navmesh.Keys(o.Keys), Profiles: navmesh.Profiles(o.Profiles), Tag: tag,
	}
}

// commands is calls for an order to units.
func (r *Run) commands(world *crowd.World, o *Order, maker int) (calls []army.Call) {
	call := army.Call{Units: slices.Clone(r.Members(o.Group))}
	for _, number := range o.Units {
		call.Units = append(call.Units, r.Units[number])
	}
	switch {
	case o.MoveEach != nil:
		for i, goal := range o.MoveEach {
			calls = append(calls, o.call(crowd.Point(goal), call.Units[i:i+1]))
		}
		return calls
	case o.Edit != nil:
		for i, id := range call.Units {
			def, _ := world.Def(id)
			calls = append(calls, army.Call{Method: "Edit", Units: call.Units[i : i+1], Def: o.Edit.Over(def)})
		}
		return calls
	case o.Move != nil:
		call = o.call(r.target(world, o.Move, maker), call.Units)
	case o.Face != nil:
		call.Method, call.Order.Target = "Face", r.target(world, o.Face, maker)
	case o.Teleport != nil:
		call.Method, call.Vector = "Teleport", *o.Teleport
	case o.Steer != nil:
		call.Method, call.Vector = "Steer", *o.Steer
	case o.Knock != nil:
		call.Method, call.Vector, call.Ticks = "Knock", *o.Knock, o.Ticks
	default:
		given := slices.Index([]bool{o.Hold, o.Stop, o.Suspend, o.Resume, o.Proceed, o.Garrison, true}, true)
		call.Method = [...]string{"Hold", "Stop", "Suspend", "Resume", "Proceed", "Garrison", "Remove"}[given]
	}
	return []army.Call{call}
}

func (r *Run) target(world *crowd.World, t *Target, maker int) crowd.Target {
	switch {
	case t.Point != nil:
		return crowd.Point(*t.Point)
	case t.Unit != nil:
		return crowd.Follow(r.Units[*t.Unit])
	case t.Building != "":
		return crowd.Building(navmesh.ObstacleID(r.handle(world, maker)))
	case t.Field != "":
		return crowd.Field(crowd.FieldID(r.made[maker]))
	}
	return crowd.Target{}
}

func (m *Manner) call(target crowd.Target, units []crowd.UnitID) army.Call {
	tag := m.Tag
	if m.Attack {
		tag = attackTag
	}
	return army.Call{Method: "Order", Units: units, Points: m.Slots, Order: crowd.Order{
		Target: target, Range: m.Range, Queue: m.Queue, Interrupt: m.Interrupt, Wait: m.Wait, Repeat: m.Repeat, Together: m.Together,
		Face: m.Facing != nil, Facing: fixmath.Degrees(value(m.Facing)), Formation: crowd.Formation(slices.Index(formations, m.Formation)),
		Width: m.Width, Precedence: m.Precedence, Tag: tag, InSight: m.Sight != nil, Sight: navmesh.ProfileID(value(m.Sight)),
	}}
}
