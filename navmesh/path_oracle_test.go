package navmesh_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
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
	c.survey()
	return c
}

func (c *course) survey() {
	c.walls = testlevel.WallsOf(triangulationOf(c.Query))
	c.oracle = testlevel.NewOracle(c.walls, c.agent.Radius.Raw())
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
		if !fromOK || !toOK || c.isPinch(to) {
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
			if ok && !c.isPinch(rival) && rival.Distance(goal).Float64() < end.Distance(goal).Float64()-0.003 {
				require.False(t, must(c.Reachable(c.agent, from, rival)), "%v is nearer to %v than %v", rival, goal, end)
			}
		}
	})
}

// errand returns a request to come within range of a point or, as often, of a new building, which may be concave.
// With it comes the outline that the range is measured from.
func (c *course) errand() (request navmesh.PathRequest, outline navmesh.Polygon) {
	request = navmesh.PathRequest{To: c.anywhere(), Range: fixmath.Ratio(1+c.random.IntN(40), 4)}
	if c.random.IntN(2) == 0 {
		return request, navmesh.Polygon{request.To}
	}
	building := randomBuilding(&c.random, courseSize)
	request.Beside, request.Range = must(c.layer.Add(building)), fixmath.Ratio(c.random.IntN(3)*c.random.IntN(9), 4)
	c.survey()
	return request, building.Polygon
}

func distanceTo(outline navmesh.Polygon, p fixmath.Vec2) float64 {
	least := math.Inf(1)
	for i, corner := range outline {
		least = min(least, fixmath.Segment{A: corner, B: outline[(i+1)%len(outline)]}.Distance(p).Float64())
	}
	return least
}

// compareRangedWithOracle holds a path against those to many points on the rim.
func (c *course) compareRangedWithOracle(excess float64) {
	request, outline := c.errand()
	reach := request.Range
	if request.Beside != 0 {
		reach = reach.Add(c.agent.Radius)
	}
	var rim []fixmath.Vec2
	for range 200 {
		i := c.random.IntN(len(outline))
		foot, run := outline[i], outline[(i+1)%len(outline)].Sub(outline[i])
		outward := fixmath.Angle(c.random.Uint64())
		if len(outline) > 1 && c.random.IntN(2) == 0 {
			foot = foot.Add(run.Mul(c.random.Between(number(0), number(1))))
			outward = run.Angle() + fixmath.HalfTurn/2 + outward&fixmath.HalfTurn
		}
		rival := foot.Add(outward.Vec().Mul(reach))
		roomy := c.walls.Distance(geom.FromVec(rival)) >= float64(c.agent.Radius.Raw()) // paths do not use the slack
		if roomy && distanceTo(outline, rival) <= reach.Float64() && c.oracle.Fits(geom.FromVec(rival)) && !c.isPinch(rival) {
			rim = append(rim, rival)
		}
	}
	for range 4 {
		var ok bool
		if request.From, ok = c.standing(); !ok {
			continue
		}
		path := c.find(request)
		if miss := distanceTo(outline, endOf(path)) - reach.Float64(); path.Status == navmesh.Complete {
			require.Less(c, miss, 1e-4, "%+v", request)
		} else {
			require.GreaterOrEqual(c, miss, 0.0, "%+v", request)
		}
		for _, rival := range rim {
			if path.Status == navmesh.Complete && request.From.Distance(rival).Greater(path.Length) {
				continue
			}
			length := c.shortest(request.From, rival)
			require.True(c, math.IsInf(length, 1) || path.Status == navmesh.Complete, "%+v could end at %v", request, rival)
			require.LessOrEqual(c, path.Length.Float64(), length*(1+excess)+0.002, "%+v could end at %v, not by %v", request, rival, path.Points)
		}
	}
}

// isPinch reports whether shapes touch at p.
func (c *course) isPinch(p fixmath.Vec2) bool {
	startsThere := func(wall geom.Segment) bool { return wall.A.Vec() == p }
	return slices.ContainsFunc(c.walls[slices.IndexFunc(c.walls, startsThere)+1:], startsThere)
}

