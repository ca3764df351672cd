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
//   - [World.Suspend] and [World.Resume] make an attack-move.
//   - [World.Stop], [World.Hold] and [World.Steer] replace orders.
//   - [World.Knock], [World.Teleport] and [World.Garrison] move a unit against its will.
//   - [World.Edit] changes anything in its [UnitDef].
//   - [World.AddBuilding] and [World.RemoveBuilding] change the ground.
//
// # Ask
//
//   - [World.Events] tells who arrived, was blocked or was ejected.
//   - [World.AppendInCircle], [World.AppendInPolygon], [World.Nearest] and [World.FirstHit] find units.
//   - [World.FreeSpot] finds room beside a building, and [World.Query] asks about the ground.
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
