package crowd_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/navmesh"
)

// notes is what the game knew when it saved. It is kept beside the snapshot, as JSON.
type notes struct {
	Tick      uint64
	Buildings []notedBuilding
	// Events could be read after saving, and Pending were raised by calls since the last step.
	Events, Pending []crowd.Event
	DeadUnits       []crowd.UnitID
	DeadBuildings   []navmesh.ObstacleID
	DeadFields      []crowd.FieldID
	// NextUnit and NextField are the handles that would have been given next.
	NextUnit  crowd.UnitID
	NextField crowd.FieldID
	Units     []notedUnit
}

type notedBuilding struct {
	ID  navmesh.ObstacleID
	Def navmesh.ObstacleDef
}

type notedUnit struct {
	Unit   crowd.Unit
	Def    crowd.UnitDef
	Orders []crowd.Order
	Fate   fate
}

// fate is what a unit's orders demand of it, whatever the rules of movement.
type fate struct {
	Role string
	// Drift is the velocity of its knock or its steering, which lasts for glimpseTicks at least.
	Drift fixmath.Vec2
	// It passes within Slack of each of Via in turn, and ends in State within Slack of End.
	Via   []fixmath.Vec2
	State crowd.State
	End   fixmath.Vec2
	Slack fixmath.Num
}

const (
	glimpseTicks  = 10
	generousTicks = 6000
)

// savedGameLevel is a hall with a door in the middle, and a sealed vault in a corner.
// Snapshots hold its hash, so it never changes.
func savedGameLevel() *navmesh.Mesh {
	return must(navmesh.Build(navmesh.Outline{
		Floors: []navmesh.Polygon{rect(0, 0, 100, 100)},
		Obstacles: []navmesh.Polygon{
			rect(49, -1, 51, 20), rect(49, 28, 51, 50), rect(88, 88, 101, 90), rect(88, 88, 90, 101),
		},
	}))
}

// Every simulation version has left a game saved in mid-play, which stands for users' files.
// UPDATE_GOLDEN=1 adds the current version's, and never replaces one.
func TestGoldenSavedGames(t *testing.T) {
	for version := 1; version <= crowd.SimulationVersion; version++ {
		t.Run(fmt.Sprint(version), func(t *testing.T) {
			stem := filepath.Join(golden.Root(t), "testdata", "fixtures", fmt.Sprint("saved-game-", version))
			_, err := os.Stat(stem + ".snapshot")
			if errors.Is(err, fs.ErrNotExist) && version == crowd.SimulationVersion && os.Getenv("UPDATE_GOLDEN") == "1" {
				writeSavedGame(t, stem)
			}
			snapshot, err := os.ReadFile(stem + ".snapshot")
			require.NoError(t, err, "UPDATE_GOLDEN=1 adds the current version's")
			var noted notes
			decoder := json.NewDecoder(bytes.NewReader(must(os.ReadFile(stem + ".json"))))
			decoder.DisallowUnknownFields()
			require.NoError(t, decoder.Decode(&noted))

			world := must(crowd.NewWorld(savedGameLevel(), crowd.Config{}))
			require.NoError(t, world.Restore(snapshot))
			noted.checkRestored(t, world)
			noted.checkHandles(t, world)

			require.NoError(t, world.Restore(snapshot))
			noted.checkFirstSteps(t, world)
			noted.checkFates(t, world)
		})
	}
}

func (n *notes) checkRestored(t *testing.T, world *crowd.World) {
	t.Helper()
	assert.Equal(t, n.Tick, world.Tick())
	assert.Equal(t, n.Events, slices.Collect(world.Events()))
	assert.Equal(t, n.Buildings, noteBuildings(world))
	require.Equal(t, len(n.Units), world.Len())
	for _, want := range n.Units {
		want.Unit.Flying = want.Def.Flying // which the first version did not note
		assert.Equal(t, want, noteUnit(world, want.Unit.ID, want.Fate))
	}
}

func (n *notes) checkHandles(t *testing.T, world *crowd.World) {
	t.Helper()
	assert.Equal(t, n.NextUnit, must(world.Add(crowd.UnitDef{})))
	assert.Equal(t, n.NextField, must(world.AddField(crowd.FieldDef{Goals: []fixmath.Vec2{at(1, 1)}})))
	for _, id := range n.DeadUnits {
		assert.ErrorIs(t, world.Stop(id), crowd.ErrNoUnit)
	}
	for _, id := range n.DeadBuildings {
		assert.ErrorIs(t, world.RemoveBuilding(id), navmesh.ErrNoObstacle)
	}
	for _, id := range n.DeadFields {
		assert.ErrorIs(t, world.RemoveField(id), crowd.ErrNoField)
	}
}

// checkFirstSteps sees what no call reads back: pending events, knocks and steering.
func (n *notes) checkFirstSteps(t *testing.T, world *crowd.World) {
	t.Helper()
	world.Step()
	assert.Subset(t, slices.Collect(world.Events()), n.Pending)
	for range glimpseTicks - 1 {
		world.Step()
	}
	for _, u := range n.Units {
		now, _ := world.Unit(u.Unit.ID)
		switch {
		case u.Fate.Drift != fixmath.Vec2{}:
			assert.InDelta(t, 0, distance(now.Velocity, u.Fate.Drift), 0.1, "the velocity of the %s", u.Fate.Role)
		case u.Fate.Role == "stunned", u.Unit.State == crowd.Holding:
			assert.Equal(t, u.Unit.Position, now.Position, "the %s", u.Fate.Role)
		}
	}
}

// checkFates resumes the suspended and plays on, until every unit has carried out its orders.
func (n *notes) checkFates(t *testing.T, world *crowd.World) {
	t.Helper()
	for _, u := range n.Units {
		require.NoError(t, world.Resume(u.Unit.ID))
	}
	var astray []string
	for range generousTicks {
		world.Step()
		astray = astray[:0]
		for i := range n.Units {
			if now, _ := world.Unit(n.Units[i].Unit.ID); !n.Units[i].Fate.advance(now) {
				astray = append(astray, fmt.Sprintf("%v is %v at %v: want %v", now.ID, now.State, now.Position, n.Units[i].Fate))
			}
		}
		if len(astray) == 0 {
			return
		}
	}
	assert.Fail(t, "units have not carried out their orders", strings.Join(astray, "\n"))
}

// advance ticks off the places that a unit passes, and reports whether it has met its fate.
func (f *fate) advance(now crowd.Unit) bool {
	near := func(p fixmath.Vec2) bool { return distance(now.Position, p) <= f.Slack.Float64() }
	if len(f.Via) > 0 && near(f.Via[0]) {
		f.Via = f.Via[1:]
	}
	return len(f.Via) == 0 && now.State == f.State && near(f.End)
}

func noteUnit(world *crowd.World, id crowd.UnitID, f fate) notedUnit {
	unit, _ := world.Unit(id)
	def, _ := world.Def(id)
	return notedUnit{unit, def, world.AppendOrders(nil, id), f}
}

func noteBuildings(world *crowd.World) (buildings []notedBuilding) {
	for id, def := range world.Buildings() {
		def.Polygon = slices.Clone(def.Polygon)
		buildings = append(buildings, notedBuilding{id, def})
	}
	return buildings
}
