package crowd_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/internal/tool/scene"
)

// storedScene is a scene in testdata/fixtures. Each release has left one with all that it could say.
type storedScene struct{ *scene.Run }

func openStoredScene(t *testing.T, name string) storedScene {
	t.Helper()
	loaded, err := scene.Load(filepath.Join(golden.Root(t), "testdata", "fixtures", name))
	require.NoError(t, err)
	return storedScene{must(loaded.Start(crowd.Config{}))}
}

// unitAt plays on to a tick, and returns the unit with a number.
func (s storedScene) unitAt(t *testing.T, tick, number int) crowd.Unit {
	t.Helper()
	for s.Tick() < tick {
		require.NoError(t, s.Step())
	}
	found, _ := s.World.Unit(s.Units[number])
	return found
}

func TestASceneOfTheFirstReleasePlays(t *testing.T) {
	s := openStoredScene(t, "scene-1.json")
	assert.Equal(t, crowd.Blocked, s.unitAt(t, 100, 0).State, "at the gate")
	assert.Equal(t, fixmath.V(18, 2), s.unitAt(t, 400, 0).Position)
	assert.Equal(t, fixmath.V(18, 10), s.unitAt(t, 400, 1).Position)
	assert.Equal(t, crowd.Idle, s.unitAt(t, 400, 2).State)
}

// The second release's scene was saved with a gate, paint, formations, a patrol, and a unit on a link.
// UPDATE_GOLDEN=1 writes the snapshot if it is missing, and never replaces it.
func TestGoldenSavedGameWithTerrain(t *testing.T) {
	const pike, cart, crow, spy = 0, 8, 10, 17
	s := openStoredScene(t, "scene-2.json")
	for tick := 201; s.unitAt(t, tick, spy).Link == 0; tick++ {
		require.Less(t, tick, 300, "the spy has not taken the ladder")
	}
	name := filepath.Join(golden.Root(t), "testdata", "fixtures", "saved-game-2.terrain.snapshot")
	if _, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) && os.Getenv("UPDATE_GOLDEN") == "1" {
		require.NoError(t, os.WriteFile(name, s.World.AppendSnapshot(nil), 0o600))
	}
	require.NoError(t, s.World.Restore(must(os.ReadFile(name))))

	assert.NotZero(t, s.unitAt(t, 0, spy).Link)
	for tick := s.Tick(); tick < 790; tick++ {
		require.False(t, must(s.World.Query().KindsAt(s.unitAt(t, tick, spy).Position)).Has(1), "the spy is in the bog")
	}
	assert.InDelta(t, 0, distance(s.unitAt(t, 790, spy).Position, at(56, 36)), 1.5, "through the gate")
	assert.InDelta(t, 4, distance(s.unitAt(t, 790, cart).Position, s.unitAt(t, 790, cart+1).Position), 0.5, "the carts' own slots")
	assert.InDelta(t, 0, distance(s.unitAt(t, 900, pike).Position, at(50, 20)), 3)
	assert.Equal(t, crowd.Moving, s.unitAt(t, 900, crow).State, "on patrol")
}
