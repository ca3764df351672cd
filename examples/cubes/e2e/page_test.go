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

// agreeFor waits until the relay has found so many more of the page's hashes right.
func (b *browser) agreeFor(ticks int) {
	b.t.Helper()
	b.await(fmt.Sprint(`hashes.textContent.match(/^agree to (\d+)$/)[1] >= `, evaluate[int](b, `Number(tick.textContent)`)+ticks))
}

// sendBig presses the button until a big cube is seen, since the end of a round may take one away.
func (b *browser) sendBig(core int) {
	b.t.Helper()
	waitFor(b.t, "big cube", func() bool {
		b.click("big")
		return evaluate[bool](b, `!big.classList.contains("ready") && `+pixels(core)+` > 0`)
	})
}

func TestABrowserPlaysArm64OnABadNetworkAndReturnsAfterAReload(t *testing.T) {
	t.Parallel()
	arm64, recorded := build(t, "examples/cubes", "GOARCH=arm64", "CGO_ENABLED=0"), filepath.Join(t.TempDir(), "arm64.recording")
	host := start(t, "qemu-aarch64", arm64, "host", "--headless", "--silence", longSilence, "--loss", "0.17", "--reorder", "0.28", "--delay", "20ms", "--record", recorded)
	b := openPage(t, strings.Replace(host.await(`opens: (\S+)\s`), "#", "?loss=0.17&delay=20ms#", 1), 390, 844)
	b.play()
	pressAndAgree := func(ticks int) {
		b.await(isSeated)
		b.sendBig(bigBlueCore)
		b.agreeFor(ticks)
	}
	// By then the armies have met.
	pressAndAgree(600)
	rollbacks := evaluate[string](b, `rollbacks.textContent`)

	evaluate[bool](b, `window.stale = true`)
	call[struct{}](b, "Page.reload", `{}`)
	b.await(`!window.stale`)
	pressAndAgree(150)
	assert.False(t, evaluate[bool](b, `rules.open`), "it asks nothing")

	require.NoError(t, host.command.Process.Signal(os.Interrupt))
	require.Zero(t, host.exitCode())
	assert.Contains(t, host.text(), "desyncs 0.")
	// Whichever machine is the slower may never have to predict.
	assert.NotEqual(t, []string{"0", "0"}, []string{rollbacks, host.await(`rollbacks (\d+)`)})
	b.awaitText("notice", "The host has gone")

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
	recorded := filepath.Join(t.TempDir(), "host.recording")
	host := start(t, build(t, "examples/cubes"), "host", "--headless", "--silence", longSilence, "--record", recorded)
	b := openPage(t, host.await(`opens: (\S+)\s`), 640, 400)
	b.play()
	b.await(isSeated)
	playFor(t, recorded, 30, both)

	call[struct{}](b, "Target.createTarget", `{"url": "about:blank"}`)
	b.await(`document.hidden`)
	// A browser only slows a hidden page's timers. With none at all, no stopwatch is needed to see that the game does without.
	evaluate[bool](b, `window.realTimeout = setTimeout; window.setTimeout = () => 0; true`)
	from := recordingAt(recorded).Last()
	waitFor(t, "play while hidden", func() bool {
		recording := recordingAt(recorded)
		return recording != nil && recording.Last() > from+150
	})
	frame, _ := recordingAt(recorded).Frame(from + 150)
	assert.Equal(t, both, frame.Present)
	evaluate[bool](b, `window.setTimeout = realTimeout; true`)

	call[struct{}](b, "Page.setWebLifecycleState", `{"state": "frozen"}`)
	playFor(t, recorded, 30, hostAlone)
	call[struct{}](b, "Page.setWebLifecycleState", `{"state": "active"}`)
	call[struct{}](b, "Target.activateTarget", fmt.Sprintf(`{"targetId": %q}`, b.target))
	call[struct{}](b, "Emulation.setFocusEmulationEnabled", `{"enabled": true}`)
	playFor(t, recorded, 30, both)
	b.agreeFor(30)
}

func TestTheButtonMakesABigCubeAppear(t *testing.T) {
	t.Parallel()
	game := start(t, build(t, "examples/cubes"), "--silence", longSilence, "--delay", "20ms", "--loss", "0.05")
	b := openPage(t, game.await(`Open (\S+)\s`), 1280, 800)
	b.awaitText("rules", "Destroy the other base")
	b.play()
	b.await(`tick.textContent > 30 && big.classList.contains("ready")`)
	require.Zero(t, evaluate[int](b, pixels(bigRedCore)))
	b.sendBig(bigRedCore)
	b.agreeFor(1)

	// The bot's barricade may be in the middle already.
	waitFor(t, "barricade", func() bool {
		b.click("arena")
		return evaluate[bool](b, `!barricade.classList.contains("ready") && `+pixels(barricadeTop)+` > 100`)
	})
	waitFor(t, "refusal", func() bool {
		b.click("arena")
		return evaluate[string](b, `refusal.textContent`) == "Your next barricade is not ready yet"
	})

	evaluate[bool](b, `window.realFetch = fetch; window.fetch = () => Promise.reject(); true`)
	b.awaitText("notice", "not answering")
	evaluate[bool](b, `window.fetch = realFetch; true`)
	b.await(`notice.hidden`)

	if *screenshot != "" {
		waitFor(t, "battle", func() bool {
			if evaluate[bool](b, `big.classList.contains("ready")`) {
				b.click("big")
			}
			return evaluate[bool](b, fmt.Sprint(`tick.textContent >= `, *shotTick))
		})
		require.NoError(t, os.WriteFile(*screenshot, call[struct{ Data []byte }](b, "Page.captureScreenshot", `{"format": "jpeg"}`).Data, 0o644))
	}
}
