package probe

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
)

// zone says where a vertex lies with respect to a capsule.
type zone uint8

const (
	// The first four are outside the rectangle round the capsule.
	zoneLeft zone = 1 << iota
	zoneRight
	zoneBehind
	zoneBeyond
	// zoneCap is not level with any point of the capsule's axis.
	zoneCap

	zonesOutside = zoneLeft | zoneRight | zoneBehind | zoneBeyond
)

// capsule is the set of points nearer to a way than some distance.
type capsule struct {
	way      geom.Segment
	heading  geom.Point
	lengthSq int64
	margin   int64 // at least the distance times the heading's length
	boundSq  int64
}

func (c *capsule) set(way geom.Segment, distance int64) {
	c.way, c.heading, c.lengthSq, c.boundSq = way, run(way), run(way).LengthSq(), distance*distance
	length := int64(wide.SqrtBelow(uint64(c.lengthSq)))
	c.margin = distance * (length + length>>19 + 2)
	if c.lengthSq == 0 {
		c.heading.X, c.margin = 1, distance
	}
}

func (c *capsule) zoneOf(pt geom.Point) (z zone) {
	offset := pt.Sub(c.way.A)
	across, along := c.heading.Cross(offset), c.heading.Dot(offset)
	past := along - c.lengthSq
	return when(across >= c.margin, zoneLeft) | when(across <= -c.margin, zoneRight) |
		when(along <= -c.margin, zoneBehind) | when(past >= c.margin, zoneBeyond) | when(along|-past < 0, zoneCap)
}

// when compiles to no branch, unlike the if statements it stands for.
func when(condition bool, z zone) zone {
	if condition {
		return z
	}
	return 0
}

func (c *capsule) holds(pt geom.Point, z zone) bool {
	return z&zonesOutside == 0 && c.way.Within(pt, c.boundSq)
}

// isCutBy reports whether a side meets the capsule, given that its ends do not.
func (c *capsule) isCutBy(side geom.Segment) bool {
	return side.Within(c.way.A, c.boundSq) || side.Within(c.way.B, c.boundSq) || side.Crosses(c.way)
}

func (c *capsule) meets(side geom.Segment) bool {
	from, to := c.zoneOf(side.A), c.zoneOf(side.B)
	if from&to&zonesOutside != 0 {
		return false
	}
	return from|to == zoneLeft|zoneRight || c.holds(side.A, from) || c.holds(side.B, to) || c.isCutBy(side)
}
