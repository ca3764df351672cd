// Package crowd moves the units of a strategy game: it plans their ways, keeps them out of walls
// and out of each other, and brings them to rest. The same calls give the same bits on every
// platform, and the whole state can be saved and restored on any tick.
//
// # Start
//
// [NewWorld] makes a [World] on a navmesh. [World.Add] puts units in it, [World.Order] sends them
// somewhere, [World.Step] advances a tick, and [World.Unit] and [World.Units] say where they are.
//
// # Command
//
//   - An [Order] has a [Target]: a [Point], a unit to [Follow], a [Building] or a [Field].
//     [World.AppendOrders] reads orders back.
//   - Queue orders for waypoints, and set Repeat for a patrol.
//   - An order with Wait lasts until [World.Proceed], as a worker's does. Its Tag comes back on its events.
//   - Together keeps a group at one pace, and a [Formation] in one shape. [World.AddFormation] adds the game's own.
//   - [World.Suspend] or an order with Interrupt, and then [World.Resume], make an attack-move.
//   - [World.Face] turns a unit to a target without moving it.
//   - [World.Stop], [World.Hold] and [World.Steer] replace orders.
//   - [World.Knock], [World.Teleport] and [World.Garrison] move a unit against its will.
//   - [World.Edit] changes anything in its [UnitDef].
//
// The examples are recipes for workers, an attack-move, a patrol and formations.
//
// # Change the ground
//
//   - [World.AddBuilding] and [World.RemoveBuilding] place and lift buildings, gates and paint.
//   - [World.SetKeys] locks a gate, or opens it to an ally.
//   - [World.AddLink] and [World.RemoveLink] are for jumps, ladders and teleporters.
//   - A [UnitDef]'s Profile and Keys say which ground, gates and links are open to it.
//
// # Ask
//
//   - [World.Events] tells who arrived, was blocked or was ejected, and [World.Delay] why a unit is not moving.
//   - [World.AppendInCircle], [World.AppendInPolygon], [World.Nearest] and [World.FirstHit] find units.
//   - [World.FreeSpot] finds room beside a building, and [World.FreeSpotNear] round a point.
//   - [World.Query] asks about the ground.
//   - [World.AppendRoute] gives one unit's way, and [World.Draw] shows the world on a [Canvas].
//
// No question ever changes the simulation.
//
// # Rewind
//
// [World.AppendSnapshot], [World.Restore] and [World.Hash] work on the whole state.
// [World.MaxSnapshotSize] sizes a ring of snapshots, and [World.Describe] joins a game's own state.
//
// # Errors
//
// An error changes nothing. A value beyond its limits wraps navmesh.ErrOutOfRange. A call for many
// units applies to the living, and reports the other handles in a [DeadError].
package crowd
