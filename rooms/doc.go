// Package rooms generates levels of rooms and doors from a seed, with the same bits on
// every platform, so that players need exchange only the [Options].
//
//   - [Generate] makes a [Level], whose Outline goes to navmesh.Build.
//   - [Room] has a spawn point, and [Door] is an edge of the graph of rooms.
//   - Level.Bases are the two rooms farthest apart.
//   - [Symmetry] makes a level fair, and [Symmetry.Image] places things fairly on it.
//
// A level has exactly the rooms asked for and at most one door between any two, and a disc
// as wide as a door reaches every room. Options that cannot be met give an [*OptionError].
// docs/rooms.md has the details.
package rooms
