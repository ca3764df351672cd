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

// slowDiff compares whole dumps.
func slowDiff(t *testing.T, a, b []byte) (differences []state.Difference) {
	t.Helper()
	values := map[string][2]string{}
	for side, snapshot := range [][]byte{a, b} {
		fields, err := state.Dump(snapshot)
		require.NoError(t, err)
		for _, field := range fields {
			pair := values[field.Path]
			pair[side] = field.Value
			values[field.Path] = pair
		}
	}
	for path, pair := range values {
		if pair[0] != pair[1] {
			differences = append(differences, state.Difference{Path: path, A: pair[0], B: pair[1]})
		}
	}
	return differences
}

func TestDiffMatchesAComparisonOfDumps(t *testing.T) {
	snapshots := [][]byte{newFirstEdition(t).AppendSnapshot(nil), newSecondEdition(t).AppendSnapshot(nil)}
	for units := range 4 {
		g := newGame(t, 1, 1, 2*units)
		for range 3 {
			snapshots = append(snapshots, g.AppendSnapshot(nil))
			g.spawn()
			g.play()
		}
		g.route.Resize(1)
		snapshots = append(snapshots, g.AppendSnapshot(nil))
	}
	for _, a := range snapshots {
		for _, b := range snapshots {
			differences, err := state.Diff(a, b)
			require.NoError(t, err)
			require.ElementsMatch(t, slowDiff(t, a, b), differences)
		}
	}
}

func TestDiffPaysOnlyForWhatDiffers(t *testing.T) {
	fog, heights := make([]uint8, 1<<16), new([256][256]int16)
	d := describe(t, func(g *state.Group) {
		state.Slice(g, "fog", &fog)
		state.Value(g, "heights", heights)
	})
	before := d.AppendSnapshot(nil)
	fog[4000], heights[7][9] = 1, -1
	after := d.AppendSnapshot(nil)
	var differences []state.Difference
	assert.Less(t, testing.AllocsPerRun(1, func() { differences, _ = state.Diff(before, after) }), 200.0)
	assert.Equal(t, []state.Difference{{Path: "fog[4000]", A: "0", B: "1"}, {Path: "heights[7][9]", A: "0", B: "-1"}}, differences)
}

func TestATaggedInt32IsDumpedAsADecimalAndRestoresWithoutItsTag(t *testing.T) {
	tagged := struct {
		X int32 `state:"num"`
	}{-3 << 15}
	var plain struct{ X int32 }
	from, err := state.Describe(func(g *state.Group) { state.Value(g, "at", &tagged) })
	require.NoError(t, err)
	to, err := state.Describe(func(g *state.Group) { state.Value(g, "at", &plain) })
	require.NoError(t, err)

	before := from.AppendSnapshot(nil)
	tagged.X = 1
	differences, err := state.Diff(before, from.AppendSnapshot(nil))
	require.NoError(t, err)
	assert.Equal(t, "[at.x: -1.5 != 0.00002]", fmt.Sprint(differences))

	require.NoError(t, to.Restore(before))
	assert.Equal(t, int32(-3<<15), plain.X)
}

func TestDiffVersionsNamesTheGroupsThatChanged(t *testing.T) {
	var gold int32
	snapshot := func(versions ...uint32) []byte {
		description, err := state.Describe(func(g *state.Group) {
			for i, version := range versions {
				g.Nest([]string{"bank", "mint", "vault"}[i], func(g *state.Group) {
					g.Version(version, nil)
					state.Value(g, "gold", &gold)
				})
			}
		})
		require.NoError(t, err)
		gold++
		return description.AppendSnapshot(nil)
	}
	changed, err := state.DiffVersions(snapshot(1, 1), snapshot(1, 3, 1))
	require.NoError(t, err)
	assert.Equal(t, []state.Difference{{Path: "mint", A: "1", B: "3"}, {Path: "vault", B: "1"}}, changed)
	_, err = state.DiffVersions(snapshot(1), []byte("gold"))
	assert.ErrorIs(t, err, state.ErrDamaged)
}
