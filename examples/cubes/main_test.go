package main

import (
	"bytes"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/examples/cubes/rules"
	"github.com/fixnav/fixnav/netplay"
	"github.com/fixnav/fixnav/replay"
)

func TestBotsPlayAMatchWhoseRecordingVerifies(t *testing.T) {
	path := filepath.Join(t.TempDir(), "match.recording")
	args := []string{"--headless", "--arbiter", "--ticks", "20", "--silence", "2m", "--record", path}
	var out bytes.Buffer
	require.NoError(t, run(t.Context(), args, &out))
	assert.Contains(t, out.String(), "desyncs 0")
	assert.ErrorIs(t, run(t.Context(), args, &out), os.ErrExist, "a recording is never overwritten")

	data, err := os.ReadFile(path)
	require.NoError(t, err)
	recording, err := replay.Parse(data)
	require.NoError(t, err)
	arena, err := rules.NewArena(rules.DefaultSeed)
	require.NoError(t, err)
	game, err := rules.New(arena)
	require.NoError(t, err)
	assert.NoError(t, recording.Verify(game))
	assert.True(t, recording.Complete)
	assert.GreaterOrEqual(t, game.Tick, int64(20))
}

func TestAGuestWhosePageCannotStartSpoilsNothing(t *testing.T) {
	arena, err := rules.NewArena(rules.DefaultSeed)
	require.NoError(t, err)
	var log bytes.Buffer
	relay, err := netplay.Listen(netplay.RelayConfig{Log: slog.New(slog.NewTextHandler(&log, nil))})
	require.NoError(t, err)
	room, err := relay.Open(netplay.RoomConfig{Header: arena.Header(), Players: 1})
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "match.recording")
	args := []string{"join", room.Invitation.String(), "--port", "99999", "--record", path}
	assert.ErrorContains(t, run(t.Context(), args, io.Discard), "99999")
	require.NoError(t, relay.Close())
	assert.Contains(t, log.String(), "room closed unused")
	assert.NoFileExists(t, path)
}

func TestMistakesInTheCommandAreExplained(t *testing.T) {
	for want, args := range map[string][]string{
		"an invitation has the form": {"join", "nonsense"},
		"cannot make out":            {"hots"},
		"join wants one invitation":  {"join"},
		"host wants only flags":      {"host", "key"},
		"--port has no effect":       {"--headless", "--port", "8080"},
		"--watch has no effect":      {"host", "--watch"},
		"the loss is 17":             {"--loss", "17"},
		"not defined: -fast":         {"host", "--fast"},
		"not an http or https URL":   {"host", "--link", "cubes.example"},
		"--ticks is -1":              {"--ticks", "-1"},
	} {
		assert.ErrorContains(t, run(t.Context(), args, io.Discard), want)
	}
}
