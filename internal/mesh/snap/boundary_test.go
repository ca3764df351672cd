package snap

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/tool/golden"
)

func TestBoundaryIsClosedPlanarAndStable(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		reach := drawReach(t)
		point := rapid.Custom(func(t *rapid.T) geom.Point { return drawPoint(t, reach) })
		rings := rapid.SliceOfN(rapid.SliceOfN(point, 3, 10), 1, 3)
		corners, walls, err := Boundary(rings.Draw(t, "floors"), rings.Draw(t, "obstacles"))
		require.NoError(t, err)
		segment := func(wall [2]int32) geom.Segment { return geom.Segment{A: corners[wall[0]], B: corners[wall[1]]} }
		balance := make([]int, len(corners))
		for i, wall := range walls {
			balance[wall[0]]++
			balance[wall[1]]--
			s := segment(wall)
			for _, corner := range corners {
				require.Equal(t, corner == s.A || corner == s.B, Passes(s, corner))
			}
			for _, other := range walls[:i] {
				require.False(t, s.Crosses(segment(other)))
			}
		}
		require.Equal(t, make([]int, len(corners)), balance)
	})
}
