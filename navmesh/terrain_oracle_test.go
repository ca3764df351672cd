package navmesh_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
	"github.com/fixnav/fixnav/navmesh"
)

const countrySize = 24

// country is a random level with all that terrain has, both in the level and placed at run time.
type country struct {
	outline navmesh.Outline
	placed  []navmesh.ObstacleDef
	links   []navmesh.LinkDef
	agent   navmesh.Agent
}

func randomCountry(seed uint64) country {
	random := fixmath.NewRand(seed)
	point := func() fixmath.Vec2 { return testlevel.RandomPoint(&random, countrySize).Vec() }
	shape := func(reach float64) navmesh.Polygon {
		for {
			centre := testlevel.RandomPoint(&random, countrySize)
			polygon := polygonOf(testlevel.RandomRing(&random, centre, testlevel.Raw(reach)))
			if seed%2 == 0 {
				x, y := int(centre.X>>16), int(centre.Y>>16)
				polygon = navmesh.Rect(fixmath.V(x, y), fixmath.V(x+1+random.IntN(int(2*reach)), y-1-random.IntN(int(2*reach))))
			}
			if navmesh.CheckPolygon(polygon) == nil {
				return polygon
			}
		}
	}
	c := country{outline: outlineOf(testlevel.Room(countrySize, countrySize))}
	c.agent = navmesh.Agent{Radius: number([]float64{0, 0.2, 0.5}[random.IntN(3)]), Profile: 1, Keys: navmesh.Keys(random.IntN(4))}
	c.outline.Profiles = []navmesh.Profile{nil, {
		{Kind: mud, Price: number(1.5 + float64(random.IntN(6))/2)}, {Kind: water, Closed: true}, {Kind: road, Speed: number(2)},
	}}
	for range 3 {
		c.outline.Obstacles = append(c.outline.Obstacles, shape(3))
	}
	for _, kind := range []navmesh.Kind{mud, mud, mud, mud, water, road, road} {
		if polygon := shape(6); random.IntN(4) == 0 {
			c.placed = append(c.placed, navmesh.ObstacleDef{Polygon: polygon, Kind: kind})
		} else {
			c.outline.Areas = append(c.outline.Areas, navmesh.Area{Kind: kind, Polygon: polygon})
		}
	}
	for range random.IntN(6) {
		c.placed = append(c.placed, navmesh.ObstacleDef{Polygon: shape(3), Keys: navmesh.Keys(random.IntN(3))})
	}
	for range random.IntN(4) {
		c.links = append(c.links, navmesh.LinkDef{
			From: point(), To: point(), TwoWay: random.IntN(2) == 0, Price: fixmath.Int(random.IntN(8)), Keys: navmesh.Keys(random.IntN(3)),
		})
	}
	return c
}

func (c country) build() *navmesh.Layer {
	layer := must(navmesh.Build(c.outline)).NewLayer()
	for _, def := range c.placed {
		must(layer.Add(def))
	}
	for _, def := range c.links {
		must(layer.AddLink(def))
	}
	return layer
}

func (c country) areas() []navmesh.Area {
	areas := slices.Clone(c.outline.Areas)
	for _, def := range c.placed {
		if def.Kind != 0 {
			areas = append(areas, navmesh.Area{Kind: def.Kind, Polygon: def.Polygon})
		}
	}
	return areas
}

type vec = complex128

func floatOf(p fixmath.Vec2) vec { return complex(p.X.Float64(), p.Y.Float64()) }

func cross(a, b vec) float64 { return real(a)*imag(b) - imag(a)*real(b) }

func covers(polygon navmesh.Polygon, p vec) bool {
	winding := 0
	for i := range polygon {
		a, b := floatOf(polygon[i]), floatOf(polygon[(i+1)%len(polygon)])
		if imag(a) <= imag(p) && imag(p) < imag(b) && cross(b-a, p-a) > 0 {
			winding++
		} else if imag(b) <= imag(p) && imag(p) < imag(a) && cross(b-a, p-a) < 0 {
			winding--
		}
	}
	return winding != 0
}

// slowRule returns the rule that counts at a point.
func slowRule(profile navmesh.Profile, areas []navmesh.Area, p vec) (top navmesh.Rule) {
	for _, rule := range profile {
		if rule.Kind >= top.Kind && slices.ContainsFunc(areas, func(a navmesh.Area) bool { return a.Kind == rule.Kind && covers(a.Polygon, p) }) {
			top = rule
		}
	}
	return top
}

