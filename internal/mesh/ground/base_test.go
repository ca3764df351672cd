package ground_test

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/ground"
	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
)

type rings = [][]geom.Point

var rect, ring = testlevel.Rect, testlevel.Ring

func units(doubleArea int64) float64 { return float64(doubleArea) / (2 * geom.One * geom.One) }

func requireWalls(t require.TestingT, want []geom.Segment, mesh *cdt.Mesh) {
	require.NoError(t, mesh.Check())
	if got := testlevel.WallsOf(mesh); !slices.Equal(want, got) {
		require.Equal(t, want, []geom.Segment(got))
	}
}

func TestShapesBlockWhatTheyCover(t *testing.T) {
	for name, c := range map[string]struct {
		obstacles rings
		area      float64
		walls     int
	}{
		"none":             {nil, 100, 4},
		"corner to corner": {rings{rect(2, 2, 4, 4), rect(4, 4, 6, 6)}, 92, 12},
		"side by side":     {rings{rect(2, 2, 4, 4), rect(4, 2, 6, 4)}, 92, 8},
		"overlapping":      {rings{rect(2, 2, 4, 4), rect(3, 3, 5, 5)}, 93, 12},
		"opposite twins":   {rings{rect(2, 2, 4, 4), rect(4, 2, 2, 4)}, 96, 8},
		"over the border":  {rings{rect(-5, -5, 15, 2)}, 80, 4},
		"on the border":    {rings{ring(5, 0, 6, 2, 4, 2)}, 98, 8},
		"outside":          {rings{rect(20, 20, 30, 30)}, 100, 4},
		"everything":       {rings{rect(-1, -1, 11, 11)}, 0, 0},
		"bow tie":          {rings{ring(2, 2, 6, 6, 6, 2, 2, 6)}, 92, 10},
		"tie on a square":  {rings{ring(2, 2, 6, 6, 6, 2, 2, 6), rect(2, 2, 6, 6)}, 84, 8},
		"wound twice":      {rings{slices.Repeat(rect(2, 2, 4, 4), 2)}, 96, 8},
		"keyhole":          {rings{ring(1, 1, 9, 1, 9, 9, 1, 9, 1, 1, 3, 3, 3, 7, 7, 7, 7, 3, 3, 3)}, 52, 12},
		"flat":             {rings{ring(1, 1, 3, 3, 2, 2), ring(4, 4), nil}, 100, 4},
	} {
		t.Run(name, func(t *testing.T) {
			layer := testlevel.Room(10, 10).Build(t).NewLayer()
			for id, obstacle := range c.obstacles {
				layer.Add(uint64(id), obstacle)
				layer.Flush()
			}
			base := testlevel.Room(10, 10, c.obstacles...).Build(t)
			assert.InDelta(t, c.area, units(base.Area()), 0)
			assert.Len(t, testlevel.WallsOf(base.Mesh), c.walls)
			requireWalls(t, testlevel.WallsOf(base.Mesh), layer.Mesh)
			assert.Equal(t, base.Hash(), layer.Hash())
		})
	}
}

func TestBuildEqualsItsSlowTwin(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		f := drawForge(t)
		for range 4 {
			f.made = nil
			floors, obstacles := f.level()
			requireWalls(t, slowWalls(shapesOf(floors), shapesOf(obstacles), true), build(floors, obstacles).Mesh)
		}
	})
}

func TestBuildIgnoresOrderWindingAndSplitting(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		f := drawForge(t)
		respell := func(given rings) (spelt rings) {
			for _, r := range rapid.Permutation(given).Draw(t, "order") {
				var split []geom.Point
				for i, p := range r {
					split = append(split, p)
					if sum := p.Add(r[(i+1)%len(r)]); sum.X%2 == 0 && sum.Y%2 == 0 {
						split = append(split, sum.Scale(1, 2))
					}
				}
				if f.random.IntN(2) == 0 {
					slices.Reverse(split)
				}
				start := f.random.IntN(len(split))
				spelt = append(spelt, slices.Concat(split[start:], split[:start+1]))
			}
			return spelt
		}
		floors, obstacles := f.level()
		want, got := build(floors, obstacles), build(respell(floors), respell(obstacles))
		require.Equal(t, want.Hash(), got.Hash())
		require.Equal(t, want.Mesh.Triangles, got.Mesh.Triangles)
	})
}

