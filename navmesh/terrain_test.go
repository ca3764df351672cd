package navmesh_test

import (
	"fmt"
	"maps"
	"math"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
	"github.com/fixnav/fixnav/navmesh"
)

func rect(x0, y0, x1, y1 float64) navmesh.Polygon { return block(x0, y0, x1, y1).Polygon }

// river is a room of 40 by 20, which water parts from x = 18 to 22.
func river(more ...navmesh.Area) *navmesh.Mesh {
	outline := outlineOf(testlevel.Room(40, 20))
	outline.Areas = append([]navmesh.Area{{Kind: water, Polygon: rect(18, 0, 22, 20)}}, more...)
	outline.Profiles = []navmesh.Profile{
		tanks: {{Kind: mud, Speed: number(0.25)}, {Kind: water, Closed: true}, {Kind: road}},
		boats: {{Closed: true}, {Kind: water}},
		eyes:  {{Kind: forest, Closed: true}},
	}
	return must(navmesh.Build(outline))
}

func travel(q *navmesh.Query, request navmesh.PathRequest) (path navmesh.Path) {
	return *must(&path, q.FindPath(request, &path))
}

func TestTankCrossesTheBridgeThatABoatPassesUnder(t *testing.T) {
	deck := rect(17, 9, 23, 11)
	built := river().NewLayer()
	bare := built.Hash()
	tank, boat := disc(0.5), navmesh.Agent{Radius: number(1), Profile: boats}
	shore := travel(built.NewQuery(), navmesh.PathRequest{Agent: tank, From: at(2, 5), To: at(20, 5)})
	assert.Equal(t, navmesh.Partial, shore.Status)
	assert.Equal(t, []fixmath.Vec2{at(2, 5), at(17.5, 5)}, shore.Points)

	bridge := must(built.Add(navmesh.ObstacleDef{Polygon: deck, Kind: road}))
	for _, q := range []*navmesh.Query{river(navmesh.Area{Kind: road, Polygon: deck}).NewQuery(), built.NewQuery()} {
		assert.Equal(t, number(36), travel(q, navmesh.PathRequest{Agent: tank, From: at(2, 10), To: at(38, 10)}).Cost)
		assert.Equal(t, number(16), travel(q, navmesh.PathRequest{Agent: boat, From: at(20, 2), To: at(20, 18)}).Cost)
		assert.Equal(t, at(19, 10), must(q.Nearest(boat, at(3, 10))))
		assert.Equal(t, navmesh.KindsOf(water, road), must(q.KindsAt(at(20, 10))))
		assert.Equal(t, navmesh.KindsOf(0), must(q.KindsAt(at(3, 3))))
		assert.Equal(t, number(1), must(q.WallDistanceFor(boat, at(19, 10))))
		assert.Equal(t, number(-15), must(q.WallDistanceFor(boat, at(3, 10))))
		assert.Equal(t, []fixmath.Segment{{A: at(18, 20), B: at(18, 0)}}, must(q.AppendWallsFor(nil, boat, at(19, 10), number(2))))
		random := fixmath.NewRand(1)
		assert.True(t, must(q.KindsAt(must(q.RandomPoint(boat, at(20, 2), fixmath.Num{}, &random)))).Has(water))
	}
	require.NoError(t, built.Remove(bridge))
	assert.False(t, must(built.NewQuery().Reachable(tank, at(2, 10), at(38, 10))))
	assert.Equal(t, bare, built.Hash())
}

func TestPathBendsBySnellsLaw(t *testing.T) {
	q := river(navmesh.Area{Kind: mud, Polygon: rect(0, 0, 18, 10)}).NewQuery()
	least := math.Inf(1)
	for x := 2.0; x < 16; x += 0.001 {
		least = min(least, 4*math.Hypot(x-2, 8)+math.Hypot(16-x, 8))
	}
	path := travel(q, navmesh.PathRequest{From: at(2, 2), To: at(16, 18)})
	assert.Len(t, path.Points, 3)
	assert.InEpsilon(t, least, path.Cost.Float64(), 0.001)
	assert.Equal(t, number(0.25), must(q.SpeedAt(disc(1), at(2, 2))))
	assert.Equal(t, number(1), must(q.SpeedAt(disc(1), at(2, 12))))
	assert.Equal(t, number(10), travel(q, navmesh.PathRequest{From: at(2, 10), To: at(12, 10)}).Cost, "on a border the cheaper side counts")

	ranged := travel(q, navmesh.PathRequest{From: at(1, 11), To: at(14, 6), Range: number(5)})
	assert.Equal(t, navmesh.Complete, ranged.Status)
	assert.InEpsilon(t, math.Hypot(10, 1), ranged.Cost.Float64(), 0.02, "it comes into range without entering the mud")
}