// slowCost cuts a line at every edge of every area, and prices each piece on its cheaper side.
func slowCost(profile navmesh.Profile, areas []navmesh.Area, from, to fixmath.Vec2) (cost float64) {
	p, run := floatOf(from), floatOf(to)-floatOf(from)
	length, cuts := math.Hypot(real(run), imag(run)), []float64{0, 1}
	if length == 0 {
		return 0
	}
	for _, area := range areas {
		for i := range area.Polygon {
			a, b := floatOf(area.Polygon[i]), floatOf(area.Polygon[(i+1)%len(area.Polygon)])
			if t, u := cross(a-p, b-a)/cross(run, b-a), cross(a-p, run)/cross(run, b-a); t > 0 && t < 1 && u > -1e-3 && u < 1+1e-3 {
				cuts = append(cuts, t)
			}
		}
	}
	slices.Sort(cuts)
	for i := 1; i < len(cuts); i++ {
		middle, price := p+run*complex((cuts[i-1]+cuts[i])/2, 0), math.Inf(1)
		for _, side := range []float64{-1e-4, 1e-4} {
			switch rule := slowRule(profile, areas, middle+run*complex(0, side/length)); {
			case rule.Closed:
			case !rule.Price.IsZero():
				price = min(price, rule.Price.Float64())
			case !rule.Speed.IsZero():
				price = min(price, 1/rule.Speed.Float64())
			default:
				price = min(price, 1)
			}
		}
		if piece := (cuts[i] - cuts[i-1]) * length; piece > 1e-3 {
			cost += piece * price
		}
	}
	return cost
}

// slowCosts is Dijkstra's algorithm on a lattice of half units with steps of up to 4, the links' ends and some more points.
// It returns the costs from the first of those to each.
func (c country) slowCosts(q *navmesh.Query, ends []fixmath.Vec2) []float64 {
	points, areas, profile := slices.Clone(ends), c.areas(), c.outline.Profiles[c.agent.Profile]
	type jump struct {
		to    int
		price float64
	}
	jumps := map[int]jump{}
	for _, link := range c.links {
		from, errFrom := q.Nearest(c.agent, link.From)
		to, errTo := q.Nearest(c.agent, link.To)
		point, diameter := navmesh.Agent{Profile: c.agent.Profile, Keys: c.agent.Keys}, 2*c.agent.Radius.Float64()
		if errFrom != nil || errTo != nil || link.Keys != 0 && link.Keys&c.agent.Keys == 0 ||
			!must(q.IsClear(point, link.From)) || !must(q.IsClear(point, link.To)) ||
			max(from.Distance(link.From).Float64(), to.Distance(link.To).Float64()) > diameter {
			continue
		}
		price := link.Price.Float64()
		if price == 0 {
			price = link.From.Distance(link.To).Float64()
		}
		if jumps[len(points)] = (jump{len(points) + 1, price}); link.TwoWay {
			jumps[len(points)+1] = jump{len(points), price}
		}
		points = append(points, from, to)
	}
	for i := range 4 * countrySize * countrySize {
		// The lattice is a little off the corners, at which a point could slip between shapes that touch.
		if p := at(float64(i%(2*countrySize))/2+0.001, float64(i/(2*countrySize))/2+0.002); must(q.IsClear(c.agent, p)) {
			points = append(points, p)
		}
	}
	costs, done := slices.Repeat([]float64{math.Inf(1)}, len(points)), make([]bool, len(points))
	for next := 0; next >= 0; {
		from := next
		costs[0], done[from], next = 0, true, -1
		if j, ok := jumps[from]; ok {
			costs[j.to] = min(costs[j.to], costs[from]+j.price)
		}
		for i, p := range points {
			if done[i] {
				continue
			}
			if run := floatOf(p) - floatOf(points[from]); max(math.Abs(real(run)), math.Abs(imag(run))) <= 2 && !must(q.Sweep(c.agent, points[from], p)).Blocked {
				costs[i] = min(costs[i], costs[from]+slowCost(profile, areas, points[from], p))
			}
			if !math.IsInf(costs[i], 1) && (next < 0 || costs[i] < costs[next]) {
				next = i
			}
		}
	}
	return costs[:len(ends)]
}

// walk checks that the agent can follow a path, and returns what that costs.
func (c country) walk(t *testing.T, layer *navmesh.Layer, path navmesh.Path) (cost float64) {
	t.Helper()
	q, crossings := layer.NewQuery(), path.Crossings
	for i, to := range path.Points[1:] {
		from := path.Points[i]
		if len(crossings) == 0 || crossings[0].At != i {
			require.False(t, must(q.Sweep(c.agent, from, to)).Blocked, "from %v to %v", from, to)
			cost += slowCost(c.outline.Profiles[c.agent.Profile], c.areas(), from, to)
			continue
		}
		link, ok := layer.Link(crossings[0].Link)
		require.True(t, ok)
		if cost += link.Price.Float64(); link.Price.IsZero() {
			cost += link.From.Distance(link.To).Float64()
		}
		crossings = crossings[1:]
	}
	return cost
}

