package state_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/state"
)

func TestARestoredGamePlaysOnAlike(t *testing.T) {
	golden.Check(t, func(r *rapid.T) {
		first := newGame(t, 1, rapid.Uint64().Draw(r, "seed"), rapid.IntRange(0, 150).Draw(r, "units"))
		second := newGame(t, 1, 99, rapid.IntRange(0, 150).Draw(r, "units overwritten"))
		saved := first.AppendSnapshot([]byte("prefix"))[len("prefix"):]
		require.NoError(r, second.Restore(saved))
		require.Equal(r, 1, second.restores)
		clear(saved)
		for range 3 {
			require.Equal(r, first.values(), second.values())
			require.Equal(r, first.Hash(), second.Hash())
			require.Equal(r, first.AppendSnapshot(nil), second.AppendSnapshot(nil))
			for _, g := range []*game{first, second} {
				g.spawn()
				g.play()
			}
		}
	})
}

func TestValuesArePackedAsEncodingBinaryDoes(t *testing.T) {
	type padded struct {
		A uint8
		B [2]struct {
			C int64
			D bool
			E uint16
		}
		F int32
	}
	type dense struct {
		A    uint64
		B    int32
		C    int16
		D, E uint8
	}
	var loose [300]padded
	var tight [300]dense
	rng := fixmath.NewRand(1)
	for i := range loose {
		bits := rng.Uint64()
		tight[i] = dense{bits, int32(bits >> 1), int16(bits >> 2), uint8(bits >> 3), uint8(bits >> 4)}
		loose[i].A, loose[i].F = uint8(bits), int32(bits>>7)
		loose[i].B[i%2].C, loose[i].B[0].D, loose[i].B[1].E = int64(bits), bits&1 == 0, uint16(bits>>9)
	}
	looseSlice, tightSlice := loose[:], tight[:]
	description := describe(t, func(g *state.Group) {
		state.Slice(g, "loose", &looseSlice)
		state.Slice(g, "tight", &tightSlice)
	})
	saved := description.AppendSnapshot(nil)
	for _, values := range []any{loose, tight} {
		want, err := binary.Append(nil, binary.LittleEndian, values)
		require.NoError(t, err)
		assert.True(t, bytes.Contains(saved, want), "%T", values)
	}
	looseSlice, tightSlice = nil, nil
	require.NoError(t, description.Restore(saved))
	assert.Equal(t, loose[:], looseSlice)
	assert.Equal(t, tight[:], tightSlice)
}

func TestHashTellsWhereAValueLies(t *testing.T) {
	var left, right []uint8
	var pool state.Pool[uint8]
	description := describe(t, func(g *state.Group) {
		state.Slice(g, "left", &left)
		state.Slice(g, "right", &right)
		state.PoolColumn(g.Table("table"), "pool", &pool)
	})
	seen := map[uint64]bool{}
	for _, change := range []func(){
		func() {},
		func() { left = []uint8{0} },
		func() { left, right = nil, left },
		func() { pool.Resize(2) },
		func() { pool.Append(0, 0) },
		func() { pool.Swap(0, 1) },
	} {
		change()
		assert.False(t, seen[description.Hash()], "change %d", len(seen))
		seen[description.Hash()] = true
	}
}

// The fixture stands for the snapshots that users have saved, so it is never regenerated.
func TestGoldenSavedGame(t *testing.T) {
	fixture, err := os.ReadFile("testdata/format-1.snapshot")
	require.NoError(t, err)
	played, restored := newGame(t, 7, 7, 5), newGame(t, 7, 0, 0)
	require.NoError(t, restored.Restore(fixture))
	assert.Equal(t, played.values(), restored.values())
	assert.Equal(t, fixture, played.AppendSnapshot(nil))

	fields, err := state.Dump(fixture)
	require.NoError(t, err)
	var text []byte
	for _, field := range fields {
		text = fmt.Appendln(text, field)
	}
	golden.Bytes(t, "state/dump.txt", text)
	golden.Hash(t, "state/game", newGame(t, 7, 7, 500).Hash())
}
