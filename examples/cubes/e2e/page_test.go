//go:build e2e

package e2e

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/internal/tool/drive"
	"github.com/fixnav/fixnav/replay"
)

var (
	screenshot = flag.String("screenshot", "", "save the page as this JPEG `file`")
	shotTick   = flag.Int("screenshot-tick", 600, "play on to this tick for the screenshot")
)

const (
	// Only a big cube of each team has such a core, and only a barricade this top.
	bigRedCore, bigBlueCore, barricadeTop = 0xffd84d, 0x7dffe6, 0x7c88a3

	isSeated = `document.body.className === "blue" && big.classList.contains("ready")`
	// A silence longer than any wait means that only a page's own doing can free its seat.
	longSilence = "10m"
)

var both, hostAlone = replay.PlayersOf(0, 1), replay.PlayersOf(0)

// pixels is an expression for how many of the canvas's are exactly of a colour.
func pixels(rgb int) string {
	return fmt.Sprintf(`new Uint32Array(arena.getContext("2d").getImageData(0, 0, arena.width, arena.height).data.buffer)
		.filter((abgr) => abgr === 0xff%02x%02x%02x).length`, rgb&0xff, rgb>>8&0xff, rgb>>16)
}

// compileGuest fills Go's cache for the host, which would otherwise compile all of the wasm while a page's patience runs.
func compileGuest(t *testing.T) {
	t.Helper()
	drive.Build(t, "examples/cubes/guest", "GOOS=js", "GOARCH=wasm", "GOFLAGS=-trimpath")
}

// play presses the button under the rules.
func play(t *testing.T, b *drive.Browser) {
	t.Helper()
	b.Await(`!play.disabled`)
	b.Click("play")
	require.False(t, drive.Evaluate[bool](b, `rules.open`), "the button is in reach")
}

// agreeFor waits until the relay has found so many more of the page's hashes right.
func agreeFor(b *drive.Browser, ticks int) {
	b.Await(fmt.Sprint(`hashes.textContent.match(/^agree to (\d+)$/)[1] >= `, drive.Evaluate[int](b, `Number(tick.textContent)`)+ticks))
}

// sendBig presses the button until a big cube is seen, since the end of a round may take one away.
func sendBig(t *testing.T, b *drive.Browser, core int) {
	t.Helper()
	drive.WaitFor(t, "big cube", func() bool {
		b.Click("big")
		return drive.Evaluate[bool](b, `!big.classList.contains("ready") && `+pixels(core)+` > 0`)
	})
}

func TestABrowserPlaysArm64OnABadNetworkAndReturnsAfterAReload(t *testing.T) {
	t.Parallel()
	compileGuest(t)
	arm64, recorded := drive.Build(t, "examples/cubes", "GOARCH=arm64", "CGO_ENABLED=0"), filepath.Join(t.TempDir(), "arm64.recording")
	host := drive.Start(t, "qemu-aarch64", arm64, "host", "--headless", "--silence", longSilence, "--loss", "0.17", "--reorder", "0.28", "--delay", "20ms", "--record", recorded)
	b := drive.OpenPage(t, strings.Replace(host.Await(`opens: (\S+)\s`), "#", "?loss=0.17&delay=20ms#", 1), 390, 844)
	play(t, b)
	pressAndAgree := func(ticks int) {
		b.Await(isSeated)
		sendBig(t, b, bigBlueCore)
		agreeFor(b, ticks)
	}
	// By then the armies have met.
	pressAndAgree(600)
	rollbacks := drive.Evaluate[string](b, `rollbacks.textContent`)

	drive.Evaluate[bool](b, `window.stale = true`)
	drive.Call[struct{}](b, "Page.reload", `{}`)
	b.Await(`!window.stale`)
	pressAndAgree(150)
	assert.False(t, drive.Evaluate[bool](b, `rules.open`), "it asks nothing")

	host.Interrupt()
	require.Zero(t, host.ExitCode())
	assert.Contains(t, host.Text(), "desyncs 0.")
	// Whichever machine is the slower may never have to predict.
	assert.NotEqual(t, []string{"0", "0"}, []string{rollbacks, host.Await(`rollbacks (\d+)`)})
	b.AwaitText("notice", "The host has gone")

	var story []string
	for frame := range recordingAt(recorded).Frames(0) {
		if frame.Joined.Has(1) {
			story = append(story, "joined")
		}
		if slices.ContainsFunc(frame.Commands, func(c replay.Command) bool { return c.Player == 1 }) {
			story = append(story, "pressed")
		}
		if frame.Dropped.Has(1) {
			story = append(story, "left")
		}
	}
	assert.Equal(t, []string{"joined", "pressed", "left", "joined", "pressed"}, slices.Compact(story))
}

