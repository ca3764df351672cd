package navmesh_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/flowfield"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
	"github.com/fixnav/fixnav/navmesh"
)

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func TestMemoryKeepsToTheManualsBounds(t *testing.T) {
	const corners, kb = 2000, 1000
	for _, kind := range testlevel.Kinds() {
		for prices := range 2 {
			t.Run(fmt.Sprint(kind.Name, "/", prices), func(t *testing.T) {
				outline, unit, random := outlineOf(kind.Level(corners)), disc(0.25), fixmath.NewRand(1)
				low, high := must(navmesh.Build(outline)).Bounds()
				if prices > 0 {
					outline.Areas = []navmesh.Area{{Kind: mud, Polygon: navmesh.Rect(low, low.Add(high).Mul(number(0.5)))}}
					outline.Profiles = []navmesh.Profile{{{Kind: mud, Price: number(3)}}}
				}
				before := liveBytes()
				tookAtMost := func(bound int, what string) {
					now := liveBytes()
					assert.LessOrEqual(t, now-before, float64(bound), what)
					before = now
				}

				mesh := must(navmesh.Build(outline))
				tookAtMost(800*corners+prices*(700*corners+4000*kb), "mesh")

				layer := mesh.NewLayer()
				q := layer.NewQuery()
				start := must(q.Nearest(unit, low))
				place := func() fixmath.Vec2 { return must(q.RandomPoint(unit, start, fixmath.Num{}, &random)) }
				for range 4 {
					at := place()
					building := must(layer.Add(navmesh.ObstacleDef{Polygon: navmesh.Rect(at, at.Add(fixmath.V(3, 3)))}))
					must(q.Reachable(unit, start, at))
					must(0, layer.Remove(building))
				}
				must(q.Reachable(unit, start, start))
				tookAtMost(1200*corners, "layer")

				work := 0
				for range 8 {
					work = max(work, travel(q, navmesh.PathRequest{Agent: unit, From: place(), To: place()}).Work)
				}
				tookAtMost(100*corners+40*work+prices*200*kb, "query")

				field := must(flowfield.New(q, flowfield.Def{Goals: []fixmath.Vec2{start}}))
				tookAtMost(100*corners+40*field.Work()+prices*200*kb, "field")
				runtime.KeepAlive(field)
				runtime.KeepAlive(outline)
			})
		}
	}
}
