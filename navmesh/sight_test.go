package navmesh_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
	"github.com/fixnav/fixnav/navmesh"
)

func TestRegionSeenAgreesWithLinesOfSight(t *testing.T) {
	const size = 20
	for seed := range uint64(40) {
		layer, random := meshOf(t, testlevel.Random(seed, size)).NewLayer(), fixmath.NewRand(seed)
		q := layer.NewQuery()
		anywhere := func() fixmath.Vec2 {
			return at(float64(random.IntN(size<<12))/4096+0.0001, float64(random.IntN(size<<12))/4096+0.0001)
		}
		for i := range 20 {
			eye, reach := must(q.Nearest(disc(0.01), testlevel.RandomPoint(&random, size).Vec())), float64(2+random.IntN(12))
			if tower := navmesh.Rect(eye.Sub(at(0.7, 0.4)), eye.Add(at(0.5, 0.6))); i%4 == 3 {
				must(layer.Add(navmesh.ObstacleDef{Polygon: tower}))
			}
			seen := must(q.AppendSeen(nil, disc(0), eye, number(reach)))
			require.NotEmpty(t, seen)
			for range 100 {
				p := anywhere()
				if distance := p.Distance(eye).Float64(); math.Abs(distance/reach-1) > 0.002 && must(q.IsClear(disc(0), p)) {
					require.Equal(t, distance < reach && must(q.Sees(disc(0), eye, p)), covers(seen, floatOf(p)), "seed %d, from %v to %v", seed, eye, p)
				}
			}
		}
	}
}

func TestBuildingDoesNotBlockItsOwnView(t *testing.T) {
	layer := river(navmesh.Area{Kind: forest, Polygon: rect(30, 0, 32, 8)}).NewLayer()
	q, sight := layer.NewQuery(), navmesh.Agent{Profile: eyes}
	must(layer.Add(block(4, 4, 6, 6)))
	must(layer.Add(block(4, 6, 6, 8)))
	assert.True(t, must(q.Sees(sight, at(5, 5), at(25, 5))), "over water")
	assert.True(t, must(q.Sees(sight, at(25, 5), at(5, 5))))
	assert.True(t, must(q.Sees(sight, at(5, 5), at(5, 7))), "a neighbour")
	assert.False(t, must(q.Sees(sight, at(5, 5), at(5, 9))), "through a neighbour")
	assert.False(t, must(q.Sees(sight, at(2, 5), at(8, 5))))
	assert.False(t, must(q.Sees(sight, at(25, 5), at(35, 5))), "through forest")
	assert.Empty(t, must(q.AppendSeen(nil, sight, at(31, 5), number(5))))
	assert.Len(t, must(q.AppendSeen(nil, sight, at(20, 10), number(5))), 64+1, "a circle, and where it starts")
}

func TestPathEndsWithALineOfFire(t *testing.T) {
	layer := river(navmesh.Area{Kind: forest, Polygon: rect(23, 0, 23.2, 10)}).NewLayer()
	q := layer.NewQuery()
	must(layer.Add(block(10, 0, 10.2, 12)))
	keep := must(layer.Add(block(11, 2, 13, 4)))
	for name, c := range map[string]struct {
		request navmesh.PathRequest
		most    float64
	}{
		"round a wall":     {navmesh.PathRequest{From: at(9, 10), To: at(11, 10), Range: number(5)}, 4},
		"across the river": {navmesh.PathRequest{From: at(17, 5), To: at(25, 9), Range: number(9)}, 8.5},
		"at a building":    {navmesh.PathRequest{From: at(9, 3), To: at(12, 3), Beside: keep, Range: number(3)}, 17},
	} {
		c.request.Agent = disc(0.5)
		assert.Len(t, travel(q, c.request).Points, 1, name)
		c.request.InSight, c.request.Sight = true, eyes
		path := travel(q, c.request)
		assert.Equal(t, navmesh.Complete, path.Status, name)
		assert.True(t, must(q.Sees(navmesh.Agent{Profile: eyes}, path.Points[len(path.Points)-1], c.request.To)), name)
		assert.Less(t, path.Length.Float64(), c.most, name)
	}
	hidden := navmesh.PathRequest{Agent: disc(0.5), From: at(17, 5), To: at(24, 2), Range: number(9), InSight: true, Sight: eyes}
	assert.Equal(t, navmesh.Partial, travel(q, hidden).Status)
}
