package navmesh_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/path/bridge"
	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
	"github.com/fixnav/fixnav/navmesh"
)

// course is a random level, often with buildings, and an agent to try on it.
type course struct {
	*rapid.T
	*navmesh.Query
	layer  *navmesh.Layer
	agent  navmesh.Agent
	walls  testlevel.Walls
	oracle *testlevel.Oracle
	random fixmath.Rand
}

const courseSize = 12

func drawCourse(t *rapid.T, radii ...float64) *course {
	seed := rapid.Uint64().Draw(t, "seed")
	c := &course{T: t, random: fixmath.NewRand(seed), agent: disc(rapid.SampledFrom(radii).Draw(t, "radius"))}
	level := testlevel.Random(c.random.Uint64(), courseSize)
	if c.random.IntN(3) == 0 {
		level = testlevel.RandomPosts(c.random.Uint64(), courseSize, 5+c.random.IntN(17))
	}
	c.layer = meshOf(t, level).NewLayer()
	editAtRandom(t, c.layer, &c.random, c.random.IntN(2)*6)
	c.Query = c.layer.NewQuery()
	c.walls = testlevel.WallsOf(bridge.View(c.Query).Mesh)
	c.oracle = testlevel.NewOracle(c.walls, c.agent.Radius.Raw())
	return c
}

func (c *course) anywhere() fixmath.Vec2 { return testlevel.RandomPoint(&c.random, courseSize).Vec() }

// standing returns a point that both the query and the oracle take as clear, if it finds one.
func (c *course) standing() (fixmath.Vec2, bool) {
	p, err := c.Nearest(c.agent, c.anywhere())
	return p, err == nil && c.oracle.Fits(geom.FromVec(p))
}

func (c *course) shortest(from, to fixmath.Vec2) float64 {
	return c.oracle.Length(geom.FromVec(from), geom.FromVec(to)) / geom.One
}

// find returns a path whose every leg is clear.
func (c *course) find(request navmesh.PathRequest) (path navmesh.Path) {
	request.Agent = c.agent
	require.NoError(c, c.FindPath(request, &path))
	require.Equal(c, request.From, path.Points[0])
	for i, to := range path.Points[1:] {
		require.False(c, must(c.Sweep(c.agent, path.Points[i], to)).Blocked, "leg %d of %v", i, path.Points)
		require.NotEqual(c, path.Points[i], to, "leg %d of %v", i, path.Points)
		clearance := c.walls.SegmentDistance(geom.FromVec(path.Points[i]), geom.FromVec(to))
		require.GreaterOrEqual(c, clearance, float64(geom.LeastClearance(c.agent.Radius.Raw())), "leg %d of %v", i, path.Points)
	}
	return path
}

func (c *course) compareWithOracle(excess float64) {
	for range 20 {
		from, fromOK := c.standing()
		to, toOK := c.standing()
		if !fromOK || !toOK {
			continue
		}
		path, want := c.find(navmesh.PathRequest{From: from, To: to}), c.shortest(from, to)
		reachable := !math.IsInf(want, 1)
		require.Equal(c, reachable, path.Status == navmesh.Complete, "%v to %v", from, to)
		require.Equal(c, reachable, must(c.Reachable(c.agent, from, to)), "%v to %v", from, to)
		if !reachable {
			continue
		}
		require.Equal(c, to, path.Points[len(path.Points)-1])
		require.GreaterOrEqual(c, path.Length.Float64(), want-0.003, "%v", path.Points)
		require.LessOrEqual(c, path.Length.Float64(), want*(1+excess)+0.001, "%v", path.Points)
		if !must(c.Sweep(c.agent, from, to)).Blocked {
			require.LessOrEqual(c, len(path.Points), 2)
		}
	}
}

func TestPointPathsAreTheShortest(t *testing.T) {
	golden.Check(t, func(t *rapid.T) { drawCourse(t, 0).compareWithOracle(0) })
}

// A path that is all arc is 2.35% longer as a polygon.
func TestDiscPathsAreTheShortest(t *testing.T) {
	golden.Check(t, func(t *rapid.T) { drawCourse(t, 0.04, 0.2, 0.35, 0.5, 0.62, 0.9).compareWithOracle(0.0235) })
}

func TestPartialPathsEndNearestToTheGoal(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		c := drawCourse(t, 0, 0.3, 0.5, 0.8)
		from, ok := c.standing()
		if !ok {
			return
		}
		goal := c.anywhere()
		path := c.find(navmesh.PathRequest{From: from, To: goal})
		end := path.Points[len(path.Points)-1]
		require.Equal(t, end == goal, path.Status == navmesh.Complete)
		for range 100 {
			rival, ok := c.standing()
			if ok && rival.Distance(goal).Float64() < end.Distance(goal).Float64()-0.003 {
				require.False(t, must(c.Reachable(c.agent, from, rival)), "%v is nearer to %v than %v", rival, goal, end)
			}
		}
	})
}

func TestRangedPathsStopAsSoonAsTheyCan(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		c := drawCourse(t, 0, 0.3, 0.5)
		request := navmesh.PathRequest{To: c.anywhere(), Range: fixmath.Ratio(1+c.random.IntN(12), 4)}
		var ok bool
		if request.From, ok = c.standing(); !ok {
			return
		}
		path := c.find(request)
		inRange := func(p fixmath.Vec2) bool { return p.Distance(request.To).Cmp(request.Range) <= 0 }
		require.Equal(t, inRange(path.Points[len(path.Points)-1]), path.Status == navmesh.Complete)
		for range 30 {
			offset := fixmath.Angle(c.random.Uint64()).Vec().Mul(request.Range.Sub(number(0.001)))
			if rival := request.To.Add(offset); c.oracle.Fits(geom.FromVec(rival)) {
				length := c.shortest(request.From, rival)
				require.True(t, math.IsInf(length, 1) || path.Status == navmesh.Complete, "%v is in range of %v", rival, request.To)
				require.LessOrEqual(t, path.Length.Float64(), length*1.03+request.Range.Float64()/8, "%+v could end at %v", request, rival)
			}
		}
	})
}

func TestPathsOutOfBudgetAreClear(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		c := drawCourse(t, 0, 0.3, 0.5)
		if from, ok := c.standing(); ok {
			request := navmesh.PathRequest{From: from, To: c.anywhere(), Range: fixmath.Int(c.random.IntN(2))}
			whole := c.find(request)
			request.Budget = 1 + c.random.IntN(whole.Work)
			c.find(request)
			request.Budget = whole.Work + 1
			require.Equal(t, whole, c.find(request))
		}
	})
}
