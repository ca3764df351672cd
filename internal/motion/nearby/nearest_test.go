package nearby_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/wide"
	"github.com/fixnav/fixnav/internal/motion/nearby"
	"github.com/fixnav/fixnav/internal/tool/golden"
)

func TestNearestMatchesASortOfAll(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		random := fixmath.NewRand(rapid.Uint64().Draw(t, "seed"))
		scale, count := 1<<(4+random.IntN(23)), 1+random.IntN(12)
		sight, discs := int64(random.IntN(scale)), make([]nearby.Disc, random.IntN(120))
		for i := range discs {
			spread := 8 * scale >> random.IntN(6)
			discs[i] = nearby.Disc{
				X: int32(random.IntN(spread)), Y: int32(random.IntN(spread)),
				Radius: int32(random.IntN(scale) >> random.IntN(8)), ID: int32(i),
			}
		}
		var grid nearby.Grid
		var nearest nearby.Nearest
		grid.Build(discs, sight)
		for _, self := range grid.Discs {
			distanceSq := func(other nearby.Disc) int64 { return other.Centre().Sub(self.Centre()).LengthSq() }
			distance := func(other nearby.Disc) int64 {
				return int64(wide.SqrtBelow(uint64(distanceSq(other)))) - int64(other.Radius)
			}
			want := slices.DeleteFunc(slices.Clone(discs), func(other nearby.Disc) bool {
				reach := int64(self.Radius) + int64(other.Radius) + sight
				return other == self || distanceSq(other) > reach*reach
			})
			slices.SortStableFunc(want, func(a, b nearby.Disc) int { return cmp.Compare(distance(a), distance(b)) })
			got := nearest.Find(&grid, &self, count, sight)
			require.Len(t, got, min(len(want), count))
			for i, neighbour := range got {
				require.Equal(t, want[i].ID, neighbour.ID())
				require.Equal(t, distance(want[i]), neighbour.Distance())
			}
		}
	})
}
