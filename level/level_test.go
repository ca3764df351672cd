package level_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zeebo/xxh3"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input/inputtest"
	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/level"
	"github.com/fixnav/fixnav/navmesh"
)

const levels = "../testdata/levels/"

var samples = []string{"canyon.tmx", "canyon.tmj", "caves.map", "ford.ldtk", "touching-overlap.json"}

// folder makes a file system from names, each followed by its text.
func folder(namesAndTexts ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(namesAndTexts); i += 2 {
		fsys[namesAndTexts[i]] = &fstest.MapFile{Data: []byte(namesAndTexts[i+1])}
	}
	return fsys
}

func load(t *testing.T, text string, options level.Options) *level.Level {
	t.Helper()
	loaded, err := level.LoadFS(folder("level", text), "level", options)
	require.NoError(t, err)
	return loaded
}

func refusal(t *testing.T, text string, options level.Options) string {
	t.Helper()
	_, err := level.LoadFS(folder("level", text), "level", options)
	require.ErrorAs(t, err, new(*level.Error))
	return err.Error()
}

func area(t *testing.T, l *level.Level) float64 {
	t.Helper()
	mesh, err := navmesh.Build(l.Outline)
	require.NoError(t, err)
	return mesh.Area().Float64()
}

func sample(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(levels + name)
	require.NoError(t, err)
	return string(data)
}

func TestSavingMakesNoDifference(t *testing.T) {
	for _, name := range samples {
		want, err := level.Load(levels+name, level.Options{})
		require.NoError(t, err)
		for how, save := range inputtest.Savings {
			shouted := strings.ToUpper(name)
			fsys := folder(shouted, save(sample(t, name)), "canyon.tsx", save(sample(t, "canyon.tsx")), "mine.tx", save(sample(t, "mine.tx")))
			got, err := level.LoadFS(fsys, shouted, level.Options{})
			require.NoError(t, err, "%s, %s", name, how)
			assert.Equal(t, want, got, "%s, %s", name, how)
		}
	}
}

func TestJSONSpellings(t *testing.T) {
	loaded := load(t, `{"comment": "a room", "obstacles": null, "floors": [[[0,-0.0],[1e2,0],[100.0,3.5E-1],[0,0]]]}`, level.Options{})
	want := navmesh.Polygon{fixmath.V(0, 0), fixmath.V(100, 0), {X: fixmath.Int(100), Y: fixmath.Ratio(35, 100)}}
	assert.Equal(t, navmesh.Outline{Floors: []navmesh.Polygon{want}}, loaded.Outline)
}

func TestMovingAI(t *testing.T) {
	const text = "type octile\nwidth 4\nheight 2\nmap\n.GS@\nOTW.\n"
	assert.InDelta(t, 4, area(t, load(t, text, level.Options{})), 0)
	assert.InDelta(t, 9, area(t, load(t, text, level.Options{Scale: level.Scale{Mul: 3, Div: 2}})), 0)
	assert.Equal(t, fixmath.V(6, 3), load(t, text, level.Options{Scale: level.Scale{Mul: 3, Div: 2}}).Size)
	assert.InDelta(t, 5, area(t, load(t, "type Octile\nwidth 4\nheight 2\nmap\n.gsB\notwb\n", level.Options{})), 0)
}

func TestScaleIsExactAndAppliesBeforeTheLimit(t *testing.T) {
	loaded := load(t, `{"floors": [[[0,0],[250000,0],[0,25]]]}`, level.Options{Scale: level.Scale{Mul: 1, Div: 25}})
	assert.Equal(t, navmesh.Polygon{fixmath.V(0, 0), fixmath.V(10000, 0), fixmath.V(0, 1)}, loaded.Outline.Floors[0])

	_, err := level.Load(levels+"caves.map", level.Options{Scale: level.Scale{Mul: 2}})
	assert.ErrorContains(t, err, "2/0")
}

