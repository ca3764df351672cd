package level_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/level"
)

// isometric is a map of 4 by 3 diamonds, each 20 pixels wide and 10 high.
func isometric(body string) string {
	return strings.Replace(strings.Replace(tmx(body), "orthogonal", "isometric", 1), `tilewidth="10"`, `tilewidth="20"`, 1)
}

const (
	// tallTile has a plain tile, and one that blocks the far quarter of its cell, drawn on an isometric grid.
	tallTile = `<tileset firstgid="1" tilewidth="20" tileheight="40"><grid orientation="isometric" width="20" height="10"/>
		<tile id="1"><objectgroup><object width="5" height="5"/></objectgroup></tile></tileset>`
	isometricObject = `<objectgroup name="walls"><object gid="2" x="30" y="20"/></objectgroup>`
)

func TestIsometricMapsAreReadOnTheGround(t *testing.T) {
	const cell, quarter = "2,1 3,1 3,2 2,2", "2,1 2.5,1 2.5,1.5 2,1.5"
	tile := func(id string) string { return csvLayer("0,0,0,0", "0,0,"+id+",0", "0,0,0,0") }
	traced := `<tileset firstgid="1" tilewidth="20" tileheight="40"><tile id="0"><objectgroup>
		<object x="10" y="30"><polygon points="0,0 5,2.5 0,5 -5,2.5"/></object></objectgroup></tile></tileset>`
	for _, c := range []struct{ name, body, want string }{
		{"plain tile", tallTile + tile("1"), cell},
		{"shape on an isometric grid", tallTile + tile("2"), quarter},
		{"shape traced on the image", traced + tile("1"), quarter},
		{"rectangle", solidObjects(`<object x="20" y="10" width="10" height="10"/>`), cell},
		{"offset on the screen", `<objectgroup name="walls" offsetx="10" offsety="15"><object width="10" height="10"/></objectgroup>`, cell},
		{"rotation on the screen", solidObjects(`<object x="20" y="10" rotation="90"><polygon points="0,0 10,10 10,-10"/></object>`), "2,1 1.5,1.5 4,3"},
		{"text", solidObjects(`<object x="10" y="10" width="20" height="10"><text/></object>`), "1,1 2,0 3,1 2,2"},
		{"plain tile object", tallTile + solidObjects(`<object gid="1" x="30" y="20"/>`), cell},
		{"tile object with a shape", tallTile + isometricObject, quarter},
	} {
		loaded := load(t, isometric(c.body), level.Options{})
		assert.Equal(t, c.want, describe(loaded.Outline.Obstacles...), c.name)
		assert.Equal(t, fixmath.V(4, 3), loaded.Size)
		assert.Len(t, loaded.Notes, 1)
	}
}

func TestAnIsometricGridOnAnOrthogonalMap(t *testing.T) {
	const diamond = "1,2 1.5,2.25 1,2.5 0.5,2.25"
	assert.Equal(t, diamond, obstacles(t, tmx(tallTile+csvLayer("0,0,0,0", "0,0,0,0", "2,0,0,0"))))
	assert.Equal(t, diamond, obstacles(t, tmj(`"tilesets": [{"firstgid": 1, "tilewidth": 20, "tileheight": 40,
		"grid": {"orientation": "isometric", "width": 20, "height": 10}, "tiles": [{"id": 0, "objectgroup": {"objects": [{"width": 5, "height": 5}]}}]}],
		"layers": [{"type": "objectgroup", "name": "walls", "objects": [{"gid": 1, "y": 30}]}]`)))
}
