package crowd

import (
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/navmesh"
)

const (
	cachedWalls = 7
	// leastMargin and mostMargin bound how much farther than it must a unit looks for walls, in strides.
	leastMargin, mostMargin = 2, 64
)

// wallCache remembers two circles for each row: one with no wall in it, and a larger one with its
// walls. They say nothing of the unit, so they stay true through jumps and restores.
type wallCache struct {
	clearings    []clearing
	surroundings []surroundings
	// standing holds a digest of each building as of the last change, in the layer's order.
	standing, spare []uint64
}

type circle struct {
	centre unit.Spot
	radius int32
}

// holds reports whether all that is within reach of a point lies in the circle.
func (c *circle) holds(p geom.Point, reach int64) bool {
	spare := int64(c.radius) - reach
	return spare >= 0 && p.Sub(c.centre.Point()).LengthSq() <= spare*spare
}

type clearing struct {
	circle
	// hint is a triangle at or near which the unit was last seen, less probe.NoHint so that zero is none.
	hint cdt.Tri
}

type surroundings struct {
	circle
	count uint16
	// margin grows in the open and shrinks among many walls.
	margin uint16
	walls  [cachedWalls][2]unit.Spot
}

// outdate forgets what a change of buildings may have made untrue. Any wall may have been split, or bent
// by a raw unit. But a clearing is open ground, so only a new building can put a wall well inside it.
func (c *wallCache) outdate(layer *navmesh.Layer) {
	const bend, manyNew = 2, 8
	before, added := c.standing, 0
	c.standing, c.spare = c.spare[:0], c.standing
	for _, building := range layer.Obstacles() {
		digest := digestOf(building.Polygon)
		c.standing = append(c.standing, digest)
		// Buildings keep their order, so an old one is found within a few places unless many have gone.
		if at := slices.Index(before[:min(len(before), manyNew)], digest); at >= 0 {
			before = before[at+1:]
		} else if added++; added <= manyNew {
			c.coverClearings(building.Polygon)
		}
	}
	for i := range c.clearings {
		open := &c.clearings[i]
		if open.radius, c.surroundings[i].radius = max(open.radius-bend, 0), 0; added > manyNew {
			open.radius = 0
		}
	}
}

func digestOf(polygon navmesh.Polygon) (digest uint64) {
	for _, corner := range polygon {
		digest = geom.Scramble((digest + 1) ^ geom.FromVec(corner).Key())
	}
	return digest
}

// coverClearings shrinks the clearings to keep out of the box round a polygon.
func (c *wallCache) coverClearings(polygon navmesh.Polygon) {
	least, most := polygon[0], polygon[0]
	for _, corner := range polygon {
		least, most = least.Min(corner), most.Max(corner)
	}
	low, high := geom.FromVec(least), geom.FromVec(most)
	for i := range c.clearings {
		open := &c.clearings[i]
		at := open.centre.Point()
		open.radius = int32(min(int64(open.radius), max(low.X-at.X, at.X-high.X, low.Y-at.Y, at.Y-high.Y, 0)))
	}
}

func (c *wallCache) resize(rows int) {
	if rows > len(c.clearings) {
		c.clearings, c.surroundings = resized(c.clearings, rows), resized(c.surroundings, rows)
	}
}

// wallsNear returns the walls that are nearer to the unit than reach, in the order of their coordinates.
func (m *mover) wallsNear(reach int64) []geom.Segment {
	cache := &m.world.wallCache
	open := &cache.clearings[m.unit.Index]
	if open.holds(m.at, reach) {
		return nil
	}
	known := m.lookUpWalls(&cache.surroundings[m.unit.Index], reach)
	near, freeSq := m.segments[:0], known*known
	for _, wall := range m.segments {
		if wall.Within(m.at, freeSq) {
			freeSq = wall.DistanceSq(m.at)
		}
		if freeSq < reach*reach && wall.Within(m.at, reach*reach) {
			near = append(near, wall)
		}
	}
	open.circle = circle{unit.SpotOf(m.at), int32(wide.SqrtBelow(uint64(freeSq)))}
	return near
}

// lookUpWalls fills m.segments with all walls within some distance, at least reach, and returns that distance.
func (m *mover) lookUpWalls(s *surroundings, reach int64) int64 {
	m.segments = m.segments[:0]
	if s.holds(m.at, reach) {
		for _, wall := range s.walls[:s.count] {
			m.segments = append(m.segments, geom.Segment{A: wall[0].Point(), B: wall[1].Point()})
		}
		return max(int64(s.radius)-m.at.Sub(s.centre.Point()).Length()-1, reach)
	}

	s.margin = max(s.margin, leastMargin)
	radius := reach + min(int64(s.margin)*m.stride, 16*geom.One)
	m.segments = m.probe.AppendWalls(m.segments, m.world.terrain.mesh, m.at, radius)
	switch count := len(m.segments); {
	case count > cachedWalls:
		s.radius, s.margin = 0, s.margin/2
		return radius
	case count <= cachedWalls/3:
		s.margin = min(2*s.margin, mostMargin)
	}
	s.circle, s.count = circle{unit.SpotOf(m.at), int32(radius)}, uint16(len(m.segments))
	for i, wall := range m.segments {
		s.walls[i] = [2]unit.Spot{unit.SpotOf(wall.A), unit.SpotOf(wall.B)}
	}
	return radius
}