func TestMistakes(t *testing.T) {
	const room = `"floors": [[[0,0],[9,0],[0,9]]]`
	const header = "type octile\nheight 2\nwidth 3\nmap\n"
	for _, c := range []struct{ text, want string }{
		{" \n", "level: the file is empty"},
		{"\x89PNG\r\n\x1a\n\x00\x00", "level: the file is not text"},
		{"{\x00}\x00", "UTF-16 with a byte-order mark"},
		{declared("klingon") + tmx(""), `level:1: unknown encoding "klingon"`},
		{tmj(`"properties": ` + strings.Repeat("[", 64) + strings.Repeat("]", 64)), "nested beyond the limit of 64"},
		{"hello", "level: not a level"},
		{"// a room\n{}", "JSON has no comments"},
		{"[]", "level:1: want an object, found []"},
		{"{}", `level:1: the key "floors" is missing`},
		{"{" + room + ",\n\"obstacels\": []}", `level:2: obstacels: unknown key "obstacels" (did you mean "obstacles"?)`},
		{"{" + room + ",\n" + room + "}", `level:2: floors: the key "floors" is given twice`},
		{"{" + room + ",\n}", "level:2: bad JSON at column 1: invalid character '}' looking for beginning of object key string (remove the comma before it)"},
		{"{" + room, "level:1: bad JSON"},
		{`{"floors": [[[0,0],[9,0],[0,9]],` + "\n" + `[[0,0],[1,"2"],[0,9]]]}`, `level:2: floors[1][1][1]: want a number, found "2"`},
		{`{"floors": [[[0,0],[9,0,1],[0,9]]]}`, "floors[0][1]: a point is [x, y], but this list has a length of 3"},
		{`{"floors": [[[0,0],[9],[0,9,1]]]}`, "floors[0][1]: a point is [x, y], but this list has a length of 1"},
		{`{"floors": [[[0,0],[9,null],[0,9]]]}`, "floors[0][1][1]: want a number, found null"},
		{`{"floors": [[[0,0],null,[0,9]]]}`, "floors[0][1]: want a list, found null"},
		{`{"floors": [[[0,0],"9,0",[0,9]]]}`, "floors[0][1]: a point is [x, y], but this is a string"},
		{`{"floors": [[` + strings.Repeat("0,0,", 4<<20) + `0,0]]}`, "floors: the level is over the limit of 4194304 vertices"},
		{`{"floors": [[0,0],[9,0],[0,9]]}`, "floors[0][0]: a point is [x, y], but this is a number"},
		{"{" + room + `, "layers": [{"data": []}]}`, `layers[0].data: unknown key "data"`},
		{"{" + room + `, "objects": [{"name": ["a"]}]}`, "objects[0].name: want a string"},
		{"{" + room + `, "objects": [{"properties": {"a": 1, "a": 2}}]}`, `objects[0].properties.a: the key "a" is given twice`},
		{"{" + room + `, "objects": [{"properties": {"loot": {"gold": 5}}}]}`, "properties.loot: a property cannot be an object"},
		{`{"floors": [[[0,0],[16384,0],[0,9]]]}`, "floors[0][1]: "},
		{`{"floors": [[[0,0],[1e999999999,0],[0,9]]]}`, "floors[0][1][0]: "},
		{`{"floors": [[[0,0],[1,1],[2,2]]]}`, "floors[0]: "},
		{`{"floors": ` + strings.Repeat("[", 1e5), "nested beyond the limit of 64"},
		{"{" + room + `, "objects": [{"name": "x"}]}`, "objects[0]: an object needs exactly one of"},
		{`{"level": "a.map", "groups": []}`, "this is a scene, not a level"},
		{header + "...\n..\n", "level:6: the row has 2 cells, but the width is 3"},
		{header + "...\n.x.\n", "level:6: unknown terrain 'x' in column 2"},
		{header + "...\n", "level:5: the map ends after 1 of its 2 rows"},
		{header + "...\n...\n...\n", "level:7: there are more rows than the height of 2"},
		{"height 2\nwidht 3\nmap\n", `level:2: unknown keyword "widht" (did you mean "width"?)`},
		{"type octile-corner\nheight 1\nwidth 1\nmap\n2\nG\n", `level:1: type: "octile-corner" is not supported`},
		{"{" + room + `, "k\u001b[31m\u009b": 1}`, `level:1: k\x1b[31m\u009b: unknown key`},
		{tmj(`"layers": [{"type": "objectgroup", "name": "walls", "objects": [{"template": "a\u001b[31m"}]}]`), `template: a\x1b[31m: file does not exist`},
		{"height 2\nmap\n", "level:2: map: a width and a height must come first"},
		{"height 99999999999\n", "level:1: height: want a whole number from 1 to 16383"},
		{"height 1500\nwidth 1500\nmap\n" + strings.Repeat(strings.Repeat(".@", 750)+"\n"+strings.Repeat("@.", 750)+"\n", 750), "over the limit of 4194304 vertices"},
		{"height 16000\nwidth 16000\nmap\n", "level:3: 16000 by 16000 cells is over the limit"},
	} {
		assert.Contains(t, refusal(t, c.text, level.Options{}), c.want)
	}
	assert.Contains(t, refusal(t, "{"+room+"}", level.Options{Solid: []string{"walls"}}), "only Tiled maps and LDtk projects have layers")
	assert.Contains(t, refusal(t, tmx(""), level.Options{Level: "Ford"}), "only LDtk projects hold several")
}

