package queries

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/internal/format/input/inputtest"
	"github.com/fixnav/fixnav/navmesh"
)

func loadQueries(text string) ([]Query, error) {
	queries, _, err := Load(fstest.MapFS{"q": {Data: []byte(text)}}, "q", Map{Size: fixmath.V(128, 128)})
	return queries, err
}

var queryTables = []string{
	"x1\ty1\tx2\ty2\tlength\n1.5\t2.5\t100.5\t4.5\t99.25\n",
	"x1,y1,x2,y2,length\n1.5,2.5,1.005e2,4.5,99.25\n",
	"  1.5   2.5 100.5\t4.5 99.25\n",
	"1.5, 2.5, 100.5, 4.5, 99.25\n",
	"1,5 2,5 100,5 4,5 99,25\n",
	"1.5,2.5 100.5,4.5 99.25\n",
	"1.5, 2.5\t100.5, 4.5, 99.25\n",
	"(1.5, 2.5), (100.5, 4.5), 99.25\n",
	"sep=;\nX1;Y1;X2;Y2;Length;;\n;;;;\n1,5;2,5;100,5;4,5;99,25;;\n",
	"Routes of May\n\n# x1 y1 x2 y2 length\n# the long one\n1.5 2.5 100.5 4.5 99.25\n",
	"\"name\",\"length\",\"x2\",\"y2\",\"x1\",\"y1\"\n\"north, far\",\"99,25\",100.5,4.5,1.5,2.5\n",
	"version 1\n0\tmy maps/a.map\t128\t128\t1\t2\t100\t4\t99.25\n",
	"version 1.0\n0 my maps/a.map 128 128 1 2 100 4 99.25\n",
	"0\ta.map\t1\t2\t100\t4\t99.25\n",
	"version 0\n0 the map of the yard in May.map 1 2 100 4 99.25\n",
	"0 a.map 128 128 1 2 100 4 99.25\n",
	"version 1\n0 7 -1 -1 1 2 100 4 99.25\n",
	"Version 2 of the routes\nx1,y1,x2,y2,length\n1.5,2.5,100.5,4.5,99.25\n",
	"Version 1\n1.5,2.5,100.5,4.5,99.25\n",
	"Test routes for the yard\n1.5,2.5,100.5,4.5,99.25\n",
	"Some test routes for the yard\n1.5 2.5 100.5 4.5 99.25\n",
}

func TestQueryTables(t *testing.T) {
	point := func(x, y string) fixmath.Vec2 { return fixmath.Vec2{X: fixmath.MustParse(x), Y: fixmath.MustParse(y)} }
	want := []Query{{From: point("1.5", "2.5"), To: point("100.5", "4.5"), Length: fixmath.MustParse("99.25")}}
	for _, text := range queryTables {
		for how, save := range inputtest.Savings {
			got, err := loadQueries(save(text))
			require.NoError(t, err, "%q, %s", text, how)
			assert.Equal(t, want, got, "%q, %s", text, how)
		}
	}
}

func TestQueryWithoutLength(t *testing.T) {
	got, err := loadQueries("1 2 3 4\n")
	require.NoError(t, err)
	assert.Equal(t, []Query{{From: fixmath.V(1, 2), To: fixmath.V(3, 4), Length: fixmath.Int(-1)}}, got)
}

func TestQueryMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"x1 y1 x2 y2\n":                         "q: there are no queries",
		"x1 y1 x2 y2\n\n1 2 3\n":                "q:3: y2 is missing",
		"1 2 three 4\n5 6 7 8\n":                `q:1: x2: want a number, found "three"`,
		"1 2 3 4\nand so on\n":                  `q:2: x1: want a number, found "and"`,
		"1,5,2,5,3,5,4,5\n":                     "q:1: the row has 8 values, but the table has 5 columns",
		"1;2;3;1,250\n":                         `"1,250" could be 1250 or 1.250`,
		"y1 x1 y2 z2\n1 2 3 4\n":                "q:2: the header above should name the columns",
		"x1 y1 x2 y2 x1\n1 2 3 4 5\n":           "q:1: there are two columns called x1",
		"1,2,3,4\n#DIV/0!,2,3,4\n":              `q:2: x1: want a number, found "#DIV/0!"`,
		"1,5\t2\t3\n":                           "q:1: y2 is missing",
		"1,,3,4,5\n":                            "q:1: y1 is missing",
		"row,col,row,col\n1,2,3,4\n":            "q:2: the header above should name the columns",
		"sy sx gy gx\n1 2 3 4\n":                "q:2: the header above should name the columns",
		"version 1\n0 a.map 64 128 1 2 3 4 5\n": "q:2: the scenario is for a map of 64 by 128, but the level is 128 by 128",
		"0 a.map 1 2 3 4 5\n0 a.map 1 2 3 4\n":  "q:2: a scenario's row has 7 values, but this one has 6",
		"1 2 3 40000\n":                         "40000",
		"version 1\n0 a.map 128 128 1 2 3\n":    "q:2: a scenario's row has 9 values, but this one has 7",
	} {
		_, err := loadQueries(text)
		assert.ErrorContains(t, err, want)
	}
}

func TestAScenarioForAnotherMapGetsANote(t *testing.T) {
	files := fstest.MapFS{"q": {Data: []byte("0 maps\\Yard.map 1 2 3 4 5\n0 maps/yard.map 1 2 3 4 5\n")}}
	for file, want := range map[string][]string{
		"levels/yard.tmx": nil,
		"field.map":       {`the scenario is for "Yard.map", but the level is "field.map"`},
	} {
		_, notes, err := Load(files, "q", Map{File: file})
		require.NoError(t, err)
		assert.Equal(t, want, notes)
	}
}

func FuzzQueries(f *testing.F) {
	for _, text := range queryTables {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		queries, err := loadQueries(text)
		if err != nil {
			require.ErrorAs(t, err, new(*input.Error))
		}
		for _, query := range queries {
			require.NoError(t, navmesh.CheckPoint(query.From))
			require.NoError(t, navmesh.CheckPoint(query.To))
		}
	})
}
