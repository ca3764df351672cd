// Package state turns one description of a simulation's state into its snapshot, its hash and
// a field-by-field dump, so that the three can never disagree.
//
// # Describing
//
// [Describe] runs a function that names each part of the state once:
//
//   - [Value] is a single value, and [Slice] any number of them.
//   - [Group.Table] has rows, whose fields are kept in a [Column] each, or in a
//     [PoolColumn] where a row has a list.
//   - [Group.Nest] includes another description, such as a crowd's in a game's.
//   - [Group.Require] names what must already be so for a snapshot to apply, such as the level.
//   - [Group.Check] and [Group.OnRestore] take part in a restore.
//
// A value is a bool, an integer of explicit width, or any array or struct of those, unexported
// fields and the types of fixmath included. Values without padding are copied in bulk; others
// are copied field by field, which is several times slower. An int32 field with the tag
// state:"num" holds the raw bits of a fixmath.Num in half the room, and is dumped as a decimal.
//
// # Using
//
// [Description.AppendSnapshot], [Description.Restore] and [Description.Hash] allocate nothing
// once buffers have grown. [Description.MaxSize] and [Description.Reserve] size them in advance.
//
// A snapshot is the same bytes on every platform, and carries its own field names. So [Dump]
// and [Diff] work on the bytes alone, and a later version of a program can restore it:
// see [Group.Version], and [Group.Migrate], which loses no field by accident.
package state
