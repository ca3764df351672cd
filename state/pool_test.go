package state_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/state"
)

func TestPoolMatchesSlicesOfSlices(t *testing.T) {
	golden.Check(t, func(r *rapid.T) {
		var pool state.Pool[uint16]
		description := describe(t, func(g *state.Group) { state.PoolColumn(g.Table("table"), "pool", &pool) })
		model := [][]uint16{{}}
		pool.Resize(1)
		anyRow := func(r *rapid.T) int { return rapid.IntRange(0, len(model)-1).Draw(r, "row") }
		anyValues := func(r *rapid.T) []uint16 {
			if list := pool.At(anyRow(r)); rapid.Bool().Draw(r, "from the pool") && len(list) < 100 {
				return list[len(list)/3:]
			}
			return rapid.SliceOfN(rapid.Uint16(), 0, 9).Draw(r, "values")
		}
		r.Repeat(map[string]func(*rapid.T){
			"Set": func(r *rapid.T) {
				row, values := anyRow(r), anyValues(r)
				model[row] = append([]uint16{}, values...)
				pool.Set(row, values)
			},
			"Append": func(r *rapid.T) {
				row, values := anyRow(r), anyValues(r)
				model[row] = append(model[row], values...)
				pool.Append(row, values...)
			},
			"Drop": func(r *rapid.T) {
				row, n := anyRow(r), rapid.IntRange(-1, 5).Draw(r, "n")
				model[row] = model[row][min(max(n, 0), len(model[row])):]
				pool.Drop(row, n)
			},
			"Swap": func(r *rapid.T) {
				i, j := anyRow(r), anyRow(r)
				model[i], model[j] = model[j], model[i]
				pool.Swap(i, j)
			},
			"Resize": func(r *rapid.T) {
				rows := rapid.IntRange(1, 6).Draw(r, "rows")
				model = append(model, slices.Repeat([][]uint16{{}}, rows)...)[:rows]
				pool.Resize(rows)
			},
			"Reserve": func(r *rapid.T) { pool.Reserve(3, rapid.IntRange(0, 9).Draw(r, "items")) },
			"Restore": func(r *rapid.T) {
				hash := description.Hash()
				require.NoError(r, description.Restore(description.AppendSnapshot(nil)))
				require.Equal(r, hash, description.Hash())
			},
			"": func(r *rapid.T) {
				require.Equal(r, model, lists(&pool))
				require.Len(r, slices.Concat(model...), pool.Items())
			},
		})
	})
}
