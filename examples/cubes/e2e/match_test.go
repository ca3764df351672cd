//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/examples/cubes/rules"
	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/state"
)

// recordingAt returns what has been written so far, or nil.
func recordingAt(path string) *replay.Recording {
	data, _ := os.ReadFile(path)
	recording, _ := replay.Parse(data)
	return recording
}

// playFor waits until a recording ends in so many ticks with just these players.
func playFor(t *testing.T, path string, ticks replay.Tick, present replay.Players) {
	t.Helper()
	waitFor(t, "play by "+present.String(), func() bool {
		recording := recordingAt(path)
		for back := range ticks {
			if recording == nil {
				return false
			}
			if frame, _ := recording.Frame(recording.Last() - back); frame.Present != present {
				return false
			}
		}
		return true
	})
}

func TestNativeAgainstArm64OnABadNetwork(t *testing.T) {
	t.Parallel()
	native, arm64, navviz := build(t, "examples/cubes"), build(t, "examples/cubes", "GOARCH=arm64", "CGO_ENABLED=0"), build(t, "cmd/navviz")
	const ticks = 900
	play := func(t *testing.T, guestFlags ...string) (host, guest *process, recordings []string) {
		t.Helper()
		t.Parallel()
		recordings = []string{filepath.Join(t.TempDir(), "native.recording"), filepath.Join(t.TempDir(), "arm64.recording")}
		flags := []string{"--headless", "--loss", "0.17", "--reorder", "0.28", "--delay", "40ms", "--ticks", strconv.Itoa(ticks)}
		host = start(t, native, slices.Concat([]string{"host", "--silence", "1m", "--record", recordings[0]}, flags)...)
		guest = start(t, "qemu-aarch64", slices.Concat([]string{arm64, "join", host.invitation(), "--record", recordings[1]}, flags, guestFlags)...)
		return host, guest, recordings
	}

	t.Run("identical", func(t *testing.T) {
		host, guest, recordings := play(t)
		require.Zero(t, guest.exitCode())
		require.Zero(t, host.exitCode())
		assert.NotEqual(t, []string{"0", "0"}, []string{host.await(`rollbacks (\d+)`), guest.await(`rollbacks (\d+)`)})
		compare := start(t, navviz, "compare", recordings[0], recordings[1])
		require.Zero(t, compare.exitCode())
		t.Log(host.text(), guest.text(), compare.text())

		barricades, recording := 0, recordingAt(recordings[1])
		for tick := range replay.Tick(ticks) {
			frame, _ := recording.Frame(tick + 1)
			require.Equal(t, replay.PlayersOf(0, 1), frame.Present, "tick %d", tick+1)
			barricades += len(slices.DeleteFunc(slices.Clone(frame.Commands), func(c replay.Command) bool { return len(c.Data) == 1 }))
		}
		assert.Positive(t, barricades)
	})

	t.Run("planted bug", func(t *testing.T) {
		host, guest, recordings := play(t, "--bug")
		require.Equal(t, 1, guest.exitCode())
		require.Equal(t, 1, host.exitCode())
		firstTick := strconv.Itoa(rules.BugFrom)
		assert.Contains(t, host.text(), "hashes differ at tick "+firstTick)
		diff := start(t, navviz, "diff", recordings[0], recordings[1], "-o", filepath.Join(t.TempDir(), "desync.svg"))
		require.Equal(t, 1, diff.exitCode())
		t.Log(diff.text())
		assert.Contains(t, diff.text(), "states differ first at tick "+firstTick+", though the inputs are the same")
		assert.Contains(t, diff.text(), "cubes.units["+newestRedCube(t, recordings[0])+"].position.x")
	})
}

// newestRedCube returns the row of a cube that the bug moves: the first of the red squad born on its first tick.
func newestRedCube(t *testing.T, path string) string {
	t.Helper()
	snapshot, err := recordingAt(path).Snapshot(rules.BugFrom)
	require.NoError(t, err)
	fields, err := state.Dump(snapshot)
	require.NoError(t, err)
	for _, field := range fields {
		if row := regexp.MustCompile(`^cubes\.units\[(\d+)\].*\.tag$`).FindStringSubmatch(field.Path); row != nil && field.Value == strconv.Itoa(rules.BugFrom*rules.SquadSize<<2) {
			return row[1]
		}
	}
	require.Fail(t, "no such cube")
	return ""
}

func TestAKilledGuestIsDroppedAndReturnsThroughALoneRelay(t *testing.T) {
	t.Parallel()
	cubes, navviz, dir := build(t, "examples/cubes"), build(t, "cmd/navviz"), t.TempDir()
	hosts, returners := filepath.Join(dir, "host.recording"), filepath.Join(dir, "returned.recording")
	relay := start(t, navviz, "relay", "--silence", "15s")
	host := start(t, cubes, "host", "--headless", "--relay", relay.invitation(), "--record", hosts)
	guest := start(t, cubes, "join", host.invitation(), "--headless")
	playFor(t, hosts, 90, replay.PlayersOf(0, 1))
	guest.kill()
	playFor(t, hosts, 30, replay.PlayersOf(0))
	assert.Contains(t, relay.text(), "dropped")
	returned := start(t, cubes, "join", guest.invitation(), "--headless", "--loss", "0.17", "--record", returners)
	playFor(t, hosts, 90, replay.PlayersOf(0, 1))

	for _, p := range []*process{returned, host} {
		require.NoError(t, p.command.Process.Signal(os.Interrupt))
		require.Zero(t, p.exitCode())
	}
	assert.Zero(t, start(t, navviz, "compare", hosts, returners).exitCode())
	relay.await(`match ended.* desynced_share=0.0%`)
}
