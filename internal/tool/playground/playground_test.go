package playground

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/internal/tool/scene"
)

const (
	hall  = `{"floors": [[[0,0],[40,0],[40,20],[0,20]]]}`
	split = `{"floors": [[[0,0],[40,0],[40,20],[0,20]]], "obstacles": [[[19,0],[21,0],[21,20],[19,20]]]}`
	pair  = `{"level": "hall.json", "ticks": 1, "groups": [{"name": "pair", "radius": 0.5, "speed": 8, "at": [[4,9],[4,11]]}]}`
)

// client is a page without a browser, on a paused playground of its own.
type client struct {
	t            *testing.T
	host, folder string
	socket       *websocket.Conn
}

func visit(t *testing.T) *client {
	t.Helper()
	c := &client{t: t, folder: t.TempDir()}
	c.write("hall.json", hall)
	c.write("pair.json", pair)
	p, err := Open("pair", func(disk fs.FS) (*scene.Scene, error) {
		return scene.LoadFS(disk, filepath.Join(c.folder, "pair.json"))
	}, crowd.Config{})
	require.NoError(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	p.paused, c.host = true, listener.Addr().String()
	ended := make(chan error)
	go func() { ended <- p.Serve(t.Context(), listener) }()
	t.Cleanup(func() { assert.NoError(t, <-ended) })

	c.socket, _, err = websocket.Dial(t.Context(), "ws://"+c.host+"/socket", nil)
	require.NoError(t, err)
	c.socket.SetReadLimit(-1)
	t.Cleanup(func() { _ = c.socket.CloseNow() })
	return c
}

// write saves a file as editors do, by renaming another.
func (c *client) write(name, text string) {
	draft := filepath.Join(c.folder, "draft")
	require.NoError(c.t, os.WriteFile(draft, []byte(text), 0o600))
	require.NoError(c.t, os.Rename(draft, filepath.Join(c.folder, name)))
}

func (c *client) send(requests ...string) {
	for _, request := range requests {
		require.NoError(c.t, c.socket.Write(c.t.Context(), websocket.MessageText, []byte(request)))
	}
}

// seen is a header as a page reads it.
type seen struct {
	header
	Works []struct{ Name string } `json:"works"`
}

func (c *client) await(wanted func(seen) bool) seen {
	for {
		c.send("")
		_, frame, err := c.socket.Read(c.t.Context())
		require.NoError(c.t, err)
		var s seen
		length := binary.LittleEndian.Uint32(frame)
		require.NoError(c.t, json.Unmarshal(frame[4:][:length], &s))
		if wanted(s) {
			return s
		}
	}
}

func (c *client) runTo(tick int) seen {
	for range tick / scene.DefaultTickRate {
		c.send(`{"step": 30}`)
	}
	return c.await(func(s seen) bool { return s.Tick == tick && s.Goal < 0 })
}

func (c *client) request(method, path string, change func(*http.Request)) (int, []byte) {
	request, err := http.NewRequestWithContext(c.t.Context(), method, "http://"+c.host+path, nil)
	require.NoError(c.t, err)
	change(request)
	response, err := http.DefaultClient.Do(request)
	require.NoError(c.t, err)
	body, err := io.ReadAll(response.Body)
	require.NoError(c.t, err)
	require.NoError(c.t, response.Body.Close())
	return response.StatusCode, body
}

func TestASavedSceneHasTheHashOnShow(t *testing.T) {
	c := visit(t)
	c.send(`{"orders": [{"spawn": {"name": "squad", "radius": 0.5, "speed": 6, "team": 1, "at": [[30,10]]}}], "count": 20}`,
		`{"orders": [{"build": "hut", "polygon": [[18,8],[22,8],[22,12],[18,12]]}, {"group": "squad 1", "move": [4,10], "attack": true}]}`)
	assert.Equal(t, "hut 1", c.await(func(s seen) bool { return len(s.Works) > 0 }).Works[0].Name)
	shown := c.runTo(240)

	_, text := c.request("POST", "/scene", func(*http.Request) {})
	s, err := scene.LoadFS(fstest.MapFS{"saved": {Data: text}}, "saved")
	require.NoError(t, err)
	run, err := s.Start(crowd.Config{})
	require.NoError(t, err)
	for !run.Done() {
		require.NoError(t, run.Step())
	}
	assert.Equal(t, shown.Hash, fmt.Sprintf("%016x", run.World.Hash()))
	assert.Equal(t, 20, run.World.Len(), "the pair has fallen")
}

func TestARefusalSaysWhy(t *testing.T) {
	c := visit(t)
	spawn := `{"orders": [{"spawn": {"name": "squad", "radius": %v, "speed": 6, "at": [[%d,10]]}}], "count": %d}`
	for request, reason := range map[string]string{
		`{"orders": [{"units": [], "hold": true}]}`:           "select some units first",
		`{"orders": [{"units": [7], "hold": true}]}`:          "there is no unit 7",
		`{"orders": [{"units": [0], "move": [20000, 0]}]}`:    "20000",
		`{"orders": [{"link": "l", "ends": [[1,1],[50,1]]}]}`: "on open ground",
		`{"orders": [{"demolish": "tower"}]}`:                 `no building called "tower"`,
		`{"speed": 0}`:                                        "want a speed",
		`{`:                                                   "unexpected end",
		fmt.Sprintf(spawn, 0.5, 30, 5000):                     "room for only",
		fmt.Sprintf(spawn, 0.5, 30, 0):                        "from 1 to",
		fmt.Sprintf(spawn, 0.5, 90, 1):                        "no ground here",
		fmt.Sprintf(spawn, 30, 30, 1):                         "radius 30",
		fmt.Sprintf(spawn, -1, 30, 1):                         "want a radius",
	} {
		c.send(request)
		assert.Contains(t, c.await(func(s seen) bool { return s.Refusal != "" }).Refusal, reason)
	}
}

func TestASavedLevelIsReloadedUnlessBroken(t *testing.T) {
	c := visit(t)
	c.send(`{"orders": [{"units": [0], "move": [36,10]}]}`, `{"view": {"parts": 4294967295, "selected": [-1, 0, 99]}}`)
	open := c.runTo(180)
	assert.Equal(t, [2]string{"State", "arrived"}, open.Unit.Facts[0])

	c.write("hall.json", strings.TrimSuffix(split, "}"))
	broken := c.await(func(s seen) bool { return s.Broken != "" })
	assert.Contains(t, broken.Broken, "hall.json:1")
	assert.Equal(t, open.Hash, broken.Hash)

	c.write("hall.json", split)
	shut := c.await(func(s seen) bool { return s.Broken == "" && s.Goal < 0 })
	assert.Equal(t, 180, shut.Tick)
	assert.Equal(t, [][2]string{{"State", "blocked"}, {"Delay", crowd.NoWay.String()}}, shut.Unit.Facts[:2])
	assert.Equal(t, []string{"to 36.0, 10.0"}, shut.Unit.Orders)
}

func TestOtherSitesAreRefused(t *testing.T) {
	c := visit(t)
	for host, want := range map[string]int{
		c.host: http.StatusOK, "localhost:9000": http.StatusOK, "[::1]:9000": http.StatusOK,
		"example.org": http.StatusForbidden, "localhost.example.org:80": http.StatusForbidden,
	} {
		status, _ := c.request("GET", "/", func(r *http.Request) { r.Host = host })
		assert.Equal(t, want, status, host)
	}
	for _, origin := range []string{"http://example.org", "http://127.0.0.1:1", "null"} {
		status, _ := c.request("POST", "/scene", func(r *http.Request) { r.Header.Set("Origin", origin) })
		assert.Equal(t, http.StatusForbidden, status, origin)
		_, _, err := websocket.Dial(t.Context(), "ws://"+c.host+"/socket", &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}})
		assert.ErrorContains(t, err, "403", origin)
	}
}
