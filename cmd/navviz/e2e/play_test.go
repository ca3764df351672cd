//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/internal/tool/drive"
)

const hall = `{"level": {"floors": [[[0,0],[40,0],[40,20],[0,20]]], "kinds": ["<img src=x>"],
	"objects": [{"name": "<img src=z>", "point": [30,4]}]}, "ticks": 1,
	"groups": [{"name": "three", "radius": 0.5, "speed": 8, "at": [[4,8],[4,10],[4,12]]}]}`

// player is a user of a playground on the scene hall.
type player struct {
	*drive.Browser
	navviz, file, port string
	server             *drive.Process
}

func sitDown(t *testing.T, width, height int) *player {
	t.Helper()
	p := &player{navviz: drive.Build(t, "cmd/navviz"), file: filepath.Join(t.TempDir(), "hall.json")}
	require.NoError(t, os.WriteFile(p.file, []byte(hall), 0o600))
	p.server = drive.Start(t, p.navviz, "play", p.file)
	p.port = p.server.Await(`http://127.0.0.1:(\d+)/`)
	p.Browser = drive.OpenPage(t, "http://127.0.0.1:"+p.port, width, height)
	p.AwaitText("count", "3 units")
	return p
}

func (p *player) text(id string) string {
	return drive.Evaluate[string](p.Browser, fmt.Sprintf(`document.getElementById(%q).textContent`, id))
}

// pixel returns where the window shows a point of the world. The camera hears of a new layout only with a frame.
func (p *player) pixel(x, y float64) [2]float64 {
	return drive.Evaluate[[2]float64](p.Browser, fmt.Sprintf(`import("/camera.js").then(async ({ camera: c }) => {
		await new Promise(requestAnimationFrame);
		await new Promise(requestAnimationFrame);
		const box = map.getBoundingClientRect();
		return [box.x + c.width / 2 + (%f - c.x) * c.scale, box.y + c.height / 2 + (%f - c.y) * c.scale];
	})`, x, y))
}

func (p *player) drag(button string, x0, y0, x1, y1 float64) {
	from, to := p.pixel(x0, y0), p.pixel(x1, y1)
	p.Drag(button, from[0], from[1], to[0], to[1])
}

// touch puts fingers down, moves them through some positions, and lifts them.
func (p *player) touch(positions ...[][2]float64) {
	event := "touchStart"
	for _, fingers := range positions {
		var points []string
		for id, at := range fingers {
			points = append(points, fmt.Sprintf(`{"id": %d, "x": %f, "y": %f}`, id, at[0], at[1]))
		}
		drive.Call[struct{}](p.Browser, "Input.dispatchTouchEvent", fmt.Sprintf(`{"type": %q, "touchPoints": [%s]}`, event, strings.Join(points, ",")))
		event = "touchMove"
	}
	drive.Call[struct{}](p.Browser, "Input.dispatchTouchEvent", `{"type": "touchEnd", "touchPoints": []}`)
}

func (p *player) press(key string) {
	drive.Call[struct{}](p.Browser, "Input.dispatchKeyEvent", fmt.Sprintf(`{"type": "keyDown", "key": %q}`, key))
}

// pausedTick waits until time stands still.
func (p *player) pausedTick() int {
	p.Await(`pause.textContent === "Play" && !tick.textContent.endsWith("…")`)
	return drive.Evaluate[int](p.Browser, `Number(tick.textContent.slice("tick ".length))`)
}

