package navmesh_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
	"github.com/fixnav/fixnav/navmesh"
)

func TestSweep(t *testing.T) {
	query := meshOf(t, testlevel.Room(12, 12, testlevel.Rect(4, 4, 8, 8))).NewQuery()
	stop := func(position, point, normal fixmath.Vec2) navmesh.Hit {
		return navmesh.Hit{Blocked: true, Position: position, Point: point, Normal: normal}
	}
	for name, c := range map[string]struct {
		radius   float64
		from, to fixmath.Vec2
		want     navmesh.Hit
	}{
		"a ray along a wall":       {0, at(0, 4), at(12, 4), navmesh.Hit{Position: at(12, 4)}},
		"a ray grazing a corner":   {0, at(2, 6), at(6, 2), navmesh.Hit{Position: at(6, 2)}},
		"a ray of no length":       {0, at(4, 4), at(4, 4), navmesh.Hit{Position: at(4, 4)}},
		"a ray into a face":        {0, at(0, 5), at(8, 7), stop(at(4, 6), at(4, 6), at(-1, 0))},
		"a ray through a diagonal": {0, at(4, 4), at(8, 7), stop(at(4, 4), at(4, 4), at(-1, 0))},
		"a disc into a face":       {0.5, at(1, 6), at(11, 6), stop(at(3.5, 6), at(4, 6), at(-1, 0))},
		"a disc into a corner":     {1.25, at(1.5, 3), at(10, 3), stop(at(3.25, 3), at(4, 4), at(-0.6, -0.8))},
		"a disc along a wall":      {1, at(5, 3), at(11, 3), navmesh.Hit{Position: at(11, 3)}},
		"a disc leaving a wall":    {1, at(5, 3.001), at(5, 1), navmesh.Hit{Position: at(5, 1)}},
		"a disc inside a wall":     {1, at(5, 6), at(1, 6), navmesh.Hit{Blocked: true, Embedded: true, Position: at(5, 6), Point: at(4, 6), Normal: at(-1, 0)}},
	} {
		assert.Equal(t, c.want, must(query.Sweep(disc(c.radius), c.from, c.to)), name)
	}
}

func TestSweepThroughGaps(t *testing.T) {
	passes := func(level testlevel.Level, radius float64, from, to fixmath.Vec2) bool {
		return !must(meshOf(t, level).NewQuery().Sweep(disc(radius), from, to)).Blocked
	}
	spike := testlevel.Room(20, 10, testlevel.Ring(9, 10, 11, 10, 10, 1.5))
	assert.True(t, passes(spike, 0.5, at(3, 0.75), at(17, 0.75)))
	assert.True(t, passes(spike, 0.75, at(3, 0.75), at(17, 0.75)))
	assert.False(t, passes(spike, 0.76, at(3, 0.76), at(17, 0.76)))

	apart := testlevel.Room(20, 20, testlevel.Rect(0, 0, 10, 10), testlevel.Rect(11, 11, 20, 20))
	assert.True(t, passes(apart, 0.7, at(6, 15), at(15, 6)))
	assert.False(t, passes(apart, 0.75, at(6, 15), at(15, 6)))

	touching := testlevel.Room(20, 20, testlevel.Rect(0, 0, 10, 10), testlevel.Rect(10, 10, 20, 20))
	assert.False(t, passes(touching, 0, at(5, 15), at(15, 5)))

	corridor := testlevel.Room(20, 5, testlevel.Rect(5, 0.7, 15, 5))
	assert.True(t, passes(corridor, 0.35, at(1, 0.35), at(19, 0.35)))
}

