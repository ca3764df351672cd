package presenter

import (
	"cmp"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/examples/cubes/rules"
	"github.com/fixnav/fixnav/rollback"
)

// stage is a game and its presenter.
type stage struct {
	*testing.T
	*Presenter
	game *rules.Game
}

func newStage(t *testing.T) stage {
	t.Helper()
	arena, err := rules.NewArena(9)
	require.NoError(t, err)
	game, err := rules.New(arena)
	require.NoError(t, err)
	return stage{t, &Presenter{}, game}
}

func (s stage) step(commands ...rollback.Command) {
	s.game.Step(rollback.Input{Tick: rollback.Tick(s.game.Tick + 1), Commands: commands})
	s.Stepped(s.game)
}

func (s stage) stepTo(tick int64) {
	for s.game.Tick < tick {
		s.step()
	}
}

// mark returns a function that rolls back to now, plays commands, and steps on to where the game was.
func (s stage) mark() func(...rollback.Command) {
	snapshot := s.game.AppendSnapshot(nil)
	return func(commands ...rollback.Command) {
		present := s.game.Tick
		require.NoError(s, s.game.Restore(snapshot))
		s.step(commands...)
		s.stepTo(present)
	}
}

func (s stage) big() (Cube, bool) {
	cubes := slices.DeleteFunc(s.Picture(s.game).Cubes, func(c Cube) bool { return !c.Big })
	return append(cubes, Cube{})[0], len(cubes) > 0
}

func assertNear(t *testing.T, want, got Point) {
	t.Helper()
	assert.InDeltaSlice(t, want[:], got[:], 1e-9)
}

func TestACorrectionBecomesAnOffsetThatHalvesEvery50Milliseconds(t *testing.T) {
	s := newStage(t)
	s.stepTo(150)
	rollBack := s.mark()
	s.stepTo(156)
	s.Pass(time.Second, 0.3)
	before := slices.MinFunc(s.Picture(s.game).Cubes, func(a, b Cube) int { return cmp.Compare(math.Abs(a.At[0]), math.Abs(b.At[0])) })
	for cube := range s.game.Cubes() {
		if cube.Name == before.Name {
			assertNear(t, pointOf(cube.Previous).towards(pointOf(cube.Position), 0.3), before.At)
			rollBack(rollback.Command{Player: rollback.Player(cube.Name.Team().Enemy()), Data: rules.PlaceBarricade(cube.Position)})
			break
		}
	}
	require.Len(t, s.game.Barricades, 1)
	a := s.actors[before.Name]
	assertNear(t, before.At, s.where(a))
	truth := a.from.towards(a.to, 0.3)
	require.Greater(t, math.Hypot(truth[0]-before.At[0], truth[1]-before.At[1]), 0.5)
	s.Pass(50*time.Millisecond, 0.3)
	assertNear(t, before.At.towards(truth, 0.5), s.where(a))
	s.Pass(100*time.Millisecond, 0.3)
	assertNear(t, before.At.towards(truth, 0.875), s.where(a))
}

func TestACorrectionBeyondThreeUnitsSnaps(t *testing.T) {
	var a actor
	a.shift(Point{3, 0}, Point{})
	assert.Equal(t, Point{3, 0}, a.offset)
	a.shift(Point{0, 0.1}, Point{})
	assert.Zero(t, a.offset)
}

func TestRevealedCubesFadeInAndMispredictedOnesOut(t *testing.T) {
	s := newStage(t)
	s.stepTo(5)
	rollBack := s.mark()
	s.stepTo(10)
	opacityAfter := func(elapsed time.Duration) float64 {
		s.step()
		s.Pass(elapsed, 0)
		cube, shown := s.big()
		require.True(t, shown)
		return cube.Opacity
	}
	rollBack(rollback.Command{Data: rules.SpawnBig()})
	assert.InDelta(t, 0.5, opacityAfter(fadeTime/2), 1e-9)
	assert.InDelta(t, 1, opacityAfter(fadeTime), 1e-9)
	rollBack()
	assert.InDelta(t, 0.5, opacityAfter(fadeTime/2), 1e-9)
	s.Pass(fadeTime/2, 0)
	_, shown := s.big()
	assert.False(t, shown)

	s.step(rollback.Command{Data: rules.SpawnBig()})
	assert.InDelta(t, 1, opacityAfter(0), 1e-9, "a cube that was seen to be born needs no fading")
}

func TestAnExplosionPlaysOnce(t *testing.T) {
	s := newStage(t)
	var rollBack func(...rollback.Command)
	for len(s.game.Blasts) == 0 {
		rollBack = s.mark()
		s.step()
	}
	dead := s.game.Blasts[0].Cube
	assert.NotContains(t, s.actors, dead)
	s.Pass(blastTime/2, 0)
	rollBack()
	blasts := s.Picture(s.game).Blasts
	require.Len(t, blasts, len(s.game.Blasts))
	assert.InDelta(t, 0.5, blasts[0].Progress, 1e-9)
	s.Pass(blastTime, 0)
	rollBack()
	assert.Empty(t, s.Picture(s.game).Blasts)
}
