package navmesh_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
	"github.com/fixnav/fixnav/navmesh"
)

func pathOf(t *testing.T, query *navmesh.Query, request navmesh.PathRequest) (path navmesh.Path) {
	t.Helper()
	require.NoError(t, query.FindPath(request, &path))
	for i, to := range path.Points[1:] {
		require.False(t, must(query.Sweep(request.Agent, path.Points[i], to)).Blocked, "leg %d of %v", i, path.Points)
	}
	return path
}

func between(radius float64, from, to fixmath.Vec2) navmesh.PathRequest {
	return navmesh.PathRequest{Agent: disc(radius), From: from, To: to}
}

func endOf(path navmesh.Path) fixmath.Vec2 { return path.Points[len(path.Points)-1] }

func assertPasses(t *testing.T, level testlevel.Level, from, to fixmath.Vec2, passes map[float64]bool) {
	t.Helper()
	query := meshOf(t, level).NewQuery()
	for radius, want := range passes {
		assert.Equal(t, want, pathOf(t, query, between(radius, from, to)).Status == navmesh.Complete, "radius %v", radius)
		assert.Equal(t, want, must(query.Reachable(disc(radius), from, to)), "radius %v", radius)
	}
}

func TestGapUnderASpike(t *testing.T) {
	for _, pieces := range []int{1, 2, 7, 200} {
		for _, sag := range []int64{0, 1} { // a sag of one raw unit keeps the floor's vertices in the mesh
			floor := testlevel.Ring(20, 10, 0, 10)
			for i := range pieces + 1 {
				floor = append(floor, testlevel.At(20*float64(i)/float64(pieces), 0).Sub(geom.Point{Y: sag * int64(i%2)}))
			}
			level := testlevel.Level{Floors: [][]geom.Point{floor}, Obstacles: [][]geom.Point{testlevel.Ring(9, 10, 11, 10, 10, 1.5)}}
			assertPasses(t, level, at(3, 5), at(17, 5), map[float64]bool{0.5: true, 0.75: true, 0.76: false})
		}
	}
}

func TestGapBetweenCorners(t *testing.T) {
	first := testlevel.Rect(0, 0, 10, 10)
	assertPasses(t, testlevel.Room(20, 20, first, testlevel.Rect(11, 11, 20, 20)), at(5, 15), at(15, 5), map[float64]bool{0.7: true, 0.75: false})
	assertPasses(t, testlevel.Room(20, 20, first, testlevel.Rect(10, 10, 20, 20)), at(5, 15), at(15, 5), map[float64]bool{0: false})
}

func TestPointWhereShapesTouchIsLeftBothWaysAndNeverReached(t *testing.T) {
	query := meshOf(t, testlevel.Room(20, 20, testlevel.Rect(0, 0, 10, 10), testlevel.Rect(10, 10, 20, 20), testlevel.Rect(12, 2, 14, 9))).NewQuery()
	for _, other := range []fixmath.Vec2{at(5, 15), at(18, 3)} {
		assert.Equal(t, navmesh.Complete, pathOf(t, query, between(0, at(10, 10), other)).Status)
		towards := pathOf(t, query, between(0, other, at(10, 10)))
		assert.Equal(t, navmesh.Partial, towards.Status)
		assert.InDelta(t, 0, endOf(towards).Distance(at(10, 10)).Float64(), 1e-4)
		assert.False(t, must(query.Reachable(disc(0), other, at(10, 10))))
	}
}

func TestDiscRoundsABlock(t *testing.T) {
	query := meshOf(t, testlevel.Room(20, 20, testlevel.Rect(8, 0, 12, 10))).NewQuery()
	assert.InDelta(t, 26.075, pathOf(t, query, between(1, at(2, 2), at(18, 2))).Length.Float64(), 0.125)
}

