package probe_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
)

func (tr *trial) slowKeepsClear(from, to geom.Point) bool {
	if clearance := geom.LeastClearance(tr.radius); clearance > 0 {
		return tr.walls.IsOpen(from) && tr.walls.SegmentDistance(from, to) >= float64(clearance)
	}
	return slowRayPasses(tr.walls, geom.Segment{A: from, B: to})
}

func (tr *trial) slowPasses(from, to geom.Point) bool {
	gap := geom.LeastGap(tr.radius)
	return tr.slowKeepsClear(from, to) && (gap == 1 || 2*tr.walls.SegmentDistance(from, to) >= float64(gap) ||
		!crossesNarrowGap(tr.walls, geom.Segment{A: from, B: to}, gap))
}

func crossesNarrowGap(walls testlevel.Walls, way geom.Segment, gap int64) bool {
	for _, wall := range walls {
		for _, other := range walls {
			if other.DistanceSq(wall.A) >= gap*gap {
				continue
			}
			ends := []geom.Point{wall.A, other.Closest(wall.A)}
			if ends[0].Y < ends[1].Y || ends[0].Y == ends[1].Y && ends[0].X > ends[1].X {
				slices.Reverse(ends) // so that a point on the span counts as left of it
			}
			straddled := float64(geom.Orient(way.A, way.B, ends[0]))*float64(geom.Orient(way.A, way.B, ends[1])) < 0
			if straddled && (geom.Orient(ends[0], ends[1], way.A) < 0) != (geom.Orient(ends[0], ends[1], way.B) < 0) {
				return true
			}
		}
	}
	return false
}

// slowRayPasses cuts the way at the vertices on it. Each piece must be on open ground, and each cut free on one hand.
func slowRayPasses(walls testlevel.Walls, way geom.Segment) bool {
	cuts := []geom.Point{way.A, way.B}
	var doubled testlevel.Walls
	for _, wall := range walls {
		doubled = append(doubled, geom.Segment{A: wall.A.Add(wall.A), B: wall.B.Add(wall.B)})
		onWay := geom.Orient(way.A, way.B, wall.A) == 0 && way.A.Sub(wall.A).Dot(way.B.Sub(wall.A)) < 0
		if wall.Crosses(way) || onWay && !hasFreeHand(walls, way, wall.A) {
			return false
		}
		if onWay {
			cuts = append(cuts, wall.A)
		}
	}
	slices.SortFunc(cuts, geom.Point.Compare)
	for i := range cuts[1:] {
		if !doubled.IsOpen(cuts[i].Add(cuts[i+1])) {
			return false
		}
	}
	return true
}

func hasFreeHand(walls testlevel.Walls, way geom.Segment, vertex geom.Point) bool {
	left, right := true, true
	for _, wall := range walls {
		if wall.A != vertex && wall.B != vertex {
			continue
		}
		side := geom.Orient(way.A, way.B, wall.A) + geom.Orient(way.A, way.B, wall.B)
		if side > 0 || side == 0 && wall.B.Sub(wall.A).Dot(way.B.Sub(way.A)) < 0 {
			left = false
		} else {
			right = false
		}
	}
	return left || right
}

func TestPassesMatchesBruteForce(t *testing.T) {
	forEach(t, 100, func(tr *trial) {
		from, to := tr.way()
		want := tr.slowPasses(from, to)
		require.Equal(tr, want, tr.Passes(tr.mesh, tr.hint(), from, to, tr.radius), "%v to %v", from, to)
		require.Equal(tr, want, tr.Passes(tr.mesh, tr.hint(), to, from, tr.radius), "%v to %v", to, from)
	})
}

func TestPassesKeepsToTheGapRule(t *testing.T) {
	var p probe.Probe
	mesh := testlevel.Room(9, 9, testlevel.Rect(4, 0, 5, 4), testlevel.Rect(4, 5, 5, 9)).Build(t).Mesh
	from, door, to := testlevel.At(2, 4.5), testlevel.At(4, 4.5), testlevel.At(7, 4.5)
	const widest = (geom.One + geom.GapSlack) / 2
	assert.True(t, p.Passes(mesh, probe.NoHint, from, to, widest))
	assert.False(t, p.Passes(mesh, probe.NoHint, from, to, widest+1))
	assert.True(t, p.IsClear(mesh, door, widest+1))
	assert.False(t, p.Passes(mesh, probe.NoHint, from, door, widest+1) && p.Passes(mesh, probe.NoHint, door, testlevel.At(4.5, 4.5), widest+1))
	assert.Less(t, p.Slide(mesh, probe.NoHint, from, to, widest+1).X, door.X)
}
