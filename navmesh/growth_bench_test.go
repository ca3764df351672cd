package navmesh_test

import (
	"fmt"
	"testing"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/flowfield"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
	"github.com/fixnav/fixnav/navmesh"
)

// BenchmarkGrowth times the same work on each kind of level, at one and ten times the size.
func BenchmarkGrowth(b *testing.B) {
	for _, kind := range testlevel.Kinds() {
		for _, corners := range []int{2000, 20000} {
			b.Run(fmt.Sprint(kind.Name, "/", corners), func(b *testing.B) {
				benchmarkLevel(b, outlineOf(kind.Level(corners)))
			})
		}
	}
}

func benchmarkLevel(b *testing.B, outline navmesh.Outline) {
	b.Helper()
	const count = 64
	layer, random, unit := must(navmesh.Build(outline)).NewLayer(), fixmath.NewRand(1), disc(0.25)
	query := layer.NewQuery()
	low, high := layer.Bounds()
	var places [count]fixmath.Vec2
	for i := range places {
		size := geom.FromVec(high.Sub(low))
		offset := geom.Point{X: int64(random.Uint64N(uint64(size.X))), Y: int64(random.Uint64N(uint64(size.Y)))}
		places[i] = must(query.Nearest(unit, low.Add(offset.Vec())))
	}
	var huddles [count][30]navmesh.ObstacleDef
	for i := range huddles {
		for k := range huddles[i] {
			centre := geom.FromVec(places[i]).Add(testlevel.RandomPoint(&random, 6))
			huddles[i][k].Polygon = polygonOf(testlevel.Regular(centre, 0.6, 8))
		}
	}
	aside := must(query.Nearest(unit, high))
	var handles []navmesh.ObstacleID
	// An edit is not paid for until reachability has been asked about.
	comeAndGo := func(obstacles ...navmesh.ObstacleDef) {
		for _, obstacle := range obstacles {
			handles = append(handles, must(layer.Add(obstacle)))
		}
		must(query.Reachable(unit, aside, aside))
		for _, handle := range handles {
			must(0, layer.Remove(handle))
		}
		handles = handles[:0]
		must(query.Reachable(unit, aside, aside))
	}
	var path navmesh.Path
	var field flowfield.Field
	benchmarkEach(b, []task{
		{"Build", func(int) { must(navmesh.Build(outline)) }},
		{"Edit", func(i int) {
			comeAndGo(navmesh.ObstacleDef{Polygon: navmesh.Rect(places[i%count], places[i%count].Add(at(3, 3)))})
		}},
		{"Batch", func(i int) { comeAndGo(huddles[i%count][:]...) }},
		{"Path", func(i int) {
			must(0, query.FindPath(navmesh.PathRequest{Agent: unit, From: places[i%count], To: places[(i+1)%count]}, &path))
		}},
		{"Field", func(int) { must(0, field.Rebuild(query, flowfield.Def{Agent: unit, Goals: places[:1]})) }},
	})
}
