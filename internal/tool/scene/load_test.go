package scene_test

import (
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/internal/tool/scene"
	"github.com/fixnav/fixnav/navmesh"
)

const (
	room  = `"level": {"floors": [[[0,0],[20,0],[20,10],[0,10]]]}, "ticks": 200`
	pair  = `{"name": "scouts", "radius": 0.5, "speed": 3, "at": [[2,2],[2,4]]}`
	block = `"polygon": [[9,0],[11,0],[11,6],[9,6]]`
)

func withOrders(orders string) string {
	return `{` + room + `, "groups": [` + pair + "],\n" + `"orders": [` + orders + `]}`
}

var busy = withOrders(`{"tick": 9, "demolish": "wall"}, {"tick": 0, "group": "scouts", "move": [18,2]}, {"tick": 0, "build": "wall", ` + block + `},
	{"tick": 9, "build": "wall", ` + block + `}, {"tick": 1e1, "group": "scouts", "move_each": [[17,3],[17,7]]}`)

func load(text string) (*scene.Scene, error) {
	return scene.LoadFS(fstest.MapFS{
		"scenes/s":   {Data: []byte(text)},
		"maps/a.map": {Data: []byte("height 1\nwidth 2\nmap\n..\n")},
	}, "scenes/s")
}

func TestEverySceneLoads(t *testing.T) {
	paths, err := filepath.Glob("../../../testdata/scenes/*.json")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		s, err := scene.Load(path)
		require.NoError(t, err)
		assert.Positive(t, s.UnitCount(), path)
	}
}

func TestOrdersAreSortedStably(t *testing.T) {
	s, err := load(busy)
	require.NoError(t, err)
	wall := navmesh.Rect(fixmath.V(9, 0), fixmath.V(11, 6))
	assert.Equal(t, 30, s.TickRate)
	assert.Equal(t, []scene.Order{
		{Group: "scouts", Move: &scene.Target{Point: new(fixmath.V(18, 2))}},
		{Build: "wall", Polygon: wall},
		{Tick: 9, Demolish: "wall"},
		{Tick: 9, Build: "wall", Polygon: wall},
		{Tick: 10, Group: "scouts", MoveEach: []fixmath.Vec2{fixmath.V(17, 3), fixmath.V(17, 7)}},
	}, s.Orders)
}

func TestLevelIsFoundBesideTheScene(t *testing.T) {
	for _, scale := range []string{`2.5`, `"5/2"`} {
		s, err := load(`{"level": "..\\maps\\a.map", "scale": ` + scale + `, "ticks": 1, "groups": []}`)
		require.NoError(t, err)
		assert.Contains(t, s.Outline.Floors[0], fixmath.V(5, 0))
	}
}

func TestLateOrdersAreNoted(t *testing.T) {
	s, err := load(withOrders(`{"tick": 200, "group": "scouts", "hold": true}`))
	require.NoError(t, err)
	assert.Equal(t, []string{"orders that come after the last tick, 199: 1"}, s.Notes)
}

func TestMovedLeavesTheOriginal(t *testing.T) {
	s, err := load(busy)
	require.NoError(t, err)
	moved := s.Moved(fixmath.Degrees(fixmath.Int(90)), fixmath.V(100, 0))
	assert.Equal(t, []fixmath.Vec2{fixmath.V(100, 20), fixmath.V(96, 2), fixmath.V(98, 18), fixmath.V(100, 9), fixmath.V(93, 17)},
		[]fixmath.Vec2{moved.Outline.Floors[0][1], moved.Groups[0].At[1], *moved.Orders[0].Move.Point, moved.Orders[1].Polygon[0], moved.Orders[4].MoveEach[1]})

	original, err := load(busy)
	require.NoError(t, err)
	assert.Equal(t, original, s)
}

