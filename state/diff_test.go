package state_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/state"
)

func TestDiffNamesTheFields(t *testing.T) {
	a, b := newGame(t, 1, 1, 30), newGame(t, 1, 1, 30)
	a.last.tiles[1].Y, b.last.tiles[1].Y = -128, 127
	a.position[22].X, b.position[22].X = fixmath.Ratio(-1, 2), fixmath.Int(3)
	a.route.Set(4, []fixmath.Vec2{fixmath.V(1, 2)})
	b.route.Set(4, nil)
	a.route.Set(3, nil)
	b.route.Set(3, []fixmath.Vec2{fixmath.V(5, 6)})
	differences, err := state.Diff(a.AppendSnapshot(nil), b.AppendSnapshot(nil))
	require.NoError(t, err)
	var lines []string
	for _, difference := range differences {
		lines = append(lines, fmt.Sprint(difference))
	}
	assert.Equal(t, []string{
		"last.tiles[1].y: -128 != 127",
		"len(army.units[3].route): 0 != 1",
		"len(army.units[4].route): 1 != 0",
		"army.units[4].route[0].x: 1 != absent",
		"army.units[4].route[0].y: 2 != absent",
		"army.units[22].position.x: -0.5 != 3",
		"army.units[3].route[0].x: absent != 5",
		"army.units[3].route[0].y: absent != 6",
	}, lines)
}

func TestDiffSeesAShortColumn(t *testing.T) {
	g := newGame(t, 1, 1, 3)
	g.alive[2] = true
	whole := g.AppendSnapshot(nil)
	g.alive = g.alive[:2]
	differences, err := state.Diff(whole, g.AppendSnapshot(nil))
	require.NoError(t, err)
	assert.Equal(t, []state.Difference{{Path: "army.units[2].alive", A: "true"}}, differences)
}

func TestDiffSaysWhichSnapshotIsBad(t *testing.T) {
	saved := newGame(t, 1, 1, 3).AppendSnapshot(nil)
	_, err := state.Diff(nil, saved)
	assert.ErrorContains(t, err, "first snapshot")
	_, err = state.Diff(saved, saved[:99])
	assert.ErrorContains(t, err, "second snapshot")
	assert.ErrorIs(t, err, state.ErrTruncated)
}
