package rooms_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/rooms"
)

// tolerance allows for rounding: a few raw units, and the cells' own error of 1 in 50,000.
func (s sample) tolerance() float64 { return 1e-4 + 4e-5*s.asked.CellSize.Float64() }

func TestCountsAreAsAsked(t *testing.T) {
	forEachSample(t, func(s sample) {
		require.Len(t, s.Rooms, s.asked.Rooms)
		for _, room := range s.Rooms {
			require.GreaterOrEqual(t, len(room.Cells), s.asked.MinCells)
			require.LessOrEqual(t, len(room.Cells), s.asked.MaxCells)
			for _, centre := range room.Cells {
				require.True(t, contains(room.Floor, centre))
			}
		}
	})
}

func TestConnectedPairsHaveOneDoor(t *testing.T) {
	forEachSample(t, func(s sample) {
		joined := map[[2]int]bool{}
		doorsOf := make([][]int, len(s.Rooms))
		for i, door := range s.Doors {
			require.Less(t, door.Rooms[0], door.Rooms[1])
			require.False(t, joined[door.Rooms], "a second door between %v", door.Rooms)
			joined[door.Rooms] = true
			for _, room := range door.Rooms {
				doorsOf[room] = append(doorsOf[room], i)
				onFloor := slices.DeleteFunc(slices.Clone(door.Floor), func(p fixmath.Vec2) bool {
					return !slices.Contains(s.Rooms[room].Floor, p)
				})
				require.Len(t, onFloor, 2)
			}
		}
		for i, room := range s.Rooms {
			require.Equal(t, doorsOf[i], room.Doors)
		}
		if s.asked.Loops.IsZero() {
			require.Len(t, s.Doors, len(s.Rooms)-1)
		}
	})
}

// By Euler's formula, a triangulation with no inner vertex has two triangles more for each hole.
// Only loops and pillars make holes, so the mesh has no opening that the door graph lacks.
func TestMeshHasTheShapeOfTheDoorGraph(t *testing.T) {
	forEachSample(t, func(s sample) {
		walls := slices.Collect(s.mesh.Walls())
		holes := len(s.Doors) - (len(s.Rooms) - 1) + len(s.Outline.Obstacles)
		require.Equal(t, len(walls)+2*holes-2, s.mesh.TriangleCount())

		var area float64
		for _, floor := range s.Outline.Floors {
			require.Positive(t, signedArea(floor))
			area += signedArea(floor)
		}
		for _, pillar := range s.Outline.Obstacles {
			area -= signedArea(pillar)
		}
		require.InDelta(t, area, s.mesh.Area().Float64(), 1e-4+area*1e-9, "nothing overlaps")
	})
}

func TestDoorSizedDiscReachesEveryRoom(t *testing.T) {
	var path navmesh.Path
	forEachSample(t, func(s sample) {
		query, from := s.mesh.NewQuery(), s.Rooms[s.Bases[0]].Spawn
		for _, room := range s.Rooms {
			require.NoError(t, query.FindPath(navmesh.PathRequest{Agent: s.doorSized(), From: from, To: room.Spawn}, &path))
			require.Equal(t, navmesh.Complete, path.Status, "%v to %v", from, room.Spawn)
		}
	})
}

func TestNothingBlocksDoorsSpawnsOrCells(t *testing.T) {
	forEachSample(t, func(s sample) {
		query, from := s.mesh.NewQuery(), s.Rooms[0].Spawn
		var points []fixmath.Vec2
		for _, room := range s.Rooms {
			require.True(t, contains(room.Floor, room.Spawn))
			points = append(append(points, room.Spawn), room.Cells...)
		}
		for _, door := range s.Doors {
			points = append(points, door.Center)
		}
		for _, p := range points {
			fits, _ := query.IsClear(s.doorSized(), p)
			reached, _ := query.Reachable(s.doorSized(), from, p)
			if !fits || !reached {
				require.Failf(t, "blocked", "%v: fits %t, reached from %v %t", p, fits, from, reached)
			}
		}
	})
}

func TestDoorsAreAsWideAsAskedAndShut(t *testing.T) {
	forEachSample(t, func(s sample) {
		layer := s.mesh.NewLayer()
		for _, door := range s.Doors {
			require.Len(t, door.Floor, 4)
			for i, side := range sidesOf(door.Floor) {
				want := [...]fixmath.Num{s.asked.DoorWidth, s.asked.WallThickness}[i%2]
				require.InDelta(t, want.Float64(), distance(side.A, side.B), 1e-4)
			}
			_, err := layer.Add(navmesh.ObstacleDef{Polygon: door.Floor})
			require.NoError(t, err)
		}
		query := layer.NewQuery()
		for _, door := range s.Doors {
			reached, err := query.Reachable(navmesh.Agent{}, s.Rooms[door.Rooms[0]].Spawn, s.Rooms[door.Rooms[1]].Spawn)
			require.NoError(t, err)
			require.False(t, reached)
		}
	})
}

func TestWallsAreEvenAndLeaveNoSlivers(t *testing.T) {
	forEachSample(t, func(s sample) {
		thickness := s.asked.WallThickness.Float64()
		for i, room := range s.Rooms {
			for _, side := range sidesOf(room.Floor) {
				if length := distance(side.A, side.B); length < min(thickness/3, s.asked.DoorWidth.Float64())-s.tolerance() {
					require.Failf(t, "sliver", "room %d has the side %v", i, side)
				}
			}
			for _, other := range s.Rooms[:i] {
				require.GreaterOrEqual(t, gap(room.Floor, other.Floor), thickness-s.tolerance())
			}
		}
	})
}

