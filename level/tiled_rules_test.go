package level_test

import (
	"bytes"
	"image"
	"image/png"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/level"
)

// properties makes a list from texts of the form name=value.
func properties(texts ...string) (list []level.Property) {
	for _, text := range texts {
		name, value, _ := strings.Cut(text, "=")
		list = append(list, level.Property{Name: name, Value: value})
	}
	return list
}

func TestOnlyATileLayerHasAPosition(t *testing.T) {
	assert.Equal(t, "0,0 1,0 1,1 0,1", obstacles(t, tmx(`<group x="1"><objectgroup name="walls" x="2" y="1"><object width="10" height="10"/></objectgroup></group>`)))
	moved := strings.Replace(csvLayer("1,0,0,0", "0,0,0,0", "0,0,0,0"), "<layer", `<layer x="2" y="1"`, 1)
	assert.Equal(t, "2,1 3,1 3,2 2,2", obstacles(t, tmx(plainTiles+moved)))
}

func TestTiledSizes(t *testing.T) {
	var picture bytes.Buffer
	require.NoError(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 10, 20))))
	const collection = `<tileset firstgid="2" tilewidth="30" tileheight="30">
		<tile id="0"><image source="post.png"/><objectgroup><object width="10" height="10"/></objectgroup></tile>
		<tile id="1"><image source="gone.png"/><objectgroup><object width="10" height="10"/></objectgroup></tile></tileset>`
	open := func(body string) (*level.Level, error) {
		return level.LoadFS(folder("a", tmx(plainTiles+collection+body), "post.png", picture.String(),
			"door.tx", `<template><object width="10" height="10"/></template>`), "a", level.Options{})
	}
	for body, want := range map[string]string{
		solidObjects(`<object template="door.tx" width="30"/>`):             "0,0 1,0 1,1 0,1",
		solidObjects(`<object template="door.tx" width="30" height="0"/>`):  "0,0 1,0 1,1 0,1",
		solidObjects(`<object template="door.tx" width="30" height="20"/>`): "0,0 3,0 3,2 0,2",
		solidObjects(`<object gid="1" y="20" width="30"/>`):                 "0,1 3,1 3,2 0,2",
		solidObjects(`<object gid="1" y="20" height="20"/>`):                "0,0 1,0 1,2 0,2",
		csvLayer("0,0,0,0", "0,0,0,0", "2,0,0,0"):                           "0,1 1,1 1,2 0,2",
	} {
		loaded, err := open(body)
		require.NoError(t, err, body)
		assert.Equal(t, want, describe(loaded.Outline.Obstacles...), body)
	}
	_, err := open(csvLayer("0,0,0,0", "0,0,0,0", "3,0,0,0"))
	assert.ErrorContains(t, err, "a:4: the tile has no size, and its image gives none: gone.png")
}

func TestANegativeSizeMirrorsAShape(t *testing.T) {
	for _, shape := range []string{"<capsule/>", "<ellipse/>", ""} {
		measure := func(box string) float64 {
			return area(t, load(t, tmx(solidObjects(`<object `+box+`>`+shape+`</object>`)), level.Options{}))
		}
		for _, box := range []string{`x="30" y="20" width="-30" height="-20"`, `y="20" width="30" height="-20"`, `x="30" width="-30" height="20"`} {
			assert.InDelta(t, measure(`width="30" height="20"`), measure(box), 0.001, shape+box)
		}
	}
}

func TestADenialHoldsThroughGroups(t *testing.T) {
	square := func(name, x string) string {
		return `<objectgroup name="` + name + `"><object x="` + x + `" width="10" height="10"/></objectgroup>`
	}
	text := tmx(`<group name="Walls">` + square("not breakable", "0") + square("shadows no collision", "10") + `</group>` +
		`<group name="non-solid">` + square("walls", "20") + `</group>`)
	loaded := load(t, text, level.Options{})
	assert.Equal(t, "0,0 1,0 1,1 0,1", describe(loaded.Outline.Obstacles...))
	assert.Equal(t, []string{`taken as solid, by name: "Walls"; but not "Walls/shadows no collision", "non-solid/walls"`}, loaded.Notes)
	assert.InDelta(t, 10, area(t, load(t, text, level.Options{Solid: []string{"Walls"}})), 0)
}