func TestMistakes(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{`{"floors": []}`, "scenes/s: this is a level, not a scene"},
		{`<map/>`, "not a scene"},
		{`{"ticks": 1, "groups": []}`, `the key "level" is missing`},
		{`{"level": "gone.map", "ticks": 1, "groups": []}`, "scenes/s:1: level: scenes/gone.map: file does not exist"},
		{`{"level": "s", "ticks": 1, "groups": []}`, "this is a scene, not a level"},
		{`{` + room + `, "groups": [], "tickrate": 20}`, `unknown key "tickrate" (did you mean "tick_rate"?)`},
		{`{` + room + `, "groups": [], "scale": 0}`, "scale: a scale is a positive"},
		{`{"ticks": 1e9}`, "ticks: want a whole number from 1 to 10000000"},
		{`{` + room + `, "groups": [` + pair + `,` + pair + `]}`, `groups[1].name: there are two groups called "scouts"`},
		{`{` + room + `, "groups": [{"name": "a", "radius": -1, "speed": 1, "at": []}]}`, "groups[0].radius: "},
		{`{` + room + `, "groups": [{"name": "a", "radius": 1, "at": []}]}`, `groups[0]: the key "speed" is missing`},
		{withOrders(`{"tick": 0, "group": "scout", "hold": true}`), `s:2: orders[0].group: unknown group "scout" (did you mean "scouts"?)`},
		{withOrders(`{"tick": 0.5, "group": "scouts", "hold": true}`), "orders[0].tick: want a whole number"},
		{withOrders(`{"tick": 0, "group": "scouts", "hold": false}`), "but this has 0"},
		{withOrders(`{"tick": 0, "group": "scouts", "hold": true, "move": [1,1]}`), "but this has 2"},
		{withOrders(`{"tick": 0, "group": "scouts", "move_each": [[1,1]]}`), `there are 1 goals for the 2 units of "scouts"`},
		{withOrders(`{"tick": 0, "group": "scouts", "build": "a", ` + block + `}`), `orders[0].group: "group" has no meaning with "build"`},
		{withOrders(`{"tick": 0, "units": [2], "hold": true}`), "there is no unit 2 at tick 0"},
		{withOrders(`{"tick": 0, "units": [0], "move": {"unit": 2}}`), "there is no unit 2 at tick 0"},
		{withOrders(`{"tick": 0, "units": [0], "group": "scouts", "stop": true}`), "not for both"},
		{withOrders(`{"tick": 0, "units": [0], "move": {}}`), "a move needs a target"},
		{withOrders(`{"tick": 0, "units": [0], "move": {"field": "a"}}, {"tick": 0, "build": "a", ` + block + `}`), `no field called "a" stands`},
		{withOrders(`{"tick": 0, "units": [0], "move": [1,1], "formation": "lime"}`), `(did you mean "line"?)`},
		{withOrders(`{"tick": 0, "units": [0], "move": [1,1], "formation": "box", "range": 2}`), "a formation needs a point and no range"},
		{withOrders(`{"tick": 0, "units": [0], "hold": true, "queue": true}`), `"queue" has no meaning with "hold"`},
		{withOrders(`{"tick": 0, "units": [0], "edit": {"team": 16}}`), "edit.team: want a whole number from 0 to 15"},
		{withOrders(`{"tick": 0, "spawn": ` + pair + `}`), `orders[0].spawn: there are two groups called "scouts"`},
		{withOrders(`{"tick": 0, "build": "a", "kind": "mud", ` + block + `}`), `unknown kind "mud"`},
		{withOrders(`{"tick": 0, "link": "a", "ends": [[1,1]]}`), "a link has two ends, not 1"},
		{`{"level": {"floors": [[[0,0],[1]]]}, "ticks": 1, "groups": []}`, "s:1: level: floors[0][1]: a point is [x, y]"},
		{withOrders(`{"tick": 0, "build": "a"}`), `the key "polygon" is missing`},
		{withOrders(`{"tick": 5, "build": "a", ` + block + `}, {"tick": 4, "demolish": "a"}`), `orders[1]: no building called "a" stands at tick 4`},
		{withOrders(`{"tick": 5, "build": "a", ` + block + `}, {"tick": 6, "build": "a", ` + block + `}`), "already stands at tick 6"},
	} {
		_, err := load(c.text)
		assert.ErrorContains(t, err, c.want)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(busy)
	f.Add(`{"level": "../maps/a.map", "scale": "1/2", "tick_rate": 20, "ticks": 1, "groups": []}`)
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := load(text); err != nil {
			require.ErrorAs(t, err, new(*input.Error))
		}
	})
}
