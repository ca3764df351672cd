// Package search finds shortest paths through a triangulation, for a disc of any radius.
//
// An Index folds the open triangles into a much smaller graph. Peeling off every triangle
// with one neighbour leaves the core; what was peeled are dead ends, which a path enters
// only at its own ends. The core is forks joined by chains. Each chain is cut at its
// narrowest edge, its gate, and so the ground falls into cells, each a tree of triangles
// round one fork:
//
//	         dead end
//	            \
//	gate |---o---o---fork---o---o---| gate
//	                  |
//	                  o---dead end
//	                  |
//	                 --- gate
//
// A Searcher runs A* from gate to gate, each node carrying its funnel, and a Flood carries
// funnels to every triangle. The radius enters only through the width of each edge.
//
// No result, tie-break or count of work depends on the indices of triangles, vertices or
// cells, so an index that was repaired answers exactly as one that was built.
package search
