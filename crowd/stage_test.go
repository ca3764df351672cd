package crowd_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

func num(f float64) fixmath.Num { return fixmath.FromRaw(int64(math.Round(f * 65536))) }

func at(x, y float64) fixmath.Vec2 { return fixmath.Vec2{X: num(x), Y: num(y)} }

func rect(x0, y0, x1, y1 float64) navmesh.Polygon { return navmesh.Rect(at(x0, y0), at(x1, y1)) }

func to(x, y float64) crowd.Order { return crowd.Order{Target: crowd.Point(at(x, y))} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// room returns a mesh 60 wide and 40 high.
func room(obstacles ...navmesh.Polygon) *navmesh.Mesh {
	return must(navmesh.Build(navmesh.Outline{Floors: []navmesh.Polygon{rect(0, 0, 60, 40)}, Obstacles: obstacles}))
}

// doorway is a wall across the middle of a room, with a door of the given width at y = 20.
func doorway(width float64) []navmesh.Polygon {
	return []navmesh.Polygon{rect(29, -1, 31, 20-width/2), rect(29, 20+width/2, 31, 41)}
}

// stage is a world in a room, whose every step is refereed, and whose events are kept.
type stage struct {
	*crowd.World
	frame
	t       *testing.T
	referee referee
	events  []crowd.Event
}

func newStage(t *testing.T, obstacles ...navmesh.Polygon) *stage {
	t.Helper()
	return stageOf(t, must(crowd.NewWorld(room(obstacles...), crowd.Config{})))
}

func stageOf(t *testing.T, world *crowd.World) *stage {
	t.Helper()
	return &stage{World: world, t: t, referee: referee{world: world}}
}

// add adds a unit of radius 1/2 that walks 1/10 a tick, unless changed.
func (s *stage) add(x, y float64, changes ...func(*crowd.UnitDef)) crowd.UnitID {
	def := crowd.UnitDef{Position: s.at(x, y), Facing: s.east(), Radius: num(0.5), Speed: num(3)}
	for _, change := range changes {
		change(&def)
	}
	return must(s.Add(def))
}

// block adds units in rows and columns 1.25 apart, from the given corner.
func (s *stage) block(x, y float64, columns, rows int, changes ...func(*crowd.UnitDef)) (ids []crowd.UnitID) {
	for i := range columns * rows {
		ids = append(ids, s.add(x+1.25*float64(i/rows), y+1.25*float64(i%rows), changes...))
	}
	return ids
}

// until runs until something holds, and returns the seconds that took, or the limit.
func (s *stage) until(seconds float64, holds func() bool) float64 {
	s.t.Helper()
	for tick := 1; tick <= s.ticks(seconds); tick++ {
		if s.run(1); holds() {
			return float64(tick) / float64(s.TickRate())
		}
	}
	return seconds
}

func (s *stage) untilArrived(seconds float64, ids ...crowd.UnitID) float64 {
	s.t.Helper()
	return s.until(seconds, func() bool { return s.count(crowd.Arrived, ids...) == len(ids) })
}

func (s *stage) ticks(seconds float64) int { return int(seconds * float64(s.TickRate())) }

func (s *stage) xy(id crowd.UnitID) (x, y float64) { return s.local(s.get(id).Position) }

// span returns the box round some units.
func (s *stage) span(ids []crowd.UnitID) (low, high fixmath.Vec2) {
	low, high = at(s.xy(ids[0])), at(s.xy(ids[0]))
	for _, id := range ids {
		low, high = low.Min(at(s.xy(id))), high.Max(at(s.xy(id)))
	}
	return low, high
}

func (s *stage) farthest(x, y float64, ids []crowd.UnitID) (most float64) {
	for _, id := range ids {
		most = max(most, s.from(id, x, y))
	}
	return most
}

// field returns a stage of any size.
func field(t *testing.T, rate int, width, height float64, obstacles ...navmesh.Polygon) *stage {
	t.Helper()
	mesh := must(navmesh.Build(navmesh.Outline{Floors: []navmesh.Polygon{rect(0, 0, width, height)}, Obstacles: obstacles}))
	return stageOf(t, must(crowd.NewWorld(mesh, crowd.Config{TickRate: rate})))
}

// atRates runs a test at three tick rates.
func atRates(t *testing.T, test func(t *testing.T, rate int)) {
	t.Helper()
	for _, rate := range []int{20, 30, 60} {
		t.Run(fmt.Sprint(rate, " Hz"), func(t *testing.T) {
			t.Parallel()
			test(t, rate)
		})
	}
}

// team makes a unit one that only its own team can shove.
func team(layer uint8) func(*crowd.UnitDef) {
	return func(d *crowd.UnitDef) { d.Layer, d.Resists = layer, crowd.AllLayers&^(1<<layer) }
}

func vehicle(acceleration, turnRate float64) func(*crowd.UnitDef) {
	return func(d *crowd.UnitDef) { d.Acceleration, d.TurnRate = num(acceleration), num(turnRate) }
}

func radius(r float64) func(*crowd.UnitDef) { return func(d *crowd.UnitDef) { d.Radius = num(r) } }

func speed(v float64) func(*crowd.UnitDef) { return func(d *crowd.UnitDef) { d.Speed = num(v) } }

func (s *stage) ok(err error) {
	s.t.Helper()
	require.NoError(s.t, err)
}

func (s *stage) build(x0, y0, x1, y1 float64) navmesh.ObstacleID {
	return must(s.AddBuilding(navmesh.ObstacleDef{Polygon: s.place(rect(x0, y0, x1, y1))}))
}

func (s *stage) run(ticks int) {
	s.t.Helper()
	for range ticks {
		s.Step()
		s.events = slices.AppendSeq(s.events, s.Events())
		s.referee.watch()
		require.Empty(s.t, s.referee.breach)
	}
}

// settle runs until everyone sleeps, and returns how long that took.
func (s *stage) settle(limit int) int {
	s.t.Helper()
	for tick := range limit {
		if s.run(1); s.Awake() == 0 {
			return tick
		}
	}
	require.Failf(s.t, "no rest", "%d units are awake after %d ticks:\n%s", s.Awake(), limit, s.Restless())
	return limit
}

func (s *stage) get(id crowd.UnitID) crowd.Unit {
	unit, ok := s.Unit(id)
	if !ok {
		s.t.Fatalf("unit %v is gone", id)
	}
	return unit
}

func (s *stage) from(id crowd.UnitID, x, y float64) float64 {
	return distance(s.get(id).Position, s.at(x, y))
}

func (s *stage) gap(a, b crowd.UnitID) float64 {
	return distance(s.get(a).Position, s.get(b).Position) - s.get(a).Radius.Add(s.get(b).Radius).Float64()
}

// count returns how many of some units are in a state.
func (s *stage) count(state crowd.State, ids ...crowd.UnitID) (count int) {
	for _, id := range ids {
		if s.get(id).State == state {
			count++
		}
	}
	return count
}

func (s *stage) eventsOf(id crowd.UnitID) (kinds []crowd.EventKind) {
	for _, event := range s.events {
		if event.Unit == id {
			kinds = append(kinds, event.Kind)
		}
	}
	return kinds
}
