//go:build e2e

package e2e

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// browsers are tried in turn, since one that is installed may not start. Ubuntu's AppArmor denies a sandbox to a Chromium
// that it has no profile for, and allows it to Chrome. Root gets none, nor does anybody in most containers,
// so the last resort is to do without: the pages are all the test's own.
var browsers = [][]string{
	{"chromium"}, {"google-chrome"}, {"chromium-browser"},
	{"chromium", "--no-sandbox"}, {"google-chrome", "--no-sandbox"}, {"chromium-browser", "--no-sandbox"},
}

// browser drives Chromium by its DevTools protocol, on pipes: JSON messages that end in a zero byte.
type browser struct {
	t               *testing.T
	in              *bufio.Reader
	out             *os.File
	target, session string
	calls           int
}

func openPage(t *testing.T, url string, width, height int) *browser {
	t.Helper()
	var b *browser
	var failures error
	for i := 0; b == nil; i++ {
		require.Less(t, i, len(browsers), "no browser starts: %v", failures)
		var err error
		b, err = launch(t, browsers[i][0], browsers[i][1:]...)
		failures = errors.Join(failures, err)
	}
	b.target = call[struct{ TargetID string }](b, "Target.createTarget", `{"url": "about:blank"}`).TargetID
	b.session = call[struct{ SessionID string }](b, "Target.attachToTarget", fmt.Sprintf(`{"targetId": %q, "flatten": true}`, b.target)).SessionID
	call[struct{}](b, "Runtime.enable", `{}`)
	call[struct{}](b, "Emulation.setDeviceMetricsOverride", fmt.Sprintf(`{"width": %d, "height": %d, "deviceScaleFactor": 1, "mobile": false}`, width, height))
	b.visit(url)
	return b
}

// launch returns a browser once it has answered.
func launch(t *testing.T, program string, flags ...string) (*browser, error) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		return nil, err
	}
	theirIn, out, err := os.Pipe()
	require.NoError(t, err)
	in, theirOut, err := os.Pipe()
	require.NoError(t, err)
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--remote-debugging-pipe", "--user-data-dir=" + t.TempDir(),
	}
	started := startWith(t, []*os.File{theirIn, theirOut}, program, append(args, flags...)...)
	require.NoError(t, errors.Join(theirIn.Close(), theirOut.Close()))
	// Without its pipe it quits, and tidies up after its children.
	t.Cleanup(func() {
		assert.NoError(t, out.Close())
		started.exitCode()
		assert.NoError(t, in.Close())
	})
	b := &browser{t: t, in: bufio.NewReader(in), out: out}
	if _, err = fmt.Fprint(out, `{"id": 0, "method": "Browser.getVersion"}`+"\x00"); err == nil {
		_, err = b.in.ReadBytes(0)
	}
	if err != nil {
		return nil, fmt.Errorf("%s ended with code %d: %s", program, started.exitCode(), started.text())
	}
	t.Log("the browser is", program, flags)
	return b, nil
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

// await takes a condition that throws, as it does before its page has loaded, for false.
func (b *browser) await(condition string) {
	b.t.Helper()
	waitFor(b.t, condition, func() bool { return evaluate[bool](b, "try { Boolean("+condition+") } catch { false }") })
}

func (b *browser) awaitText(id, text string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`document.getElementById(%q).checkVisibility() && document.getElementById(%[1]q).textContent.includes(%q)`, id, text))
}

func (b *browser) visit(url string) {
	b.t.Helper()
	call[struct{}](b, "Page.navigate", fmt.Sprintf(`{"url": %q}`, url))
}

// play presses the button under the rules.
func (b *browser) play() {
	b.t.Helper()
	b.await(`!play.disabled`)
	b.click("play")
	require.False(b.t, evaluate[bool](b, `rules.open`), "the button is in reach")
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
