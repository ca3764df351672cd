package navmesh_test

import (
	"fmt"
	"testing"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
	"github.com/fixnav/fixnav/navmesh"
)

const realmSize = 512

// realm returns a level of rocks, marshes, lakes and woods.
func realm() navmesh.Outline {
	outline, random := outlineOf(testlevel.RandomPolygons(1, realmSize, 300)), fixmath.NewRand(2)
	for i := range 240 {
		ring := testlevel.Regular(testlevel.RandomPoint(&random, realmSize), float64(4+random.IntN(12)), 12)
		outline.Areas = append(outline.Areas, navmesh.Area{Kind: []navmesh.Kind{mud, mud, water, forest}[i%4], Polygon: polygonOf(ring)})
	}
	return outline
}

func BenchmarkTerrain(b *testing.B) {
	outline := realm()
	outline.Profiles = []navmesh.Profile{
		{{Kind: mud, Price: number(3)}, {Kind: water, Closed: true}, {Kind: forest, Closed: true}, {Kind: 9, Speed: number(1.5)}},
		{{Kind: mud, Closed: true}, {Kind: water, Closed: true}, {Kind: forest, Closed: true}},
		{{Kind: forest, Closed: true}},
		{{Closed: true}, {Kind: water}},
	}
	mesh, random, unit := must(navmesh.Build(outline)), fixmath.NewRand(1), disc(0.4)
	places := make([]fixmath.Vec2, 512)
	for i := range places {
		places[i] = must(mesh.NewQuery().RandomPoint(unit, at(realmSize/2, realmSize/2), fixmath.Num{}, &random))
	}
	square := func(i int, side float64) navmesh.Polygon {
		return navmesh.Rect(places[i%512], places[i%512].Add(at(side, side)))
	}
	paths := func(b *testing.B, q *navmesh.Query) {
		var path navmesh.Path
		for i := 0; b.Loop(); i++ {
			must(0, q.FindPath(navmesh.PathRequest{Agent: unit, From: places[i%100], To: places[100+i%101]}, &path))
		}
	}
	b.Run("path", func(b *testing.B) { paths(b, mesh.NewQuery()) })
	for name, kind := range map[string]navmesh.Kind{"path among 300 buildings": 0, "path among 300 patches": 9} {
		b.Run(name, func(b *testing.B) {
			layer := mesh.NewLayer()
			for i := range 300 {
				must(layer.Add(navmesh.ObstacleDef{Polygon: square(212+i, 6), Kind: kind}))
			}
			must(0, layer.NewQuery().FindPath(navmesh.PathRequest{From: places[0], To: places[1]}, new(navmesh.Path)))
			paths(b, layer.NewQuery())
		})
	}
	b.Run("paint", func(b *testing.B) {
		layer := mesh.NewLayer()
		q, path := layer.NewQuery(), new(navmesh.Path)
		for i := 0; b.Loop(); i++ {
			patch := must(layer.Add(navmesh.ObstacleDef{Polygon: square(i, 6), Kind: 9}))
			must(0, q.FindPath(navmesh.PathRequest{From: places[0], To: places[0]}, path))
			must(0, layer.Remove(patch))
		}
	})
	b.Run("suppose", func(b *testing.B) {
		q := mesh.NewLayer().NewQuery()
		for i := 0; b.Loop(); i++ {
			must(must(q.Suppose(square(i, 3))).Reachable(unit, places[0], places[1]))
		}
	})
	b.Run("200 observers", func(b *testing.B) {
		q, seen := mesh.NewQuery(), navmesh.Polygon{}
		for b.Loop() {
			for _, eye := range places[:200] {
				seen = must(q.AppendSeen(seen[:0], unit, eye, number(12)))
			}
		}
	})
	for _, c := range [][2]int{{1, 1}, {4, 1}, {1, 8}, {4, 8}} {
		b.Run(fmt.Sprintf("edit for %d profiles and %d teams", c[0], c[1]), func(b *testing.B) {
			before, layer := liveBytes(), mesh.NewLayer()
			q := layer.NewQuery()
			for team := range c[1] &^ 1 {
				must(layer.Add(navmesh.ObstacleDef{Polygon: square(team, 3), Keys: 1 << team}))
			}
			askAll := func() {
				for i := range c[0] * c[1] {
					must(q.Reachable(navmesh.Agent{Profile: navmesh.ProfileID(i % c[0]), Keys: 1 << (i / c[0])}, places[0], places[1]))
				}
			}
			askAll()
			size := liveBytes() - before
			for i := 0; b.Loop(); i++ {
				building := must(layer.Add(navmesh.ObstacleDef{Polygon: square(i, 3)}))
				askAll()
				must(0, layer.Remove(building))
				askAll()
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(2*b.N), "µs/edit")
			b.ReportMetric(size/(1<<20), "MiB")
		})
	}
}
