package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFailedRunsLeaveOutputsAlone(t *testing.T) {
	picture, trace := tempFile(t, "run.svg", "old picture"), tempFile(t, "run.csv", "old trace")
	failure(t, "mesh gone.map -o", picture)

	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	assert.Equal(t, exitError, run(interrupted, []string{"sim", headOn, "-o", picture, "--trace", trace}, io.Discard, io.Discard))

	for path, want := range map[string]string{picture: "old picture", trace: "old trace"} {
		assert.Equal(t, want, contents(t, path))
		entries, err := os.ReadDir(filepath.Dir(path))
		require.NoError(t, err)
		assert.Len(t, entries, 1, "no temporary file is left")
	}
}

func TestOutputKeepsLinksAndPermissions(t *testing.T) {
	target, link := tempFile(t, "a.svg", "old"), filepath.Join(t.TempDir(), "link.svg")
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	before, err := os.Stat(target)
	require.NoError(t, err)
	navviz(t, "mesh "+caves+" -o", link)
	assert.Contains(t, contents(t, target), "<svg")
	after, err := os.Stat(target)
	require.NoError(t, err)
	assert.Equal(t, before.Mode(), after.Mode())
}

func TestNoOutputIsPlacedUnlessAllAreWhole(t *testing.T) {
	picture := tempFile(t, "run.svg", "old picture")
	reader, closed := io.Pipe()
	require.NoError(t, reader.Close())
	// So short a trace fails only when it is flushed, after the picture has been drawn.
	assert.Equal(t, exitError, run(t.Context(), []string{"sim", headOn, "--ticks=1", "-o", picture, "--trace=-"}, closed, io.Discard))
	assert.Equal(t, "old picture", contents(t, picture))
}

func TestNoInputIsOverwritten(t *testing.T) {
	t.Chdir(t.TempDir())
	inputs := map[string]string{
		"room": room, "wall": wall, "queries": "1 1 2 2",
		"scene": `{"level": "room", "ticks": 1, "groups": []}`,
	}
	for name, text := range inputs {
		require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	}
	for _, line := range []string{
		"mesh room -o ./room", "field room --to 1,1 --buildings wall -o wall", "path room --queries queries -o queries",
		"sim scene --trace scene", "sim scene --trace room", "sim scene --record room", "sim scene -o room",
	} {
		assert.Contains(t, failure(t, line), "would overwrite the input", line)
	}
	for name, text := range inputs {
		assert.Equal(t, text, contents(t, name))
	}
}
