package level_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"io/fs"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/level"
	"github.com/fixnav/fixnav/navmesh"
)

// tmx is a map of 4 by 3 tiles of 10 pixels.
func tmx(body string) string {
	return `<map orientation="orthogonal" width="4" height="3" tilewidth="10" tileheight="10">` + "\n" + body + "</map>"
}

func tmj(members string) string {
	return `{"orientation": "orthogonal", "width": 4, "height": 3, "tilewidth": 10, "tileheight": 10, ` + members + "}"
}

const plainTiles = `<tileset firstgid="1" tilewidth="10" tileheight="10"/>`

func dataLayer(attributes, text string) string {
	return fmt.Sprintf(`<layer name="walls" width="4" height="3"><data %s>%s</data></layer>`, attributes, text)
}

func csvLayer(rows ...string) string {
	return dataLayer(`encoding="csv"`, strings.Join(rows, ",\n"))
}

func solidObjects(objects string) string {
	return `<objectgroup name="walls">` + objects + `</objectgroup>`
}

// describe writes rings to two decimal places: "0,0 1,0 1,1; …".
func describe(rings ...navmesh.Polygon) string {
	var all []string
	for _, ring := range rings {
		var points []string
		for _, p := range ring {
			x, y := p.Float64()
			points = append(points, fmt.Sprintf("%g,%g", math.Round(100*x)/100+0, math.Round(100*y)/100+0))
		}
		all = append(all, strings.Join(points, " "))
	}
	return strings.Join(all, "; ")
}

func obstacles(t *testing.T, text string) string {
	t.Helper()
	return describe(load(t, text, level.Options{}).Outline.Obstacles...)
}

func packed(t *testing.T, compression string, raw []byte) string {
	t.Helper()
	if compression == "" {
		return base64.StdEncoding.EncodeToString(raw)
	}
	var buffer bytes.Buffer
	var w io.WriteCloser = gzip.NewWriter(&buffer)
	switch compression {
	case "zlib":
		w = zlib.NewWriter(&buffer)
	case "zstd":
		w, _ = zstd.NewWriter(&buffer, zstd.WithEncoderConcurrency(1))
	}
	_, err := w.Write(raw)
	require.NoError(t, err)
	require.NoError(t, w.Close())
	return packed(t, "", buffer.Bytes())
}

func TestTiledEncodings(t *testing.T) {
	const want = "1,0 3,0 3,2 1,2; 3,2 4,2 4,3 3,3"
	ids := []uint32{0, 1, 7, 0, 0, 1<<31 | 1, 1<<28 | 1, 0, 0, 0, 0, 1}
	list := strings.ReplaceAll(fmt.Sprint(ids), " ", ",")
	raw, err := binary.Append(nil, binary.LittleEndian, ids)
	require.NoError(t, err)
	jsonMap := func(data string) string {
		return tmj(`"tilesets": [{"firstgid": 1}], "layers": [{"type": "tilelayer", "name": "walls", "width": 4, "height": 3, ` + data + `}]`)
	}

	var elements string
	for _, id := range ids {
		elements += strings.Replace(fmt.Sprintf(`<tile gid="%d"/>`, id), ` gid="0"`, "", 1) + "\n"
	}
	assert.Equal(t, want, obstacles(t, tmx(plainTiles+dataLayer("", elements))))
	assert.Equal(t, want, obstacles(t, tmx(plainTiles+dataLayer(`encoding="csv"`, strings.Trim(list, "[]")))))
	assert.Equal(t, want, obstacles(t, jsonMap(`"data": `+list)))
	for _, compression := range []string{"", "gzip", "zlib", "zstd"} {
		text := packed(t, compression, raw)
		assert.Equal(t, want, obstacles(t, tmx(plainTiles+dataLayer(`encoding="base64" compression="`+compression+`"`, "\n  "+text+"\n"))))
		assert.Equal(t, want, obstacles(t, jsonMap(fmt.Sprintf(`"encoding": "base64", "compression": %q, "data": "%s"`, compression, strings.ReplaceAll(text, "/", `\/`)))))
	}
}