func TestSlide(t *testing.T) {
	query := meshOf(t, testlevel.Room(30, 10, testlevel.Rect(14, 0, 14.001, 10))).NewQuery()
	assert.Equal(t, at(13.5, 7), must(query.Slide(disc(0.5), at(2, 5), at(28, 7))))
	assert.Equal(t, at(13.5, 9.5), must(query.Slide(disc(0.5), at(2, 5), at(16000, 16000))))
	assert.Equal(t, at(14, 7), must(query.Slide(disc(0), at(2, 5), at(28, 7))))
	assert.Equal(t, at(6, 0.5), must(query.Slide(disc(0.5), at(2, -3), at(6, -3))))
}

func TestPointSlidesOnFromACorner(t *testing.T) {
	query := meshOf(t, testlevel.Room(20, 20, testlevel.Rect(5, 5, 15, 15), testlevel.Rect(2, 2, 5, 5))).NewQuery()
	for _, c := range []struct{ from, to, want fixmath.Vec2 }{
		{at(15, 15), at(11, 14.9), at(11, 15)},
		{at(15, 15), at(14.9, 11), at(15, 11)},
		{at(5, 5), at(9, 5.1), at(9, 5)},
		{at(5, 5), at(5.1, 9), at(5, 9)},
		{at(20, 20), at(21, 16), at(20, 16)},
	} {
		assert.Equal(t, c.want, must(query.Slide(disc(0), c.from, c.to)), "%v to %v", c.from, c.to)
	}
}

func TestHitNamesItsObstacle(t *testing.T) {
	layer := meshOf(t, testlevel.Room(20, 20)).NewLayer()
	query := layer.NewQuery()
	left, right := must(layer.Add(block(4, 10, 8, 14))), must(layer.Add(block(8, 10, 24, 14)))
	must(layer.Add(block(5, 11, 6, 12)))
	for to, want := range map[fixmath.Vec2]navmesh.ObstacleID{at(5, 19): left, at(15, 19): right, at(12, -1): 0, at(30, 9): 0} {
		for _, radius := range []float64{0, 1} {
			assert.Equal(t, want, must(query.Sweep(disc(radius), at(6, 5), to)).Obstacle, "%v", to)
		}
	}
}

func TestHitOnEqualObstaclesIgnoresTheirOrder(t *testing.T) {
	mesh := meshOf(t, testlevel.Room(20, 20))
	for _, tags := range [][]uint64{{1, 2}, {2, 1}} {
		layer := mesh.NewLayer()
		for _, tag := range tags {
			must(layer.Add(navmesh.ObstacleDef{Polygon: block(4, 4, 8, 8).Polygon, Tag: tag}))
		}
		def, _ := layer.Obstacle(must(layer.NewQuery().Sweep(disc(0), at(1, 5), at(9, 5))).Obstacle)
		assert.Equal(t, uint64(1), def.Tag)
	}
}

// Inside an empty room every wall is some obstacle's, however snap rounding has bent it.
func TestEveryHitOnAnObstacleNamesOne(t *testing.T) {
	mesh := meshOf(t, testlevel.Room(20, 20))
	golden.Check(t, func(t *rapid.T) {
		layer, random := mesh.NewLayer(), fixmath.NewRand(rapid.Uint64().Draw(t, "seed"))
		for range 30 {
			must(layer.Add(randomBuilding(&random, 20)))
		}
		query := layer.NewQuery()
		for range 50 {
			hit := must(query.Sweep(disc(float64(random.IntN(2))/4), testlevel.RandomPoint(&random, 20).Vec(), testlevel.RandomPoint(&random, 20).Vec()))
			if !hit.Blocked || hit.Point.Clamp(at(0.01, 0.01), at(19.99, 19.99)) != hit.Point {
				continue
			}
			def, ok := layer.Obstacle(hit.Obstacle)
			require.True(t, ok, "%+v", hit)
			nearest := fixmath.MaxNum()
			for i, p := range def.Polygon {
				nearest = nearest.Min(fixmath.Segment{A: p, B: def.Polygon[(i+1)%len(def.Polygon)]}.Distance(hit.Point))
			}
			require.Less(t, nearest.Float64(), 0.002)
		}
	})
}
