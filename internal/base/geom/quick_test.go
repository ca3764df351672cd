package geom

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/internal/tool/golden"
)

func TestQuickPolarIsALittleShort(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		coordinate := rapid.Int64Range(-Limit, Limit)
		v := Point{X: coordinate.Draw(t, "x"), Y: coordinate.Draw(t, "y")}
		got, length := QuickPolar(v)
		want, _ := ExactPolar(v)
		require.InDelta(t, 0, got.Left().Cos(want), 4)
		require.InDelta(t, 1<<Fine-1<<10, got.Cos(want), 1<<10+4)
		require.InDelta(t, v.Length()-v.Length()>>20, length, float64(v.Length()>>20+2))
	})
}
