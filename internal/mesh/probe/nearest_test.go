package probe_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
)

func vec(p geom.Point) mgl64.Vec2  { return mgl64.Vec2{float64(p.X), float64(p.Y)} }
func perp(v mgl64.Vec2) mgl64.Vec2 { return mgl64.Vec2{-v[1], v[0]} }

// aim is the distance that Nearest keeps from walls.
func (tr *trial) aim() float64 {
	if geom.LeastClearance(tr.radius) == 0 {
		return 0
	}
	return float64(tr.radius)
}

// offsetLine returns a point and the direction of the line that runs beside a wall.
func (tr *trial) offsetLine(wall geom.Segment) (origin, direction mgl64.Vec2) {
	direction = vec(wall.B.Sub(wall.A)).Normalize()
	return vec(wall.A).Add(perp(direction).Mul(tr.aim())), direction
}

// keepResting appends those of the points that are, but for rounding, the full radius from all walls.
func (tr *trial) keepResting(dst []geom.Point, points ...mgl64.Vec2) []geom.Point {
	for _, v := range points {
		if !(v.Len() < 2*geom.Limit) { // which also drops the NaN of curves that do not meet
			continue
		}
		pt := geom.Point{X: int64(math.Round(v[0])), Y: int64(math.Round(v[1]))}
		if pt.InWorld() && tr.walls.IsOpen(pt) && tr.walls.Distance(pt) > tr.aim()-1 {
			dst = append(dst, pt)
		}
	}
	return dst
}

// restingPoints returns every point at which the disc touches two walls.
func (tr *trial) restingPoints() (points []geom.Point) {
	radius := tr.aim()
	for _, wall := range tr.walls {
		origin, direction := tr.offsetLine(wall)
		points = tr.keepResting(points, origin)
		for _, other := range tr.walls {
			if radius == 0 || !wall.Approaches(other, 4*tr.radius*tr.radius+1) {
				continue
			}
			otherOrigin, otherDirection := tr.offsetLine(other)
			meeting := otherOrigin.Sub(origin).Dot(perp(otherDirection)) / direction.Dot(perp(otherDirection))
			offset, between := vec(other.A).Sub(origin), vec(other.A.Sub(wall.A))
			half := math.Sqrt(radius*radius - math.Pow(offset.Dot(perp(direction)), 2))
			middle, aside := vec(wall.A).Add(between.Mul(0.5)), math.Sqrt(radius*radius-between.Dot(between)/4)
			points = tr.keepResting(points, origin.Add(direction.Mul(meeting)),
				origin.Add(direction.Mul(offset.Dot(direction)-half)), origin.Add(direction.Mul(offset.Dot(direction)+half)),
				middle.Add(perp(between.Normalize()).Mul(aside)))
		}
	}
	return points
}

// requireNearest checks that no resting point, nor any at which the disc touches one wall, beats the answer.
func (tr *trial) requireNearest(pt, answer geom.Point, resting []geom.Point, accept probe.Accept) {
	rivals := slices.Clip(resting)
	for _, wall := range tr.walls {
		origin, direction := tr.offsetLine(wall)
		rivals = tr.keepResting(rivals, origin.Add(direction.Mul(vec(pt).Sub(origin).Dot(direction))),
			vec(wall.A).Add(vec(pt.Sub(wall.A)).Normalize().Mul(tr.aim())))
	}
	distance := vec(answer.Sub(pt)).Len()
	for _, rival := range rivals {
		// Where two walls meet at a shallow angle, rounding moves their resting point a long way along them.
		if vec(rival.Sub(pt)).Len() >= distance-geom.GapSlack {
			continue
		}
		holder, _ := tr.Open(tr.mesh, rival)
		require.True(tr, accept != nil && !accept(rival, holder), "%v is nearer to %v than %v", rival, pt, answer)
	}
}

