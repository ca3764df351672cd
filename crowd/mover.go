package crowd

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/motion/avoid"
	"github.com/fixnav/fixnav/internal/motion/nearby"
)

// mover is one worker. It moves one unit at a time, and the files named after the rules of
// movement are its methods.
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
	unit           row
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

// move takes the unit at a place in the roster through one step.
func (m *mover) move(place int32) {
	m.takeUp(place)
	attention := m.attention()
	if attention != coasting {
		m.look(attention)
	}
	var velocity geom.Point
	if preferred := m.preferred(); preferred != (geom.Point{}) && !m.body.fixed {
		m.findWalls()
		m.keepApart()
		velocity = m.solve(preferred)
	}
	m.advance(velocity)
	if attention != coasting {
		m.judge()
		m.restIfStill()
	}
}

// takeUp starts the turn of a unit.
func (m *mover) takeUp(place int32) {
	w := m.world
	disc := &w.roster.grid.Discs[place]
	w.point(&m.unit, disc.ID)
	m.place, m.body = place, &w.roster.bodies[place]
	m.at, m.radius, m.stride = disc.Centre(), int64(disc.Radius), int64(m.body.stride)
	m.exact, m.walled, m.walls = false, false, m.walls[:0]
	m.program.Reset()
}

// advance applies the step's velocity.
func (m *mover) advance(velocity geom.Point) {
	u := &m.unit
	to := m.at.Add(velocity)
	if !to.InWorld() { // only a flyer gets this far
		to, velocity = m.at, geom.Point{}
	}
	if u.Flags.has(jumping) {
		u.Flags = u.Flags&^jumping | jumped
	} else {
		u.Flags, u.Previous = u.Flags&^jumped, *u.position
	}
	m.face(velocity)
	if u.State == Moving && u.KnockTicks == 0 {
		m.noteHeadway(velocity)
	}
	m.at, *u.position, u.Velocity = to, spotOf(to), spotOf(velocity)
	if u.KnockTicks > 0 {
		if u.KnockTicks--; u.KnockTicks == 0 {
			u.Course, u.Intent, u.Queued = spot{}, spot{}, 0
		}
	}
}

// restIfStill puts a unit to sleep once it stands still, and nothing asks it to move.
func (m *mover) restIfStill() {
	u := &m.unit
	still := u.Velocity == spot{} && u.Intent == spot{} && u.KnockTicks == 0 && !u.Flags.has(jumped)
	if still && u.State != Moving && !m.pushed && !m.inStack && !m.drifts {
		u.Flags &^= awake
		u.Rank = lastRank
		m.findWalls() // fills their cache, or an army's first order would pay for that too
	}
}

// every reports whether it is the unit's turn for something that is done once in a time.
func (m *mover) every(milliseconds int64) bool { return m.world.isDue(m.unit.index, milliseconds) }
