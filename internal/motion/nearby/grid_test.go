package nearby

import (
	"cmp"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/tool/golden"
)

func TestFindMatchesAScan(t *testing.T) {
	var grid Grid
	golden.Check(t, func(t *rapid.T) {
		size := int32(1)<<rapid.IntRange(14, 30).Draw(t, "bits") - 1
		place, length := rapid.Int32Range(-size, size), rapid.Int32Range(0, size)
		discs := make([]Disc, rapid.IntRange(0, 60).Draw(t, "count"))
		for i := range discs {
			discs[i] = Disc{X: place.Draw(t, "x"), Y: place.Draw(t, "y"), Radius: length.Draw(t, "radius"), ID: int32(i)}
		}
		grid.Build(discs, int64(length.Draw(t, "usual reach")))
		for range 20 {
			centre := geom.Point{X: int64(place.Draw(t, "x")), Y: int64(place.Draw(t, "y"))}
			reach := int64(length.Draw(t, "reach"))
			var want, got []int32
			for _, d := range discs {
				if limit := reach + int64(d.Radius); d.Centre().Sub(centre).LengthSq() <= limit*limit {
					want = append(want, d.ID)
				}
			}
			for _, at := range grid.Find(nil, centre, reach) {
				got = append(got, grid.Discs[at].ID)
			}
			slices.Sort(got)
			require.Equal(t, want, got)
		}
	})
}

func TestShortlistMatchesASort(t *testing.T) {
	var list Shortlist
	golden.Check(t, func(t *rapid.T) {
		limit := rapid.IntRange(1, 8).Draw(t, "limit")
		list.Reset(limit)
		var all []Entry
		for i, gap := range rapid.SliceOfN(rapid.Int32Range(-5, 5), 1, 30).Draw(t, "gaps") {
			all = append(all, Entry{gap, int32(i)})
			list.Offer(all[i])
		}
		slices.SortStableFunc(all, func(a, b Entry) int { return cmp.Compare(a.Gap, b.Gap) })
		require.Equal(t, all[:min(limit, len(all))], list.Entries)
	})
}