func TestFilesThatCannotBeRead(t *testing.T) {
	_, err := level.Load("nowhere.json", level.Options{})
	require.ErrorIs(t, err, fs.ErrNotExist)
	assert.Equal(t, 1, strings.Count(err.Error(), "nowhere.json"))

	huge, err := os.Create(filepath.Join(t.TempDir(), "huge.json"))
	require.NoError(t, err)
	require.NoError(t, huge.Truncate(64<<20+1))
	require.NoError(t, huge.Close())
	_, err = level.Load(huge.Name(), level.Options{})
	assert.ErrorContains(t, err, "over the limit of 64 MiB")
}

func TestAppendJSONRoundTrips(t *testing.T) {
	for _, name := range samples {
		want, err := level.Load(levels+name, level.Options{})
		require.NoError(t, err)
		want.Notes, want.Size = nil, fixmath.Vec2{}
		assert.Equal(t, want, load(t, string(want.AppendJSON(nil)), level.Options{}), name)
	}
}

func TestGoldenLevels(t *testing.T) {
	for _, name := range samples {
		loaded, err := level.Load(levels+name, level.Options{})
		require.NoError(t, err)
		golden.Hash(t, "level/"+name, xxh3.Hash(loaded.AppendJSON(nil)))
	}
}

// FuzzLoad gives any bytes to every reader, as a level and as the files that a level links to.
func FuzzLoad(f *testing.F) {
	tileset, template := sample(f, "canyon.tsx"), sample(f, "mine.tx")
	for _, text := range []string{
		sample(f, "touching-overlap.json"), sample(f, "canyon.tmj"), sample(f, "ford.ldtk"), isometric(tallTile + isometricObject), "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n", infiniteXML, oldJSON,
		tmx(`<tileset firstgid="1" source="canyon.tsx"/>` + csvLayer("1,2,3,0", "0,0,0,0", "0,0,0,4") +
			`<objectgroup name="walls"><object template="mine.tx" x="1" rotation="9"/></objectgroup>`),
	} {
		f.Add(text, tileset, template)
	}
	f.Fuzz(func(t *testing.T, text, tileset, template string) {
		loaded, err := level.LoadFS(folder("level", text, "canyon.tsx", tileset, "mine.tx", template), "level", level.Options{})
		if err != nil {
			require.ErrorAs(t, err, new(*level.Error))
			return
		}
		again := load(t, string(loaded.AppendJSON(nil)), level.Options{})
		require.Len(t, again.Outline.Obstacles, len(loaded.Outline.Obstacles))
		require.Len(t, again.Objects, len(loaded.Objects))
	})
}

func TestANilFileSystemIsAnError(t *testing.T) {
	_, err := level.LoadFS(nil, "level", level.Options{})
	assert.ErrorContains(t, err, "file system is nil")
}
