package crowd

import (
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
)

// The rule of skirting. A unit heads for the edge of those in its way that it cannot shove, or
// that go its way more slowly. ORCA alone would only brake behind them. It keeps to one hand until
// it is past, because between two of them the nearer edge leads into the gap that is too narrow.

// skirtPatience is how long a skirting unit stays stuck before it tries the other hand, in ms.
const skirtPatience = 1000

// obstacle is a unit to be skirted.
type obstacle struct {
	offset geom.Point
	reach  int64
}

// noteObstacle lists a unit to be skirted, unless it stands beyond the own Aim, or on it.
func (m *mover) noteObstacle(n *neighbour) {
	if m.pack == nil || n.within(m.toAim) {
		m.obstacles = append(m.obstacles, obstacle{n.offset, n.reach})
	}
}

// skirt turns the unit's desire until no obstacle is in its way.
func (m *mover) skirt() {
	u := &m.unit
	if len(m.obstacles) == 0 || m.desire == (geom.Point{}) {
		m.endSkirting()
		return
	}
	if u.Marks.Has(unit.Skirting) && u.Velocity.Point().LengthSq() < m.stride*m.stride/16 && m.every(skirtPatience) {
		u.Marks ^= unit.Clockwise
	}
	course, speed := geom.Polar(m.desire)
	turns := 0
	for next := 0; next < len(m.obstacles) && turns < len(m.obstacles); next++ {
		o := &m.obstacles[next]
		aside := course.Left().Along(o.offset)
		if course.Dot(o.offset) <= 0 || max(aside, -aside) >= closest(min(o.reach, o.offset.Length())) {
			continue
		}
		if !u.Marks.Has(unit.Skirting) {
			u.Marks = u.Marks&^unit.Clockwise | unit.Skirting
			if aside < 0 {
				u.Marks |= unit.Clockwise
			}
		}
		course, turns, next = o.edge(u.Marks.Has(unit.Clockwise)), turns+1, -1
	}
	if turns == 0 {
		m.endSkirting()
		return
	}
	m.desire = m.alongWalls(course.Times(speed))
}

// endSkirting frees the unit to pick its hand anew, unless it is on a lap.
func (m *mover) endSkirting() {
	if !m.unit.Marks.Has(unit.Circling) {
		m.unit.Marks &^= unit.Skirting
	}
}

// edge returns the heading that grazes the obstacle, going clockwise round it or not.
func (o *obstacle) edge(clockwise bool) geom.Direction {
	ahead, aside := int64(wide.SqrtBelow(uint64(max(o.offset.LengthSq()-o.reach*o.reach, 0)))), o.reach
	if !clockwise {
		aside = -aside
	}
	heading, _ := geom.Polar(geom.Point{X: o.offset.X*ahead - o.offset.Y*aside, Y: o.offset.Y*ahead + o.offset.X*aside})
	return heading
}