func TestTiledShapes(t *testing.T) {
	for object, want := range map[string]string{
		`<object x="10" y="5" width="20" height="10"/>`:                                    "1,0.5 3,0.5 3,1.5 1,1.5",
		`<object x="10" y="5" width="20" height="10" rotation="90"/>`:                      "1,0.5 1,2.5 0,2.5 0,0.5",
		`<object x="10" y="10" rotation="-90"><polygon points="0,0 1e1,0 0,20"/></object>`: "1,1 1,0 3,1",
		`<object x="10" y="10"><polyline points="0,0 20,0"/></object>`:                     "0.95,0.95 3.05,0.95 3.05,1.05 0.95,1.05",
		`<object width="10" height="10"><text>hello</text></object>`:                       "0,0 1,0 1,1 0,1",
		`<object gid="1" x="10" y="30" width="20" height="10"/>`:                           "1,2 3,2 3,3 1,3",
		`<object gid="1" x="10" y="10" rotation="90"/>`:                                    "2,1 2,2 1,2 1,1",
		`<object x="1" y="1"><point/></object><object x="1" y="1"/>`:                       "",
	} {
		assert.Equal(t, want, obstacles(t, tmx(plainTiles+solidObjects(object))), object)
	}
	for shape, want := range map[string]float64{"ellipse": math.Pi * 1.5, "capsule": math.Pi + 2} {
		loaded := load(t, tmx(solidObjects(`<object x="5" y="5" width="30" height="20"><`+shape+`/></object>`)), level.Options{})
		assert.InEpsilon(t, want, 12-area(t, loaded), 0.02, shape)
	}
}

func TestTiledCollisionShapes(t *testing.T) {
	// The tile is twice as tall as a cell, with a triangle in its top left corner.
	tileset := func(attributes, children string) string {
		return `<tileset firstgid="5" tilewidth="10" tileheight="20" ` + attributes + `>` + children +
			`<tile id="1"><objectgroup><object><polygon points="0,0 4,0 0,2"/></object><object x="3"><point/></object></objectgroup></tile></tileset>`
	}
	cell := func(id uint32) string {
		return csvLayer("0,0,0,0", "0,0,0,0", fmt.Sprintf("0,%d,0,0", id))
	}
	object := func(id uint32) string {
		return solidObjects(fmt.Sprintf(`<object gid="%d" x="10" y="30" width="20" height="20"/>`, id))
	}
	const x, y, diagonal = 1 << 31, 1 << 30, 1 << 29
	for _, c := range []struct{ name, body, want string }{
		{"plain", tileset("", "") + cell(6), "1,1 1.4,1 1,1.2"},
		{"no shapes", tileset("", "") + cell(5), "1,2 2,2 2,3 1,3"},
		{"flipped in x", tileset("", "") + cell(6|x), "2,1 1.6,1 2,1.2"},
		{"flipped in y", tileset("", "") + cell(6|y), "1,3 1.4,3 1,2.8"},
		{"transposed", tileset("", "") + cell(6|diagonal), "1,2 1,2.4 1.2,2"},
		{"turned clockwise", tileset("", "") + cell(6|diagonal|x), "3,2 3,2.4 2.8,2"},
		{"offset", tileset("", `<tileoffset x="5" y="-10"/>`) + cell(6), "1.5,0 1.9,0 1.5,0.2"},
		{"fitted", tileset(`tilerendersize="grid"`, "") + cell(6), "1,2 1.4,2 1,2.1"},
		{"fitted in proportion", tileset(`tilerendersize="grid" fillmode="preserve-aspect-fit"`, "") + cell(6), "1.25,2 1.45,2 1.25,2.1"},
		{"own image", tileset("", `<tile id="1"><image width="10" height="30"/></tile>`) + cell(6), "1,0 1.4,0 1,0.2"},
		{"stretched object", tileset("", "") + object(6), "1,1 1.8,1 1,1.2"},
		{"flipped object", tileset("", "") + object(6|x|y), "3,3 2.2,3 3,2.8"},
		{"centred object", tileset(`objectalignment="center"`, "") + object(6), "0,2 0.8,2 0,2.2"},
	} {
		assert.Equal(t, c.want, obstacles(t, tmx(c.body)), c.name)
	}
}

const infiniteXML = `<map orientation="orthogonal" width="30" height="20" tilewidth="10" tileheight="10" infinite="1">` + plainTiles + `
<layer name="grass"><data encoding="csv"><chunk x="-4" y="-2" width="2" height="2">0,1,0,0</chunk></data></layer>
<layer name="empty"><data encoding="csv"/></layer>
<layer name="walls"><data encoding="csv"><chunk x="2" y="0" width="2" height="2">0,0,1,0</chunk></data></layer></map>`

