package level_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/level"
	"github.com/fixnav/fixnav/navmesh"
)

// kindMap draws the first cells of a level: '#' where profile 0 cannot stand, and else the number of the highest kind.
func kindMap(t *testing.T, l *level.Level, width, height int) string {
	t.Helper()
	mesh, err := navmesh.Build(l.Outline)
	require.NoError(t, err)
	var rows []string
	for y := range height {
		row := []byte(strings.Repeat("#", width))
		for x := range row {
			middle := fixmath.V(2*x+1, 2*y+1).Mul(fixmath.Ratio(1, 2))
			open, _ := mesh.NewQuery().IsClear(navmesh.Agent{}, middle)
			kinds, _ := mesh.NewQuery().KindsAt(middle)
			for kind := range navmesh.Kind(10) {
				if open && kinds.Has(kind) {
					row[x] = '0' + byte(kind)
				}
			}
		}
		rows = append(rows, string(row))
	}
	return strings.Join(rows, " ")
}

func TestMovingAIKinds(t *testing.T) {
	const text = "type octile\nheight 2\nwidth 3\nmap\n.SW\nT@S\n"
	assert.Empty(t, load(t, text, level.Options{}).Outline.Areas)
	l := load(t, text, level.Options{Kinds: []string{1: "creep", 2: "water"}})
	assert.Equal(t, []string{"", "creep", "water", "swamp", "trees"}, l.Kinds)
	assert.Equal(t, "03# ##3", kindMap(t, l, 3, 2))
	l.Outline.Profiles = nil
	assert.Equal(t, "032 4#3", kindMap(t, l, 3, 2))
	assert.Equal(t, "0033 0033", kindMap(t, load(t, text, level.Options{Kinds: []string{1: "creep", 2: "water"}, Scale: level.Scale{Mul: 2, Div: 1}}), 4, 2))
}

const paintedMap = `<map orientation="orthogonal" width="4" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="1" tilewidth="8" tileheight="8"><tile id="1" type="mud"/></tileset>
<layer name="floor" width="4" height="2"><data encoding="csv">1,2,1,1,1,1,1,1</data></layer>
<layer name="walls" width="4" height="2"><data encoding="csv">0,0,0,1,0,0,0,0</data></layer>
<group name="rivers" class="water"><layer name="north" width="4" height="2"><data encoding="csv">0,0,1,0,0,0,1,0</data></layer></group>
<objectgroup name="things">
  <object id="1" type="road" x="8" y="8" width="16" height="8"/>
  <object id="2" type="Gate " x="0" y="8" width="8" height="8"><properties><property name="keys" type="int" value="5"/></properties></object>
  <object id="3" type="link" x="4" y="4"><point/><properties><property name="to" type="object" value="4"/>
    <property name="two_way" type="bool" value="true"/><property name="price" type="float" value="2.5"/></properties></object>
  <object id="4" name="exit" x="24" y="8"><point/></object>
</objectgroup></map>`

func TestTiledKindsGatesAndLinks(t *testing.T) {
	assert.Equal(t, "000# 0000", kindMap(t, load(t, paintedMap, level.Options{}), 4, 2))
	l := load(t, paintedMap, level.Options{Kinds: []string{1: "mud", 2: "water", 3: "road"}})
	assert.Equal(t, "012# 0330", kindMap(t, l, 4, 2))
	assert.Equal(t, "0001 0000", kindMap(t, load(t, paintedMap, level.Options{Kinds: []string{1: "walls"}}), 4, 2))

	gates, err := l.Gates()
	require.NoError(t, err)
	assert.Equal(t, []navmesh.ObstacleDef{{Polygon: navmesh.Rect(fixmath.V(0, 1), fixmath.V(1, 2)), Keys: 5, Tag: 1}}, gates)
	links, err := l.Links()
	require.NoError(t, err)
	half := fixmath.Ratio(1, 2)
	assert.Equal(t, []navmesh.LinkDef{{From: fixmath.Vec2{X: half, Y: half}, To: fixmath.V(3, 1), TwoWay: true, Price: fixmath.Ratio(5, 2), Tag: 2}}, links)

	for change, message := range map[[2]string]string{
		{`"2.5"`, `"dear"`}: `price cannot be "dear"`, {`"2.5"`, `"-1"`}: "price -1 is out of range", {`value="4"`, `value="9"`}: `no object with a name or a class is "9"`,
		{`name="to"`, `name="to.x"`}: `want a polyline, or the property "to"`,
	} {
		_, err = load(t, strings.Replace(paintedMap, change[0], change[1], 1), level.Options{}).Links()
		assert.ErrorContains(t, err, message)
	}
}

func TestLDtkKinds(t *testing.T) {
	plain, err := level.Load(levels+"ford.ldtk", level.Options{Solid: []string{"Terrain/cliff"}})
	require.NoError(t, err)
	blocked, err := level.Load(levels+"ford.ldtk", level.Options{Solid: []string{"Terrain"}})
	require.NoError(t, err)
	for _, name := range []string{"water", "Terrain/water", "Terrain/2"} {
		l, err := level.Load(levels+"ford.ldtk", level.Options{Solid: []string{"Terrain"}, Kinds: []string{1: name}})
		require.NoError(t, err)
		painted := kindMap(t, l, 12, 8)
		assert.Contains(t, painted, "1")
		assert.Equal(t, kindMap(t, plain, 12, 8), strings.ReplaceAll(painted, "1", "0"))
		assert.Equal(t, kindMap(t, blocked, 12, 8), strings.ReplaceAll(painted, "1", "#"))
	}
}

func TestJSONKinds(t *testing.T) {
	l, err := level.Load(levels+"crossing.json", level.Options{Kinds: []string{1: "creep", 2: "mud"}})
	require.NoError(t, err)
	assert.Equal(t, []string{"ground", "mud", "water", "forest", "road", "creep"}, l.Kinds)
	assert.Equal(t, navmesh.Profile{{Closed: true}, {Kind: 2}}, l.Outline.Profiles[1])
	assert.Equal(t, l, load(t, string(l.AppendJSON(nil)), level.Options{}))

	for members, message := range map[string]string{
		`"kinds": ["a", "a"]`: `kinds[1]: the name "a" is given to two kinds`,
		`"kinds": ["mud"], "areas": [{"kind": "mad", "polygon": [[0,0],[1,0],[0,1]]}]`: `areas[0].kind: unknown kind "mad"`,
		`"profiles": [{"ground": {"price": 0}}]`:                                       "price: want a positive number",
		`"profiles": [{"ground": {"speed": 300}}]`:                                     "speed 300 is out of range",
		`"profiles": [{}` + strings.Repeat(",{}", 32) + `]`:                            "limit of 32 profiles",
	} {
		assert.Contains(t, refusal(t, `{"floors": [], `+members+`}`, level.Options{}), message)
	}
	_, err = level.Load(levels+"crossing.json", level.Options{Kinds: make([]string, 33)})
	assert.ErrorContains(t, err, "32 kinds of ground is over the limit of 31")
}
