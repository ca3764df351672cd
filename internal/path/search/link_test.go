package search

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/path/funnel"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
)

// bends lists the corners at which a path really turns.
func bends(tree *funnel.Tree, n funnel.Node) (points []geom.Point) {
	for _, c := range tree.AppendPath(nil, n) {
		if last := len(points) - 1; last > 0 && geom.Orient(points[last-1], points[last], c.Point()) == 0 {
			points = points[:last]
		}
		points = append(points, c.Point())
	}
	return points
}

func TestLinksCarryFunnelsAsTheirTrianglesDo(t *testing.T) {
	for seed := range uint64(300) {
		ix, random := NewIndex(testlevel.Random(seed, 14).Build(t).Mesh), fixmath.NewRand(seed)
		m := ix.mesh
		for first, gate := range ix.doors {
			if gate.length == 0 { // a ring's cell has no third door
				continue
			}
			var tree funnel.Tree
			corners := m.Triangles[gate.edge.Tri()].Corners
			var source geom.Point // often a corner, or on a side
			for range 4 {
				source = source.Add(m.Point(corners[random.IntN(3)]))
			}
			source = source.Scale(1, 4)
			if slices.ContainsFunc([]int{0, 1, 2}, func(k int) bool {
				side := m.Segment(gate.edge.Tri().Edge(k))
				return geom.Orient(side.A, side.B, source) < 0
			}) {
				continue
			}
			slow := tree.Cross(tree.Start(funnel.End(source)), m, gate.edge)
			fast, at := slow, gate.across
			for range 6 {
				home := ix.cells[at.cell()]
				l := ix.doors[at].links[random.IntN(int(home.doorCount)-1)]
				fast = l.follow(&tree, home.corners, fast)

				in, _ := ix.appendClimb(nil, ix.doors[at].edge.Tri())
				out, _ := ix.appendClimb([]cdt.Edge{m.Twin(ix.doors[l.exit].edge)}, ix.doors[l.exit].edge.Tri())
				for _, e := range appendBackwards(m, in, out) {
					slow = tree.Cross(slow, m, e)
				}
				require.Equal(t, bends(&tree, slow.Left), bends(&tree, fast.Left), "seed %d, door %d", seed, first)
				require.Equal(t, bends(&tree, slow.Right), bends(&tree, fast.Right), "seed %d, door %d", seed, first)
				at = ix.doors[l.exit].across
			}
		}
	}
}
