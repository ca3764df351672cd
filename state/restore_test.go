package state_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/state"
)

var reasons = []error{state.ErrTruncated, state.ErrDamaged, state.ErrNewer, state.ErrMismatch, state.ErrInvalid}

// restoreOrKeep checks what must hold after any attempt to restore, and returns its error.
func restoreOrKeep(tb testing.TB, g *game, snapshot []byte) error {
	tb.Helper()
	before, restores := g.AppendSnapshot(nil), g.restores
	err := g.Restore(snapshot)
	if err != nil {
		require.True(tb, slices.ContainsFunc(reasons, func(reason error) bool { return errors.Is(err, reason) }), "%v", err)
		require.Equal(tb, before, g.AppendSnapshot(nil))
		require.Equal(tb, restores, g.restores)
		return err
	}
	differences, err := state.Diff(snapshot, g.AppendSnapshot(nil))
	require.NoError(tb, err)
	require.Empty(tb, differences)
	return nil
}

func TestEveryCutIsTruncation(t *testing.T) {
	saved, g := newGame(t, 1, 1, 3).AppendSnapshot(nil), newGame(t, 1, 2, 4)
	for length := range saved {
		require.ErrorIs(t, restoreOrKeep(t, g, saved[:length]), state.ErrTruncated)
		require.Error(t, restoreOrKeep(t, g, resealed(saved[:length])))
	}
	require.ErrorIs(t, restoreOrKeep(t, g, append(saved, 0)), state.ErrDamaged)
	require.ErrorIs(t, restoreOrKeep(t, g, resealed(append(saved, 0))), state.ErrDamaged)
}

func TestEveryFlippedBitIsCaught(t *testing.T) {
	saved, g := newGame(t, 1, 1, 2).AppendSnapshot(nil), newGame(t, 1, 2, 4)
	hash := newGame(t, 1, 1, 2).Hash()
	for bit := range 8 * len(saved) {
		damaged := slices.Clone(saved)
		damaged[bit/8] ^= 1 << (bit % 8)
		require.Error(t, restoreOrKeep(t, g, damaged))

		if repaired := resealed(damaged); !slices.Equal(repaired, saved) && restoreOrKeep(t, g, repaired) == nil {
			require.NotEqual(t, hash, g.Hash(), "bit %d", bit)
		}
	}
}

func TestRefusalsSayWhy(t *testing.T) {
	spoilt := func(spoil func(*game)) []byte {
		g := newGame(t, 1, 1, 40)
		spoil(g)
		return g.AppendSnapshot(nil)
	}
	patched := func(at int, value byte) []byte {
		snapshot := spoilt(func(*game) {})
		snapshot[at] = value
		return snapshot
	}
	alive, dead := spoilt(func(g *game) { g.alive[9] = true }), spoilt(func(g *game) { g.alive[9] = false })
	aliveAt := 0
	for alive[aliveAt] == dead[aliveAt] {
		aliveAt++
	}
	for _, c := range []struct {
		snapshot []byte
		reason   error
		message  string
	}{
		{[]byte("<svg>"), state.ErrDamaged, `it starts with "<svg"`},
		{patched(aliveAt, 2), state.ErrDamaged, "its checksum is wrong"},
		{resealed(patched(4, 2)), state.ErrNewer, "it has format 2"},
		{newGame(t, 2, 1, 3).AppendSnapshot(nil), state.ErrMismatch, "its army.level is 2, not 1"},
		{describe(t, func(*state.Group) {}).AppendSnapshot(nil), state.ErrMismatch, `it lacks the group "army"`},
		{resealed(patched(aliveAt, 2)), state.ErrInvalid, "army.units.alive has a bool that is neither"},
		{spoilt(func(g *game) { g.route.Resize(1) }), state.ErrInvalid, "army.units.route has 1 rows, but army.units.position has 40"},
		{spoilt(func(g *game) { g.target[3] = 40 }), state.ErrInvalid, errLostTarget.Error()},
		{spoilt(func(g *game) { g.target[3] = -1 }), errLostTarget, ""},
	} {
		g := newGame(t, 1, 2, 4)
		err := restoreOrKeep(t, g, c.snapshot)
		assert.ErrorIs(t, err, c.reason)
		assert.ErrorContains(t, err, c.message)
		assert.Equal(t, newGame(t, 1, 2, 4).values(), g.values())
	}
}

// A state whose columns disagree cannot be restored, but must survive another's refusal.
func TestRefusalKeepsAHalfBuiltState(t *testing.T) {
	bad, g := newGame(t, 1, 1, 3), newGame(t, 1, 2, 4)
	bad.target[0], g.alive = 3, g.alive[:1]
	assert.ErrorIs(t, restoreOrKeep(t, g, bad.AppendSnapshot(nil)), errLostTarget)
}

func TestRepeatedNamesAreDamage(t *testing.T) {
	saved := describe(t, func(g *state.Group) {
		state.Value(g, "value1", new(struct{ Member1, Member2 uint8 }))
		state.Value(g, "value2", new(uint8))
		g.Nest("group1", func(*state.Group) {})
		g.Nest("group2", func(*state.Group) {})
	}).AppendSnapshot(nil)
	for _, name := range []string{"value", "member", "group"} {
		_, err := state.Dump(resealed(bytes.Replace(saved, []byte(name+"2"), []byte(name+"1"), 1)))
		assert.ErrorIs(t, err, state.ErrDamaged, name)
	}
}

func TestNamesThatCannotBeDescribedAreDamage(t *testing.T) {
	long := strings.Repeat("x", 200)
	saved := describe(t, func(g *state.Group) {
		state.Value(g, long, new(struct{ Member uint8 }))
	}).AppendSnapshot(nil)
	lengthened := bytes.Replace(saved, []byte("\x06member"), []byte("\x40"+long[:0x40]), 1)
	binary.LittleEndian.PutUint32(lengthened[16:], binary.LittleEndian.Uint32(saved[16:])+0x40-6)
	for name, forged := range map[string][]byte{
		"an escape": bytes.Replace(saved, []byte("member"), []byte("\x1b[2Jer"), 1),
		"an index":  bytes.Replace(saved, []byte("xxxx"), []byte("x[0]"), 1),
		"too long":  lengthened,
	} {
		_, err := state.Dump(resealed(forged))
		assert.ErrorContains(t, err, "list of fields is unreadable", name)
	}
}

func FuzzRestore(f *testing.F) {
	for units := range 3 {
		f.Add(newGame(f, 1, 1, units).AppendSnapshot(nil))
	}
	f.Add(newFirstEdition(f).AppendSnapshot(nil))
	f.Fuzz(func(t *testing.T, snapshot []byte) {
		for _, attempt := range [][]byte{snapshot, resealed(snapshot)} {
			g := newGame(t, 1, 2, 2)
			if restoreOrKeep(t, g, attempt) == nil {
				g.spawn()
				g.play()
			}
			if later := newSecondEdition(t); later.Restore(attempt) == nil {
				require.NoError(t, later.Restore(later.AppendSnapshot(nil)))
			}
			if _, err := state.Dump(attempt); err == nil {
				differences, err := state.Diff(attempt, attempt)
				require.NoError(t, err)
				require.Empty(t, differences)
			}
		}
	})
}