func TestTheWholeWorldFits(t *testing.T) {
	const far = geom.Limit - 1
	base := testlevel.Level{Floors: rings{{{X: -far, Y: -far}, {X: far, Y: -far}, {X: far, Y: far}, {X: -far, Y: far}}}}.Build(t)
	assert.Equal(t, int64(8*far*far), base.Area())
}

func TestGoldenBase(t *testing.T) {
	golden.Hash(t, "ground/grid", testlevel.RandomGrid(1, 40, 40, 30).Build(t).Hash())
	golden.Hash(t, "ground/polygons", testlevel.RandomPolygons(1, 60, 80).Build(t).Hash())
}

// hardLevels have about n hot pixels, laid out to slow down a sweep or a triangulation.
var hardLevels = []struct {
	name string
	make func(n int) testlevel.Level
}{
	{"grid", func(n int) testlevel.Level {
		side := int(math.Sqrt(float64(n) * 1.6))
		return testlevel.RandomGrid(1, side, side, 20)
	}},
	{"stripes", func(n int) (l testlevel.Level) {
		for i := range n / 4 {
			y := float64(i) / 64
			l.Floors = append(l.Floors, ring(0, y, 9000, y+8000, 9000, y+8000.01, 0, y+0.01))
		}
		return l
	}},
	{"lattice", func(n int) (l testlevel.Level) {
		for i := range int(math.Sqrt(float64(n) / 4)) {
			at := float64(i) * 3
			l.Floors = append(l.Floors, ring(-99, at, 2000, at+77, 2000, at+78, -99, at+1), ring(at, -99, at+55, 2000, at+56, 2000, at+1, -99))
		}
		return l
	}},
	{"fan", func(n int) (l testlevel.Level) {
		for i := range n / 2 {
			l.Floors = append(l.Floors, ring(0, 0, 9000, float64(i)/32, 9000, float64(i)/32+0.01))
		}
		return l
	}},
	{"scribble", func(n int) testlevel.Level {
		random, line := fixmath.NewRand(1), make([]geom.Point, int(math.Sqrt(float64(n)*9)))
		for i := range line {
			line[i] = testlevel.RandomPoint(&random, 1000)
		}
		return testlevel.Level{Floors: rings{line}}
	}},
	{"circle", func(n int) testlevel.Level { return testlevel.Level{Floors: rings{circle(0, 0, 16000, n)}} }},
	{"saw", func(n int) testlevel.Level {
		teeth := ring(16000, -1, 0, -1)
		for i := range n {
			teeth = append(teeth, testlevel.At(16000*float64(i)/float64(n), float64(i%2)))
		}
		return testlevel.Level{Floors: rings{teeth, ring(0, 2, 16000, 1.5, 0, 3)}}
	}},
}

func circle(x, y, radius float64, corners int) (r []geom.Point) {
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(corners))
		r = append(r, testlevel.At(x+radius*cos, y+radius*sin))
	}
	return r
}

func TestHardLevels(t *testing.T) {
	for _, hard := range hardLevels {
		t.Run(hard.name, func(t *testing.T) {
			small := hard.make(200)
			requireWalls(t, slowWalls(shapesOf(small.Floors), shapesOf(small.Obstacles), true), small.Build(t).Mesh)
			assert.Positive(t, hard.make(5000).Build(t).Area())
		})
	}
}

func BenchmarkBuild(b *testing.B) {
	for _, hard := range hardLevels {
		for _, n := range []int{35_000, 350_000} {
			b.Run(hard.name+"/"+strconv.Itoa(n), func(b *testing.B) {
				level := hard.make(n)
				b.ReportAllocs()
				var base *ground.Base
				for b.Loop() {
					base = build(level.Floors, level.Obstacles)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(len(base.Mesh.Spots)), "ns/vertex")
			})
		}
	}
}

// build is ground.Build for rings that are within its limits.
func build(floors, obstacles [][]geom.Point) *ground.Base {
	base, err := ground.Build(floors, obstacles)
	if err != nil {
		panic(err)
	}
	return base
}
