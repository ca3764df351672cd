package level_test

import (
	"fmt"
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/level"
	"github.com/fixnav/fixnav/navmesh"
)

// ldtk is a project whose default grid is 10 pixels.
func ldtk(members string) string {
	return `{"defaultGridSize": 10, "defs": {"layers": [{"identifier": "Walls", "intGridValues": [{"identifier": null}, {"identifier": "not_solid"}]}]}, ` + members + "}"
}

// ldtkLevel is 4 by 3 cells of the default grid.
func ldtkLevel(name string, layers ...string) string {
	return fmt.Sprintf(`{"identifier": %q, "pxWid": 40, "pxHei": 30, "layerInstances": [%s]}`, name, strings.Join(layers, ","))
}

func ldtkLayer(name, kind, members string) string {
	return fmt.Sprintf(`{"__identifier": %q, "__type": %q, "__cWid": 2, "__cHei": 2, "__gridSize": 5, %s}`, name, kind, members)
}

func intGrid(values string) string {
	return ldtkLayer("Walls", "IntGrid", `"intGridCsv": [`+values+`]`)
}

func oneLevel(layers ...string) string { return ldtk(`"levels": [` + ldtkLevel("A", layers...) + `]`) }

func TestLDtkSolid(t *testing.T) {
	ford := sample(t, "ford.ldtk")
	for solid, want := range map[string]float64{
		"": 48, "Terrain": 48, "Terrain/blocking": 48, "Terrain/cliff": 56, "Terrain/1": 56, "Terrain/water": 88,
		"Terrain/water Terrain/cliff": 48, "Things": 93, "Terrain Things/Tower": 46,
	} {
		assert.InDelta(t, want, area(t, load(t, ford, level.Options{Solid: strings.Fields(solid)})), 0, solid)
	}
	assert.Equal(t, []string{`taken as solid, by name: "Terrain/water", "Terrain/cliff"`}, load(t, ford, level.Options{}).Notes)
	assert.InDelta(t, 12, area(t, load(t, ford, level.Options{Scale: level.Scale{Mul: 1, Div: 2}})), 0)
	assert.Contains(t, refusal(t, ford, level.Options{Solid: []string{"terrain"}}), `unknown layer "terrain" (did you mean "Terrain"?)`)
	assert.Contains(t, refusal(t, ford, level.Options{Solid: []string{"Terrain/watr"}}), `in the layer "Terrain": unknown value "watr" (did you mean "water"?)`)
}

func TestLDtkLayers(t *testing.T) {
	for layer, want := range map[string]string{
		intGrid("0,1,0,7.0"): "0.5,0 1,0 1,1 0.5,1",
		intGrid("2,0,0,1"):   "0.5,0.5 1,0.5 1,1 0.5,1",
		ldtkLayer("Walls", "IntGrid", `"__pxTotalOffsetX": 10, "__pxTotalOffsetY": -2, "intGridCsv": [0,0,1,0]`): "1,0.3 1.5,0.3 1.5,0.8 1,0.8",
		ldtkLayer("Walls", "Tiles", `"gridTiles": [{"px": [5, 0]}, {"px": [5, 0]}]`):                             "0.5,0 1,0 1,0.5 0.5,0.5",
		ldtkLayer("Wall_tops", "AutoLayer", `"autoLayerTiles": [{"px": [0, 0]}]`) + "," + intGrid("0,0,0,0"):     "",
		ldtkLayer("Obstacles", "Entities", `"__pxTotalOffsetX": 5, "entityInstances": [
			{"__identifier": "Rock", "px": [10, 20], "__pivot": [1, 0], "width": 10, "height": 5}]`): "0.5,2 1.5,2 1.5,2.5 0.5,2.5",
	} {
		assert.Equal(t, want, obstacles(t, oneLevel(layer)), layer)
	}
	nudged := oneLevel(ldtkLayer("Trees", "AutoLayer", `"autoLayerTiles": [{"px": [-1, 6]}, {"px": [-5, 0]}]`))
	assert.Equal(t, "0,0.5 0.5,0.5 0.5,1 0,1", describe(load(t, nudged, level.Options{Solid: []string{"Trees"}}).Outline.Obstacles...))
}

func TestLDtkEntities(t *testing.T) {
	ford := load(t, sample(t, "ford.ldtk"), level.Options{})
	assert.Equal(t, []level.Object{{
		IID: "start-1", Name: "west start", Class: "Start", Layer: "Things", Shape: level.Polygon, Points: navmesh.Rect(fixmath.V(1, 1), fixmath.V(2, 2)),
		Properties: properties("name=west start", "guard=tower-1", "patrol.0.x=5.5", "patrol.0.y=3.5", "patrol.2.x=9.5", "patrol.2.y=4.5"),
	}, {
		IID: "tower-1", Name: "Tower", Class: "Tower", Layer: "Things", Shape: level.Polygon, Points: navmesh.Rect(fixmath.V(9, 1), fixmath.V(10, 3)),
		Properties: properties("range=4.35", "__tags.0=building"),
	}}, ford.Objects)
	assert.Equal(t, properties("players=2"), ford.Properties)
}

