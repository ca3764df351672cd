package land

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/paint"
)

func square(x, y, side int64) []geom.Point {
	low, high := geom.Point{X: x * geom.One, Y: y * geom.One}, geom.Point{X: (x + side) * geom.One, Y: (y + side) * geom.One}
	return []geom.Point{low, {X: high.X, Y: low.Y}, high, {X: low.X, Y: high.Y}}
}

// gated returns a room with a gate of one unit square for each set of keys.
func gated(t *testing.T, keys ...Keys) *Land {
	t.Helper()
	level, err := NewLevel([][]geom.Point{square(0, 0, 40)}, nil, nil, []paint.Profile{{Cares: 1}})
	require.NoError(t, err)
	land := level.NewLand()
	for i, set := range keys {
		land.Put(i, Patch{Ring: square(int64(2*i+1), 1, 1), Keys: set})
	}
	land.Flush()
	return land
}

func TestKeysThatOpenTheSameGatesShareAView(t *testing.T) {
	gates := []Keys{0b0011, 0b1100, 0b0110, 0b0011, 0b1_0000 | Anyone, 0b110_0000, 0}
	land, views := gated(t, gates...), map[uint]*View{}
	for keys := range Keys(1 << 8) {
		opened, area := uint(0), int64(40*40)
		for i, gate := range gates {
			if gate&(keys|Anyone) != 0 {
				opened |= 1 << i
			} else {
				area--
			}
		}
		view := land.View(Agent{Keys: keys})
		if views[opened] == nil {
			views[opened] = view
		}
		assert.Same(t, views[opened], view, "keys %#b", keys)
		assert.Equal(t, 2*area*geom.One*geom.One, view.Mesh.Area(), "keys %#b", keys)
	}
}

func TestViewsAreBoundedButACoveredOneStays(t *testing.T) {
	land := gated(t, 1, 2, 4, 8, 16, 32, 64, 128, 256)
	covered := land.View(Agent{Keys: 1})
	covered.Cover(square(5, 5, 1))
	for keys := range Keys(2 * mostViews) {
		land.View(Agent{Keys: keys})
	}
	assert.Len(t, *land.views.Load(), mostViews)
	assert.Same(t, covered, land.View(Agent{Keys: 1}))
}
