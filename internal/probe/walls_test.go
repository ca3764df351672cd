package probe_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/internal/geom"
	"github.com/fixnav/fixnav/internal/testlevel"
)

func TestNearestWallMatchesBruteForce(t *testing.T) {
	forEach(t, 50, func(tr *trial) {
		pt := tr.point()
		got, found := tr.NearestWall(tr.mesh, pt)
		require.True(tr, found)
		require.Contains(tr, tr.walls, got)
		require.InDelta(tr, tr.walls.Distance(pt), testlevel.Walls{got}.Distance(pt), 0.01)
	})
}

func TestAppendWallsMatchesBruteForce(t *testing.T) {
	forEach(t, 30, func(tr *trial) {
		centre, reach := tr.point(), 3*tr.radius
		var want []geom.Segment
		for _, wall := range tr.walls {
			if wall.DistanceSq(centre) <= reach*reach {
				want = append(want, wall)
			}
		}
		require.Equal(tr, want, tr.AppendWalls(nil, tr.mesh, centre, reach), "%v", centre)

		facing := tr.AppendFacingWalls(nil, tr.mesh, tr.hint(), centre, reach)
		require.Subset(tr, want, facing)
		for _, wall := range want {
			foot := wall.Closest(centre)
			almost := foot.Add(centre.Sub(foot).Scale(4, centre.Sub(foot).Length()+1))
			if geom.Orient(wall.A, wall.B, centre) > 0 && tr.walls.IsOpen(centre) && tr.walls.SegmentDistance(centre, almost) > 2 {
				require.Contains(tr, facing, wall, "%v", centre)
			}
		}
	})
}