func TestLDtkWorlds(t *testing.T) {
	world := func(name string, levels ...string) string {
		return fmt.Sprintf(`{"identifier": %q, "levels": [%s]}`, name, strings.Join(levels, ","))
	}
	text := ldtk(`"levels": [], "worlds": [` + world("Up", ldtkLevel("A", intGrid("1,0,0,0")), ldtkLevel("B", intGrid("1,1,0,0"))) + "," +
		world("Down", ldtkLevel("A", intGrid("1,1,1,0"))) + "]")
	for name, want := range map[string]float64{"Up/A": 11.75, "B": 11.5, "Down/A": 11.25} {
		assert.InDelta(t, want, area(t, load(t, text, level.Options{Level: name})), 0, name)
	}
	for name, want := range map[string]string{
		"": `say which level to read: "Up/A", "Up/B", "Down/A"`, "A": `say which level to read: "Up/A", "Down/A"`, "C": `unknown level "C"`,
	} {
		assert.Contains(t, refusal(t, text, level.Options{Level: name}), want)
	}
}

func TestLDtkSeparateLevels(t *testing.T) {
	var stubs []string
	for _, name := range []string{"A", "Gone", "Stale", "Short"} {
		stubs = append(stubs, fmt.Sprintf(`{"identifier": %q, "layerInstances": null, "externalRelPath": "game/%[1]s.ldtkl"}`, name))
	}
	fsys := folder("maps/game.ldtk", ldtk(`"levels": [`+strings.Join(stubs, ",")+`]`), "maps/game/A.ldtkl", ldtkLevel("A", intGrid("1,0,0,0")),
		"maps/game/Stale.ldtkl", ldtkLevel("A"), "maps/game/Short.ldtkl", ldtkLevel("Short", intGrid("1")))
	open := func(name string) (*level.Level, error) {
		return level.LoadFS(fsys, "maps/game.ldtk", level.Options{Level: name})
	}
	loaded, err := open("A")
	require.NoError(t, err)
	assert.InDelta(t, 11.75, area(t, loaded), 0)

	_, err = open("Gone")
	assert.ErrorIs(t, err, fs.ErrNotExist)
	_, err = open("Stale")
	assert.ErrorContains(t, err, `Stale.ldtkl:1: identifier: the project expects the level "Stale" here, not "A"`)
	_, err = open("Short")
	assert.ErrorContains(t, err, "Short.ldtkl:1: layerInstances[0].intGridCsv: want 4 values, found 1")
	_, err = level.LoadFS(fsys, "maps/game/A.ldtkl", level.Options{})
	assert.ErrorContains(t, err, `open the .ldtk file, and name the level "A"`)
}

func TestLDtkMistakes(t *testing.T) {
	for text, want := range map[string]string{
		ldtk(`"levels": []`):                                          "the project has no levels",
		`{"levels": []}`:                                              `the key "defaultGridSize" is missing`,
		oneLevel(intGrid("0,0,0,0,0")):                                "want 4 values, found more",
		oneLevel(intGrid("0,0,null,0")):                               "intGridCsv[2]: want a number, found null",
		oneLevel(intGrid("0,1.5,0,0")):                                "intGridCsv[1]: want a whole number",
		oneLevel(ldtkLayer("Walls", "IntGrid", `"intGrid": []`)):      "from before LDtk 0.8",
		oneLevel(ldtkLayer("Walls", "intgrid", `"a": 0`)):             `unknown layer type "intgrid"`,
		oneLevel(ldtkLayer("Grass", "Tiles", `"a": 0`)):               `say which are solid; the layers are "Grass"`,
		strings.ReplaceAll(oneLevel(intGrid("")), ": 2,", ": 16000,"): "16000 by 16000 cells is over the limit",
	} {
		assert.Contains(t, refusal(t, text, level.Options{}), want)
	}
}

func TestLDtkSurvivesAnyValues(t *testing.T) {
	scalar, clean := regexp.MustCompile(`[ \[,]("[^"]*"|[-.\d]+)[,\]}]`), sample(t, "ford.ldtk")
	values := rapid.SampledFrom([]string{"null", "0", "-1", "3", "0.5", "65536", "1073741824", "-1073741824", "1e99", `""`, `"Tiles"`, "[]", "{}"})
	golden.Check(t, func(t *rapid.T) {
		text := clean
		for range rapid.IntRange(1, 4).Draw(t, "changes") {
			span := rapid.SampledFrom(scalar.FindAllStringSubmatchIndex(text, -1)).Draw(t, "place")
			text = text[:span[2]] + values.Draw(t, "value") + text[span[3]:]
		}
		loaded, err := level.LoadFS(folder("level", text), "level", level.Options{Solid: []string{"Terrain", "Things"}})
		if err != nil {
			require.ErrorAs(t, err, new(*level.Error))
			return
		}
		_, err = navmesh.Build(loaded.Outline)
		require.NoError(t, err)
	})
}