func TestTiledInfiniteMap(t *testing.T) {
	const infiniteJSON = `{"infinite": true, "tilewidth": 10, "tileheight": 10, "tilesets": [{"firstgid": 1}], "layers": [
	{"type": "tilelayer", "name": "grass", "startx": -4, "chunks": [{"x": -4, "y": -2, "width": 2, "height": 2, "data": [0,1,0,0]}]},
	{"type": "tilelayer", "name": "walls", "chunks": [{"x": 2, "y": 0, "width": 2, "height": 2, "data": [0,0,1,0]}]}]}`
	for _, text := range []string{infiniteXML, infiniteJSON} {
		outline := load(t, text, level.Options{}).Outline
		assert.Equal(t, "-3,-2 3,-2 3,2 -3,2", describe(outline.Floors...))
		assert.Equal(t, "2,1 3,1 3,2 2,2", describe(outline.Obstacles...))
	}
}

func TestTiledSolidLayers(t *testing.T) {
	square := func(name string) string {
		return `<objectgroup name="` + name + `" offsetx="10" visible="0"><object width="10" height="10"/></objectgroup>`
	}
	text := tmx(square("rocks") + square("wallpaper") + square("no_collision") + square("OuterWalls") +
		`<group name="north" offsetx="10"><group name="hill" offsety="20">` + square("rocks") + `</group></group>`)
	const top, nested = "1,0 2,0 2,1 1,1", "2,2 3,2 3,3 2,3"
	for name, want := range map[string]string{"north": nested, "north/hill/rocks": nested, "rocks": top + "; " + nested} {
		assert.Equal(t, want, describe(load(t, text, level.Options{Solid: []string{name}}).Outline.Obstacles...), name)
	}
	assert.Equal(t, []string{`taken as solid, by name: "OuterWalls"`}, load(t, text, level.Options{}).Notes)
	assert.Contains(t, refusal(t, text, level.Options{Solid: []string{"Rocks"}}), `unknown layer "Rocks" (did you mean "rocks"?); the layers are "rocks", "wallpaper"`)
	assert.Contains(t, refusal(t, tmx(square("a")+square("b")), level.Options{}), `say which are solid; the layers are "a", "b"`)
}

const oldJSON = `{"version": 1, "width": 4, "height": 3, "tilewidth": 10, "tileheight": 10,
"tilesets": [{"firstgid": 1, "tilewidth": 10, "tileheight": 10, "tileproperties": {"2": {"hp": 40}},
  "tiles": {"2": {"type": "crate", "objectgroup": {"objects": [{"x": 0, "y": 0, "width": 5, "height": 5}]}}}}],
"layers": [{"type": "objectgroup", "name": "collision", "objects": [{"gid": 3, "x": 0, "y": 10, "width": 0, "height": 0, "properties": {"open": true}}]}]}`

func TestTiledOldJSON(t *testing.T) {
	loaded := load(t, oldJSON, level.Options{})
	assert.Equal(t, "0,0 0.5,0 0.5,0.5 0,0.5", describe(loaded.Outline.Obstacles...))
	assert.Equal(t, "crate", loaded.Objects[0].Class)
	assert.Equal(t, []level.Property{{Name: "hp", Value: "40"}, {Name: "open", Value: "true"}}, loaded.Objects[0].Properties)
}

func TestTiledLinkedFiles(t *testing.T) {
	// The template numbers the tileset differently from the map, and finds it from its own folder.
	fsys := folder(
		"maps/a.tmx", tmx(`<tileset firstgid="1" source="unused.tsx"/>`+solidObjects(
			`<object template="..\things\rock.tj" x="10" y="20"/><object template="../things/rock.tj" y="30" width="20" height="10" name="long"/>`)),
		"things/rock.tj", `{"type": "template", "tileset": {"firstgid": 9, "source": "../art/set.tsj"}, "object": {"gid": 9, "name": "rock", "width": 10, "height": 10}}`,
		"art/set.tsj", `{"type": "tileset", "tiles": [{"id": 0, "class": "stone", "imagewidth": 4, "imageheight": 4,
			"objectgroup": {"objects": [{"template": "../things/rock.tj", "width": 2, "height": 2}]}}]}`)
	loaded, err := level.LoadFS(fsys, "maps/a.tmx", level.Options{})
	require.NoError(t, err)
	assert.Equal(t, "1,1 1.5,1 1.5,1.5 1,1.5; 0,2 1,2 1,2.5 0,2.5", describe(loaded.Outline.Obstacles...))
	assert.Equal(t, []string{"rock", "long", "stone"}, []string{loaded.Objects[0].Name, loaded.Objects[1].Name, loaded.Objects[1].Class})
}

