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
	"github.com/fixnav/fixnav/internal/tool/drive"
	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/state"
)

const invitation = `(fixnav://\S+)\s`

// recordingAt returns what has been written so far, or nil.
func recordingAt(path string) *replay.Recording {
	data, _ := os.ReadFile(path)
	recording, _ := replay.Parse(data)
	return recording
}

// playFor waits until a recording ends in so many ticks with just these players.
func playFor(t *testing.T, path string, ticks replay.Tick, present replay.Players) {
	t.Helper()
	drive.WaitFor(t, "play by "+present.String(), func() bool {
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
	native, arm64, navviz := drive.Build(t, "examples/cubes"), drive.Build(t, "examples/cubes", "GOARCH=arm64", "CGO_ENABLED=0"), drive.Build(t, "cmd/navviz")
	const ticks = 900
	play := func(t *testing.T, guestFlags ...string) (host, guest *drive.Process, recordings []string) {
		t.Helper()
		t.Parallel()
		recordings = []string{filepath.Join(t.TempDir(), "native.recording"), filepath.Join(t.TempDir(), "arm64.recording")}
		flags := []string{"--headless", "--loss", "0.17", "--reorder", "0.28", "--delay", "40ms", "--ticks", strconv.Itoa(ticks)}
		host = drive.Start(t, native, slices.Concat([]string{"host", "--silence", "1m", "--record", recordings[0]}, flags)...)
		guest = drive.Start(t, "qemu-aarch64", slices.Concat([]string{arm64, "join", host.Await(invitation), "--record", recordings[1]}, flags, guestFlags)...)
		return host, guest, recordings
	}

	t.Run("identical", func(t *testing.T) {
		host, guest, recordings := play(t)
		require.Zero(t, guest.ExitCode())
		require.Zero(t, host.ExitCode())
		assert.NotEqual(t, []string{"0", "0"}, []string{host.Await(`rollbacks (\d+)`), guest.Await(`rollbacks (\d+)`)})
		compare := drive.Start(t, navviz, "compare", recordings[0], recordings[1])
		require.Zero(t, compare.ExitCode())
		t.Log(host.Text(), guest.Text(), compare.Text())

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
		require.Equal(t, 1, guest.ExitCode())
		require.Equal(t, 1, host.ExitCode())
		firstTick := strconv.Itoa(rules.BugFrom)
		assert.Contains(t, host.Text(), "hashes differ at tick "+firstTick)
		diff := drive.Start(t, navviz, "diff", recordings[0], recordings[1], "-o", filepath.Join(t.TempDir(), "desync.svg"))
		require.Equal(t, 1, diff.ExitCode())
		t.Log(diff.Text())
		assert.Contains(t, diff.Text(), "states differ first at tick "+firstTick+", though the inputs are the same")
		assert.Contains(t, diff.Text(), "cubes.units["+newestRedCube(t, recordings[0])+"].position.x")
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
	cubes, navviz, dir := drive.Build(t, "examples/cubes"), drive.Build(t, "cmd/navviz"), t.TempDir()
	hosts, returners := filepath.Join(dir, "host.recording"), filepath.Join(dir, "returned.recording")
	relay := drive.Start(t, navviz, "relay", "--silence", "15s")
	host := drive.Start(t, cubes, "host", "--headless", "--relay", relay.Await(invitation), "--record", hosts)
	guest := drive.Start(t, cubes, "join", host.Await(invitation), "--headless")
	playFor(t, hosts, 90, replay.PlayersOf(0, 1))
	guest.Kill()
	playFor(t, hosts, 30, replay.PlayersOf(0))
	assert.Contains(t, relay.Text(), "dropped")
	returned := drive.Start(t, cubes, "join", guest.Await(invitation), "--headless", "--loss", "0.17", "--record", returners)
	playFor(t, hosts, 90, replay.PlayersOf(0, 1))

	for _, p := range []*drive.Process{returned, host} {
		p.Interrupt()
		require.Zero(t, p.ExitCode())
	}
	assert.Zero(t, drive.Start(t, navviz, "compare", hosts, returners).ExitCode())
	relay.Await(`match ended.* desynced_share=0.0%`)
}