// regions labels the open triangles so that a disc cannot travel between different labels.
func (tr *trial) regions() []int {
	labels := make([]int, len(tr.mesh.Triangles))
	var spread func(t cdt.Tri, label int)
	spread = func(t cdt.Tri, label int) {
		if !tr.mesh.Triangles[t].Open || labels[t] != 0 {
			return
		}
		labels[t] = label
		for k, twin := range tr.mesh.Triangles[t].Twins {
			if side := tr.mesh.Segment(t.Edge(k)); vec(side.B.Sub(side.A)).Len() >= float64(geom.LeastGap(tr.radius)) {
				spread(twin.Tri(), label)
			}
		}
	}
	for t := range labels {
		spread(cdt.Tri(t), t+1)
	}
	return labels
}

func trianglesWhere(m *cdt.Mesh, condition func(cdt.Tri) bool) (triangles []cdt.Tri) {
	for t := range cdt.Tri(len(m.Triangles)) {
		if condition(t) {
			triangles = append(triangles, t)
		}
	}
	return triangles
}

func TestNearestMatchesBruteForce(t *testing.T) {
	forTrials(t, 20, func(tr *trial) func() {
		resting := tr.restingPoints()
		return func() {
			pt := tr.point()
			answer, holder, found := tr.Nearest(tr.mesh, pt, tr.radius, nil)
			if tr.slowIsClear(pt) {
				require.Equal(tr, pt, answer)
				return
			}
			if !found {
				require.Empty(tr, resting)
				return
			}
			require.True(tr, tr.mesh.Triangles[holder].Open)
			require.True(tr, tr.slowIsClear(answer))
			require.InDelta(tr, tr.aim(), tr.walls.Distance(answer), geom.GapSlack+2)
			again, _, _ := tr.Nearest(tr.mesh, answer, tr.radius, nil)
			require.Equal(tr, answer, again)
			tr.requireNearest(pt, answer, resting, nil)
		}
	})
}

func TestNearestAcceptedMatchesBruteForce(t *testing.T) {
	forTrials(t, 10, func(tr *trial) func() {
		resting, regions := tr.restingPoints(), tr.regions()
		return func() {
			if len(resting) == 0 {
				return
			}
			home, _ := tr.Open(tr.mesh, resting[tr.random.IntN(len(resting))])
			among := func(t cdt.Tri) bool { return regions[t] == regions[home] }
			accept := func(_ geom.Point, t cdt.Tri) bool { return among(t) }
			pt := tr.point()
			check := func(answer geom.Point, holder cdt.Tri, found bool) {
				require.True(tr, found && among(holder) && tr.slowIsClear(answer), "%v", pt)
				tr.requireNearest(pt, answer, resting, accept)
			}
			check(tr.Nearest(tr.mesh, pt, tr.radius, accept))
			check(tr.NearestAmong(tr.mesh, pt, tr.radius, among, accept))
			check(tr.NearestIn(tr.mesh, pt, tr.radius, trianglesWhere(tr.mesh, among), accept))
		}
	})
}

func TestNearestExactly(t *testing.T) {
	var p probe.Probe
	mesh := testlevel.Room(20, 10, testlevel.Rect(4, 4, 6, 6), testlevel.Rect(10, 0.7, 20, 10)).Build(t).Mesh
	for name, c := range map[string]struct{ x, y, radius, wantX, wantY float64 }{
		"a tie goes to the least coordinates": {5, 5, 0.5, 3.5, 5},
		"into a corner":                       {-3, -1, 1, 1, 1},
		"round a corner":                      {6.3, 6.4, 1.25, 6.75, 7},
		"onto a wall":                         {4.5, 5.75, 0, 4.5, 6},
		"into a corridor that just fits":      {15, 1, 0.35, 15, 0.35},
		"out of one that does not":            {15, 0.35, 0.36, 10 - math.Sqrt(0.36*0.36-0.34*0.34), 0.36},
	} {
		got, _, _ := p.Nearest(mesh, testlevel.At(c.x, c.y), testlevel.Raw(c.radius), nil)
		assert.LessOrEqual(t, got.Sub(testlevel.At(c.wantX, c.wantY)).Length(), int64(2), "%s: %v", name, got)
	}
}