func TestPointGrazesWalls(t *testing.T) {
	query := meshOf(t, testlevel.Room(12, 12, testlevel.Rect(4, 4, 8, 8))).NewQuery()
	assert.Equal(t, []fixmath.Vec2{at(0, 4), at(12, 4)}, pathOf(t, query, between(0, at(0, 4), at(12, 4))).Points)
	assert.Equal(t, number(8), pathOf(t, query, between(0, at(4, 4), at(8, 8))).Length)
	still := pathOf(t, query, between(0, at(2, 2), at(2, 2)))
	assert.Equal(t, navmesh.Path{Status: navmesh.Complete, Points: []fixmath.Vec2{at(2, 2)}, Work: still.Work}, still)
}

func TestEndsAreSnapped(t *testing.T) {
	query := meshOf(t, testlevel.Room(30, 10, testlevel.Rect(14, 0, 16, 10))).NewQuery()
	for _, goal := range []fixmath.Vec2{at(28, 7), at(15.9, 7), at(13.8, 7)} {
		path := pathOf(t, query, between(0.5, at(2, 5), goal))
		assert.Equal(t, navmesh.Partial, path.Status)
		assert.Equal(t, at(13.5, 7), endOf(path))
	}
	path := pathOf(t, query, between(0.5, at(14.2, 5), at(2, 5)))
	assert.Equal(t, navmesh.Complete, path.Status)
	assert.Equal(t, []fixmath.Vec2{at(13.5, 5), at(2, 5)}, path.Points)
}

// Each of these once gave a path that was not clear.
func TestAwkwardEnds(t *testing.T) {
	for _, c := range []struct {
		level   testlevel.Level
		request navmesh.PathRequest
	}{
		{testlevel.Random(44, 12), between(0, at(4.5, 8), at(3, 1))},                         // along chains that touch
		{testlevel.Random(0x5cdba0344e84, 14), between(0.35, at(12, 3.65), at(6, 11))},       // from a corner's circle
		{testlevel.Random(80, 12), between(0.5, at(1.5, 4), at(3.5, 3))},                     // into a gap that just fits
		{testlevel.Random(0x74b14a, 14), between(1.001, at(4, 3), at(4.12689, 3.25136))},     // out of one that does not
		{testlevel.Random(1051, 12), between(0.5, at(11, 3), at(0.5, 10))},                   // up to one that does not
		{testlevel.RandomPosts(6576, 12, 19), between(0.5, at(10.714, 1.426), at(0.5, 0.5))}, // past a pocket behind a short edge
	} {
		query := meshOf(t, c.level).NewQuery()
		path := pathOf(t, query, c.request)
		assert.True(t, must(query.Reachable(c.request.Agent, c.request.From, endOf(path))))
		assert.Greater(t, len(path.Points), 1)
	}
}

// The disc can stand in the middle of this corridor, but nowhere its full radius from the walls.
func TestGroundThatOnlyJustHoldsTheAgent(t *testing.T) {
	query, from := meshOf(t, testlevel.Room(10, 1)).NewQuery(), at(2, 0.5)
	for _, reach := range []float64{0, 1} {
		for _, budget := range []int{0, 1} {
			path := pathOf(t, query, navmesh.PathRequest{Agent: disc(0.5015), From: from, To: at(8, 4), Range: number(reach), Budget: budget})
			assert.Equal(t, navmesh.Partial, path.Status)
			assert.Equal(t, []fixmath.Vec2{from}, path.Points)
		}
	}
}

// A disc smaller than the slack moves as a point does.
func TestTinyDiscsPathsAreClear(t *testing.T) {
	const reach = 500
	random, agent := fixmath.NewRand(1), navmesh.Agent{Radius: fixmath.FromRaw(100)}
	anywhere := func() fixmath.Vec2 { return random.InDisc(fixmath.FromRaw(reach)) }
	for range 100 {
		query := meshOf(t, testlevel.Level{Floors: [][]geom.Point{testlevel.RandomRing(&random, geom.Point{}, reach)}}).NewQuery()
		for range 10 {
			pathOf(t, query, navmesh.PathRequest{Agent: agent, From: anywhere(), To: anywhere()})
		}
	}
}