func TestTiledObjects(t *testing.T) {
	want := []level.Object{{
		ID: 7, Name: "patrol", Class: "route", Layer: "ai/marks", Shape: level.Polyline, Points: []fixmath.Vec2{fixmath.V(2, 2), fixmath.V(6, 2)},
		Properties: []level.Property{{Name: "pace", Value: "0.35"}, {Name: "note", Value: "a\nb"}, {Name: "loot.gold", Value: "5"}, {Name: "waves.0", Value: "3"}},
	}}
	inXML := tmx(solidObjects("") + `<group name="ai"><objectgroup name="marks"><object x="5"/>
		<object id="7" name="patrol" class="route" x="10" y="10"><polyline points="0,0 20,0"/><properties>
		<property name="pace" type="float" value="0.35"/><property name="note">a` + "\n" + `b</property>
		<property name="loot" type="class"><properties><property name="gold" value="5"/></properties></property>
		<property name="waves" type="list"><item type="int" value="3"/></property></properties></object></objectgroup></group>`)
	inJSON := tmj(`"layers": [{"type": "objectgroup", "name": "walls"}, {"type": "group", "name": "ai", "layers": [{"type": "objectgroup", "name": "marks",
		"objects": [{"id": 7, "name": "patrol", "type": "route", "x": 10, "y": 10, "polyline": [{"x": 0, "y": 0}, {"x": 20, "y": 0}], "properties": [
		{"name": "pace", "value": 0.35}, {"name": "note", "value": "a\nb"}, {"name": "loot", "value": {"gold": 5}},
		{"name": "waves", "value": [{"type": "int", "value": 3}]}]}]}]}]`)
	for _, text := range []string{inXML, inJSON} {
		assert.Equal(t, want, load(t, text, level.Options{Scale: level.Scale{Mul: 2, Div: 1}}).Objects)
	}
}

func TestTiledTemplateOverrides(t *testing.T) {
	fsys := folder(
		"camp.tx", `<template><object name="camp"><properties>
			<property name="waves" type="list"><item value="a"/><item value="b"/></property>
			<property name="loot" type="class"><properties><property name="gold" value="5"/></properties></property>
			<property name="team" value="1"/></properties></object></template>`,
		"xml", tmx(solidObjects(`<object template="camp.tx" name="" gid="0"><properties>
			<property name="waves" type="list"><item value="c"/></property><property name="loot" type="class"/></properties></object>`)),
		"json", tmj(`"layers": [{"type": "objectgroup", "name": "walls", "objects": [{"template": "camp.tx", "gid": 0, "properties": [
			{"name": "waves", "type": "list", "value": [{"type": "string", "value": "c"}]}, {"name": "loot", "type": "class", "value": {}}]}]}]`),
		"old json", tmj(`"layers": [{"type": "objectgroup", "name": "walls", "objects": [{"template": "camp.tx", "properties": {"waves": ["c"], "loot": {}}}]}]`))
	for _, name := range []string{"xml", "json", "old json"} {
		loaded, err := level.LoadFS(fsys, name, level.Options{})
		require.NoError(t, err, name)
		camp, _ := loaded.Object("camp")
		assert.Equal(t, []level.Property{{Name: "waves.0", Value: "c"}, {Name: "team", Value: "1"}}, camp.Properties, name)
	}
}

func TestTiledFileOutsideTheFileSystem(t *testing.T) {
	maps, err := fs.Sub(folder("maps/a.tmx", tmx(solidObjects(`<object template="../rock.tx"/>`))), "maps")
	require.NoError(t, err)
	_, err = level.LoadFS(maps, "a.tmx", level.Options{})
	assert.ErrorContains(t, err, "../rock.tx: the path leads out of the file system")
	assert.ErrorIs(t, err, fs.ErrInvalid)
}

func TestTiledFormatsAgree(t *testing.T) {
	fromXML, err := level.Load(levels+"canyon.tmx", level.Options{})
	require.NoError(t, err)
	fromJSON, err := level.Load(levels+"canyon.tmj", level.Options{})
	require.NoError(t, err)
	assert.Equal(t, fromXML, fromJSON)
}

