package terrain

import (
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/slab"
	"github.com/fixnav/fixnav/internal/base/wide"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/motion/kernel"
	"github.com/fixnav/fixnav/internal/path/land"
)

const (
	cachedWalls = 7
	// leastMargin and mostMargin bound how much farther than it must a unit looks for walls, in strides.
	leastMargin, mostMargin = 2, 64
	// keptChanges is how many edits a row can sleep through, and still keep what it knows.
	keptChanges = 32
	// bend bounds how far snap rounding moves a wall when a building splits it.
	bend = 4
)

// wallCache remembers two circles for each row: one with no wall in it, and a larger one with its
// walls. They say nothing of the unit but its agent, so they stay true through jumps and restores.
// A row catches up with the edits when it is next asked about, so an edit costs nothing for the others.
type wallCache struct {
	clearings    []clearing
	surroundings []surroundings
	edition      uint32
	changes      [keptChanges]Box
}

type circle struct {
	centre unit.Spot
	radius int32
}

// holds reports whether all that is within reach of a point lies in the circle.
func (c *circle) holds(p geom.Point, reach int64) bool {
	spare := int64(c.radius) - reach - bend
	return spare >= 0 && p.Sub(c.centre.Point()).LengthSq() <= spare*spare
}

// avoid shrinks the circle to keep out of a box.
func (c *circle) avoid(box Box) {
	gap := box.Closest(c.centre.Point()).Sub(c.centre.Point())
	c.radius = int32(min(int64(c.radius), max(gap.X, -gap.X, gap.Y, -gap.Y)))
}

type clearing struct {
	circle
	// agent is the one whose walls these are.
	agent   land.Agent
	edition uint32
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

func (c *wallCache) outdate(box Box) {
	c.changes[c.edition%keptChanges] = box
	c.edition++
}

func (c *wallCache) outdateAll() { c.edition += keptChanges + 1 }

func (c *wallCache) clearingOf(u *unit.Row) *clearing {
	open := &c.clearings[u.Index]
	if open.edition != c.edition || open.agent != u.Agent() {
		c.catchUp(open, &c.surroundings[u.Index], u.Agent())
	}
	return open
}

// catchUp forgets what the edits may have made untrue. A building can split or join a wall far from the circle.
func (c *wallCache) catchUp(open *clearing, s *surroundings, agent land.Agent) {
	if c.edition-open.edition > keptChanges || open.agent != agent {
		open.radius, s.radius, open.edition, open.agent = 0, 0, c.edition, agent
	}
	for ; open.edition != c.edition; open.edition++ {
		box := c.changes[open.edition%keptChanges]
		open.avoid(box)
		s.avoid(box)
		for _, wall := range s.walls[:s.count] {
			if box.Meets(geom.Segment{A: wall[0].Point(), B: wall[1].Point()}, bend) {
				s.radius = 0
			}
		}
	}
}

// Reserve makes room for so many units.
func (t *Terrain) Reserve(rows int) {
	c := &t.walls
	c.clearings, c.surroundings = slab.Touched(c.clearings, rows), slab.Touched(c.surroundings, rows)
}

// Resize prepares for scouts that ask about so many rows.
func (t *Terrain) Resize(rows int) {
	c := &t.walls
	c.clearings, c.surroundings = slab.Grown(c.clearings, rows), slab.Grown(c.surroundings, rows)
}

// AddColumns adds what a scout reads for each unit.
func (t *Terrain) AddColumns(p *kernel.Prefetcher) { kernel.AddColumn(p, t.walls.clearings) }

// IsEmbedded reports whether an edit has moved a wall over a unit that it did not touch. Snap rounding bends a
// wall by a raw unit where a building meets it, which matters only to a unit that may stand on walls.
func (t *Terrain) IsEmbedded(c *unit.Columns, index int32) bool {
	if geom.LeastClearance(int64(c.Traits[index].Radius)) > bend {
		return false
	}
	t.Flush()
	t.Resize(len(c.Status))
	u := c.Row(index)
	t.scout.Terrain = t
	return !t.scout.Sees(&u, u.At(), u.Size())
}

// Scout is one goroutine's view of the ground round units. No two may ask about one unit at once.
type Scout struct {
	Terrain  *Terrain
	probe    probe.Probe
	segments []geom.Segment
}

// Sees reports whether a disc could go straight from a unit to a point.
func (s *Scout) Sees(u *unit.Row, to geom.Point, radius int64) bool {
	if u.Flies() || !to.InWorld() {
		return to.InWorld()
	}
	open := s.Terrain.walls.clearingOf(u)
	if open.holds(u.At(), radius) && open.holds(to, radius) && !u.Flags.Has(unit.Buried) && s.Terrain.covered == nil {
		return true
	}
	mesh := s.Terrain.For(u.Traits).Mesh
	here, _ := s.probe.OpenFrom(mesh, open.hint+probe.NoHint, u.At())
	open.hint = here - probe.NoHint
	return s.probe.Passes(mesh, here, u.At(), to, radius)
}

// Walls returns the walls that are nearer to a unit than reach, in the order of their coordinates.
func (s *Scout) Walls(u *unit.Row, reach, stride int64) []geom.Segment {
	cache, at := &s.Terrain.walls, u.At()
	open := cache.clearingOf(u)
	if open.holds(at, reach) {
		return nil
	}
	known := s.lookUp(&cache.surroundings[u.Index], u, reach, stride)
	near, freeSq := s.segments[:0], known*known
	for _, wall := range s.segments {
		if wall.Within(at, freeSq) {
			freeSq = wall.DistanceSq(at)
		}
		if freeSq < reach*reach && wall.Within(at, reach*reach) {
			near = append(near, wall)
		}
	}
	open.circle = circle{*u.Position, int32(wide.SqrtBelow(uint64(freeSq)))}
	return near
}

// lookUp fills s.segments with all walls within some distance, at least reach, and returns that distance.
func (s *Scout) lookUp(known *surroundings, u *unit.Row, reach, stride int64) int64 {
	s.segments = s.segments[:0]
	if known.holds(u.At(), reach) {
		for _, wall := range known.walls[:known.count] {
			s.segments = append(s.segments, geom.Segment{A: wall[0].Point(), B: wall[1].Point()})
		}
		return max(int64(known.radius)-u.At().Sub(known.centre.Point()).Length()-1, reach)
	}

	known.margin = max(known.margin, leastMargin)
	radius := reach + min(int64(known.margin)*stride, 16*geom.One)
	s.segments = s.probe.AppendWalls(s.segments, s.Terrain.For(u.Traits).Mesh, u.At(), radius)
	switch count := len(s.segments); {
	case count > cachedWalls:
		known.radius, known.margin = 0, known.margin/2
		return radius
	case count <= cachedWalls/3:
		known.margin = min(2*known.margin, mostMargin)
	}
	known.circle, known.count = circle{*u.Position, int32(radius)}, uint16(len(s.segments))
	for i, wall := range s.segments {
		known.walls[i] = [2]unit.Spot{unit.SpotOf(wall.A), unit.SpotOf(wall.B)}
	}
	return radius
}
