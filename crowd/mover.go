package crowd

import (
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/motion/avoid"
	"github.com/fixnav/fixnav/internal/motion/nearby"
)

// mover is one worker. It moves one unit at a time, and the rules of movement are its methods.
type mover struct {
	world *World
	turn

	probe     probe.Probe
	program   avoid.Program
	neighbour neighbour
	found     []int32
	segments  []geom.Segment
	walls     []nearWall
	obstacles []obstacle
	pushes    []push
	oncoming  nearby.Shortlist
	woken     []int32
	reports   []report
	// warmed keeps the compiler from dropping the reads of warm.
	warmed    int32
	cacheLine [64]byte //nolint:unused // keeps two movers' hot fields apart
}

// turn is what a mover knows about the unit that it is moving.
type turn struct {
	unit           unit.Row
	body           *body
	at             geom.Point
	radius, stride int64
	place          int32
	// exact says that the unit takes its course without smoothing.
	exact bool
	// walled says that the walls have been found.
	walled bool
	view
}

// view is what a unit finds when it looks. It is stale on the other ticks.
type view struct {
	// glances says that it takes no notice of its neighbours.
	glances bool
	// pack is nil unless the unit has a target.
	pack *pack

	// heading and left are the direction and the length of the way to the target. toAim is the
	// length of its first leg, and desire the velocity that the unit would take if it were alone.
	heading     geom.Direction
	left, toAim int64
	desire      geom.Point

	// rank starts as the unit's own, and improves if it is pushed.
	rank rank
	// outward is the sum of the pushes out of a stack, and depth that of their lengths.
	outward geom.Point
	depth   int64
	// pushed says that it recedes from someone, and drifts that its pack is being centred.
	pushed, shovedByMate, inStack, drifts bool

	traffic traffic
	touches touches
}

// move takes the unit at a place in the scene through one step.
func (m *mover) move(place int32) {
	m.takeUp(place)
	if m.unit.Mode() == unit.Knocked {
		m.moveKnocked()
		return
	}
	attention := m.attention()
	if attention != coasting {
		m.look(attention)
	}
	velocity := m.constrain(m.preferred())
	m.face(velocity)
	if m.unit.State == unit.Moving {
		m.noteHeadway(velocity)
	}
	m.advance(velocity)
	if attention != coasting {
		m.judge()
		m.restIfStill()
	}
}

// moveKnocked throws a unit along its course. It shoves others, and follows no rule but the hard ones.
func (m *mover) moveKnocked() {
	u := &m.unit
	m.beginLook(looking)
	m.desire, m.rank = u.Course.Point(), m.rankAs(urgent)
	if m.takeIn() {
		m.endSkirting()
		u.Intent, u.Flags = u.Course, u.Flags&^unit.Backing
	}
	u.Rank, u.Bearing = uint64(m.rank), unit.Bearing{}
	m.advance(m.constrain(m.desire))
	if u.KnockTicks--; u.KnockTicks == 0 {
		u.Course, u.Intent, u.Queued = unit.Spot{}, unit.Spot{}, 0
		m.judge()
		m.restIfStill()
	}
}

// constrain returns the velocity nearest to a preferred one that walls, contacts and the world's edge allow.
func (m *mover) constrain(preferred geom.Point) geom.Point {
	if preferred == (geom.Point{}) || m.body.fixed {
		return geom.Point{}
	}
	m.findWalls()
	m.keepApart()
	if velocity := m.solve(preferred); m.at.Add(velocity).InWorld() { // only a flyer gets that far
		return velocity
	}
	return geom.Point{}
}

// takeUp starts the turn of a unit.
func (m *mover) takeUp(place int32) {
	w := m.world
	disc := &w.scene.grid.Discs[place]
	w.units.Load(&m.unit, disc.ID)
	m.place, m.body = place, &w.scene.bodies[place]
	m.at, m.radius, m.stride = disc.Centre(), int64(disc.Radius), int64(m.body.stride)
	m.exact, m.walled, m.walls = false, false, m.walls[:0]
	m.program.Reset()
}

// advance applies the step's velocity.
func (m *mover) advance(velocity geom.Point) {
	u := &m.unit
	to := m.at.Add(velocity)
	if u.Flags.Has(unit.Jumping) {
		u.Flags = u.Flags&^unit.Jumping | unit.Jumped
	} else {
		u.Flags, u.Previous = u.Flags&^unit.Jumped, *u.Position
	}
	m.at, *u.Position, u.Velocity = to, unit.SpotOf(to), unit.SpotOf(velocity)
}

// restIfStill puts a unit to sleep once it stands still, and nothing asks it to move.
func (m *mover) restIfStill() {
	u := &m.unit
	still := u.Velocity == unit.Spot{} && u.Intent == unit.Spot{} && !u.Flags.Has(unit.Jumped)
	if still && u.State != unit.Moving && !m.pushed && !m.inStack && !m.drifts {
		u.Flags &^= unit.Awake
		u.Rank = uint64(lastRank)
		m.findWalls() // fills their cache, or an army's first order would pay for that too
	}
}

// every reports whether it is the unit's turn for something that is done once in a time.
func (m *mover) every(milliseconds int64) bool { return m.world.isDue(m.unit.Index, milliseconds) }
