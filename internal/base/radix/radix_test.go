package radix

import (
	"cmp"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/internal/tool/golden"
)

func TestSortEqualsAStableSort(t *testing.T) {
	var sorter Sorter
	golden.Check(t, func(t *rapid.T) {
		varying := rapid.Uint64().Draw(t, "varying") << rapid.IntRange(0, 63).Draw(t, "shift")
		entries := make([]Entry, rapid.IntRange(0, 4*shortList).Draw(t, "length"))
		for i := range entries {
			entries[i] = Entry{rapid.Uint64().Draw(t, "key") * 0x9e3779b97f4a7c15 & varying, int32(i)}
		}
		want := slices.Clone(entries)
		slices.SortStableFunc(want, func(a, b Entry) int { return cmp.Compare(a.Key, b.Key) })
		sorter.Sort(entries)
		require.Equal(t, want, entries)
	})
}