// Orders are given while time stands still, so that the machine's speed does not decide their sequence.
func TestSelectOrderBuildRewindAndSave(t *testing.T) {
	p := sitDown(t, 1280, 800)
	p.press(" ")
	p.pausedTick()
	p.press("h")
	p.AwaitText("toast", "select some units first")
	p.drag("left", 2, 6, 6, 14)
	p.AwaitText("selection", "3 selected")
	p.drag("right", 34, 7, 34, 13)
	p.press("b")
	p.drag("left", 19, 4, 21, 16)
	p.press(" ")
	p.AwaitText("facts", "arrived3")
	p.Click("pause")
	arrived := p.pausedTick()
	p.Click("step")
	p.AwaitText("tick", fmt.Sprint(arrived+1))
	p.pausedTick()
	p.press("s")
	p.press(" ")
	p.AwaitText("facts", "idle3")
	p.Await(fmt.Sprint(`time.max > 2 * `, arrived+5))

	// The middle of the slider is after the stop.
	p.Click("time")
	for range p.pausedTick() - arrived {
		p.press(",")
	}
	p.Await(fmt.Sprintf(`tick.textContent === "tick %d"`, arrived))
	p.AwaitText("facts", "arrived3")
	p.drag("right", 4, 3, 4, 3)
	p.AwaitText("toast", "A new future")
	p.AwaitText("facts", "moving3")
	p.Click("step")
	p.AwaitText("tick", fmt.Sprint(arrived+1))
	p.pausedTick()

	drive.Evaluate[bool](p.Browser, `const create = URL.createObjectURL; URL.createObjectURL = (blob) => create(window.saved = blob); true`)
	drive.Call[struct{}](p.Browser, "Page.setDownloadBehavior", `{"behavior": "deny"}`)
	p.Click("save")
	p.AwaitText("toast", "navviz sim hall-scene.json")
	text, saved := drive.Evaluate[string](p.Browser, `saved.text()`), filepath.Join(t.TempDir(), "saved.json")
	for _, part := range []string{`"units":[0,1,2]`, `"formation":"line"`, `"build":"building 1"`} {
		assert.Contains(t, text, part)
	}
	assert.NotContains(t, text, `"stop"`, "that future was dropped")
	require.NoError(t, os.WriteFile(saved, []byte(text), 0o600))
	assert.Equal(t, p.text("hash"), drive.Start(t, p.navviz, "sim", saved).Await(`hash +(\w{16})`))
}

func TestTouchAndMishapsOnAPhone(t *testing.T) {
	p := sitDown(t, 390, 844)
	drive.Call[struct{}](p.Browser, "Emulation.setTouchEmulationEnabled", `{"enabled": true, "maxTouchPoints": 2}`)
	p.Await(`matchMedia("(pointer: coarse)").matches`) // which makes the buttons larger
	p.touch([][2]float64{p.pixel(4, 10)})
	p.AwaitText("selection", "Unit 1")
	p.touch([][2]float64{p.pixel(20, 16)})
	p.AwaitText("orders", "to 20.0, 16.0")
	width := p.pixel(40, 0)[0] - p.pixel(0, 0)[0]
	p.touch([][2]float64{{150, 450}, {250, 450}}, [][2]float64{{100, 450}, {300, 450}})
	assert.InDelta(t, 2*width, p.pixel(40, 0)[0]-p.pixel(0, 0)[0], 1)
	assert.True(t, drive.Evaluate[bool](p.Browser, `document.body.scrollWidth <= 390 && document.body.scrollHeight <= 844`))

	require.NoError(t, os.WriteFile(p.file, []byte(strings.Replace(hall, "ticks", "<img src=y>", 1)), 0o600))
	p.AwaitText("broken", "<img src=y>")
	assert.Contains(t, p.text("options"), "<img src=x>")
	assert.Zero(t, drive.Evaluate[int](p.Browser, `document.images.length`))

	p.server.Kill()
	p.AwaitText("offline", "lost")
	require.NoError(t, os.WriteFile(p.file, []byte(strings.Replace(hall, "[4,8],", "", 1)), 0o600))
	drive.Start(t, p.navviz, "play", p.file, "--port", p.port)
	p.AwaitText("count", "2 units")
	p.Await(`offline.hidden && broken.hidden`)
}

func TestAnEmptyLevelIsPeopledWithTwoClicks(t *testing.T) {
	server := drive.Start(t, drive.Build(t, "cmd/navviz"), "play", "../../../testdata/levels/canyon.tmx")
	p := &player{Browser: drive.OpenPage(t, server.Await(`http://\S+`), 1280, 800)}
	p.AwaitText("hint", "new units")
	p.drag("left", 6, 17, 6, 17)
	p.AwaitText("selection", "30 selected")
	p.drag("right", 33, 12, 33, 12)
	p.Await(`!facts.textContent.includes("idle")`)
	assert.Equal(t, []string{"west start", "east start", "pass"}, drive.Evaluate[[]string](p.Browser,
		`import("/frame.js").then(({ world }) => world.level.objects.map((o) => o.name).slice(-3))`))
}
