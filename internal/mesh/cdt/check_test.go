package cdt

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/internal/base/geom"
)

func TestCheckCatchesDamage(t *testing.T) {
	kite := Build([]geom.Point{{X: -90}, {Y: -10}, {X: 90}, {Y: 10}}, [][2]int32{{0, 1}, {1, 2}, {2, 3}, {3, 0}})
	require.NoError(t, kite.Check())
	inside := kite.Locate(geom.Point{})
	diagonal := kite.SideAt(inside, geom.Point{})
	for complaint, damage := range map[string]func(*Editor){
		"twin":              func(ed *Editor) { ed.Triangles[inside].Twins[0] = ed.Triangles[inside].Twins[1] },
		"counter-clockwise": func(ed *Editor) { slices.Reverse(ed.Spots) },
		"wall flags":        func(ed *Editor) { ed.Triangles[inside].Open = false },
		"Delaunay":          func(ed *Editor) { ed.flip(diagonal); ed.Commit() },
		"not a corner":      func(ed *Editor) { ed.Insert(NoVertex, geom.Point{X: 45, Y: 5}, inside); ed.Commit() },
		"totals":            func(ed *Editor) { ed.totals.area++ },
	} {
		ed := kite.Edit()
		damage(ed)
		require.ErrorContains(t, ed.Check(), complaint)
	}
	require.NoError(t, kite.Check(), "editors work on copies")
}
