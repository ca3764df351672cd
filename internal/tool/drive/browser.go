package drive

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

// Browser drives Chromium by its DevTools protocol, on pipes: JSON messages that end in a zero byte.
type Browser struct {
	// Target is the protocol's name for the page.
	Target string

	t       *testing.T
	in      *bufio.Reader
	out     *os.File
	session string
	calls   int
}

// OpenPage starts a browser with one page, of a size in pixels.
func OpenPage(t *testing.T, url string, width, height int) *Browser {
	t.Helper()
	var b *Browser
	var failures error
	for i := 0; b == nil; i++ {
		require.Less(t, i, len(browsers), "no browser starts: %v", failures)
		var err error
		b, err = launch(t, browsers[i][0], browsers[i][1:]...)
		failures = errors.Join(failures, err)
	}
	b.Target = Call[struct{ TargetID string }](b, "Target.createTarget", `{"url": "about:blank"}`).TargetID
	b.session = Call[struct{ SessionID string }](b, "Target.attachToTarget", fmt.Sprintf(`{"targetId": %q, "flatten": true}`, b.Target)).SessionID
	Call[struct{}](b, "Runtime.enable", `{}`)
	Call[struct{}](b, "Emulation.setDeviceMetricsOverride", fmt.Sprintf(`{"width": %d, "height": %d, "deviceScaleFactor": 1, "mobile": false}`, width, height))
	b.visit(url)
	return b
}

// launch returns a browser once it has answered.
func launch(t *testing.T, program string, flags ...string) (*Browser, error) {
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
		started.ExitCode()
		assert.NoError(t, in.Close())
	})
	b := &Browser{t: t, in: bufio.NewReader(in), out: out}
	if _, err = fmt.Fprint(out, `{"id": 0, "method": "Browser.getVersion"}`+"\x00"); err == nil {
		_, err = b.in.ReadBytes(0)
	}
	if err != nil {
		return nil, fmt.Errorf("%s ended with code %d: %s", program, started.ExitCode(), started.Text())
	}
	t.Log("the browser is", program, flags)
	return b, nil
}

// Call calls a method of the protocol. It fails the test if the page has thrown an exception meanwhile.
func Call[Result any](b *Browser, method, params string) Result {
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

// Evaluate returns the value of an expression in the page, once that is no longer a promise.
func Evaluate[Value any](b *Browser, expression string) Value {
	b.t.Helper()
	quoted, err := json.Marshal(expression)
	require.NoError(b.t, err)
	return Call[struct{ Result struct{ Value Value } }](b, "Runtime.evaluate", fmt.Sprintf(`{"expression": %s, "returnByValue": true, "awaitPromise": true}`, quoted)).Result.Value
}

// Await waits for an expression to hold. It takes a condition that throws, as it does before its page has loaded, for false.
func (b *Browser) Await(condition string) {
	b.t.Helper()
	WaitFor(b.t, condition, func() bool { return Evaluate[bool](b, "try { Boolean("+condition+") } catch { false }") })
}

// AwaitText waits until an element shows a text.
func (b *Browser) AwaitText(id, text string) {
	b.t.Helper()
	b.Await(fmt.Sprintf(`document.getElementById(%q).checkVisibility() && document.getElementById(%[1]q).textContent.includes(%q)`, id, text))
}

func (b *Browser) visit(url string) {
	b.t.Helper()
	Call[struct{}](b, "Page.navigate", fmt.Sprintf(`{"url": %q}`, url))
}

// Click presses the mouse in the middle of an element.
func (b *Browser) Click(id string) {
	b.t.Helper()
	box := Evaluate[struct{ X, Y, Width, Height float64 }](b, fmt.Sprintf(`document.getElementById(%q).getBoundingClientRect().toJSON()`, id))
	x, y := box.X+box.Width/2, box.Y+box.Height/2
	b.Drag("left", x, y, x, y)
}

// Drag presses a button of the mouse at one pixel, and releases it at another.
func (b *Browser) Drag(button string, fromX, fromY, toX, toY float64) {
	b.t.Helper()
	const event = `{"type": %q, "x": %f, "y": %f, "button": %q, "clickCount": 1}`
	Call[struct{}](b, "Input.dispatchMouseEvent", fmt.Sprintf(event, "mousePressed", fromX, fromY, button))
	Call[struct{}](b, "Input.dispatchMouseEvent", fmt.Sprintf(event, "mouseMoved", toX, toY, button))
	Call[struct{}](b, "Input.dispatchMouseEvent", fmt.Sprintf(event, "mouseReleased", toX, toY, button))
}
