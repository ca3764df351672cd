package ground_test

import (
	"slices"

	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
)

// A forge makes rings that are hard to round. Its points lie on or beside a coarse lattice,
// whose step ranges from a single pixel to a good part of the world.
type forge struct {
	random             fixmath.Rand
	half, step, jitter int64
	made               [][]geom.Point
}

func drawForge(t *rapid.T) *forge {
	f := &forge{
		random: fixmath.NewRand(rapid.Uint64().Draw(t, "seed")),
		half:   rapid.SampledFrom([]int64{2, 4, 8, 30}).Draw(t, "half"),
		jitter: rapid.Int64Range(0, 2).Draw(t, "jitter"),
	}
	f.step = rapid.SampledFrom([]int64{1, 3, 40, geom.One, (geom.Limit - 1) / f.half}).Draw(t, "step")
	return f
}

func (f *forge) within(reach int64) int64 { return int64(f.random.Uint64N(uint64(2*reach+1))) - reach }

func (f *forge) nudged(p geom.Point) geom.Point {
	nudge := func(v int64) int64 { return min(max(v+f.within(f.jitter), 1-geom.Limit), geom.Limit-1) }
	return geom.Point{X: nudge(p.X), Y: nudge(p.Y)}
}

func (f *forge) point() geom.Point {
	return f.nudged(geom.Point{X: f.within(f.half) * f.step, Y: f.within(f.half) * f.step})
}

// onEdge returns a point on or beside an edge of an earlier ring.
func (f *forge) onEdge() geom.Point {
	ring := f.made[f.random.IntN(len(f.made))]
	i := f.random.IntN(len(ring))
	return f.nudged(ring[i].Add(ring[(i+1)%len(ring)].Sub(ring[i]).Scale(int64(f.random.IntN(8)), 7)))
}

func (f *forge) ring() (ring []geom.Point) {
	switch kind := f.random.IntN(10); {
	case kind < 3:
		p, q := f.point(), f.point()
		ring = []geom.Point{p, {X: q.X, Y: p.Y}, q, {X: p.X, Y: q.Y}}
	case kind == 3 && len(f.made) > 0:
		for _, p := range f.made[f.random.IntN(len(f.made))] {
			ring = append(ring, f.nudged(p))
		}
		slices.Reverse(ring)
	case kind < 7 && len(f.made) > 0:
		ring = []geom.Point{f.onEdge(), f.onEdge(), f.point()}
	case kind == 7:
		p := f.point()
		ring = []geom.Point{p, f.point(), f.nudged(p)}
	default:
		for range 3 + f.random.IntN(1+f.random.IntN(18)) {
			ring = append(ring, f.point())
		}
	}
	f.made = append(f.made, ring)
	return ring
}

func (f *forge) rings(most int) (rings [][]geom.Point) {
	for range f.random.IntN(most + 1) {
		rings = append(rings, f.ring())
	}
	return rings
}

// level usually has a large floor with slanted sides, so that some ground is left open.
func (f *forge) level() (floors, obstacles [][]geom.Point) {
	if f.random.IntN(4) > 0 {
		far, near := f.half*f.step, (f.half-int64(f.random.IntN(3)))*f.step
		f.made = append(f.made, []geom.Point{{X: -far, Y: -near}, {X: near, Y: -far}, {X: far, Y: near}, {X: -near, Y: far}})
	}
	f.rings(3)
	return slices.Clone(f.made), f.rings(4)
}
