package flowfield_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zeebo/xxh3"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/flowfield"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
	"github.com/fixnav/fixnav/navmesh"
)

func at(x, y float64) fixmath.Vec2 { return testlevel.At(x, y).Vec() }

func disc(radius float64) navmesh.Agent {
	return navmesh.Agent{Radius: fixmath.FromRaw(testlevel.Raw(radius))}
}

func polygons(rings [][]geom.Point) []navmesh.Polygon {
	converted := make([]navmesh.Polygon, len(rings))
	for i, ring := range rings {
		for _, p := range ring {
			converted[i] = append(converted[i], p.Vec())
		}
	}
	return converted
}

func meshOf(t require.TestingT, level testlevel.Level) *navmesh.Mesh {
	mesh, err := navmesh.Build(navmesh.Outline{Floors: polygons(level.Floors), Obstacles: polygons(level.Obstacles)})
	require.NoError(t, err)
	return mesh
}

func fieldOf(t require.TestingT, query *navmesh.Query, radius float64, goals ...fixmath.Vec2) *flowfield.Field {
	field, err := flowfield.New(query, flowfield.Def{Agent: disc(radius), Goals: goals})
	require.NoError(t, err)
	return field
}

func sampleOf(t require.TestingT, field *flowfield.Field, p fixmath.Vec2) flowfield.Sample {
	sample, err := field.At(p)
	require.NoError(t, err)
	return sample
}

// follow walks a field to its end in short steps, sliding along walls, and returns where that is and how far it went.
func follow(t require.TestingT, query *navmesh.Query, field *flowfield.Field, agent navmesh.Agent, from fixmath.Vec2) (fixmath.Vec2, float64) {
	step, walked, p := fixmath.Ratio(1, 16), 0.0, from
	limit := 2*sampleOf(t, field, from).Distance.Float64() + 1
	for ; walked < limit; walked += step.Float64() {
		sample := sampleOf(t, field, p)
		if sample.Distance.Less(step) {
			return sample.End, walked + sample.Distance.Float64()
		}
		var err error
		p, err = query.Slide(agent, p, p.Add(sample.Direction.Mul(step)))
		require.NoError(t, err)
	}
	require.Failf(t, "did not arrive", "radius %v from %v is at %v: %+v", agent.Radius, from, p, sampleOf(t, field, p))
	return p, walked
}

func TestFollowingAFieldArrivesByTheShortestWay(t *testing.T) {
	const size = 16
	var excess, walks float64
	for seed := range uint64(150) {
		random := fixmath.NewRand(seed)
		level := testlevel.Random(seed/3, size)
		if seed%3 == 0 {
			level = testlevel.RandomPosts(seed, size, 25)
		}
		radius := []float64{0, 0.2, 0.35, 0.5, 0.8}[random.IntN(5)]
		query, goal := meshOf(t, level).NewQuery(), testlevel.RandomPoint(&random, size).Vec()
		if _, err := query.Nearest(disc(radius), goal); err != nil {
			continue
		}
		field := fieldOf(t, query, radius, goal)
		var path navmesh.Path
		for range 12 {
			require.NoError(t, query.FindPath(navmesh.PathRequest{Agent: disc(radius), From: testlevel.RandomPoint(&random, size).Vec(), To: goal}, &path))
			from, want := path.Points[0], path.Points[len(path.Points)-1]
			sample := sampleOf(t, field, from)
			require.Equal(t, path.Status == navmesh.Partial, sample.Partial, "seed %d, from %v", seed, from)
			end, walked := follow(t, query, field, disc(radius), from)
			require.InDelta(t, want.Distance(goal).Float64(), end.Distance(goal).Float64(), 0.003, "seed %d, from %v", seed, from)
			if radius == 0 && end == want {
				require.InDelta(t, path.Length.Float64(), sample.Distance.Float64(), 0.001, "seed %d, from %v", seed, from)
			}
			if path.Length.Float64() > 1 {
				excess, walks = excess+walked/path.Length.Float64()-1, walks+1
			}
		}
	}
	t.Logf("%v walks, %.2f%% longer than paths", walks, 100*excess/walks)
	assert.Less(t, excess/walks, 0.01)
}