func TestPathKeepsToTheInsideOfARoadsBend(t *testing.T) {
	q := must(navmesh.Build(navmesh.Outline{
		Floors:   []navmesh.Polygon{rect(0, 0, 64, 32)},
		Areas:    []navmesh.Area{{Kind: road, Polygon: navmesh.Polygon{at(0, 25), at(12, 28), at(27, 25), at(64, 25), at(64, 27), at(27, 27), at(12, 30), at(0, 27)}}},
		Profiles: []navmesh.Profile{{{Kind: road, Speed: number(2)}}},
	})).NewQuery()
	for x := 28.0; x < 64; x += 2 {
		path := travel(q, navmesh.PathRequest{From: at(1, 26), To: at(x, 26)})
		assert.InEpsilon(t, (math.Hypot(11, 2)+math.Hypot(x-12, 2))/2, path.Cost.Float64(), 0.002, "%v", path.Points)
	}
}

func TestGateOpensForItsKeys(t *testing.T) {
	const red, blue navmesh.Keys = 1, 2
	layer := meshOf(t, testlevel.Room(20, 10, testlevel.Rect(9, 0, 11, 4), testlevel.Rect(9, 6, 11, 10))).NewLayer()
	q := layer.NewQuery()
	gate := must(layer.Add(navmesh.ObstacleDef{Polygon: rect(9, 4, 11, 6), Keys: red}))
	hashes := map[uint64]bool{}
	for keys, want := range map[navmesh.Keys][3]bool{0: {}, red: {false, true, false}, red | blue: {false, true, true}, navmesh.Anyone: {true, true, true}} {
		require.NoError(t, layer.SetKeys(gate, keys))
		hashes[layer.Hash()] = true
		for held, passes := range want {
			agent := navmesh.Agent{Radius: number(0.5), Keys: navmesh.Keys(held)}
			assert.Equal(t, passes, must(q.Reachable(agent, at(2, 5), at(18, 5))))
			assert.Equal(t, !passes, must(q.Sweep(agent, at(2, 5), at(18, 5))).Obstacle == gate)
		}
		assert.False(t, must(q.Fits(block(9.5, 4.5, 10.5, 5.5))), "nothing is built on a gate")
	}
	assert.Len(t, hashes, 4)
}

func TestLinks(t *testing.T) {
	layer := river().NewLayer()
	q := layer.NewQuery()
	over, back := navmesh.PathRequest{Agent: disc(0.5), From: at(2, 5), To: at(38, 5)}, navmesh.PathRequest{From: at(38, 5), To: at(2, 5)}
	must(layer.AddLink(navmesh.LinkDef{From: at(3, 5), To: at(20, 5)}))
	must(layer.AddLink(navmesh.LinkDef{From: at(3, 5), To: at(37, 5), Profiles: navmesh.ProfilesOf(eyes)}))
	must(layer.AddLink(navmesh.LinkDef{From: at(3, 5), To: at(37, 5), Price: number(1), Keys: 4}))
	assert.Equal(t, navmesh.Partial, travel(q, over).Status, "none of those is for a tank with no keys")

	def := navmesh.LinkDef{From: at(17, 5), To: at(23, 5), Price: number(2), Duration: number(1), Tag: 7}
	jump := must(layer.AddLink(def))
	path := travel(q, over)
	assert.Equal(t, []fixmath.Vec2{at(2, 5), at(17, 5), at(23, 5), at(38, 5)}, path.Points)
	assert.Equal(t, []navmesh.Crossing{{Link: jump, At: 1}}, path.Crossings)
	assert.Equal(t, []fixmath.Num{number(30), number(32)}, []fixmath.Num{path.Length, path.Cost})
	assert.Equal(t, def, maps.Collect(layer.Links())[jump])
	assert.Equal(t, navmesh.Partial, travel(q, back).Status)
	assert.False(t, must(q.Reachable(disc(0), back.From, back.To)))

	beyond := travel(q, navmesh.PathRequest{Agent: disc(0.5), From: at(2, 5), To: at(50, 5)})
	assert.Equal(t, at(39.5, 5), beyond.Points[len(beyond.Points)-1], "a partial path takes links too")
	hurried := over
	hurried.Budget = 1
	assert.Equal(t, navmesh.OutOfBudget, travel(q, hurried).Status)
	over.Agent.Keys = 4
	assert.Equal(t, number(3), travel(q, over).Cost)

	require.NoError(t, layer.RemoveLink(jump))
	assert.NotEqual(t, jump, must(layer.AddLink(def)))
	assert.ErrorIs(t, layer.RemoveLink(jump), navmesh.ErrNoLink)
}

