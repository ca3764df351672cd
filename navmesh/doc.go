// Package navmesh is the walkable ground of a 2D level: one triangulation that serves agents
// of every radius, takes buildings at run time, and gives the same bits on every machine.
//
// # Building
//
// [Build] makes an immutable [Mesh] from an [Outline] of floors and obstacles, which may touch,
// overlap and cross themselves. [Grid.Outline] traces a grid of cells.
//
// # Obstacles that come and go
//
// [Mesh.NewLayer] makes a private [Layer]. [Layer.Add] and [Layer.Remove] edit it, and
// [Layer.Describe] puts its obstacles into a game's snapshots.
//
// # Asking
//
// [Mesh.NewQuery] and [Layer.NewQuery] make a [Query] for one goroutine. Most questions are
// asked for an [Agent], whose documentation gives the one rule for where it fits.
//
//   - How do I get there? [Query.FindPath].
//   - Can I get there at all? [Query.Reachable].
//   - Where might I wander? [Query.RandomPoint].
//   - Can I stand here, and if not, where? [Query.IsClear] and [Query.Nearest].
//   - What would I, or a bullet, hit? [Query.Sweep].
//   - Where does this move end, gliding along walls? [Query.Slide].
//   - Which walls are near? [Query.WallDistance] and [Query.AppendWalls].
//   - Is there room for this building? [Query.Fits].
//
// # Terrain
//
// docs/terrain.md covers all of this, with the crowd's side.
//
//   - Roads, mud and water: an [Area] has a [Kind], and an agent's [Profile] closes or prices it.
//     [Query.KindsAt], [Query.SpeedAt] and [Query.FitsOn] ask about them.
//   - Gates: [ObstacleDef] with [Keys], and [Layer.SetKeys].
//   - Jumps and teleporters: [Layer.AddLink].
//   - Lines of fire and fog of war: [Query.Sees] and [Query.AppendSeen].
//   - Would this building cut the way? [Query.Suppose].
//
// # Drawing
//
// [Mesh.Triangles] and [Mesh.Walls] list the ground, and a Layer has the same methods.
//
// # Limits
//
// Coordinates lie strictly within ±[MaxCoordinate], and a radius is at most [MaxRadius]. Other
// input is an error that names the value and changes nothing. "Left" is meant with the y axis
// pointing up; on a screen whose y axis points down, it appears on the right.
package navmesh
