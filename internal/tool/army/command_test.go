package army

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/replay"
)

func newTestArena(t testing.TB) (*Arena, [][]byte) {
	t.Helper()
	arena, err := NewArena(1, 3, 1)
	require.NoError(t, err)
	var ids []crowd.UnitID
	for unit := range arena.NewGame().Units() {
		ids = append(ids, unit.ID)
	}
	return arena, [][]byte{
		Move(fixmath.V(5, 5), ids...), Follow(ids[0], ids[1]), Hold(ids...), Stop(ids[2]), Remove(ids[1]),
		Spawn(1, fixmath.V(3, 3), fixmath.Int(1), fixmath.Int(2)), Build(4, navmesh.Rect(fixmath.V(1, 1), fixmath.V(2, 2))), Demolish(4),
	}
}

func TestEveryCommandActsUnlessItIsCutShort(t *testing.T) {
	arena, commands := newTestArena(t)
	game := arena.NewGame()
	for _, command := range commands {
		before := game.Hash()
		require.ErrorIs(t, game.apply(command[:len(command)-1]), errMalformed)
		require.Equal(t, before, game.Hash())
		require.NoError(t, game.apply(command))
		require.NotEqual(t, before, game.Hash(), "verb %d", command[0])
	}
}

// Commands come from files, so no bytes may leave a world that cannot step or be restored.
func FuzzCommand(f *testing.F) {
	arena, commands := newTestArena(f)
	for _, command := range commands {
		f.Add(command)
	}
	f.Fuzz(func(t *testing.T, command []byte) {
		game := arena.NewGame()
		game.Step(replay.Input{Commands: []replay.Command{{Data: command}}})
		game.Step(replay.Input{})
		require.NoError(t, game.Restore(game.AppendSnapshot(nil)))
	})
}