func TestSiteAsksForKinds(t *testing.T) {
	q := river(navmesh.Area{Kind: mud, Polygon: rect(0, 0, 5, 10)}, navmesh.Area{Kind: road, Polygon: rect(5, 0, 10, 10)}).NewQuery()
	dock := navmesh.Site{Profile: eyes, Touches: navmesh.KindsOf(0, water)}
	assert.True(t, must(q.FitsOn(dock, rect(17, 5, 19, 7))))
	assert.False(t, must(q.FitsOn(dock, rect(16, 5, 18, 7))))
	assert.False(t, must(q.FitsOn(dock, rect(18, 5, 20, 7))))
	assert.False(t, must(q.Fits(block(17, 5, 19, 7))))
	assert.True(t, must(q.FitsOn(navmesh.Site{On: navmesh.KindsOf(mud, road)}, rect(0, 0, 10, 10))))
	assert.False(t, must(q.FitsOn(navmesh.Site{On: navmesh.KindsOf(mud, road)}, rect(1, 1, 9, 10.1))))
	assert.False(t, must(q.FitsOn(navmesh.Site{On: navmesh.KindsOf(mud)}, rect(4, 1, 6, 2))))
}

func TestSupposeChangesNothing(t *testing.T) {
	mesh := river(navmesh.Area{Kind: road, Polygon: rect(17, 9, 23, 12)}, navmesh.Area{Kind: mud, Polygon: rect(5, 5, 9, 15)})
	layer, twin := mesh.NewLayer(), mesh.NewLayer()
	q, request := layer.NewQuery(), navmesh.PathRequest{Agent: disc(0.5), From: at(2, 10), To: at(38, 10)}
	before := travel(q, request)
	for x := 10.0; x < 30; x++ {
		def := block(x, 8, x+1, 10+float64(int(x)%3))
		tower := must(twin.Add(def))
		assert.Equal(t, travel(twin.NewQuery(), request), travel(must(q.Suppose(def.Polygon)), request))
		require.NoError(t, twin.Remove(tower))
	}
	half := must(mesh.NewQuery().Suppose(rect(19, 9, 20, 10.5)))
	assert.True(t, must(half.Reachable(request.Agent, request.From, request.To)))
	assert.False(t, must(must(half.Suppose(rect(19, 10.5, 20, 12))).Reachable(request.Agent, request.From, request.To)))

	assert.Equal(t, before, travel(q, request))
	assert.Equal(t, mesh.Hash(), layer.Hash())
	assert.Equal(t, must(mesh.NewLayer().Add(block(1, 1, 2, 2))), must(layer.Add(block(1, 1, 2, 2))))
	assert.False(t, must(must(q.Suppose(rect(3, 3, 4, 4))).IsClear(disc(0), at(1.5, 1.5))), "it follows the layer")
}

func TestSupposedObstacleAnswersAsAPlacedOne(t *testing.T) {
	tower, inside := rect(10, 3, 12, 19), at(11, 9)
	for seed := range uint64(4) {
		c, random := randomCountry(seed), fixmath.NewRand(seed)
		supposed, built := must(c.build().NewQuery().Suppose(tower)), c.build()
		must(built.Add(navmesh.ObstacleDef{Polygon: tower}))
		placed := built.NewQuery()
		assert.Equal(t, must(placed.AppendSeen(nil, c.agent, inside, number(8))), must(supposed.AppendSeen(nil, c.agent, inside, number(8))))
		for range 5 {
			from := testlevel.RandomPoint(&random, countrySize).Vec()
			request := navmesh.PathRequest{Agent: c.agent, From: from, To: inside, Range: number(4), InSight: true}
			assert.Equal(t, travel(placed, request), travel(supposed, request))
			assert.Equal(t, must(placed.Sees(c.agent, from, inside)), must(supposed.Sees(c.agent, from, inside)))
		}
	}
}

