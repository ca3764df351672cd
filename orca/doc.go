// Package orca picks velocities with which discs avoid each other and walls, by optimal
// reciprocal collision avoidance: van den Berg, Guy, Lin and Manocha, "Reciprocal n-Body
// Collision Avoidance" (2011).
//
// It needs no mesh and keeps no state between calls. Make a [Solver], give it the walls
// with [Solver.SetWalls], and on each tick hand [Solver.Solve] every [Agent] with the
// velocity it would like; then move the agents by the velocities that come back.
// The results are the same bits on every platform.
//
// Avoidance alone does not find a way round a wall, and it jams at doors and at shared
// goals. Package crowd adds planning, right of way and arrival.
package orca
