// Package priced finds cheap paths over ground whose price varies.
//
// Within one price a path is taut, and at a border it bends by Snell's law, which has no closed
// form over many borders. So a Graph samples the places where a path may bend:
//
//	.     .     .  o~~~~~o~~~~~o      a dot is of a lattice, which bridges open ground
//	    x-----x    ~           ~      an x is the corner of a wall
//	.   |#####| .  o~   mud   ~o      an o is the corner of a border, or a point along it
//	    x-----x    ~           ~
//
// Each node is joined to the nearest that it sees in each of 32 directions. A search finds the
// cheapest chain, and a Router then straightens it and slides its crossings along the borders.
//
// The graph knows paint and nothing else, so one serves every radius, key and building. The first
// search trusts it, and the walls are met only while straightening. If that takes a detour, a second
// search tries the disc on each edge, and lets package plan lead it round whatever is in the way.
//
// No result, tie-break or count of work depends on the numbers of nodes.
package priced