func TestAHiddenTabPlaysOnAndAFrozenOneGivesUpItsSeatUntilShown(t *testing.T) {
	t.Parallel()
	compileGuest(t)
	recorded := filepath.Join(t.TempDir(), "host.recording")
	host := drive.Start(t, drive.Build(t, "examples/cubes"), "host", "--headless", "--silence", longSilence, "--record", recorded)
	b := drive.OpenPage(t, host.Await(`opens: (\S+)\s`), 640, 400)
	play(t, b)
	b.Await(isSeated)
	playFor(t, recorded, 30, both)

	drive.Call[struct{}](b, "Target.createTarget", `{"url": "about:blank"}`)
	b.Await(`document.hidden`)
	// A browser only slows a hidden page's timers. With none at all, no stopwatch is needed to see that the game does without.
	drive.Evaluate[bool](b, `window.realTimeout = setTimeout; window.setTimeout = () => 0; true`)
	from := recordingAt(recorded).Last()
	drive.WaitFor(t, "play while hidden", func() bool {
		recording := recordingAt(recorded)
		return recording != nil && recording.Last() > from+150
	})
	frame, _ := recordingAt(recorded).Frame(from + 150)
	assert.Equal(t, both, frame.Present)
	drive.Evaluate[bool](b, `window.setTimeout = realTimeout; true`)

	drive.Call[struct{}](b, "Page.setWebLifecycleState", `{"state": "frozen"}`)
	playFor(t, recorded, 30, hostAlone)
	drive.Call[struct{}](b, "Page.setWebLifecycleState", `{"state": "active"}`)
	drive.Call[struct{}](b, "Target.activateTarget", fmt.Sprintf(`{"targetId": %q}`, b.Target))
	drive.Call[struct{}](b, "Emulation.setFocusEmulationEnabled", `{"enabled": true}`)
	playFor(t, recorded, 30, both)
	agreeFor(b, 30)
}

func TestTheButtonMakesABigCubeAppear(t *testing.T) {
	t.Parallel()
	game := drive.Start(t, drive.Build(t, "examples/cubes"), "--silence", longSilence, "--delay", "20ms", "--loss", "0.05")
	b := drive.OpenPage(t, game.Await(`Open (\S+)\s`), 1280, 800)
	b.AwaitText("rules", "Destroy the other base")
	play(t, b)
	b.Await(`tick.textContent > 30 && big.classList.contains("ready")`)
	require.Zero(t, drive.Evaluate[int](b, pixels(bigRedCore)))
	sendBig(t, b, bigRedCore)
	agreeFor(b, 1)

	// The bot's barricade may be in the middle already.
	drive.WaitFor(t, "barricade", func() bool {
		b.Click("arena")
		return drive.Evaluate[bool](b, `!barricade.classList.contains("ready") && `+pixels(barricadeTop)+` > 100`)
	})
	drive.WaitFor(t, "refusal", func() bool {
		b.Click("arena")
		return drive.Evaluate[string](b, `refusal.textContent`) == "Your next barricade is not ready yet"
	})

	drive.Evaluate[bool](b, `window.realFetch = fetch; window.fetch = () => Promise.reject(); true`)
	b.AwaitText("notice", "not answering")
	drive.Evaluate[bool](b, `window.fetch = realFetch; true`)
	b.Await(`notice.hidden`)

	if *screenshot != "" {
		drive.WaitFor(t, "battle", func() bool {
			if drive.Evaluate[bool](b, `big.classList.contains("ready")`) {
				b.Click("big")
			}
			return drive.Evaluate[bool](b, fmt.Sprint(`tick.textContent >= `, *shotTick))
		})
		require.NoError(t, os.WriteFile(*screenshot, drive.Call[struct{ Data []byte }](b, "Page.captureScreenshot", `{"format": "jpeg"}`).Data, 0o644))
	}
}
