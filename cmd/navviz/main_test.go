package main

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/golden"
)

const (
	canyon    = "../../testdata/levels/canyon.tmx"
	caves     = "../../testdata/levels/caves.map"
	cavesTSV  = "../../testdata/levels/caves.tsv"
	headOn    = "../../testdata/scenes/head-on.json"
	buildings = "../../testdata/scenes/buildings.json"
)

// navviz runs a command line that must succeed, and returns its standard output.
func navviz(t *testing.T, line string, more ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	require.Equal(t, exitOK, run(t.Context(), append(strings.Fields(line), more...), &stdout, &stderr), "%s: %s", line, &stderr)
	return stdout.String()
}

// failure runs a command line that must fail without any output, and returns its message.
func failure(t *testing.T, line string, more ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	require.Equal(t, exitError, run(t.Context(), append(strings.Fields(line), more...), &stdout, &stderr), line)
	assert.Empty(t, stdout.String(), line)
	return stderr.String()
}

func decode(t *testing.T, text string) (object map[string]any) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(text), &object))
	return object
}

func tempFile(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

const (
	room = `{"floors": [[[0,0],[12,0],[12,12],[0,12]]]}`
	wall = `{"obstacles": [[[4,-1],[8,-1],[8,8],[4,8]]]}`
)

func TestVersion(t *testing.T) {
	assert.Regexp(t, `^navviz version \S+, simulation [1-9]\d*\n$`, navviz(t, "--version"))
}

func TestMesh(t *testing.T) {
	level := tempFile(t, "room.json", room)
	bare := decode(t, navviz(t, "mesh --json", level))
	assert.Subset(t, bare, map[string]any{"area": 144.0, "triangles": 2.0})
	assert.Regexp(t, "^[0-9a-f]{16}$", bare["hash"])

	assert.Subset(t, decode(t, navviz(t, "mesh --json --buildings", tempFile(t, "wall.json", wall), level)), map[string]any{"area": 112.0})
	assert.Contains(t, navviz(t, "mesh --scale 1/4", level), "area       9\n")
}

func TestPath(t *testing.T) {
	files := []string{tempFile(t, "room.json", room), "--buildings", tempFile(t, "wall.json", wall)}
	assert.Equal(t, "complete path of length 14, through 4 points\n  1,4\n  4,8\n  8,8\n  11,4\n", navviz(t, "path --from 1,4 --to 11,4", files...))

	files = append(files, "--queries", tempFile(t, "q.csv", "x1,y1,x2,y2,length\n1,4,11,4,10\n1,1,-3,1,-1\n"))
	lines := strings.Split(strings.TrimSpace(navviz(t, "path --json", files...)), "\n")
	require.Len(t, lines, 2)
	assert.Contains(t, lines[0], `{"status":"complete","points":[[1,4],[4,8],[8,8],[11,4]],"length":14,`)
	assert.Equal(t, "partial", decode(t, lines[1])["status"])
	assert.Contains(t, navviz(t, "path", files...), "+40.000% on average")
}

func TestField(t *testing.T) {
	output := navviz(t, "field --to 11,4 --to 11,-1 --from 1,4 --json", tempFile(t, "room.json", room), "--buildings", tempFile(t, "wall.json", wall))
	assert.Contains(t, output, `{"from":[1,4],"direction":[0.6,0.8],"distance":14,"end":[11,4],"partial":false}`)
}

func TestSim(t *testing.T) {
	result := decode(t, navviz(t, "sim --json "+headOn))
	assert.Subset(t, result, map[string]any{"ticks": 360.0, "units": 4.0, "states": map[string]any{"arrived": 4.0}})
	for _, line := range []string{"sim --workers 3", "bench sim", "sim --animate -o " + filepath.Join(t.TempDir(), "a.svg")} {
		assert.Equal(t, result["hash"], decode(t, navviz(t, line+" --json "+headOn))["hash"], line)
	}
	assert.Equal(t, decode(t, navviz(t, "sim --json --ticks 51 "+headOn))["hash"], decode(t, navviz(t, "sim --json --at 50 "+headOn))["hash"])
}

func TestRoomsWritesALevelThatLoads(t *testing.T) {
	for _, grid := range []string{"hex", "square", "triangle", "octagon"} {
		file := filepath.Join(t.TempDir(), "LEVEL.JSON")
		generated := decode(t, navviz(t, "rooms --json --seed 7 --rooms 9 --pillars 0.5 --grid "+grid+" -o", file))
		assert.Subset(t, generated, map[string]any{"rooms": 9.0, "doors": 8.0})
		assert.Subset(t, decode(t, navviz(t, "mesh --json", file)), map[string]any{"hash": generated["hash"], "objects": 2 + 2*9 + 8.0})
	}
}

func TestSeedsAreDecimal(t *testing.T) {
	assert.Equal(t, navviz(t, "rooms -o - --seed 10"), navviz(t, "rooms -o - --seed 010"))
}

func TestALevelWithoutGroundGetsANote(t *testing.T) {
	var stderr bytes.Buffer
	require.Equal(t, exitOK, run(t.Context(), []string{"mesh", tempFile(t, "none.json", `{"floors": []}`)}, io.Discard, &stderr))
	assert.Contains(t, stderr.String(), "no walkable ground is left")
}

func TestDemo(t *testing.T) {
	if testing.Short() {
		t.Skip("the whole battle is slow under the race detector")
	}
	t.Chdir(t.TempDir())
	result := decode(t, navviz(t, "demo --json"))
	assert.Equal(t, map[string]any{"arrived": result["units"]}, result["states"])
	assert.InDelta(t, result["units"], strings.Count(contents(t, "demo.svg"), `type="translate"`), 0)
}

func TestDemoPlacesArmiesOnAnyLevel(t *testing.T) {
	for seed := range 10 {
		navviz(t, "demo --ticks 1 -o - --seed", strconv.Itoa(seed))
	}
}

func TestTrace(t *testing.T) {
	scene := tempFile(t, "s.json", `{"level": {"floors": [[[-9,-9],[9,-9],[0,9]]]}, "ticks": 2, "orders": [{"tick": 1, "group": "=1+1", "hold": true}],
		"groups": [{"name": "=1+1", "radius": 0.5, "speed": 1, "at": [[-0.25,0.35],[2,-3]]}]}`)
	const want = "tick,agent,x,y,state\n0,0,-0.250000,0.350006,idle\n0,1,2.000000,-3.000000,idle\n" +
		"1,0,-0.250000,0.350006,holding\n1,1,2.000000,-3.000000,holding\n"
	assert.Equal(t, want, navviz(t, "sim --trace -", scene))

	file := tempFile(t, "trace.csv", "old")
	navviz(t, "sim --trace", file, scene)
	assert.Equal(t, want, contents(t, file))
}

func TestTraceKeepsEveryBit(t *testing.T) {
	for raw := int64(-70_000); raw < 70_000; raw++ {
		if n := fixmath.FromRaw(raw); fixmath.MustParse(string(appendCoordinate(nil, n))) != n {
			t.Fatalf("%v is written as %s", n, appendCoordinate(nil, n))
		}
	}
}

func TestBenchmarksReportEveryFigure(t *testing.T) {
	for output, keys := range map[string]string{
		navviz(t, "bench path --json "+caves+" --queries "+cavesTSV, "--buildings", tempFile(t, "wall.json", wall)): "build_ms mean_us p99_us edit_us",
		navviz(t, "bench sim --json --ticks 9 "+headOn):                                                             "mean_ms max_ms snapshot_bytes snapshot_us restore_us hash_us",
	} {
		for key := range strings.FieldsSeq(keys) {
			assert.IsType(t, 0.0, decode(t, output)[key], key)
		}
	}
}

func TestPercentiles(t *testing.T) {
	times := timings{9, 1, 5, 3}
	assert.Equal(t, timings{3, 9, 9, 4}, timings{times.percentile(50), times.percentile(99), times.percentile(100), times.mean()})
}

func TestLayers(t *testing.T) {
	for layers, want := range map[string][2]bool{"walls": {true, false}, "-walls": {false, true}, "+portals": {true, true}, "triangle": {false, true}} {
		picture := navviz(t, "mesh -o - --layers="+layers+" "+canyon)
		assert.Equal(t, want, [2]bool{strings.Contains(picture, ">wall<"), strings.Contains(picture, ">triangle<")}, layers)
	}
}

func TestAMomentHasTheMeshWithItsBuildings(t *testing.T) {
	walls := regexp.MustCompile(`<path d="[^"]*" id="ground"`)
	scene := tempFile(t, "s.json", `{"level": `+room+`, "ticks": 1, "groups": [],
		"orders": [{"tick": 0, "build": "wall", "polygon": [[4,-1],[8,-1],[8,8],[4,8]]}]}`)
	want := walls.FindString(navviz(t, "mesh -o -", tempFile(t, "room.json", room), "--buildings", tempFile(t, "wall.json", wall)))
	require.NotEmpty(t, want)
	assert.Equal(t, want, walls.FindString(navviz(t, "sim --at 0 -o -", scene)))
}

func TestMistakes(t *testing.T) {
	for line, want := range map[string]string{
		"mesh":                                       "want a level file",
		"mseh":                                       "Did you mean this?",
		"bench":                                      "path or sim",
		"mesh gone.map":                              "navviz: gone.map: ",
		"mesh " + headOn:                             "this is a scene, not a level",
		"sim " + caves:                               "not a scene",
		"mesh --solid wall " + canyon:                `(did you mean "walls"?)`,
		"mesh -o a.png " + caves:                     "pictures are SVG",
		"mesh -o " + caves + " " + caves:             "pictures are SVG",
		"mesh -o gone/a.svg " + caves:                "cannot write gone/a.svg",
		"mesh -o - --json " + caves:                  "only one of",
		"mesh --crop 0,0,9,9 " + caves:               "--crop is for a picture",
		"mesh -o - --crop 0,0,0,9 " + caves:          "no area",
		"mesh -o - --layers trails " + caves:         `unknown layer "trails"`,
		"mesh --scale 0 " + caves:                    "a scale is a positive",
		"mesh --buildings " + headOn + " " + caves:   `unknown key "level"`,
		"path --from 1,1 " + caves:                   "either --from and --to, or --queries",
		"path --from 1 --to 2,2 " + caves:            "want X,Y",
		"path --from 1,1 --to 2,99999 " + caves:      "99999",
		"path --radius -1 --queries q " + caves:      "-1",
		"rooms --door-width 12":                      "--door-width 12 is not between",
		"rooms --cell-size 0":                        "want more than 0",
		"rooms --rooms 0":                            "1 or more",
		"rooms --rooms 99999":                        "between 1 and 10000",
		"rooms --seed -1":                            "want a whole number",
		"rooms -o a.tmx":                             ".json for the level",
		"sim -o a.svg --trace ./a.svg " + headOn:     "both",
		"rooms --grid round":                         "round",
		"sim --workers 0 " + headOn:                  "from 1 to 256",
		"sim --at 360 " + headOn:                     "after the last tick, 359",
		"sim -o - --at 3 --animate " + headOn:        "cannot go with --animate",
		"sim -o - --speed 2 " + headOn:               "add --animate",
		"sim -o same.svg --trace same.svg " + headOn: "both",
	} {
		assert.Contains(t, failure(t, line), want)
	}
}

func TestSelfcheck(t *testing.T) {
	var text strings.Builder
	wrong := new(selfcheckResult)
	wrong.add(caseResult{Name: "angles", Got: 1, Want: 2}, nil)
	require.ErrorIs(t, wrong.conclude(&reporter{out: &text}), errDifferent)
	assert.Regexp(t, "FAIL +angles +0+1, want 0+2", text.String())

	if testing.Short() || os.Getenv("UPDATE_GOLDEN") != "" {
		t.Skip("the run is slow, and its embedded hashes are not updated until the next build")
	}
	assert.Subset(t, decode(t, navviz(t, "selfcheck --json")), map[string]any{"failed": 0.0})
}

func TestGoldenPictures(t *testing.T) {
	for name, line := range map[string]string{
		"mesh":      "mesh " + canyon + " --radius 0.5",
		"path":      "path " + caves + " --queries " + cavesTSV + " --radius 0.8 --layers +portals --crop 10,15,70,50",
		"field":     "field " + canyon + " --to 35,5 --radius 0.4 --width 720",
		"rooms":     "rooms --seed 3 --rooms 24 --grid octagon --symmetry mirror --loops 0.4 --pillars 0.4 --width 900",
		"trails":    "sim " + headOn,
		"moment":    "sim " + buildings + " --at 70",
		"animation": "sim " + headOn + " --animate",
	} {
		golden.Bytes(t, "navviz/"+name+".svg", []byte(navviz(t, line+" -o -")))
	}
}

func TestALevelIsPickedFromAProject(t *testing.T) {
	ford, err := filepath.Abs("../../testdata/levels/ford.ldtk")
	require.NoError(t, err)
	assert.Subset(t, decode(t, navviz(t, "mesh --json --level Ford --solid Terrain/cliff", ford)), map[string]any{"area": 56.0})
	assert.Contains(t, failure(t, "mesh --level Fort", ford), `unknown level "Fort"`)
	scene := tempFile(t, "s.json", `{"level": `+strconv.Quote(ford)+`, "level_name": "Fort", "ticks": 1, "groups": []}`)
	assert.Contains(t, failure(t, "sim", scene), `unknown level "Fort"`)
}