func TestFieldLeadsToTheNearestGoalByWalking(t *testing.T) {
	query := meshOf(t, testlevel.Room(30, 20, testlevel.Rect(10, 0, 11, 18))).NewQuery()
	field := fieldOf(t, query, 0.5, at(9, 1), at(24, 1))
	assert.Equal(t, flowfield.Sample{Direction: at(1, 0), Distance: fixmath.Int(12), End: at(24, 1)}, roundDistance(sampleOf(t, field, at(12, 1))))
	assert.Equal(t, at(9, 1), sampleOf(t, field, at(1, 19)).End)
	assert.Equal(t, flowfield.Sample{End: at(9, 1)}, sampleOf(t, field, at(9, 1)))
}

func roundDistance(sample flowfield.Sample) flowfield.Sample {
	sample.Distance = fixmath.Int(sample.Distance.Round())
	return sample
}

func TestFieldLeadsOutOfAWall(t *testing.T) {
	field := fieldOf(t, meshOf(t, testlevel.Room(30, 20, testlevel.Rect(10, 5, 20, 15))).NewQuery(), 1, at(2, 10))
	assert.Equal(t, flowfield.Sample{Direction: at(-1, 0), Distance: fixmath.Int(9), End: at(2, 10)}, roundDistance(sampleOf(t, field, at(11, 10))))
}

// The disc can stand in the middle of this corridor, but nowhere its full radius from the walls.
func TestFieldOnGroundThatOnlyJustHoldsTheAgent(t *testing.T) {
	field := fieldOf(t, meshOf(t, testlevel.Room(10, 1)).NewQuery(), 0.5015, at(2, 0.5))
	assert.Equal(t, flowfield.Sample{End: at(8, 4), Partial: true}, sampleOf(t, field, at(8, 4)))
}

func TestFailedRebuildKeepsTheField(t *testing.T) {
	query := meshOf(t, testlevel.Room(10, 1)).NewQuery()
	field := fieldOf(t, query, 0.25, at(2, 0.5))
	want := sampleOf(t, field, at(8, 0.5))
	err := field.Rebuild(query, flowfield.Def{Agent: disc(0.5015), Goals: []fixmath.Vec2{at(2, 0.5), at(8, 4)}})
	require.ErrorIs(t, err, navmesh.ErrNoRoom)
	assert.Equal(t, want, sampleOf(t, field, at(8, 0.5)))
}

func TestDirectionsTurnSmoothlyRoundACorner(t *testing.T) {
	field := fieldOf(t, meshOf(t, testlevel.Room(60, 60, testlevel.Rect(0, 20, 30, 60))).NewQuery(), 0.5, at(31, 58))
	for x := 5.0; x < 45; x++ {
		before := sampleOf(t, field, at(x, 1)).Direction
		for y := 1.1; y < 17; y += 0.1 {
			direction := sampleOf(t, field, at(x, y)).Direction
			require.Greater(t, direction.Dot(before).Float64(), 0.98, "at %v, %v", x, y)
			before = direction
		}
	}
}

func TestEditMakesAFieldStale(t *testing.T) {
	layer := meshOf(t, testlevel.Room(30, 20)).NewLayer()
	field := fieldOf(t, layer.NewQuery(), 0.5, at(28, 7))
	_, err := layer.Add(navmesh.ObstacleDef{Polygon: navmesh.Rect(at(14, 0), at(16, 20))})
	require.NoError(t, err)
	_, err = field.At(at(2, 5))
	require.ErrorIs(t, err, flowfield.ErrStale)

	require.NoError(t, field.Rebuild(layer.NewQuery(), flowfield.Def{Agent: disc(0.5), Goals: []fixmath.Vec2{at(28, 7)}}))
	sample := sampleOf(t, field, at(2, 5))
	assert.True(t, sample.Partial)
	assert.Equal(t, at(13.5, 7), sample.End)
}

