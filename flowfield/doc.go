// Package flowfield gives any number of units their way to one goal, or to the nearest of
// several, for the price of one search.
//
// [New] builds a [Field] on a navmesh for one radius, and [Field.At] gives the direction and
// the remaining distance at any point. There is no grid: a direction is that of the shortest
// path from that very point, at any angle, and keeps the agent's radius from the corners
// ahead. What fits where is decided as for paths; see [navmesh.Agent].
//
// A field costs about as much as a hundred paths. It pays when more units than that share
// a goal, or when they keep coming, as down a lane to the enemy's base.
//
// Package crowd builds and follows fields by itself. This one is for games that move their own units.
package flowfield
