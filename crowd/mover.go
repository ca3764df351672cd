package crowd

import (
	"github.com/fixnav/fixnav/internal/avoid"
	"github.com/fixnav/fixnav/internal/geom"
	"github.com/fixnav/fixnav/internal/nearby"
	"github.com/fixnav/fixnav/internal/probe"
)

// mover is one worker. It moves one unit at a time, and the files named after the rules of
// movement are its methods.
type mover struct {
	world *World
	turn

	probe     probe.Probe
	program   avoid.Program
	found     []int32
	segments  []geom.Segment
	walls     []nearWall
	obstacles []obstacle
	pushes    []push
	oncoming  nearby.Shortlist
	woken     []int32
	reports   []report
	cacheLine [64]byte //nolint:unused // keeps two movers' hot fields apart
}

// turn is what a mover knows about the unit that it is moving.
type turn struct {
	unit           row
	body           *body
	at             geom.Point
	radius, stride int64
	// member and pack are nil unless the unit has a target.
	member, pack *party

	// heading and left are the direction and the length of the way to the target. toAim is the
	// length of its first leg, and desire the velocity that the unit would take if it were alone.
	heading     avoid.Direction
	left, toAim int64
	desire      geom.Point

	// rank starts as the unit's own, and improves if it is pushed.
	rank rank
	// outward is the sum of the pushes out of a stack.
	outward                 geom.Point
	pushed, inStack, drifts bool
	traffic                 traffic
	touches                 touches
}

// move takes the unit at a place in the roster through one step.
func (m *mover) move(place int32) {
	w := m.world
	disc := &w.roster.grid.Discs[place]
	m.turn = turn{unit: w.row(disc.ID), body: &w.roster.bodies[place], at: disc.Centre(), radius: int64(disc.Radius)}
	m.stride = int64(m.body.stride)
	if m.body.pack != noPack {
		m.member, m.pack = w.parties.partyOf(disc.ID)
	}

	m.program.Reset()
	m.findWalls()
	m.guide()
	m.rank = m.ownRank()
	var velocity geom.Point
	if m.body.fixed {
		m.unit.Intent = spot{}
	} else {
		m.traffic.queued = coarse(m.left)
		m.meetNeighbours(place)
		m.pickLane()
		m.joinPack()
		m.circleTarget()
		m.skirt()
		preferred := m.smooth(m.giveWay(m.drive()))
		m.anticipate()
		velocity = m.solve(preferred)
	}
	m.advance(velocity)
	m.judge(velocity)
	m.restIfStill()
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
	u.Bearing = bearingOf(m.heading)
	m.at, *u.position, u.Velocity, u.Rank = to, spotOf(to), spotOf(velocity), m.rank
	if u.KnockTicks > 0 {
		if u.KnockTicks--; u.KnockTicks == 0 {
			u.Knock, u.Intent = spot{}, spot{}
		}
	}
}

// restIfStill puts a unit to sleep once a step would leave its row as it is.
func (m *mover) restIfStill() {
	u := &m.unit
	still := u.Velocity == spot{} && u.Intent == spot{} && u.KnockTicks == 0 && !u.Flags.has(jumped)
	if still && u.State != Moving && !m.pushed && !m.inStack && !m.drifts {
		u.Flags &^= awake
		u.Rank = lastRank
	}
}

func (m *mover) every(milliseconds int64) bool { return m.world.isDue(m.unit.index, milliseconds) }
