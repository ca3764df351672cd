package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/army"
	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/state"
)

// differing runs a command line that must find a difference, and returns its standard output.
func differing(t *testing.T, line string, more ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	require.Equal(t, exitDifferent, run(t.Context(), append(strings.Fields(line), more...), &stdout, &stderr), "%s: %s", line, &stderr)
	return stdout.String()
}

const everyOrder = `{"level": ` + room + `, "tick_rate": 20, "ticks": 90,
	"groups": [{"name": "a", "radius": 0.5, "speed": 3, "at": [[1,1],[1,3]]}, {"name": "b", "radius": 0.4, "speed": 2, "at": [[11,9],[11,11]]}],
	"orders": [{"tick": 0, "group": "a", "move": [10,10]}, {"tick": 5, "group": "b", "move_each": [[1,9],[1,11]]},
		{"tick": 9, "build": "hut", "polygon": [[5,5],[7,5],[7,7]]}, {"tick": 20, "group": "b", "hold": true},
		{"tick": 30, "demolish": "hut"}, {"tick": 49, "group": "a", "stop": true}]}`

func recordScene(t *testing.T, text, flags string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "scene.recording")
	navviz(t, "sim "+flags, "--record", path, tempFile(t, "scene.json", text))
	return path
}

func TestASceneIsRecordedAndVerified(t *testing.T) {
	path := recordScene(t, everyOrder, "--snapshot-every 40")
	sum := decode(t, navviz(t, "sim --json", tempFile(t, "scene.json", everyOrder)))["hash"]
	assert.Subset(t, decode(t, navviz(t, "inspect --json", path)), map[string]any{
		"end": "complete", "last_tick": 90.0, "tick_rate": 20.0, "hash": sum, "commands": []any{7.0}, "snapshots": []any{0.0, 40.0, 80.0},
	})
	assert.Contains(t, navviz(t, "inspect", path), "ticks      0 to 90 (4.5s)")
	assert.Subset(t, decode(t, navviz(t, "verify --json", path)), map[string]any{"same": true, "tick": 90.0, "got": sum})
	assert.Contains(t, navviz(t, "compare", path, recordScene(t, everyOrder, "--workers 2 --ticks 60")), "same inputs and states on the 61 ticks")
	assert.Contains(t, navviz(t, "diff", path, path), "no field differs")
	assert.Equal(t, contents(t, path), navviz(t, "sim --snapshot-every 40 --record -", tempFile(t, "scene.json", everyOrder)))
}

func TestDifferentInputs(t *testing.T) {
	a, b := recordScene(t, everyOrder, ""), recordScene(t, strings.Replace(everyOrder, `"tick": 49`, `"tick": 55`, 1), "")
	assert.Subset(t, decode(t, differing(t, "compare --json", a, b)), map[string]any{"verdict": "inputs differ", "tick": 50.0, "exact": true})
	assert.Regexp(t, `(?s)^inputs differ first at tick 50\n.*1 command\n    player 0: 04.*0 commands`, differing(t, "compare", a, b))
	assert.Regexp(t, `(?s)at tick 50, as .*units\[0\]\.position\.x`, differing(t, "diff --all", a, b))
	assert.Contains(t, navviz(t, "diff --tick 49", a, b), "no field differs at tick 49")
	assert.Contains(t, failure(t, "diff --tick 91", a, b), "has no tick 91")
}

// forgery is a recording of a machine on which unit 3 slips on tick 25.
type forgery struct {
	slips, nested bool
	interval      int
	header        func(*replay.Header)
}

func (f forgery) write(t *testing.T) string {
	t.Helper()
	arena, err := army.NewArena(2, 4, 5)
	require.NoError(t, err)
	game, score := arena.NewGame(), int32(3)
	describe := game.Describe
	if f.nested {
		arena.Header.Game, describe = "other", func(g *state.Group) {
			state.Value(g, "score", &score)
			g.Nest("world", game.Describe)
		}
	}
	if f.header != nil {
		f.header(&arena.Header)
	}
	description, err := state.Describe(describe)
	require.NoError(t, err)
	var file bytes.Buffer
	w, err := replay.NewWriter(&file, arena.Header)
	require.NoError(t, err)
	w.SnapshotInterval = f.interval
	for tick := range replay.Tick(41) {
		if tick > 0 {
			game.Step(replay.Input{})
		}
		for unit := range game.Units() {
			if f.slips && tick == 25 && unit.ID.Index() == 3 {
				require.NoError(t, game.Edit(unit.ID, func(def *crowd.UnitDef) { def.Position.X = def.Position.X.Add(fixmath.FromRaw(1)) }))
			}
		}
		require.NoError(t, w.Record(replay.Frame{Input: replay.Input{Tick: tick}, Hash: description.Hash(), Snapshot: description.AppendSnapshot(nil), Start: tick == 0}))
	}
	require.NoError(t, w.Close())
	return tempFile(t, fmt.Sprint("slips-", f.slips, ".recording"), file.String())
}

func TestDifferentStates(t *testing.T) {
	good, dumped, sparse := forgery{interval: 20}.write(t), forgery{slips: true, interval: 25}.write(t), forgery{slips: true, interval: 20}.write(t)
	assert.Contains(t, differing(t, "compare", good, dumped), "states differ first at tick 25, though the inputs are the same")
	assert.Regexp(t, `(?s)^different: tick 25 .*units\[3\]\.position\.x`, differing(t, "verify", dumped))
	assert.Contains(t, differing(t, "verify", sparse), "--snapshot-every 25")
	assert.Regexp(t, `(?s)at tick 25, as .*units\[3\]\.position\.x`, differing(t, "diff", good, dumped))
	assert.Subset(t, decode(t, differing(t, "diff --json", good, sparse)), map[string]any{"same": false, "tick": 40.0})
	assert.Contains(t, failure(t, "diff", good, forgery{slips: true}.write(t)), "first at tick 25, though the inputs are the same, but")
}