func TestPillarsStandFree(t *testing.T) {
	forEachSample(t, func(s sample) {
		var pillars []navmesh.Polygon
		for _, room := range s.Rooms {
			for i, pillar := range room.Pillars {
				require.True(t, contains(room.Floor, pillar[0]))
				require.Greater(t, gap(pillar, room.Floor), s.asked.DoorWidth.Float64())
				for _, other := range room.Pillars[:i] {
					require.Greater(t, gap(pillar, other), s.asked.DoorWidth.Float64())
				}
			}
			pillars = append(pillars, room.Pillars...)
		}
		require.Len(t, s.Outline.Obstacles, len(pillars))
		if s.asked.Pillars.IsZero() {
			require.Empty(t, pillars)
		}
	})
}

func TestSymmetryIsExact(t *testing.T) {
	forEachSample(t, func(s sample) {
		image := s.asked.Symmetry.Image
		ownTwins := 0
		for i, room := range s.Rooms {
			require.Equal(t, i, s.Rooms[room.Twin].Twin)
			require.Equal(t, image(room.Spawn), s.Rooms[room.Twin].Spawn)
			require.Len(t, s.Rooms[room.Twin].Pillars, len(room.Pillars))
			if room.Twin == i {
				ownTwins++
			}
		}
		if s.asked.Symmetry == rooms.NoSymmetry {
			require.Equal(t, len(s.Rooms), ownTwins)
			return
		}
		require.Equal(t, len(s.Rooms)%2, ownTwins)

		walls := map[fixmath.Segment]bool{}
		for wall := range s.mesh.Walls() {
			walls[wall], walls[fixmath.Segment{A: wall.B, B: wall.A}] = true, true
		}
		for wall := range walls {
			if !walls[fixmath.Segment{A: image(wall.A), B: image(wall.B)}] {
				require.Failf(t, "lopsided", "%v has no image", wall)
			}
		}
	})
}

// discSlack allows for a disc's arcs: of two equally long routes, one may lose more when they are cut into straight legs.
const discSlack = 1e-3

func TestBothSidesWalkTheSameDistances(t *testing.T) {
	var path navmesh.Path
	forEachSample(t, func(s sample) {
		if s.asked.Symmetry == rooms.NoSymmetry {
			return
		}
		query := s.mesh.NewQuery()
		for _, agent := range []navmesh.Agent{{}, {Radius: s.doorSized().Radius.Mul(half)}, s.doorSized()} {
			slack := 1e-4
			if !agent.Radius.IsZero() {
				slack = discSlack
			}
			length := func(from, to int) float64 {
				request := navmesh.PathRequest{Agent: agent, From: s.Rooms[from].Spawn, To: s.Rooms[to].Spawn}
				require.NoError(t, query.FindPath(request, &path))
				return path.Length.Float64()
			}
			for i, room := range s.Rooms {
				red, blue := length(s.Bases[0], i), length(s.Bases[1], room.Twin)
				if math.Abs(red-blue) > red*slack {
					require.Failf(t, "unfair", "radius %v, room %d to %d: %v against %v", agent.Radius, s.Bases[0], i, red, blue)
				}
			}
		}
	})
}

// allWalks is the slow twin of the search for bases: Floyd and Warshall on spawn points and doors.
func allWalks(level *rooms.Level) [][]float64 {
	var points []fixmath.Vec2
	var roomsAt [][2]int
	for i, room := range level.Rooms {
		points, roomsAt = append(points, room.Spawn), append(roomsAt, [2]int{i, i})
	}
	for _, door := range level.Doors {
		points, roomsAt = append(points, door.Center), append(roomsAt, door.Rooms)
	}
	walks := make([][]float64, len(points))
	for i := range walks {
		walks[i] = slices.Repeat([]float64{math.Inf(1)}, len(points))
		for j, pair := range roomsAt {
			if slices.Contains(roomsAt[i][:], pair[0]) || slices.Contains(roomsAt[i][:], pair[1]) {
				walks[i][j] = distance(points[i], points[j])
			}
		}
	}
	for via := range walks {
		for _, from := range walks {
			for to := range from {
				from[to] = min(from[to], from[via]+walks[via][to])
			}
		}
	}
	return walks
}

func TestBasesAreFarthestApart(t *testing.T) {
	check := func(level *rooms.Level) {
		walks, longest := allWalks(level), 0.0
		symmetric := level.Options.Symmetry != rooms.NoSymmetry
		for i, room := range level.Rooms {
			if symmetric {
				longest = max(longest, walks[i][room.Twin])
			} else {
				longest = max(longest, slices.Max(walks[i][:len(level.Rooms)]))
			}
		}
		assert.InDelta(t, longest, walks[level.Bases[0]][level.Bases[1]], 1e-3)
		if symmetric {
			assert.Equal(t, level.Bases[1], level.Rooms[level.Bases[0]].Twin)
		}
	}
	forEachSample(t, func(s sample) { check(s.Level) })
	for seed := range uint64(12) {
		check(generate(t, rooms.Options{Seed: seed, Grid: grids[seed%4], Symmetry: symmetries[seed%3], Rooms: 60, Loops: half}))
	}
}
