package probe_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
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
	})
}