func TestDiffDrawsTheCrowdOfAnyGame(t *testing.T) {
	good, bad := forgery{nested: true, interval: 5}.write(t), forgery{nested: true, slips: true, interval: 5}.write(t)
	picture := filepath.Join(t.TempDir(), "diff.svg")
	assert.Contains(t, differing(t, "diff -o", picture, good, bad), "world.units[3].position.x")
	svg := contents(t, picture)
	assert.Equal(t, 1, strings.Count(svg, ">units["))
	for _, text := range []string{">units[3]<", "in slips-false.recording", "in slips-true.recording", "the same in both", "tick 25"} {
		assert.Contains(t, svg, text)
	}

	bare := forgery{nested: true, interval: 5, header: func(h *replay.Header) { h.Outline = nil }}.write(t)
	assert.Contains(t, failure(t, "diff -o", picture, bare, bad), "has no outline")
	assert.Equal(t, svg, contents(t, picture))
}

func TestVerifySaysWhyItCannot(t *testing.T) {
	for want, change := range map[string]func(*replay.Header){
		"made with simulation version 0, and this is version": func(h *replay.Header) { h.Simulation = 0 },
		`the game "cubes"`:       func(h *replay.Header) { h.Game = "cubes" },
		"level 0000000000000007": func(h *replay.Header) { h.Level = 7 },
		"rules 0000000000000009": func(h *replay.Header) { h.Rules = 9 },
	} {
		path := forgery{header: change}.write(t)
		assert.Contains(t, failure(t, "verify", path), want)
		assert.Contains(t, navviz(t, "inspect", path), "0 to 40")
		assert.Contains(t, differing(t, "compare", path, forgery{}.write(t)), "headers differ")
	}
}

func TestCutAndDamagedRecordings(t *testing.T) {
	whole := recordScene(t, everyOrder, "")
	data := contents(t, whole)
	cut := tempFile(t, "cut", data[:len(data)-20])
	assert.Subset(t, decode(t, navviz(t, "inspect --json", cut)), map[string]any{"end": "cut off", "last_tick": 89.0})
	assert.Contains(t, navviz(t, "verify", cut), "ticks 0 to 89")
	navviz(t, "compare", cut, whole)

	damaged := tempFile(t, "damaged", data[:len(data)-50]+"damage"+data[len(data)-44:])
	assert.Contains(t, failure(t, "compare", whole, damaged), "fails its checksum")
	var stdout bytes.Buffer
	assert.Equal(t, exitError, run(t.Context(), []string{"inspect", damaged}, &stdout, io.Discard))
	assert.Contains(t, stdout.String(), "damaged\nticks      0 to 88")

	assert.Contains(t, failure(t, "inspect", headOn), `not "FXRP"`)
	assert.Contains(t, failure(t, "verify", tempFile(t, "early", data[:400])), "has no whole tick")
	failure(t, "inspect", t.TempDir())
	failure(t, "diff", whole, "missing")
}

func TestRecordingLosesNothing(t *testing.T) {
	scene := tempFile(t, "scene.json", everyOrder)
	assert.Contains(t, failure(t, "sim --record", scene, scene), "would overwrite the input")
	assert.Contains(t, failure(t, "sim --snapshot-every 5", scene), "add --record")

	path := recordScene(t, everyOrder, "")
	failure(t, "sim --record", path, tempFile(t, "bad.json", "{}"))
	navviz(t, "verify", path)

	before := contents(t, path)
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	assert.Equal(t, exitError, run(interrupted, []string{"sim", "--record", path, scene}, io.Discard, io.Discard))
	assert.Equal(t, before, contents(t, path), "a run that ends before its first tick")
}

// interrupter cancels a run when it first writes.
type interrupter struct {
	bytes.Buffer
	cancel func()
}

func (i *interrupter) Write(data []byte) (int, error) {
	i.cancel()
	return i.Buffer.Write(data)
}

func TestAnInterruptedRunLeavesItsTicks(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	out := interrupter{cancel: cancel}
	assert.Equal(t, exitError, run(ctx, []string{"sim", "--record", "-", tempFile(t, "scene.json", everyOrder)}, &out, io.Discard))
	assert.Subset(t, decode(t, navviz(t, "inspect --json", tempFile(t, "cut", out.String()))), map[string]any{"end": "cut off", "last_tick": 1.0})
}

func TestAShortListHasAFieldOfEachName(t *testing.T) {
	var fields []state.Difference
	for _, path := range []string{"units[0].x", "units[1].x", "units[2].x", "units[2].y", "len(walls)"} {
		fields = append(fields, state.Difference{Path: path, A: "1"})
	}
	assert.Equal(t, []int{0, 1, 3, 4}, sampleFields(fields, 4))
	assert.Equal(t, "\n  units[0].x: 1 != absent\n  units[2].y: 1 != absent\n  and 3 more", listFields(fields, 2))
}

func TestEveryActionIsRecordedAndDrawn(t *testing.T) {
	const everything = "../../internal/tool/scene/testdata/everything.json"
	path := filepath.Join(t.TempDir(), "run")
	assert.Contains(t, navviz(t, "sim --animate -o - --record", path, everything), "serfs")
	navviz(t, "verify", path)
	moment := navviz(t, "sim --at 340 --layers +field -o -", everything)
	for _, key := range []string{"route, at its width", "slot", "field", "building", "gate", "link", "mud"} {
		assert.Contains(t, moment, ">"+key+"<")
	}
}
