package navmesh_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zeebo/xxh3"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
	"github.com/fixnav/fixnav/navmesh"
)

// answers asks every query at count random places of a level.
func answers(query *navmesh.Query, seed uint64, size, count int) (lines []string) {
	random := fixmath.NewRand(seed)
	for range count {
		agent := disc([]float64{0, 0.25, 0.5, 1.25}[random.IntN(4)])
		from, to := testlevel.RandomPoint(&random, size).Vec(), testlevel.RandomPoint(&random, size).Vec()
		nearest, err := query.Nearest(agent, from)
		if err != nil {
			lines = append(lines, "no room")
			continue
		}
		var path navmesh.Path
		for _, request := range []navmesh.PathRequest{{}, {Range: number(2)}, {Budget: 60}} {
			request.Agent, request.From, request.To = agent, from, to
			lines = append(lines, fmt.Sprintln(query.FindPath(request, &path), printed(path)))
		}
		lines = append(lines, fmt.Sprintln(must(query.Reachable(agent, from, to)), must(query.RandomPoint(agent, from, number(0), &random))))
		for _, start := range []fixmath.Vec2{from, nearest} {
			hit := must(query.Sweep(agent, start, to))
			lines = append(lines, fmt.Sprintln(start, must(query.IsClear(agent, start)), must(query.Slide(agent, start, to)),
				hit.Blocked, hit.Embedded, hit.Position, hit.Point, hit.Normal, hit.Obstacle != 0,
				must(query.WallDistance(start)), must(query.AppendWalls(nil, start, agent.Radius)),
				must(query.Fits(randomBuilding(&random, size)))))
		}
	}
	return lines
}

func digest(lines []string) uint64 { return xxh3.HashString(strings.Join(lines, "")) }

func TestNearestOnASlantedWall(t *testing.T) {
	query := meshOf(t, testlevel.Level{Floors: [][]geom.Point{testlevel.Ring(0, 0, 10, 0, 0, 7)}}).NewQuery()
	nearest := must(query.Nearest(disc(0), at(9, 9)))
	assert.InDelta(t, 5.1007, nearest.X.Float64(), 0.0001)
	assert.InDelta(t, 3.4295, nearest.Y.Float64(), 0.0001)
	assert.True(t, must(query.IsClear(disc(0), nearest)))
	assert.Equal(t, nearest, must(query.Nearest(disc(0), nearest)))

	_, err := query.Nearest(disc(3), at(9, 9))
	assert.ErrorIs(t, err, navmesh.ErrNoRoom)
	assert.ErrorContains(t, err, "radius 3")
}

func TestIsClearAllowsTheSlack(t *testing.T) {
	query := meshOf(t, testlevel.Room(10, 10)).NewQuery()
	assert.True(t, must(query.IsClear(disc(1), at(1-1.0/512, 5))))
	assert.False(t, must(query.IsClear(disc(1), at(1-1.0/512-1.0/65536, 5))))
	assert.True(t, must(query.IsClear(disc(0), at(0, 0))))
	assert.False(t, must(query.IsClear(disc(0), at(-1.0/65536, 0))))
}

func TestWallDistanceAndWalls(t *testing.T) {
	query := meshOf(t, testlevel.Room(30, 30, testlevel.Rect(10, 10, 14, 14))).NewQuery()
	for p, want := range map[fixmath.Vec2]float64{at(17, 18): 5, at(14, 12): 0, at(11, 12): -1, at(-3, -4): -5} {
		assert.Equal(t, number(want), must(query.WallDistance(p)), "%v", p)
	}
	kept := []fixmath.Segment{{}}
	assert.Equal(t, []fixmath.Segment{{}, {A: at(14, 14), B: at(14, 10)}}, must(query.AppendWalls(kept, at(15, 12), number(1))))
	assert.Len(t, must(query.AppendWalls(nil, at(15, 12), fixmath.MaxNum())), 8)
}

func TestBadQueryIsNamed(t *testing.T) {
	query := meshOf(t, testlevel.Room(10, 10)).NewQuery()
	errorOf := func(_ any, err error) error { return err }
	good, far := at(5, 5), at(5, -16384)
	for text, errs := range map[string][]error{
		"(5, -16384)": {
			errorOf(query.IsClear(disc(0), far)), errorOf(query.Nearest(disc(0), far)), errorOf(query.WallDistance(far)),
			errorOf(query.Sweep(disc(0), far, good)), errorOf(query.Sweep(disc(0), good, far)),
			errorOf(query.Slide(disc(0), far, good)), errorOf(query.Slide(disc(0), good, far)),
			errorOf(query.AppendWalls(nil, far, number(1))), errorOf(query.Reachable(disc(0), good, far)),
			errorOf(query.RandomPoint(disc(0), far, number(0), new(fixmath.Rand))),
		},
		"radius -0.5": {
			errorOf(query.IsClear(disc(-0.5), good)), errorOf(query.Nearest(disc(-0.5), good)),
			errorOf(query.Sweep(disc(-0.5), good, good)), errorOf(query.Slide(disc(-0.5), good, good)),
		},
		"radius 1025": {errorOf(query.IsClear(disc(1025), good))},
		"reach -1":    {errorOf(query.AppendWalls(nil, good, number(-1))), errorOf(query.RandomPoint(disc(0), good, number(-1), new(fixmath.Rand)))},
	} {
		for _, err := range errs {
			assert.ErrorIs(t, err, navmesh.ErrOutOfRange)
			assert.ErrorContains(t, err, text)
		}
	}
}

func TestQueriesAllocateNothing(t *testing.T) {
	layer, random := meshOf(t, testlevel.Random(3, 30)).NewLayer(), fixmath.NewRand(1)
	building := randomBuilding(&random, 30)
	for range 20 {
		must(layer.Add(randomBuilding(&random, 30)))
	}
	query := layer.NewQuery()
	var walls []fixmath.Segment
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		random = fixmath.NewRand(2)
		for i := range 300 {
			agent := disc(float64(i%3) / 2)
			from, to := testlevel.RandomPoint(&random, 30).Vec(), testlevel.RandomPoint(&random, 30).Vec()
			must(query.IsClear(agent, from))
			must(query.Sweep(agent, from, to))
			must(query.Sweep(agent, must(query.Nearest(agent, from)), to))
			must(query.Slide(agent, from, to))
			must(query.WallDistance(from))
			must(query.Fits(building))
			walls = must(query.AppendWalls(walls[:0], from, number(3)))
		}
	}))
}

func TestManyGoroutinesQueryAtOnce(t *testing.T) {
	mesh := meshOf(t, testlevel.Random(1, 20))
	layer := mesh.NewLayer()
	must(layer.Add(block(5, 5, 9, 9)))
	layer.Flush()
	for _, newQuery := range []func() *navmesh.Query{mesh.NewQuery, layer.NewQuery} {
		var group sync.WaitGroup
		got := make([][]string, 4)
		for i := range got {
			group.Go(func() { got[i] = answers(newQuery(), 7, 20, 100) })
		}
		group.Wait()
		for _, lines := range got {
			require.Equal(t, answers(newQuery(), 7, 20, 100), lines)
		}
	}
}
