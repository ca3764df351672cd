package main

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/netplay"
	"github.com/fixnav/fixnav/replay"
)

// withRelay runs the command while use has the last key that it printed, and returns its log.
func withRelay(t *testing.T, use func(key netplay.Invitation), args ...string) string {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	printed, stdout := io.Pipe()
	var log bytes.Buffer
	exit := make(chan int, 1)
	go func() {
		exit <- run(ctx, append([]string{"relay"}, args...), stdout, &log)
		_ = stdout.Close()
	}()
	lines := bufio.NewScanner(printed)
	require.True(t, lines.Scan())
	if slices.Contains(args, "--web-listen") {
		require.True(t, lines.Scan())
	}
	key, err := netplay.ParseInvitation(lines.Text())
	require.NoError(t, err)
	use(key)
	stop()
	require.Equal(t, exitOK, <-exit)
	return log.String()
}

func TestRelayPrintsAKeyThatOpensRoomsAndOutlastsIt(t *testing.T) {
	identity := filepath.Join(t.TempDir(), "identity")
	var first netplay.Invitation
	log := withRelay(t, func(key netplay.Invitation) {
		first = key
		config := netplay.RoomConfig{Header: replay.Header{Game: "chess", TickRate: 30}, Players: 2}
		_, err := netplay.Open(t.Context(), key, config)
		require.NoError(t, err)
		_, err = netplay.Open(t.Context(), key, config)
		assert.ErrorIs(t, err, netplay.ErrFull)
	}, "--max-rooms", "1", "--identity", identity)
	assert.True(t, strings.HasPrefix(first.Address, "127.0.0.1:"))
	assert.Contains(t, log, `msg="room opened" room=1 game=chess`)
	assert.NotContains(t, log, filepath.Base(first.String()))

	withRelay(t, func(key netplay.Invitation) {
		key.Address = first.Address
		assert.Equal(t, first, key)
	}, "--identity", identity)
}

func TestRelayPrintsAKeyForItsWebSocketToo(t *testing.T) {
	withRelay(t, func(key netplay.Invitation) {
		room, err := netplay.Open(t.Context(), key, netplay.RoomConfig{Header: replay.Header{TickRate: 30}, Players: 2})
		require.NoError(t, err)
		assert.Regexp(t, `^ws://127\.0\.0\.1:\d+/#`, room.Invitation.String())
	}, "--web-listen", "127.0.0.1:0", "--web-origin", "*.example.org", "--stall-share", "0.1")
}

func TestRelayTakesNoOtherFileForItsIdentity(t *testing.T) {
	path := filepath.Join(t.TempDir(), "notes.txt")
	require.NoError(t, os.WriteFile(path, bytes.Repeat([]byte("notes "), 20), 0o600))
	var stderr bytes.Buffer
	assert.Equal(t, exitError, run(t.Context(), []string{"relay", "--identity", path}, io.Discard, &stderr))
	assert.Contains(t, stderr.String(), "is not a relay's identity")
}

func TestRelayDoesNotTakeNoSilenceForTheDefault(t *testing.T) {
	var stderr bytes.Buffer
	assert.Equal(t, exitError, run(t.Context(), []string{"relay", "--silence", "0"}, io.Discard, &stderr))
	assert.Contains(t, stderr.String(), "--silence cannot be 0")
}
