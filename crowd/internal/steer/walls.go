package steer

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/motion/avoid"
)

// The rule that walls are hard. Each wall in reach is a plane of the linear program that is
// never relaxed, and what rounding leaves is checked afterwards.

const (
	// wallGive is how much nearer than its radius a unit lets a wall come. It is what the rule
	// for "fits" allows each side of a gap, and a little room to steer in.
	wallGive = geom.GapSlack/2 + 2
	// leastClearance keeps the smallest units off the walls themselves, from which no way leads away.
	leastClearance = 8
	// tinyRadius is that below which a unit's every move near a wall is swept as well.
	tinyRadius = 2 * geom.WallSlack
)

// nearWall is a wall that the unit could reach in this step.
type nearWall struct {
	away     geom.Direction
	distance int64
}

func (m *mover) clearance() int64 { return max(m.radius-wallGive, leastClearance) }

// findWalls adds a hard plane for each wall that faces the unit within a stride, unless that has been done.
func (m *mover) findWalls() {
	if m.walled || m.body.isFixed() || m.unit.Flies() {
		return
	}
	m.walled = true
	clearance := m.clearance()
	reach := clearance + m.stride + avoid.Slack
	for _, segment := range m.guide.Walls(&m.unit, reach, m.stride) {
		if geom.Orient(segment.A, segment.B, m.at) < 0 {
			continue
		}
		wall := avoid.NewWall(segment)
		away, distance := wall.Away(m.at)
		if last := len(m.walls) - 1; last >= 0 && m.walls[last].away == away && m.walls[last].distance == distance {
			continue // two walls share their nearest corner
		}
		m.walls = append(m.walls, nearWall{away, distance})
		m.program.Hard = append(m.program.Hard, avoid.Plane{Normal: away, Least: min(clearance-distance, 0)})
	}
}

// isFast reports whether the unit is so fast for its size that the planes of walls that it would miss hem it in.
func (m *mover) isFast() bool { return m.stride > max(m.radius, geom.One/4) || m.radius < tinyRadius }

func (m *mover) clears(velocity geom.Point) bool {
	return m.guide.Sees(&m.unit, m.at.Add(velocity), m.radius)
}

// solve returns the velocity nearest to the preferred one that the planes allow.
func (m *mover) solve(preferred geom.Point) geom.Point {
	if len(m.walls) > 0 && m.isFast() {
		if velocity := m.program.NearestAmong(nil, &m.contacts, preferred, m.stride); m.clears(velocity) {
			return velocity
		}
		m.contacts.Reopen()
	}
	return m.keepOffWalls(m.program.NearestAmong(m.program.Hard, &m.contacts, preferred, m.stride))
}

// keepOffWalls undoes the creep into walls that rounding would add up to,
// and stops a unit dead if it would still end too near one, or creep through a gap that it does not fit.
func (m *mover) keepOffWalls(velocity geom.Point) geom.Point {
	if len(m.walls) == 0 || velocity == (geom.Point{}) {
		return velocity
	}
	for _, wall := range m.walls {
		if short := m.clearance() - wall.distance - wall.away.Along(velocity); short > 0 {
			velocity = velocity.Add(wall.away.Times(min(short, avoid.Slack+1)))
		}
	}
	legal, doubtful := geom.LeastClearance(m.radius)+2, m.radius < tinyRadius
	for _, wall := range m.walls {
		along := wall.away.Dot(velocity)
		if along < min(legal-wall.distance, 0)<<geom.Fine {
			return geom.Point{}
		}
		// Creep that could not be undone means a gap, which may be too narrow.
		doubtful = doubtful || wall.distance >= legal && along < (m.clearance()-avoid.Slack-wall.distance)<<geom.Fine
	}
	if doubtful && !m.clears(velocity) {
		return geom.Point{}
	}
	return velocity
}

// slideGain bounds how much a velocity that a wall has shortened is lengthened again.
const slideGain = 4

// alongWalls turns a velocity along the walls in its way, and gives it back its speed. An intent
// that pointed into a wall would push nobody, and the units at a door would lock into an arch.
func (m *mover) alongWalls(velocity geom.Point) geom.Point {
	if m.findWalls(); len(m.walls) == 0 {
		return velocity
	}
	velocity = geom.QuickShorten(velocity, m.stride)
	slid := avoid.Nearest(m.program.Hard, velocity, m.stride)
	if slid == velocity || m.isFast() && m.clears(velocity) {
		return velocity
	}
	_, speed := geom.QuickPolar(velocity)
	direction, left := geom.QuickPolar(slid)
	return direction.Times(min(speed, slideGain*left))
}
