package crowd_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/scene"
)

const sceneFolder = "../testdata/scenes"

func loadScene(t *testing.T, name string) *scene.Scene {
	t.Helper()
	s, err := scene.Load(filepath.Join(sceneFolder, name+".json"))
	require.NoError(t, err)
	return s
}

func start(t *testing.T, s *scene.Scene, config crowd.Config) *scene.Run {
	t.Helper()
	run, err := s.Start(config)
	require.NoError(t, err)
	return run
}

// ending is how a scene must end: all units arrived within reach of their goals,
// except those of one group, which cannot get there.
type ending struct {
	scene        string
	reach        float64
	blocked      string
	blockedReach float64
}

var endings = []ending{
	{scene: "head-on", reach: 0},
	{scene: "circle", reach: 1},
	{scene: "crossing-1000", reach: 2},
	{scene: "rally", reach: 16},
	{scene: "door", reach: 12},
	{scene: "door-both-ways", reach: 9},
	{scene: "single-file", reach: 3},
	{scene: "queue", reach: 5},
	{scene: "pen", blocked: "a", blockedReach: 31},
	{scene: "through-idlers", reach: 3},
	{scene: "round-holders", reach: 4},
	{scene: "sizes", reach: 8, blocked: "huge", blockedReach: 31},
	{scene: "stacked", reach: 6},
	{scene: "buildings", reach: 7},
}

// outcome is what came of playing a scene.
type outcome struct {
	referee
	// wrong counts the units in the wrong state, and farthest is the greatest share of its reach that one ended at.
	wrong    int
	farthest float64
}

func play(t *testing.T, s *scene.Scene, want ending) outcome {
	t.Helper()
	run := start(t, s, crowd.Config{})
	result := outcome{referee: referee{world: run.World}}
	for !run.Done() {
		require.NoError(t, run.Step())
		result.watch()
	}
	for unit := range run.World.Units() {
		orders := run.World.AppendOrders(nil, unit.ID)
		if len(orders) == 0 {
			continue
		}
		state, reach := crowd.Arrived, want.reach
		if s.Groups[unit.Tag].Name == want.blocked {
			state, reach = crowd.Blocked, want.blockedReach
		}
		if unit.State != state {
			result.wrong++
		}
		if goal, _ := orders[0].Target.Point(); goal != unit.Position {
			result.farthest = max(result.farthest, distance(goal, unit.Position)/reach)
		}
	}
	return result
}

// turned returns the nth of a sequence of copies of a scene, of which the first is the scene itself.
func turned(s *scene.Scene, n int) *scene.Scene {
	return s.Moved(fixmath.Angle(n)*0x61c88647, fixmath.Vec2{X: fixmath.Ratio(n%8*13001, 7), Y: fixmath.Ratio(n%5*-9001, 3)})
}

func TestScenesEndAtRest(t *testing.T) {
	for _, want := range endings {
		s := loadScene(t, want.scene)
		copies := 3
		if size := s.UnitCount() * s.Ticks; size > 1_000_000 || testing.Short() {
			copies = 1
		}
		for n := range copies {
			t.Run(fmt.Sprintf("%s/%d", want.scene, n), func(t *testing.T) {
				t.Parallel()
				if testing.Short() && s.UnitCount() > 200 {
					t.Skip("too long for -short")
				}
				result := play(t, turned(s, n), want)
				assert.Empty(t, result.breach)
				assert.Zero(t, result.wrong, "units in the wrong state")
				assert.LessOrEqual(t, result.farthest, 1.0, "distance from the goal, in reaches")
				assert.LessOrEqual(t, result.lastMotion, s.Ticks-60, "tick of the last motion")
				assert.LessOrEqual(t, result.reversalShare(), 0.04, "share of steps against the one before")
			})
		}
	}
}
