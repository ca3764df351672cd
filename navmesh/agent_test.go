package navmesh_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
	"github.com/fixnav/fixnav/navmesh"
)

// Movement and planning share the rule for fitting: wherever an agent can slide, it can find a way,
// and it can sweep along any way that it finds. The radii are on both sides of a grid's gaps.
func TestMovementAndPlanningAgree(t *testing.T) {
	radii := []float64{0, 0.1, 0.35, 0.5, 0.5 + 1.0/2048, 0.5 + 1.0/1024, 0.7, 1, 1.001}
	golden.Check(t, func(t *rapid.T) {
		seed, agent := rapid.Uint64().Draw(t, "seed"), disc(rapid.SampledFrom(radii).Draw(t, "radius"))
		query, random := meshOf(t, testlevel.Random(seed, 14)).NewQuery(), fixmath.NewRand(seed)
		var path navmesh.Path
		for range 20 {
			from, err := query.Nearest(agent, testlevel.RandomPoint(&random, 14).Vec())
			if err != nil {
				return
			}
			to := testlevel.RandomPoint(&random, 14).Vec()
			end := must(query.Slide(agent, from, to))
			require.True(t, must(query.Reachable(agent, from, end)), "slid from %v to %v", from, end)

			require.NoError(t, query.FindPath(navmesh.PathRequest{Agent: agent, From: from, To: to}, &path))
			for i, corner := range path.Points[1:] {
				require.False(t, must(query.Sweep(agent, path.Points[i], corner)).Blocked, "%v to %v: leg %d of %v", from, to, i, path.Points)
			}
		}
	})
}

func TestKeysThatOpenAGateLeaveTheGroundAsIfItWereNotThere(t *testing.T) {
	const size = 40
	for seed := range uint64(8) {
		mesh, random := meshOf(t, testlevel.RandomPolygons(seed, size, 30)), fixmath.NewRand(seed)
		gated, plain := mesh.NewLayer(), mesh.NewLayer()
		must(gated.Add(navmesh.ObstacleDef{Polygon: rect(10, 10, 30, 12), Keys: 1}))
		q, twin, holder := gated.NewQuery(), plain.NewQuery(), navmesh.Agent{Radius: number(0.25), Keys: 1}
		var standing [][2]navmesh.ObstacleID
		for range 150 {
			from, to := testlevel.RandomPoint(&random, size).Vec(), testlevel.RandomPoint(&random, size).Vec()
			if i := random.IntN(12); i < len(standing) {
				must(0, cmp.Or(gated.Remove(standing[i][0]), plain.Remove(standing[i][1])))
				standing = slices.Delete(standing, i, i+1)
			} else {
				def := navmesh.ObstacleDef{Polygon: navmesh.Rect(from, from.Add(at(3, 2)))}
				standing = append(standing, [2]navmesh.ObstacleID{must(gated.Add(def)), must(plain.Add(def))})
			}
			require.Equal(t, must(twin.IsClear(holder, to)), must(q.IsClear(holder, to)))
			if request := (navmesh.PathRequest{Agent: holder, From: from, To: to}); random.IntN(5) == 0 {
				require.Equal(t, travel(twin, request), travel(q, request), "seed %d", seed)
			}
		}
	}
}
