package crowd

import (
	"github.com/fixnav/fixnav/internal/cdt"
	"github.com/fixnav/fixnav/internal/geom"
)

const (
	cachedWalls = 8
	// leastMargin and mostMargin bound how much farther than it must a unit looks for walls, in strides.
	leastMargin, mostMargin = 2, 32
)

// wallCache remembers, for each row, all the walls in a circle. It says nothing of the unit,
// so it stays true through teleports and restores, until the ground changes.
type wallCache struct {
	circles []wallCircle
	walls   [][cachedWalls][2]spot
}

type wallCircle struct {
	centre spot
	radius int32
	count  uint16
	// margin grows in the open and shrinks among many walls.
	margin uint16
	// hint is a triangle at or near which the unit was last seen.
	hint cdt.Tri
}

func (c *wallCache) forget() { clear(c.circles[:cap(c.circles)]) }

func (c *wallCache) resize(rows int) {
	if rows > len(c.circles) {
		c.circles, c.walls = resized(c.circles, rows), resized(c.walls, rows)
	}
}

// wallsNear returns all the walls within reach of the unit, and perhaps others, in the order of their coordinates.
func (m *mover) wallsNear(reach int64) []geom.Segment {
	cache := &m.world.wallCache
	circle := &cache.circles[m.unit.index]
	m.segments = m.segments[:0]
	if spare := int64(circle.radius) - reach; spare >= 0 && m.at.Sub(circle.centre.point()).LengthSq() <= spare*spare {
		if circle.count > 0 {
			for _, wall := range cache.walls[m.unit.index][:circle.count] {
				m.segments = append(m.segments, geom.Segment{A: wall[0].point(), B: wall[1].point()})
			}
		}
		return m.segments
	}

	margin := max(circle.margin, leastMargin)
	radius := reach + min(int64(margin)*m.stride, 16*geom.One)
	m.segments = m.probe.AppendWalls(m.segments, m.world.terrain.mesh, m.at, radius)
	switch count := len(m.segments); {
	case count > cachedWalls:
		circle.radius, circle.margin = 0, margin/2
		return m.segments
	case count <= cachedWalls/4:
		margin = min(2*margin, mostMargin)
	}
	*circle = wallCircle{spotOf(m.at), int32(radius), uint16(len(m.segments)), margin, circle.hint}
	for i, wall := range m.segments {
		cache.walls[m.unit.index][i] = [2]spot{spotOf(wall.A), spotOf(wall.B)}
	}
	return m.segments
}