func TestFilePropertiesAreRelativeToTheMap(t *testing.T) {
	fsys := folder(
		"maps/a.tmx", tmx(`<tileset firstgid="1" source="../art/set.tsj"/>`+solidObjects(
			`<object template="lib/door.tx" gid="1"><properties><property name="own" type="file" value="./a.lua"/></properties></object>`)),
		"maps/lib/door.tx", `<template><object name="door"><properties><property name="script" type="file" value="door.lua"/>
			<property name="text" value="door.lua"/><property name="none" type="file" value=""/><property name="far" type="file" value="C:/a.lua"/>
			</properties></object></template>`,
		"art/set.tsj", `{"tilewidth": 10, "tileheight": 10, "tiles": [{"id": 0, "properties": [{"name": "sound", "type": "file", "value": "creak.ogg"}]}]}`)
	loaded, err := level.LoadFS(fsys, "maps/a.tmx", level.Options{})
	require.NoError(t, err)
	assert.Equal(t, properties("sound=../art/creak.ogg", "script=lib/door.lua", "text=door.lua", "none=", "far=C:/a.lua", "own=./a.lua"), loaded.Objects[0].Properties)
}

func TestMapAndLayerProperties(t *testing.T) {
	xml := func(name string) string { return `<properties><property name="` + name + `" value="2"/></properties>` }
	json := func(name string) string { return `"properties": [{"name": "` + name + `", "type": "int", "value": 2}]` }
	for _, text := range []string{
		tmx(xml("players") + solidObjects("") + `<group name="north" class="region"><layer name="mud">` + xml("cost") + `</layer>
			<imagelayer name="sky">` + xml("drift") + `</imagelayer></group>`),
		tmj(json("players") + `, "layers": [{"type": "objectgroup", "name": "walls"}, {"type": "group", "name": "north", "class": "region", "layers": [
			{"type": "tilelayer", "name": "mud", ` + json("cost") + `}, {"type": "imagelayer", "name": "sky", ` + json("drift") + `}]}]`),
	} {
		loaded := load(t, text, level.Options{})
		for _, l := range []*level.Level{loaded, load(t, string(loaded.AppendJSON(nil)), level.Options{})} {
			assert.Equal(t, properties("players=2"), l.Properties)
			require.Equal(t, []level.Layer{
				{Name: "north", Class: "region"}, {Name: "north/mud", Properties: properties("cost=2")}, {Name: "north/sky", Properties: properties("drift=2")},
			}, l.Layers)
			cost, _ := l.Layers[1].Property("cost")
			assert.Equal(t, "2", cost)
		}
	}
}

func TestObjectsThatDoNotBlockOutliveTheirFiles(t *testing.T) {
	const marks = `<tileset firstgid="1" source="gone.tsx"/><objectgroup name="marks"><object template="gone.tx"/>
		<object name="chest" gid="1" x="10" y="20"/><object name="route" x="30"><polyline points=""/></object></objectgroup>`
	loaded := load(t, tmx(marks+solidObjects("")), level.Options{})
	assert.Equal(t, []level.Object{
		{Name: "chest", Layer: "marks", Points: []fixmath.Vec2{fixmath.V(1, 2)}}, {Name: "route", Layer: "marks", Points: []fixmath.Vec2{fixmath.V(3, 0)}},
	}, loaded.Objects)
	assert.Equal(t, []string{
		"polygons and polylines that have no points, and are taken as their position: 1",
		"objects that are taken as their position, since a file is missing: 2 (template: gone.tx: file does not exist)",
	}, loaded.Notes[1:])

	for _, wall := range []string{solidObjects(`<object template="gone.tx"/>`), solidObjects(`<object gid="1"/>`), csvLayer("1,0,0,0", "0,0,0,0", "0,0,0,0")} {
		_, err := level.LoadFS(folder("a", tmx(marks+wall)), "a", level.Options{})
		assert.ErrorIs(t, err, fs.ErrNotExist, wall)
	}
}

func TestZstdMayDeclareAnyWindow(t *testing.T) {
	// A frame with a window of 128 MiB and no size, whose one block repeats the byte 1 for 12 tiles.
	frame := slices.Concat([]byte{0x28, 0xb5, 0x2f, 0xfd, 0, 17 << 3}, []byte{(48<<3 | 1<<1 | 1) & 0xff, 48 >> 5, 0, 1})
	assert.Equal(t, "0,0 4,0 4,3 0,3", obstacles(t, tmx(plainTiles+dataLayer(`encoding="base64" compression="zstd"`, packed(t, "", frame)))))
}
