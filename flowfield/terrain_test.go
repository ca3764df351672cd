package flowfield_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/flowfield"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
	"github.com/fixnav/fixnav/navmesh"
)

// marsh returns a random level with mud, roads, gates and, for odd seeds, links.
func marsh(t *testing.T, seed uint64) *navmesh.Layer {
	t.Helper()
	const size = 24
	level, random := testlevel.RandomPolygons(seed, size, 8), fixmath.NewRand(seed+1)
	mesh, err := navmesh.Build(navmesh.Outline{
		Floors: polygons(level.Floors), Obstacles: polygons(level.Obstacles),
		Profiles: []navmesh.Profile{{{Kind: 1, Price: fixmath.Int(3)}, {Kind: 2, Speed: fixmath.Int(2)}}},
	})
	require.NoError(t, err)
	layer := mesh.NewLayer()
	for _, def := range []navmesh.ObstacleDef{{Kind: 1}, {Kind: 1}, {Kind: 1}, {Kind: 2}, {Keys: 1}, {Keys: 2}} {
		def.Polygon = polygons([][]geom.Point{testlevel.RandomRing(&random, testlevel.RandomPoint(&random, size), 6*geom.One)})[0]
		_, err = layer.Add(def)
		require.NoError(t, err)
	}
	for range 3 * (seed % 2) {
		_, err = layer.AddLink(navmesh.LinkDef{
			From: testlevel.RandomPoint(&random, size).Vec(), To: testlevel.RandomPoint(&random, size).Vec(), TwoWay: true, Price: fixmath.Int(2),
		})
		require.NoError(t, err)
	}
	return layer
}

// descend walks an agent down a field in small steps, and returns what that costs.
func descend(t *testing.T, layer *navmesh.Layer, field *flowfield.Field, agent navmesh.Agent, p fixmath.Vec2) (cost float64) {
	t.Helper()
	q, stride := layer.NewQuery(), fixmath.Ratio(1, 16)
	for range 3000 {
		s, err := field.At(p)
		require.NoError(t, err)
		if s.Link == 0 && !stride.Less(s.Distance) {
			return cost
		}
		if link, ok := layer.Link(s.Link); ok && !stride.Less(p.Distance(s.Entry)) {
			if link.To.Distance(p).Less(link.From.Distance(p)) {
				link.To = link.From
			}
			p, err = q.Nearest(agent, link.To)
			require.NoError(t, err)
			cost += link.Price.Float64()
			continue
		}
		next, err := q.Slide(agent, p, p.Add(s.Direction.Mul(stride)))
		require.NoError(t, err)
		// A stride can end just over a border that the field only follows, so it is priced by a path.
		var step navmesh.Path
		require.NoError(t, q.FindPath(navmesh.PathRequest{Agent: agent, From: p, To: next}, &step))
		p, cost = next, cost+step.Cost.Float64()
	}
	require.Fail(t, "the agent never arrives", "it is at %v", p)
	return cost
}

func TestFieldFollowsPricesAndLinks(t *testing.T) {
	seeds := uint64(12)
	if testing.Short() {
		seeds = 2
	}
	for seed := range seeds {
		layer, random := marsh(t, seed), fixmath.NewRand(seed)
		q, agent := layer.NewQuery(), navmesh.Agent{Radius: fixmath.Ratio(1+int(seed%3), 8), Keys: 1}
		goal, err := q.Nearest(agent, at(12, 12))
		require.NoError(t, err)
		field, err := flowfield.New(q, flowfield.Def{Agent: agent, Goals: []fixmath.Vec2{goal}})
		require.NoError(t, err)
		for i := range 40 {
			var path navmesh.Path
			require.NoError(t, q.FindPath(navmesh.PathRequest{Agent: agent, From: testlevel.RandomPoint(&random, 24).Vec(), To: goal}, &path))
			s, cost := sampleOf(t, field, path.Points[0]), path.Cost.Float64()
			require.Equal(t, path.Status == navmesh.Partial, s.Partial, "seed %d, from %v", seed, path.Points[0])
			if s.Partial {
				continue
			}
			assert.InDelta(t, cost, s.Distance.Add(s.Surcharge).Float64(), 0.03*cost+0.05, "seed %d, from %v", seed, path.Points[0])
			if i < 6 {
				assert.Less(t, descend(t, layer, field, agent, path.Points[0]), 1.04*cost+0.1, "seed %d, from %v", seed, path.Points[0])
			}
		}
		link, err := layer.AddLink(navmesh.LinkDef{})
		require.NoError(t, err)
		_, err = field.At(goal)
		assert.ErrorIs(t, err, flowfield.ErrStale)

		require.NoError(t, field.Rebuild(q, flowfield.Def{Agent: agent, Goals: []fixmath.Vec2{goal}}))
		require.NoError(t, layer.RemoveLink(link))
		_, err = layer.AddLink(navmesh.LinkDef{})
		require.NoError(t, err)
		_, err = field.At(goal)
		assert.ErrorIs(t, err, flowfield.ErrStale, "the same link has another handle")
	}
}

func TestFieldGoesStaleOnlyWithItsGround(t *testing.T) {
	const keys = 9 // their sets outnumber the copies of the ground that a layer keeps
	layer, place := marsh(t, 0), fixmath.V(12, 12)
	for i := range keys {
		_, err := layer.Add(navmesh.ObstacleDef{Polygon: navmesh.Rect(fixmath.V(2*i, 1), fixmath.V(2*i+1, 2)), Keys: 1 << i})
		require.NoError(t, err)
	}
	for _, tower := range [][]navmesh.Polygon{nil, {navmesh.Rect(fixmath.V(5, 5), fixmath.V(6, 6))}} {
		base := layer.NewQuery()
		q, err := base.Suppose(tower...)
		require.NoError(t, err)
		field, err := flowfield.New(q, flowfield.Def{Agent: navmesh.Agent{Keys: 1}, Goals: []fixmath.Vec2{fixmath.V(20, 20)}})
		require.NoError(t, err)
		want, err := field.At(place)
		require.NoError(t, err)
		for set := range navmesh.Keys(1 << keys) {
			_, err = q.IsClear(navmesh.Agent{Keys: set}, place)
			require.NoError(t, err)
		}
		got, err := field.At(place)
		require.NoError(t, err)
		assert.Equal(t, want, got)

		_, err = base.Suppose(navmesh.Rect(fixmath.V(7, 7), fixmath.V(8, 8)))
		require.NoError(t, err)
		_, err = field.At(place)
		assert.ErrorIs(t, err, flowfield.ErrStale)
	}
}