func TestBadTerrainIsRefused(t *testing.T) {
	square := rect(0, 0, 1, 1)
	for message, outline := range map[string]navmesh.Outline{
		"area 0: kind 32":      {Areas: []navmesh.Area{{Kind: 32, Polygon: square}}},
		"area 0: kind 0":       {Areas: []navmesh.Area{{Polygon: square}}},
		"33 profiles":          {Profiles: make([]navmesh.Profile, 33)},
		"profile 0: price -1":  {Profiles: []navmesh.Profile{{{Price: number(-1)}}}},
		"profile 0: speed 257": {Profiles: []navmesh.Profile{{{Speed: number(257)}}}},
		"profile 1: kind 40":   {Profiles: []navmesh.Profile{nil, {{Kind: 40}}}},
	} {
		_, err := navmesh.Build(outline)
		assert.ErrorIs(t, err, navmesh.ErrOutOfRange)
		assert.ErrorContains(t, err, message)
	}
	assert.ErrorContains(t, navmesh.Profile{{Kind: mud}, {Kind: mud}}.Check(), "kind 1 has two rules")

	layer := river().NewLayer()
	creep := must(layer.Add(navmesh.ObstacleDef{Polygon: square, Kind: mud}))
	hash, q := layer.Hash(), layer.NewQuery()
	for _, err := range []error{
		errorOf(layer.Add(navmesh.ObstacleDef{Polygon: square, Kind: 32})),
		errorOf(layer.Add(navmesh.ObstacleDef{Polygon: square, Kind: mud, Keys: 1})),
		layer.SetKeys(creep, 1),
		errorOf(layer.AddLink(navmesh.LinkDef{Price: number(-1)})),
		errorOf(layer.AddLink(navmesh.LinkDef{Duration: number(1 << 21)})),
		errorOf(layer.AddLink(navmesh.LinkDef{To: at(20000, 0)})),
		errorOf(layer.AddLink(navmesh.LinkDef{Profiles: navmesh.ProfilesOf(3)})),
		errorOf(q.IsClear(navmesh.Agent{Profile: 3}, at(1, 1))),
		errorOf(q.FitsOn(navmesh.Site{Profile: 3}, square)),
		errorOf(q.Suppose(rect(0, 0, 1, 20000))),
		q.FindPath(navmesh.PathRequest{InSight: true, Sight: 3}, new(navmesh.Path)),
	} {
		assert.ErrorIs(t, err, navmesh.ErrOutOfRange)
	}
	assert.Equal(t, hash, layer.Hash())
	for range navmesh.MaxLinks {
		must(layer.AddLink(navmesh.LinkDef{}))
	}
	assert.ErrorIs(t, errorOf(layer.AddLink(navmesh.LinkDef{})), navmesh.ErrOutOfRange)
}

