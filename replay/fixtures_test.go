package replay_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/internal/tool/army"
	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/state"
)

const (
	mustRestore = "old snapshots must restore: raise the Version of what changed (or, if it was never released, go run ./internal/tool/genfixtures -replace)"
	mustVerify  = "the results have changed: raise crowd.SimulationVersion and go run ./internal/tool/genfixtures (or, if the version is not released, add -replace)"
)

// Every simulation version has left a recording and a snapshot, made on amd64, that stand for users' files.
func TestGoldenFixtures(t *testing.T) {
	for version := uint32(1); version <= crowd.SimulationVersion; version++ {
		t.Run(fmt.Sprint(version), func(t *testing.T) {
			stem := filepath.Join(golden.Root(t), "testdata", "fixtures", fmt.Sprint("simulation-", version))
			file, err := os.ReadFile(stem + ".recording")
			require.NoError(t, err, "go run ./internal/tool/genfixtures")
			recording, err := replay.Parse(file)
			require.NoError(t, err)
			require.True(t, recording.Complete)
			require.Equal(t, version, recording.Header.Simulation)

			snapshot, err := os.ReadFile(stem + ".snapshot")
			require.NoError(t, err)
			restored := restoreFixture(t, recording.Header, snapshot)
			if version == crowd.SimulationVersion {
				continueFixture(t, recording, restored)
				return
			}
			restored.Step(replay.Input{})
			err = recording.Verify(restored)
			assert.ErrorIs(t, err, replay.ErrOlder)
			assert.ErrorContains(t, err, fmt.Sprint("simulation version ", version))
			_, err = army.Open(recording.Header)
			assert.ErrorContains(t, err, fmt.Sprint("simulation version ", version))
		})
	}
}

// The self-check has a hash for every part of the simulation. It may gain and lose cases within a version.
func TestTheVersionRisesWhenGoldenHashesChange(t *testing.T) {
	read := func(path ...string) map[string]string {
		text, err := os.ReadFile(filepath.Join(golden.Root(t), "testdata", filepath.Join(path...)))
		require.NoError(t, err)
		hashes := map[string]string{}
		for line := range strings.Lines(string(text)) {
			hash, name, _ := strings.Cut(strings.TrimSpace(line), " ")
			hashes[name] = hash
		}
		return hashes
	}
	current, compared := read("golden", "selfcheck.txt"), 0
	for name, pinned := range read("fixtures", fmt.Sprintf("simulation-%d.hashes", crowd.SimulationVersion)) {
		if hash, found := current[name]; found {
			assert.Equal(t, pinned, hash, "%s: %s", name, mustVerify)
			compared++
		}
	}
	assert.Positive(t, compared)
}

func restoreFixture(t *testing.T, header replay.Header, snapshot []byte) *army.Game {
	t.Helper()
	_, mesh, err := army.Level(header)
	require.NoError(t, err)
	world, _, err := army.Extract(mesh, snapshot)
	require.NoError(t, err, mustRestore)

	// A later version may have other fields, but the units must stand where they stood.
	changed := must(state.Diff(snapshot, world.AppendSnapshot(nil)))
	for _, field := range changed {
		assert.NotRegexp(t, `^tick$|^len\(units\)$|\.position\.`, field.Path)
	}
	assert.Positive(t, world.Len())
	return &army.Game{World: world}
}

func continueFixture(t *testing.T, recording *replay.Recording, restored *army.Game) {
	t.Helper()
	game, err := army.Open(recording.Header)
	require.NoError(t, err, mustVerify)
	require.NoError(t, recording.Verify(game), mustVerify)

	require.Less(t, replay.Tick(restored.Tick()), recording.Last())
	for frame := range recording.Frames(replay.Tick(restored.Tick()) + 1) {
		restored.Step(frame.Input)
		require.Equal(t, frame.Hash, restored.Hash(), "tick %d, continued from the snapshot", frame.Tick)
	}
}