func TestPricedPathsAgainstASlowSearch(t *testing.T) {
	seeds := uint64(30)
	if testing.Short() {
		seeds = 8
	}
	var sum, worst, count float64
	for seed := range seeds {
		c, random := randomCountry(seed), fixmath.NewRand(seed+1000)
		layer := c.build()
		q := layer.NewQuery()
		ends := make([]fixmath.Vec2, 24)
		for i := range ends {
			ends[i] = must(q.Nearest(c.agent, testlevel.RandomPoint(&random, countrySize).Vec()))
		}
		for i, slow := range c.slowCosts(q, ends) {
			var path navmesh.Path
			require.NoError(t, q.FindPath(navmesh.PathRequest{Agent: c.agent, From: ends[0], To: ends[i]}, &path))
			cost := c.walk(t, layer, path)
			assert.InDelta(t, cost, path.Cost.Float64(), cost/500+0.01, "seed %d, end %d", seed, i)
			assert.Equal(t, path.Status == navmesh.Complete, must(q.Reachable(c.agent, ends[0], ends[i])), "seed %d, end %d", seed, i)
			if i == 0 || math.IsInf(slow, 1) || slow == 0 {
				continue
			}
			require.Equal(t, navmesh.Complete, path.Status, "seed %d, end %d", seed, i)
			assert.LessOrEqual(t, cost, 1.02*slow, "seed %d, end %d, radius %v: %v", seed, i, c.agent.Radius, path.Points)
			sum, worst, count = sum+cost/slow, max(worst, cost/slow), count+1
		}
	}
	t.Logf("%v paths cost %.4f times the slow search's, and at worst %.4f", count, sum/count, worst)
}

func TestClosedGroundFollowsTheHighestKind(t *testing.T) {
	for seed := range uint64(100) {
		c, random := randomCountry(seed), fixmath.NewRand(seed)
		q := c.build().NewQuery()
		c.agent.Radius = fixmath.Num{}
		for range 200 {
			p := testlevel.RandomPoint(&random, countrySize).Vec().Add(at(0.0013, 0.0017))
			open := max(p.X.Float64(), p.Y.Float64()) < countrySize && !slowRule(c.outline.Profiles[1], c.areas(), floatOf(p)).Closed
			for _, wall := range c.outline.Obstacles {
				open = open && !covers(wall, floatOf(p))
			}
			for _, def := range c.placed {
				open = open && (def.Kind != 0 || def.Keys&c.agent.Keys != 0 || !covers(def.Polygon, floatOf(p)))
			}
			require.Equal(t, open, must(q.IsClear(c.agent, p)), "seed %d at %v", seed, p)
		}
	}
}

func TestTerrainHasNoHistory(t *testing.T) {
	for seed := range uint64(12) {
		c, other, random := randomCountry(seed), randomCountry(seed+101), fixmath.NewRand(seed)
		fresh, used := c.build(), must(navmesh.Build(c.outline)).NewLayer()
		q := used.NewQuery()
		request := func() navmesh.PathRequest {
			return navmesh.PathRequest{Agent: c.agent, From: testlevel.RandomPoint(&random, countrySize).Vec(), To: testlevel.RandomPoint(&random, countrySize).Vec()}
		}
		var got, want navmesh.Path
		var passing []navmesh.ObstacleID
		for _, area := range other.areas()[3:] {
			passing = append(passing, must(used.Add(navmesh.ObstacleDef{Polygon: area.Polygon, Kind: area.Kind})))
			_ = q.FindPath(request(), &got)
		}
		for _, def := range slices.Backward(c.placed) {
			must(used.Add(def))
			_ = q.FindPath(request(), &got)
		}
		// These edits reach the agent's walls one by one, and what its searches know all at once.
		for _, wall := range other.outline.Obstacles {
			passing = append(passing, must(used.Add(navmesh.ObstacleDef{Polygon: wall})))
			must(q.IsClear(c.agent, wall[0]))
		}
		for _, def := range slices.Backward(c.links) {
			must(used.AddLink(def))
		}
		for i, id := range passing {
			require.NoError(t, used.Remove(id))
			if must(q.IsClear(c.agent, at(1, 1))); i%3 == 2 {
				_ = q.FindPath(request(), &got)
			}
		}
		require.Equal(t, fresh.Hash(), used.Hash())
		for range 30 {
			r := request()
			require.NoError(t, q.FindPath(r, &got))
			require.NoError(t, fresh.NewQuery().FindPath(r, &want))
			require.Equal(t, []any{want.Points, want.Cost, want.Work}, []any{got.Points, got.Cost, got.Work}, "seed %d", seed)
		}
	}
}
