package heap

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestPopsInTheOrderOfASortedList(t *testing.T) {
	random, keys := rand.New(rand.NewPCG(1, 1)), []uint64{0, 1, 2, 3, 1 << 63, math.MaxUint64}
	var (
		valued Heap[int]
		bare   Heap[struct{}]
		sorted []Entry[int]
	)
	for step := 0; step < 2000 || len(sorted) > 0; step++ {
		if step < 2000 && (len(sorted) == 0 || random.IntN(5) < 3) {
			key, value := keys[random.IntN(len(keys))], random.IntN(50)
			valued.Push(key, value, cmp.Less)
			bare.Push(key, struct{}{}, nil)
			sorted = append(sorted, Entry[int]{value, key})
			slices.SortFunc(sorted, func(a, b Entry[int]) int { return cmp.Or(cmp.Compare(a.Key, b.Key), a.Value-b.Value) })
			continue
		}
		require.Equal(t, sorted[0], valued.Pop(cmp.Less))
		require.Equal(t, sorted[0].Key, bare.Pop(nil).Key)
		sorted = sorted[1:]
	}
	require.Empty(t, valued)
}
