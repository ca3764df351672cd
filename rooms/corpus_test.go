package rooms_test

import (
	"math"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/rooms"
)

var (
	grids      = []rooms.Grid{rooms.Hex, rooms.Square, rooms.Triangle, rooms.Octagon}
	symmetries = []rooms.Symmetry{rooms.NoSymmetry, rooms.Mirror, rooms.HalfTurn}

	half   = fixmath.Ratio(1, 2)
	always = fixmath.Int(1)
	// cellsForPillars is how many cells meet at a corner of each grid.
	cellsForPillars = [...]int{rooms.Hex: 3, rooms.Square: 4, rooms.Triangle: 6, rooms.Octagon: 3}
)

func seedsPerGrid() uint64 {
	if testing.Short() {
		return 30
	}
	return 300
}

// legalOptions mixes all the options within their documented limits, often at the very ends.
func legalOptions(grid rooms.Grid, seed uint64) rooms.Options {
	r := fixmath.NewRand(seed<<2 | uint64(grid))
	within := func(low, high fixmath.Num) fixmath.Num {
		return [...]fixmath.Num{low, high, r.Between(low, high), r.Between(low, high)}[r.IntN(4)]
	}
	var zero fixmath.Num
	o := rooms.Options{
		Seed: seed, Grid: grid, Symmetry: symmetries[seed%3], Rooms: 1 + r.IntN(12),
		MinCells: 1 + r.IntN(2*cellsForPillars[grid]), CellSize: within(fixmath.Int(1), fixmath.Int(200)),
		Sprawl: within(zero, always), Loops: within(zero, always),
	}
	o.MaxCells = o.MinCells + r.IntN(3)*r.IntN(3)
	if grid == rooms.Triangle && o.Symmetry == rooms.HalfTurn && o.Rooms%2 == 1 {
		o.MaxCells += o.MaxCells % 2
	}
	part := func(percent int) fixmath.Num { return o.CellSize.MulDiv(fixmath.Int(percent), fixmath.Int(100)) }
	o.WallThickness = within(fixmath.Ratio(1, 64), part(25))
	widest := o.CellSize.Sub(o.WallThickness).Sub(o.WallThickness)
	if grid == rooms.Triangle {
		widest = part(57).Sub(o.WallThickness)
	}
	if o.MaxCells >= cellsForPillars[grid] && r.Chance(half) {
		o.Pillars, widest = within(half, always), widest.Min(part(90))
	}
	o.DoorWidth = within(fixmath.Ratio(1, 64), widest)
	return o
}

// A sample is a level with the options it was asked for and its mesh.
type sample struct {
	*rooms.Level
	asked rooms.Options
	mesh  *navmesh.Mesh
}

// doorSized is the largest agent that fits a door.
func (s sample) doorSized() navmesh.Agent {
	return navmesh.Agent{Radius: s.asked.DoorWidth.Mul(half)}
}

var corpus = sync.OnceValues(func() ([]sample, error) {
	var samples []sample
	for _, grid := range grids {
		for seed := range seedsPerGrid() {
			asked := legalOptions(grid, seed)
			level, err := rooms.Generate(asked)
			if err != nil {
				return nil, err
			}
			mesh, err := navmesh.Build(level.Outline)
			if err != nil {
				return nil, err
			}
			samples = append(samples, sample{level, asked, mesh})
		}
	}
	return samples, nil
})

// forEachSample checks a property on hundreds of levels of every grid.
func forEachSample(t *testing.T, property func(s sample)) {
	t.Helper()
	samples, err := corpus()
	require.NoError(t, err)
	var current sample
	defer func() {
		if t.Failed() {
			t.Logf("with %+v", current.asked)
		}
	}()
	for _, current = range samples {
		if property(current); t.Failed() {
			return
		}
	}
}

func generate(t testing.TB, options rooms.Options) *rooms.Level {
	t.Helper()
	level, err := rooms.Generate(options)
	require.NoError(t, err, "%+v", options)
	return level
}

func distance(a, b fixmath.Vec2) float64 { return math.Hypot(a.Sub(b).Float64()) }

func sidesOf(ring navmesh.Polygon) []fixmath.Segment {
	sides := make([]fixmath.Segment, len(ring))
	for i, p := range ring {
		sides[i] = fixmath.Segment{A: p, B: ring[(i+1)%len(ring)]}
	}
	return sides
}

// signedArea is positive for an anticlockwise ring.
func signedArea(ring navmesh.Polygon) float64 {
	var sum float64
	for _, s := range sidesOf(ring) {
		ax, ay := s.A.Sub(ring[0]).Float64()
		bx, by := s.B.Sub(ring[0]).Float64()
		sum += ax*by - ay*bx
	}
	return sum / 2
}

func contains(ring navmesh.Polygon, p fixmath.Vec2) bool {
	inside := false
	for _, s := range sidesOf(ring) {
		ax, ay := s.A.Sub(p).Float64()
		bx, by := s.B.Sub(p).Float64()
		if (ay > 0) != (by > 0) && ax-ay*(bx-ax)/(by-ay) > 0 {
			inside = !inside
		}
	}
	return inside
}

// gap returns the least distance between two rings that do not cross.
func gap(ring, other navmesh.Polygon) float64 {
	least := math.Inf(1)
	for _, pair := range [][2]navmesh.Polygon{{ring, other}, {other, ring}} {
		for _, s := range sidesOf(pair[0]) {
			dx, dy := s.B.Sub(s.A).Float64()
			for _, p := range pair[1] {
				px, py := p.Sub(s.A).Float64()
				along := min(max((px*dx+py*dy)/(dx*dx+dy*dy), 0), 1)
				x, y := px-along*dx, py-along*dy
				least = min(least, x*x+y*y)
			}
		}
	}
	return math.Sqrt(least)
}