func TestBadDefChangesNothing(t *testing.T) {
	query := meshOf(t, testlevel.Room(10, 10)).NewQuery()
	field, goals := fieldOf(t, query, 0.5, at(5, 5)), []fixmath.Vec2{at(1, 1)}
	for text, def := range map[string]flowfield.Def{
		"at least one goal":        {},
		"radius -1":                {Agent: disc(-1), Goals: goals},
		"radius 6":                 {Agent: disc(6), Goals: goals},
		"goal 1: point (0, 20000)": {Goals: append(goals, at(0, 20000))},
	} {
		assert.ErrorContains(t, field.Rebuild(query, def), text)
		assert.Equal(t, at(5, 5), sampleOf(t, field, at(2, 2)).End)
	}
	_, err := field.At(at(-16384, 0))
	require.ErrorIs(t, err, navmesh.ErrOutOfRange)
	require.ErrorContains(t, field.Rebuild(nil, flowfield.Def{Goals: goals}), "nil")
	_, err = new(flowfield.Field).At(at(1, 1))
	assert.ErrorIs(t, err, flowfield.ErrStale)
}

const mazeSize = 32

// survey samples a lattice over the maze, in an order that the seed decides.
func survey(t require.TestingT, field *flowfield.Field, seed uint64) string {
	lines, order, random := make([]string, mazeSize*mazeSize), make([]int, mazeSize*mazeSize), fixmath.NewRand(seed)
	for i := range order {
		order[i] = i
	}
	random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	for _, i := range order {
		s := sampleOf(t, field, at(float64(i%mazeSize)*0.75+4, float64(i/mazeSize)*0.75+4))
		lines[i] = fmt.Sprintf("{%v %v %v %v}\n", s.Direction, s.Distance, s.End, s.Partial)
	}
	return fmt.Sprint(field.Work(), strings.Join(lines, ""))
}

func maze(t require.TestingT) *navmesh.Mesh {
	return meshOf(t, testlevel.RandomGrid(5, mazeSize, mazeSize, 30))
}

func TestFieldHasNoHistory(t *testing.T) {
	mesh, random := maze(t), fixmath.NewRand(1)
	fresh, used := mesh.NewLayer(), mesh.NewLayer()
	for i := range 30 {
		def := navmesh.ObstacleDef{Polygon: polygons([][]geom.Point{testlevel.RandomRing(&random, testlevel.RandomPoint(&random, mazeSize), 2*geom.One)})[0]}
		obstacle, err := used.Add(def)
		require.NoError(t, err)
		if used.Flush(); i%3 == 0 {
			_, err = fresh.Add(def)
		} else {
			err = used.Remove(obstacle)
		}
		require.NoError(t, err)
	}
	for _, radius := range []float64{0, 0.3, 0.6} {
		want := survey(t, fieldOf(t, fresh.NewQuery(), radius, at(3, 3), at(20, 25)), 0)
		field := fieldOf(t, used.NewQuery(), radius, at(3, 3), at(20, 25))
		var group sync.WaitGroup
		for seed := range uint64(3) {
			group.Go(func() { assert.Equal(t, want, survey(t, field, seed+1)) })
		}
		group.Wait()
	}
}

func TestGoldenField(t *testing.T) {
	golden.Hash(t, "flowfield/maze", xxh3.HashString(survey(t, fieldOf(t, maze(t).NewQuery(), 0.4, at(3, 3), at(20, 25)), 0)))
}

func TestFieldDoesNotAllocate(t *testing.T) {
	query, def := maze(t).NewQuery(), flowfield.Def{Agent: disc(0.4), Goals: []fixmath.Vec2{at(3, 3)}}
	var field flowfield.Field
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		err := field.Rebuild(query, def)
		for i := 0; i < mazeSize*mazeSize && err == nil; i++ {
			_, err = field.At(fixmath.V(i%mazeSize, i/mazeSize))
		}
		if err != nil {
			t.Fatal(err)
		}
	}))
}

func BenchmarkField(b *testing.B) {
	query := meshOf(b, testlevel.RandomPolygons(1, 256, 1200)).NewQuery()
	def := flowfield.Def{Agent: disc(0.4), Goals: []fixmath.Vec2{at(128, 128)}}
	field := fieldOf(b, query, 0.4, def.Goals...)
	b.Run("Rebuild", func(b *testing.B) {
		for b.Loop() {
			require.NoError(b, field.Rebuild(query, def))
		}
	})
	b.Run("At", func(b *testing.B) {
		random := fixmath.NewRand(1)
		for b.Loop() {
			sampleOf(b, field, testlevel.RandomPoint(&random, 256).Vec())
		}
	})
}
