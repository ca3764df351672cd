package main

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/internal/tool/scene"
	"github.com/fixnav/fixnav/replay"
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

func TestAFailedWriteNamesTheUsersFile(t *testing.T) {
	name := filepath.Join(t.TempDir(), "out")
	for step, spoil := range map[string]func(*output) error{
		"close":  func(out *output) error { return out.file.Close() },
		"rename": func(*output) error { return os.MkdirAll(filepath.Join(name+"rename", "in the way"), 0o700) },
		"write": func(out *output) error {
			_, err := out.WriteString("new")
			return errors.Join(err, out.file.Close())
		},
	} {
		out, err := createOutput(nil, name+step)
		require.NoError(t, err)
		require.NoError(t, spoil(out))
		err = commit(out)
		out.discard()
		require.ErrorContains(t, err, "cannot write "+name+step+": ")
		assert.NotContains(t, err.Error(), ".navviz")
	}
}

func TestARecordingReplacesTheOldOneOnlyWithATick(t *testing.T) {
	name := tempFile(t, "match", "old")
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	assert.Equal(t, exitError, run(interrupted, []string{"sim", headOn, "--record", name}, io.Discard, io.Discard))
	assert.Equal(t, "old", contents(t, name))

	s, err := scene.Load(headOn)
	require.NoError(t, err)
	played, err := s.Start(crowd.Config{})
	require.NoError(t, err)
	recorder := sceneRecorder{recordFlags: &recordFlags{file: name}}
	recorder.start = replay.Frame{Hash: played.World.Hash(), Snapshot: played.World.AppendSnapshot(nil), Start: true}
	require.NoError(t, recorder.open(played))
	assert.Equal(t, "old", contents(t, name), "a header alone is not worth the old file")
	recorder.out.discard()

	require.NoError(t, played.Step())
	require.NoError(t, recorder.record(played))
	assert.Subset(t, decode(t, navviz(t, "inspect --json", name)), map[string]any{"last_tick": 1.0})
	require.NoError(t, recorder.finish(false))
}

func TestMessagesCannotSteerTheTerminal(t *testing.T) {
	for _, line := range [][]string{
		{"sim", tempFile(t, "s", `{"level": "a\u001b[31m", "ticks": 1, "groups": []}`)},
		{"mesh", caves, "-o", "gone/a\x1b[31m"},
	} {
		message := failure(t, "", line...)
		assert.Contains(t, message, `a\x1b[31m`)
		assert.NotContains(t, message, "\x1b")
	}
}