func TestTheManualQuotesTheExamples(t *testing.T) {
	unindented := func(path string) string { return strings.ReplaceAll(string(must(os.ReadFile(path))), "\t", "") }
	source := unindented("terrain_example_test.go") + unindented("../crowd/example_terrain_test.go")
	snippets := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(unindented("../docs/terrain.md"), -1)
	require.NotEmpty(t, snippets)
	for _, snippet := range snippets {
		assert.Contains(t, source, snippet[1])
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestGoroutinesShareTerrainAfterAFlush(t *testing.T) {
	c := randomCountry(3)
	layer, alone := c.build(), c.build().NewQuery()
	layer.Flush()
	var group sync.WaitGroup
	for i := range 8 {
		request := navmesh.PathRequest{Agent: navmesh.Agent{Profile: 1, Keys: navmesh.Keys(i / 2)}, From: at(1, 1), To: at(23, 23)}
		want := travel(alone, request)
		group.Go(func() { assert.Equal(t, want, travel(layer.NewQuery(), request)) })
	}
	group.Wait()
}

func TestGridTracesKinds(t *testing.T) {
	random := fixmath.NewRand(1)
	grid := navmesh.Grid{Width: 20, Height: 15, Blocked: make([]bool, 300), CellSize: number(2), Origin: at(-4, 6)}
	for range grid.Blocked {
		grid.Kinds = append(grid.Kinds, []navmesh.Kind{0, mud, mud, mud, mud, navmesh.MaxKind}[random.IntN(6)])
	}
	q := must(navmesh.Build(must(grid.Outline()))).NewQuery()
	for i, kind := range grid.Kinds {
		require.Equal(t, navmesh.KindsOf(kind), must(q.KindsAt(fixmath.V(i%20*2-3, i/20*2+7))), "cell %d", i)
	}
}

func TestTerrainAtEveryScale(t *testing.T) {
	for _, half := range []float64{1.0 / 2048, 0.01, 1, 700, navmesh.MaxCoordinate - 0.001} {
		for _, price := range []float64{1.0 / navmesh.MaxFactor, navmesh.MaxFactor} {
			outline := navmesh.Outline{
				Floors: []navmesh.Polygon{rect(-half, -half, half, half)}, Obstacles: []navmesh.Polygon{rect(half/2, -half, half*3/4, -half/2)},
				Areas:    []navmesh.Area{{Kind: mud, Polygon: rect(-16383.9999, -half/4, 16383.9999, half/4)}},
				Profiles: []navmesh.Profile{{{Kind: mud, Price: number(price)}, {Kind: water, Closed: true}}},
			}
			layer := must(navmesh.Build(outline)).NewLayer()
			must(layer.Add(navmesh.ObstacleDef{Kind: water, Polygon: rect(half/2, half/2, 16383.9999, 16383.9999)}))
			must(layer.AddLink(navmesh.LinkDef{From: at(-half, half), To: at(half, -half), Price: number(navmesh.MaxLinkPrice)}))
			q := layer.NewQuery()
			path := travel(q, navmesh.PathRequest{From: at(0, -half), To: at(0, half)})
			assert.InEpsilon(t, half*(1.5+price/2), path.Cost.Float64(), 0.03, "half %v, price %v", half, price)
			path = travel(q, navmesh.PathRequest{From: at(half, -half), To: at(-half, half), Range: number(1e6), InSight: true})
			assert.Equal(t, navmesh.Complete, path.Status, "half %v, price %v", half, price)
			assert.True(t, covers(must(q.AppendSeen(nil, disc(0), at(-half, -half), number(1e6))), complex(-half/2, 0)), "half %v", half)
		}
	}
	for _, outline := range []navmesh.Outline{{}, {Floors: []navmesh.Polygon{rect(0, 0, 4, 4)}}} {
		outline.Areas = []navmesh.Area{{Kind: mud, Polygon: rect(9, 9, 10, 10)}, {Kind: road, Polygon: rect(9, 9, 10, 10)}}
		outline.Profiles = []navmesh.Profile{{{Closed: true}, {Kind: mud, Price: number(2)}, {Kind: road}}}
		layer := must(navmesh.Build(outline)).NewLayer()
		must(layer.AddLink(navmesh.LinkDef{To: at(1, 1)}))
		assert.ErrorIs(t, layer.NewQuery().FindPath(navmesh.PathRequest{To: at(1, 1)}, new(navmesh.Path)), navmesh.ErrNoRoom)
	}
}

func TestPricedPathKeepsToItsBudget(t *testing.T) {
	for seed := range uint64(6) {
		c := randomCountry(seed)
		layer := c.build()
		for _, budget := range []int{1, 900, 2000, 5000} {
			path := travel(layer.NewQuery(), navmesh.PathRequest{Agent: c.agent, From: at(1, 1), To: at(23, 22), Budget: budget})
			assert.InDelta(t, c.walk(t, layer, path), path.Cost.Float64(), 0.1)
			assert.Less(t, path.Work, budget+6000, "seed %d", seed)
		}
	}
}

func TestGoldenTerrain(t *testing.T) {
	var lines []string
	for seed := range uint64(4) {
		c, random := randomCountry(seed), fixmath.NewRand(seed)
		layer := c.build()
		q := layer.NewQuery()
		for i := range 12 {
			from, to := testlevel.RandomPoint(&random, countrySize).Vec(), testlevel.RandomPoint(&random, countrySize).Vec()
			path := travel(q, navmesh.PathRequest{Agent: c.agent, From: from, To: to, Range: fixmath.Int(i % 3 * 3), InSight: i%2 == 1})
			lines = append(lines, fmt.Sprintln(layer.Hash(), path, must(q.AppendSeen(nil, c.agent, from, number(6)))))
		}
	}
	golden.Hash(t, "navmesh/terrain", digest(lines))
}

func TestPricedPathsAndSightAllocateNothing(t *testing.T) {
	c := randomCountry(1)
	q, request := c.build().NewQuery(), navmesh.PathRequest{Agent: c.agent, From: at(1, 1), To: at(23, 22), Range: number(3), InSight: true}
	var path navmesh.Path
	var seen navmesh.Polygon
	assert.Zero(t, testing.AllocsPerRun(3, func() {
		must(0, q.FindPath(request, &path))
		seen = must(q.AppendSeen(seen[:0], c.agent, path.Points[0], number(9)))
	}))
}