func TestRangeReachesAcrossAWall(t *testing.T) {
	query := meshOf(t, testlevel.Room(30, 30, testlevel.Rect(14, 0, 16, 28), testlevel.Rect(6, 2, 8, 8))).NewQuery()
	request := between(0.5, at(2, 5), at(18, 5))
	request.Range = number(6)
	path := pathOf(t, query, request)
	assert.Equal(t, navmesh.Complete, path.Status)
	assert.InDelta(t, 6, endOf(path).Distance(request.To).Float64(), 0.001)
	assert.Less(t, path.Length.Float64(), 13.0)

	request.Range = fixmath.MaxNum()
	assert.Equal(t, []fixmath.Vec2{request.From}, pathOf(t, query, request).Points)
}

func TestPathEndsBesideTheNearestOpenFace(t *testing.T) {
	layer := meshOf(t, testlevel.Room(40, 20, testlevel.Rect(18, 4, 20, 20))).NewLayer()
	barracks := must(layer.Add(block(20, 8, 26, 12)))
	query := layer.NewQuery()
	request := navmesh.PathRequest{Agent: disc(0.5), From: at(2, 10), Beside: barracks}
	path := pathOf(t, query, request)
	assert.Equal(t, navmesh.Complete, path.Status)
	assert.InDelta(t, 0, endOf(path).Distance(at(20.5, 7.5)).Float64(), 0.01)

	request.Range = number(3)
	assert.InDelta(t, 0, endOf(pathOf(t, query, request)).Distance(at(16.5, 10)).Float64(), 0.001)

	require.NoError(t, layer.Remove(barracks))
	assert.ErrorIs(t, query.FindPath(request, &path), navmesh.ErrNoObstacle)
}

// A passage from the west ends at a long building, or just inside a wide range. The way round is open too.
func TestRangeIsMetInANarrowPassage(t *testing.T) {
	for _, radius := range []float64{0, 0.3, 0.5} {
		for y := 20.0; y < 40; y += 1.75 {
			layer := meshOf(t, testlevel.Room(100, 100,
				testlevel.Rect(10, 5, 50, y), testlevel.Rect(10, y+1, 50, 95), testlevel.Rect(2, y-2, 4, y+3))).NewLayer()
			beside := navmesh.PathRequest{Agent: disc(radius), From: at(1, y), Beside: must(layer.Add(block(50, 5, 51, 95)))}
			ranged := navmesh.PathRequest{Agent: disc(radius), From: at(1, y), To: at(70, 30), Range: number(30)}
			for _, request := range []navmesh.PathRequest{beside, ranged} {
				path := pathOf(t, layer.NewQuery(), request)
				require.Equal(t, navmesh.Complete, path.Status)
				require.InDelta(t, y+0.5, endOf(path).Y.Float64(), 0.5, "%+v", request)
			}
		}
	}
}

func TestWorkBesideARoundBuildingFollowsItsEdges(t *testing.T) {
	var tower navmesh.ObstacleDef
	for i := range 120 {
		tower.Polygon = append(tower.Polygon, at(10, 0).Rotate(fixmath.Degrees(fixmath.Int(3*i))).Add(at(60, 50)))
	}
	layer := meshOf(t, testlevel.Room(100, 100, testlevel.Rect(20, 20, 22, 80))).NewLayer()
	path := pathOf(t, layer.NewQuery(), navmesh.PathRequest{Agent: disc(0.5), From: at(5, 50), Beside: must(layer.Add(tower)), Range: number(2)})
	assert.InDelta(t, 12.5, endOf(path).Distance(at(60, 50)).Float64(), 0.01)
	assert.Less(t, path.Work, 300*len(tower.Polygon))
}

