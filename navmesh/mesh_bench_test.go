package navmesh_test

import (
	"testing"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/state"
)

const rockFieldSize = 512

// rockField is a grid strewn with round rocks, whose outlines are staircases as on an RTS map.
func rockField() navmesh.Grid {
	grid := navmesh.Grid{Width: rockFieldSize, Height: rockFieldSize, Blocked: make([]bool, rockFieldSize*rockFieldSize)}
	random := fixmath.NewRand(1)
	for range 600 {
		centreX, centreY, radius := random.IntN(rockFieldSize), random.IntN(rockFieldSize), 2+random.IntN(9)
		for y := max(centreY-radius, 0); y <= min(centreY+radius, rockFieldSize-1); y++ {
			for x := max(centreX-radius, 0); x <= min(centreX+radius, rockFieldSize-1); x++ {
				if (x-centreX)*(x-centreX)+(y-centreY)*(y-centreY) < radius*radius {
					grid.Blocked[y*rockFieldSize+x] = true
				}
			}
		}
	}
	return grid
}

func BenchmarkGround(b *testing.B) {
	grid := rockField()
	outline := must(grid.Outline())
	mesh := must(navmesh.Build(outline))
	layer, random := mesh.NewLayer(), fixmath.NewRand(1)
	description := must(state.Describe(layer.Describe))
	for range 200 {
		must(layer.Add(randomBuilding(&random, rockFieldSize)))
	}
	snapshot, building := description.AppendSnapshot(nil), block(0, 0, 4, 4)
	place := func() navmesh.ObstacleID {
		corner := fixmath.V(random.IntN(rockFieldSize), random.IntN(rockFieldSize))
		copy(building.Polygon, navmesh.Rect(corner, corner.Add(fixmath.V(4, 4))))
		defer layer.Flush()
		return must(layer.Add(building))
	}
	layer.Flush()
	benchmarkEach(b, []task{
		{"Outline", func(int) { must(grid.Outline()) }},
		{"Build", func(int) { must(navmesh.Build(outline)) }},
		{"NewLayer", func(int) { mesh.NewLayer() }},
		{"AddAndRemove", func(int) { must(0, layer.Remove(place())); layer.Flush() }},
		{"AddAndRestore", func(int) { must(place(), description.Restore(snapshot)); layer.Flush() }},
	})
	b.Log(mesh.TriangleCount(), "triangles")
}

func BenchmarkSpatialQueries(b *testing.B) {
	const count = 4096
	query, random := must(navmesh.Build(must(rockField().Outline()))).NewQuery(), fixmath.NewRand(1)
	unit := disc(0.5)
	var from, to [count]fixmath.Vec2
	var sites [count]navmesh.ObstacleDef
	for i := range from {
		from[i] = must(query.Nearest(unit, testlevel.RandomPoint(&random, rockFieldSize).Vec()))
		to[i] = from[i].Add(testlevel.RandomPoint(&random, 20).Vec()).Sub(at(10, 10))
		sites[i].Polygon = navmesh.Rect(to[i], to[i].Add(at(4, 4)))
	}
	var walls []fixmath.Segment
	benchmarkEach(b, []task{
		{"IsClear", func(i int) { must(query.IsClear(unit, to[i%count])) }},
		{"Nearest", func(i int) { must(query.Nearest(unit, to[i%count])) }},
		{"Raycast", func(i int) { must(query.Sweep(navmesh.Agent{}, from[i%count], to[i%count])) }},
		{"Sweep", func(i int) { must(query.Sweep(unit, from[i%count], to[i%count])) }},
		{"Slide", func(i int) { must(query.Slide(unit, from[i%count], to[i%count])) }},
		{"WallDistance", func(i int) { must(query.WallDistance(to[i%count])) }},
		{"AppendWalls", func(i int) { walls = must(query.AppendWalls(walls[:0], from[i%count], fixmath.Int(3))) }},
		{"Fits", func(i int) { must(query.Fits(sites[i%count])) }},
	})
}

type task struct {
	name string
	run  func(iteration int)
}

func benchmarkEach(b *testing.B, tasks []task) {
	b.Helper()
	for _, task := range tasks {
		b.Run(task.name, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				task.run(i)
			}
		})
	}
}