func TestPointPathsIntoRangeAreTheShortest(t *testing.T) {
	golden.Check(t, func(t *rapid.T) { drawCourse(t, 0).compareRangedWithOracle(0) })
}

func TestDiscPathsIntoRangeAreTheShortest(t *testing.T) {
	golden.Check(t, func(t *rapid.T) { drawCourse(t, 0.04, 0.3, 0.5, 0.8).compareRangedWithOracle(0.0235) })
}

// However it is asked, and wherever it stops, an agent stays on the ground that it could reach at first.
func TestNoRunOfRequestsLeadsBetweenTouchingShapes(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		c := drawCourse(t, 0, 0.0002, 0.001, 1.0/512)
		home, ok := c.standing()
		if !ok || len(c.walls) == 0 || c.walls.Distance(geom.FromVec(home)) < geom.One/64 {
			return
		}
		position := home
		for range 60 {
			request := navmesh.PathRequest{From: position, To: c.anywhere(), Budget: c.random.IntN(2) * c.random.IntN(200)}
			if c.random.IntN(2) == 0 {
				request.To = c.walls[c.random.IntN(len(c.walls))].A.Vec()
			}
			switch c.random.IntN(4) {
			case 0:
				position = must(c.Slide(c.agent, position, request.To))
			case 1:
				request.Range = fixmath.Ratio(1+c.random.IntN(4), 2)
				fallthrough
			default:
				position = endOf(c.find(request))
			}
			require.False(t, c.isPinch(position), "%+v", request)
			if c.walls.Distance(geom.FromVec(position)) > geom.One/64 {
				require.True(t, must(c.Reachable(c.agent, home, position)), "%v by %+v", position, request)
			}
		}
	})
}

// Two wedges part a room. Their tips touch, or leave a gap that is a little too narrow for a tiny disc.
func TestNoRunOfRequestsLeadsBetweenTwoTips(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		random := fixmath.NewRand(rapid.Uint64().Draw(t, "seed"))
		radius := rapid.SampledFrom([]int64{0, 40, 128, 129, 132, 200, 1000}).Draw(t, "radius")
		turn := fixmath.Angle(random.IntN(2)) * fixmath.Angle(random.Uint64())
		spot := func(x, y float64) fixmath.Vec2 { return at(x, y).Rotate(turn) }
		lower, gap := spot(0, 0), fixmath.FromRaw(int64(random.IntN(2)*random.IntN(int(max(geom.LeastGap(radius)-2, 1)))))
		upper := fixmath.Vec2{Y: gap}.Rotate(turn)
		slope := func() float64 { return []float64{0.02, 1, 5, 9}[random.IntN(4)] }
		query := must(navmesh.Build(navmesh.Outline{
			Floors: []navmesh.Polygon{{spot(-4, -4), spot(4, -4), spot(4, 4), spot(-4, 4)}},
			Obstacles: []navmesh.Polygon{
				{lower, spot(-5, -slope()), spot(-5, -9), spot(5, -9), spot(5, -slope())},
				{upper, spot(-5, slope()), spot(-5, 9), spot(5, 9), spot(5, slope())},
			},
		})).NewQuery()
		side := float64(1 - 2*random.IntN(2))
		agent, position := navmesh.Agent{Radius: fixmath.FromRaw(radius)}, spot(3*side, 0)
		var path navmesh.Path
		for range 40 {
			goal := []fixmath.Vec2{lower, upper, spot(-3*side, 0), random.InDisc(number(0.002)), random.InDisc(number(4))}[random.IntN(5)]
			from := position
			if random.IntN(3) == 0 {
				position = must(query.Slide(agent, position, goal))
			} else {
				require.NoError(t, query.FindPath(navmesh.PathRequest{Agent: agent, From: position, To: goal, Range: fixmath.Int(random.IntN(4) / 3)}, &path))
				position = endOf(path)
			}
			require.Greater(t, position.Rotate(-turn).X.Float64()*side, -0.5, "from %v for %v", from, goal)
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