func TestBudgetStopsASearch(t *testing.T) {
	query := meshOf(t, testlevel.RandomGrid(1, 100, 100, 15)).NewQuery()
	request := between(0.3, at(0.5, 0.5), at(98.5, 97.5))
	whole := pathOf(t, query, request)
	require.Equal(t, navmesh.Complete, whole.Status)

	request.Budget = whole.Work / 4
	cut := pathOf(t, query, request)
	assert.Equal(t, navmesh.OutOfBudget, cut.Status)
	assert.Less(t, cut.Work, whole.Work/2)
	assert.Less(t, endOf(cut).Distance(request.To).Float64(), request.From.Distance(request.To).Float64()-10)
}

func TestLongRangeIsMetByTheShorterSide(t *testing.T) {
	query := meshOf(t, testlevel.Room(40, 40, testlevel.Rect(3, 9, 5, 10))).NewQuery()
	request := navmesh.PathRequest{Agent: disc(0.5), From: at(3.75, 8.25), To: at(30, 38), Range: number(37)}
	assert.InEpsilon(t, 2.998, pathOf(t, query, request).Length.Float64(), 0.01)
}

func TestRangedPathsOutOfBudgetLeadOn(t *testing.T) {
	for seed := range uint64(12) {
		layer := meshOf(t, testlevel.RandomGrid(seed, 64, 64, 15)).NewLayer()
		depot, query := must(layer.Add(block(56, 50, 59, 60))), layer.NewQuery()
		asks := func(request navmesh.PathRequest) (count int) {
			request.Agent, request.From, request.Budget = disc(0.3), at(3.5, 3.5), 600
			for count = 1; count < 50; count++ {
				path := pathOf(t, query, request)
				if request.From = endOf(path); path.Status != navmesh.OutOfBudget {
					break
				}
			}
			return count
		}
		plain := asks(navmesh.PathRequest{To: at(57.5, 55)})
		require.Less(t, plain, 50)
		assert.LessOrEqual(t, asks(navmesh.PathRequest{To: at(57.5, 55), Range: number(4)}), plain, "seed %d", seed)
		assert.LessOrEqual(t, asks(navmesh.PathRequest{Beside: depot}), plain, "seed %d", seed)
	}
}

func TestBadPathRequestChangesNothing(t *testing.T) {
	query := meshOf(t, testlevel.Room(10, 10)).NewQuery()
	path := pathOf(t, query, between(0, at(1, 1), at(2, 2)))
	for text, request := range map[string]navmesh.PathRequest{
		"radius -1":  {Agent: disc(-1)},
		"(16384, 0)": {To: at(16384, 0)},
		"range -2":   {Range: number(-2)},
		"budget -3":  {Budget: -3},
		"obstacle":   {Beside: 1},
		"radius 6":   {Agent: disc(6)},
	} {
		assert.ErrorContains(t, query.FindPath(request, &path), text)
		assert.Equal(t, []fixmath.Vec2{at(1, 1), at(2, 2)}, path.Points)
	}
}

func TestNilIsAnError(t *testing.T) {
	query := meshOf(t, testlevel.Room(10, 10)).NewQuery()
	assert.ErrorContains(t, query.FindPath(navmesh.PathRequest{}, nil), "nil")
	_, err := query.RandomPoint(disc(0), at(1, 1), number(0), nil)
	assert.ErrorContains(t, err, "nil")
}

