//go:build e2e

package e2e

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	screenshot = flag.String("screenshot", "", "save the page as this PNG `file`")
	shotTick   = flag.Int("screenshot-tick", 600, "play on to this tick for the screenshot")
)

// browser drives Chromium by its DevTools protocol, on pipes: JSON messages that end in a zero byte.
type browser struct {
	t       *testing.T
	in      *bufio.Reader
	out     *os.File
	session string
	calls   int
}

func openPage(t *testing.T, url string) *browser {
	t.Helper()
	theirIn, out, err := os.Pipe()
	require.NoError(t, err)
	in, theirOut, err := os.Pipe()
	require.NoError(t, err)
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--remote-debugging-pipe", "--user-data-dir=" + t.TempDir(),
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	chromium := startWith(t, []*os.File{theirIn, theirOut}, "chromium", args...)
	require.NoError(t, theirIn.Close())
	require.NoError(t, theirOut.Close())
	// Without its pipe it quits, and tidies up after its children.
	t.Cleanup(func() {
		assert.NoError(t, out.Close())
		chromium.exitCode()
		assert.NoError(t, in.Close())
	})

	b := &browser{t: t, in: bufio.NewReader(in), out: out}
	target := call[struct{ TargetID string }](b, "Target.createTarget", `{"url": "about:blank"}`).TargetID
	b.session = call[struct{ SessionID string }](b, "Target.attachToTarget", fmt.Sprintf(`{"targetId": %q, "flatten": true}`, target)).SessionID
	call[struct{}](b, "Runtime.enable", `{}`)
	call[struct{}](b, "Emulation.setDeviceMetricsOverride", `{"width": 1280, "height": 800, "deviceScaleFactor": 1, "mobile": false}`)
	call[struct{}](b, "Page.navigate", fmt.Sprintf(`{"url": %q}`, url))
	return b
}

// call fails the test if the page has thrown an exception meanwhile.
func call[Result any](b *browser, method, params string) Result {
	b.t.Helper()
	b.calls++
	_, err := fmt.Fprintf(b.out, `{"id": %d, "sessionId": %q, "method": %q, "params": %s}`+"\x00", b.calls, b.session, method, params)
	require.NoError(b.t, err)
	for {
		data, err := b.in.ReadBytes(0)
		require.NoError(b.t, err)
		var message struct {
			ID     int
			Method string
			Result Result
			Error  json.RawMessage
		}
		require.NoError(b.t, json.Unmarshal(data[:len(data)-1], &message))
		require.True(b.t, message.Error == nil && message.Method != "Runtime.exceptionThrown", "%s", data)
		if message.ID == b.calls {
			return message.Result
		}
	}
}

func evaluate[Value any](b *browser, expression string) Value {
	b.t.Helper()
	quoted, err := json.Marshal(expression)
	require.NoError(b.t, err)
	return call[struct{ Result struct{ Value Value } }](b, "Runtime.evaluate", fmt.Sprintf(`{"expression": %s, "returnByValue": true}`, quoted)).Result.Value
}

func (b *browser) await(condition string) {
	b.t.Helper()
	waitFor(b.t, condition, func() bool { return evaluate[bool](b, condition) })
}

// click presses the mouse in the middle of an element.
func (b *browser) click(id string) {
	b.t.Helper()
	box := evaluate[struct{ X, Y, Width, Height float64 }](b, fmt.Sprintf(`document.getElementById(%q).getBoundingClientRect().toJSON()`, id))
	for _, event := range []string{"mousePressed", "mouseReleased"} {
		call[struct{}](b, "Input.dispatchMouseEvent", fmt.Sprintf(`{"type": %q, "x": %f, "y": %f, "button": "left", "clickCount": 1}`, event, box.X+box.Width/2, box.Y+box.Height/2))
	}
}

// pixels is an expression for how many of the canvas's are exactly of a colour.
func pixels(rgb int) string {
	return fmt.Sprintf(`new Uint32Array(arena.getContext("2d").getImageData(0, 0, arena.width, arena.height).data.buffer)
		.filter((abgr) => abgr === 0xff%02x%02x%02x).length`, rgb&0xff, rgb>>8&0xff, rgb>>16)
}

func TestTheButtonMakesABigCubeAppear(t *testing.T) {
	t.Parallel()
	// Only a big red cube has this core, and only a barricade this top.
	const bigRedCore, barricadeTop = 0xffd84d, 0x7c88a3
	game := start(t, build(t, "examples/cubes"), "--silence", "1m", "--delay", "20ms", "--loss", "0.05")
	b := openPage(t, game.await(`Open (\S+)\s`))
	b.await(`document.getElementById("confirmed")?.textContent > 30 && !big.disabled`)
	require.Zero(t, evaluate[int](b, pixels(bigRedCore)))
	b.click("big")
	b.await(pixels(bigRedCore) + ` >= 9`)
	assert.Regexp(t, `^agree to \d+$`, evaluate[string](b, `hashes.textContent`))

	// The bot's barricade may be in the middle already.
	waitFor(t, "barricade", func() bool {
		b.click("arena")
		return evaluate[bool](b, `!barricade.classList.contains("ready") && `+pixels(barricadeTop)+` > 100`)
	})

	if *screenshot != "" {
		waitFor(t, "battle", func() bool {
			b.click("big")
			return evaluate[bool](b, fmt.Sprint(`tick.textContent >= `, *shotTick))
		})
		require.NoError(t, os.WriteFile(*screenshot, call[struct{ Data []byte }](b, "Page.captureScreenshot", `{}`).Data, 0o644))
	}
}