func TestTiledMistakes(t *testing.T) {
	full := []string{"1,1,1,1", "1,1,1,1", "1,1,1,1"}
	bomb := func(compression string) string {
		return tmx(dataLayer(`encoding="base64" compression="`+compression+`"`, packed(t, compression, make([]byte, 1<<22))))
	}
	for _, c := range []struct{ text, want string }{
		{strings.Replace(tmx(""), "orthogonal", "staggered", 1), `level:1: the orientation "staggered" is not supported`},
		{strings.Replace(tmj(`"layers": []`), "orthogonal", "hexagonal", 1), `the orientation "hexagonal" is not supported`},
		{`<tileset name="x"/>`, `want a Tiled map, found "tileset"`},
		{`{"type": "tileset", "tilewidth": 8}`, `want a Tiled map, found "tileset"`},
		{tmj(`"layers": [{"type": "TileLayer"}]`), `layers[0].type: unknown layer type "TileLayer" (did you mean "tilelayer"?)`},
		{tmj(`"layers": [{"type": "objectgroup", "objects": [{"polygon": [{"x": 0, "y": 0}, {"x": 1}]}]}]`), `polygon[1]: the key "y" is missing`},
		{tmx("<layer>\n"), "level:3: bad XML"},
		{strings.Repeat("<group>", 1000), "nested beyond the limit of 64"},
		{tmx(csvLayer(full...)), "level:2: tile 1 belongs to no tileset"},
		{tmx(`<tileset firstgid="1" source="gone.tsx"/>` + csvLayer(full...)), "level:2: tileset: gone.tsx: file does not exist"},
		{tmx(solidObjects(`<object template="gone.tx"/>`)), "level:2: template: gone.tx: file does not exist"},
		{tmx(csvLayer("1,1")), "holds 2 tiles, not the 12 of 4 by 3 cells"},
		{tmx(csvLayer("1,x")), `tile 2: want a tile's number, found "x"`},
		{tmx(dataLayer(`encoding="base64" compression="lzma"`, "AAAA")), `unknown compression "lzma"`},
		{tmx(dataLayer(`encoding="base64" compression="gzip"`, "AAAA")), "level:2: tile data: "},
		{bomb("gzip"), "holds more than the 12 tiles"},
		{bomb("zstd"), "holds more than the 12 tiles"},
		{strings.ReplaceAll(bomb("zlib"), `width="4" height="3"><data`, `width="16000" height="16000"><data`), "16000 by 16000 cells is over the limit"},
		{tmx(solidObjects("\n" + `<object x="1,5"/>`)), `level:3: x: want a number within ±1073741824, found "1,5"`},
		{tmx(solidObjects(`<object x="200000" width="1" height="1"/>`)), "20000"},
		{tmj(`"layers": [{"type": "objectgroup", "name": "walls", "objects": [{}, {"x": "far"}]}]`), "layers[0].objects[1]: x: want a number"},
	} {
		assert.Contains(t, refusal(t, c.text, level.Options{}), c.want)
	}
}

// Bytes changed at random seldom leave XML well-formed, so this changes whole values instead.
func TestTiledSurvivesAnyValues(t *testing.T) {
	quoted := regexp.MustCompile(`"[^"]*"`)
	clean := [...]string{
		tmx(`<tileset firstgid="1" source="canyon.tsx"/><group name="walls" offsetx="1" x="0">` + csvLayer("1,2,3,0", "0,0,0,0", "0,0,0,4") + solidObjects(
			`<object template="mine.tx" x="1" rotation="9"/><object gid="2" width="5" height="5"/><object name="a" width="3" height="4"><capsule/></object>`) + `</group>`),
		strings.Replace(sample(t, "canyon.tsx"), `columns="4">`, `fillmode="preserve-aspect-fit" tilerendersize="grid"><tileoffset x="1" y="1"/>`, 1),
		sample(t, "mine.tx"),
	}
	values := rapid.SampledFrom([]string{"", "0", "-1", "3", "0.00002", "1073741824", "-1073741824", "4294967295", "1e99", "0,0", "mine.tx", "canyon.tsx", "level"})
	golden.Check(t, func(t *rapid.T) {
		texts := clean
		for range rapid.IntRange(1, 4).Draw(t, "changes") {
			text := &texts[rapid.IntRange(0, len(texts)-1).Draw(t, "file")]
			span := rapid.SampledFrom(quoted.FindAllStringIndex(*text, -1)).Draw(t, "place")
			*text = (*text)[:span[0]+1] + values.Draw(t, "value") + (*text)[span[1]-1:]
		}
		loaded, err := level.LoadFS(folder("level", texts[0], "canyon.tsx", texts[1], "mine.tx", texts[2]), "level", level.Options{})
		if err != nil {
			require.ErrorAs(t, err, new(*level.Error))
			return
		}
		_, err = navmesh.Build(loaded.Outline)
		require.NoError(t, err)
	})
}
