package crowd_test

import (
	"flag"
	"fmt"
	"math"
	"testing"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

var poseCount = flag.Int("poses", 2, "in how many poses each situation is played")

// frame places a test's coordinates in the world. Its zero value leaves them as they are.
type frame struct {
	degrees float64
	origin  fixmath.Vec2
}

func (f frame) at(x, y float64) fixmath.Vec2 {
	sin, cos := math.Sincos(f.degrees * math.Pi / 180)
	return f.origin.Add(at(x*cos-y*sin, x*sin+y*cos))
}

func (f frame) local(p fixmath.Vec2) (x, y float64) {
	sin, cos := math.Sincos(f.degrees * math.Pi / 180)
	x, y = p.Sub(f.origin).Float64()
	return x*cos + y*sin, y*cos - x*sin
}

func (f frame) east() fixmath.Angle { return fixmath.Degrees(num(f.degrees)) }

func (f frame) to(x, y float64) crowd.Order { return crowd.Order{Target: crowd.Point(f.at(x, y))} }

func (f frame) place(polygon navmesh.Polygon) (placed navmesh.Polygon) {
	for _, point := range polygon {
		placed = append(placed, f.at(point.Float64()))
	}
	return placed
}

// pose is one way to play a situation: the outcome must not hang on the axes, the origin or the tick rate.
type pose struct {
	*testing.T
	frame
	rate int
}

// inPoses plays a situation as it is written, and then turned and moved at other tick rates.
func inPoses(t *testing.T, situation func(p pose)) {
	t.Helper()
	t.Parallel()
	inPosesAlone(t, situation)
}

// inPosesAlone is inPoses while no other test runs.
func inPosesAlone(t *testing.T, situation func(p pose)) {
	t.Helper()
	rates := []int{30, 20, 60, 10, 15, 45}
	for i := range *poseCount {
		p := pose{frame: frame{float64(i * 127 % 360), at(5000, -3000).Mul(fixmath.Int(min(i, 1)))}, rate: rates[i%len(rates)]}
		t.Run(fmt.Sprintf("%v° at %d Hz", p.degrees, p.rate), func(t *testing.T) {
			p.T = t
			situation(p)
		})
	}
}

func (p pose) field(width, height float64, obstacles ...navmesh.Polygon) *stage {
	return p.stage(p.mesh(navmesh.Outline{Floors: []navmesh.Polygon{rect(0, 0, width, height)}, Obstacles: obstacles}), crowd.Config{})
}

func (p pose) mesh(outline navmesh.Outline) *navmesh.Mesh {
	placed := navmesh.Outline{Profiles: outline.Profiles}
	for _, area := range outline.Areas {
		placed.Areas = append(placed.Areas, navmesh.Area{Kind: area.Kind, Polygon: p.place(area.Polygon)})
	}
	for _, floor := range outline.Floors {
		placed.Floors = append(placed.Floors, p.place(floor))
	}
	for _, obstacle := range outline.Obstacles {
		placed.Obstacles = append(placed.Obstacles, p.place(obstacle))
	}
	return must(navmesh.Build(placed))
}

func (p pose) stage(mesh *navmesh.Mesh, config crowd.Config) *stage {
	config.TickRate = p.rate
	s := stageOf(p.T, must(crowd.NewWorld(mesh, config)))
	s.frame = p.frame
	return s
}

// ranks is block with any spacing.
func (s *stage) ranks(x, y float64, columns, rows int, spacing float64, changes ...func(*crowd.UnitDef)) (ids []crowd.UnitID) {
	for i := range columns * rows {
		ids = append(ids, s.add(x+spacing*float64(i%columns), y+spacing*float64(i/columns), changes...))
	}
	return ids
}

func soldier(d *crowd.UnitDef) { d.Speed = num(7.5) }

func worker(d *crowd.UnitDef) { d.Radius, d.Speed = num(0.4), num(4) }

func tank(d *crowd.UnitDef) {
	d.Radius, d.Speed, d.Acceleration, d.TurnRate = num(0.75), num(5), num(5), num(90)
}

func (s *stage) send(x, y float64, ids ...crowd.UnitID) { s.ok(s.Order(s.to(x, y), ids...)) }

func (s *stage) follow(target crowd.UnitID, reach float64, ids ...crowd.UnitID) {
	s.ok(s.Order(crowd.Order{Target: crowd.Follow(target), Range: num(reach)}, ids...))
}

func (s *stage) wait(seconds float64) {
	s.t.Helper()
	s.run(s.ticks(seconds))
}

// during runs for so many seconds, and calls a function after each step.
func (s *stage) during(seconds float64, each func()) {
	s.t.Helper()
	s.until(seconds, func() bool {
		each()
		return false
	})
}

func (s *stage) untilStopped(seconds float64, ids ...crowd.UnitID) float64 {
	s.t.Helper()
	return s.until(seconds, func() bool { return s.count(crowd.Moving, ids...) == 0 })
}

// every reports whether a new period of so many seconds begins on this tick.
func (s *stage) every(seconds float64) bool {
	return s.Tick()%uint64(max(math.Round(seconds*float64(s.TickRate())), 1)) == 0
}

// stride returns how far a unit went on the last step.
func (s *stage) stride(id crowd.UnitID) float64 {
	return distance(s.get(id).Position, s.get(id).Previous)
}

func (s *stage) pace(id crowd.UnitID) float64 { return s.stride(id) * float64(s.TickRate()) }

// size returns the sides of the box round some units.
func (s *stage) size(ids []crowd.UnitID) (x, y float64) {
	low, high := s.span(ids)
	return high.Sub(low).Float64()
}

// wayLeft returns the mean length of some units' shortest paths to a point.
func (s *stage) wayLeft(x, y float64, ids []crowd.UnitID) (mean float64) {
	var path navmesh.Path
	for _, id := range ids {
		unit := s.get(id)
		s.ok(s.Query().FindPath(navmesh.PathRequest{Agent: navmesh.Agent{Radius: unit.Radius}, From: unit.Position, To: s.at(x, y)}, &path))
		mean += path.Length.Float64() / float64(len(ids))
	}
	return mean
}

// holdOnArrival does what a game does for units that have come into range: it has them stand and fire.
func (s *stage) holdOnArrival() {
	for event := range s.Events() {
		if event.Kind == crowd.UnitArrived {
			s.ok(s.Hold(event.Unit))
		}
	}
}

// posts returns so many obstacles of 1×1, scattered over a square.
func posts(count int, from, to float64) (obstacles []navmesh.Polygon) {
	random := fixmath.NewRand(1)
	for range count {
		x, y := random.Between(num(from), num(to)).Float64(), random.Between(num(from), num(to)).Float64()
		obstacles = append(obstacles, rect(x, y, x+1, y+1))
	}
	return obstacles
}

func (s *stage) positions(ids []crowd.UnitID) (positions []fixmath.Vec2) {
	for _, id := range ids {
		positions = append(positions, s.get(id).Position)
	}
	return positions
}