func TestPathsAcrossTheWholeWorld(t *testing.T) {
	const far = navmesh.MaxCoordinate - 1.0/65536
	level := testlevel.Level{Floors: [][]geom.Point{testlevel.Rect(-far, -far, far, far)}}
	for x := -12000.0; x < 13000; x += 8000 {
		for y := -12000.0; y < 13000; y += 8000 {
			level.Obstacles = append(level.Obstacles, testlevel.Ring(x-2000, y, x, y-2100, x+2300, y, x, y+2200))
		}
	}
	mesh := meshOf(t, level)
	for _, radius := range []float64{0, 1, navmesh.MaxRadius} {
		request := between(radius, at(radius-far, radius-far), at(far-radius, far-radius))
		want := testlevel.NewOracle(testlevel.WallsOf(level.Build(t).Mesh), testlevel.Raw(radius)).Length(geom.FromVec(request.From), geom.FromVec(request.To))
		assert.InEpsilon(t, want/geom.One, pathOf(t, mesh.NewQuery(), request).Length.Float64(), 0.005*radius/navmesh.MaxRadius+1e-6)
		request.Range = number(30000)
		assert.InDelta(t, 30000, endOf(pathOf(t, mesh.NewQuery(), request)).Distance(request.To).Float64(), 0.001)
	}
}

func TestRandomPointsAreReachableAndEven(t *testing.T) {
	query := meshOf(t, testlevel.Room(1000, 1000, testlevel.Rect(10, 0, 12, 12), testlevel.Rect(0, 10, 12, 12))).NewQuery()
	random, quarters := fixmath.NewRand(1), map[[2]bool]int{}
	for range 2000 {
		p := must(query.RandomPoint(disc(1), at(3, 3), number(0), &random))
		require.True(t, must(query.Reachable(disc(1), at(3, 3), p)))
		quarters[[2]bool{p.X.Less(number(5)), p.Y.Less(number(5))}]++

		near := must(query.RandomPoint(disc(1), at(14, 5), number(6), &random))
		require.True(t, number(12).Less(near.X) && near.Distance(at(14, 5)).Cmp(number(6)) <= 0, "%v", near)
	}
	require.Len(t, quarters, 4)
	for _, count := range quarters {
		assert.InDelta(t, 500, count, 80)
	}
}

// errands returns requests of every kind on a level with landmarks and buildings.
func errands(t require.TestingT) (*navmesh.Query, []navmesh.PathRequest) {
	layer, random := meshOf(t, testlevel.RandomGrid(3, 48, 48, 20)).NewLayer(), fixmath.NewRand(3)
	var requests []navmesh.PathRequest
	for i := range 120 {
		request := between([]float64{0, 0.3, 0.5}[i%3], testlevel.RandomPoint(&random, 48).Vec(), testlevel.RandomPoint(&random, 48).Vec())
		switch i % 8 {
		case 0:
			request.Beside = must(layer.Add(randomBuilding(&random, 48)))
		case 1:
			request.Range = number(4)
		case 2:
			request.Budget = 300
		}
		requests = append(requests, request)
	}
	return layer.NewQuery(), requests
}

func TestGoldenPaths(t *testing.T) {
	query, requests := errands(t)
	var lines []string
	for _, request := range requests {
		lines = append(lines, fmt.Sprintln(printed(pathOf(t, query, request))))
	}
	golden.Hash(t, "navmesh/paths", digest(lines))
}

func TestPathsDoNotAllocate(t *testing.T) {
	query, requests := errands(t)
	var path navmesh.Path
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		random := fixmath.NewRand(1)
		for _, request := range requests {
			if err := query.FindPath(request, &path); err != nil {
				t.Fatal(err)
			}
			must(query.Reachable(request.Agent, request.From, request.To))
			must(query.RandomPoint(request.Agent, request.From, request.Range, &random))
		}
	}))
}

func BenchmarkFindPath(b *testing.B) {
	query := meshOf(b, testlevel.RandomPolygons(1, 256, 1200)).NewQuery()
	for _, radius := range []float64{0, 0.4} {
		b.Run(fmt.Sprint("radius ", radius), func(b *testing.B) {
			random := fixmath.NewRand(1)
			var path navmesh.Path
			for b.Loop() {
				request := between(radius, testlevel.RandomPoint(&random, 256).Vec(), testlevel.RandomPoint(&random, 256).Vec())
				require.NoError(b, query.FindPath(request, &path))
			}
		})
	}
}
