package steer

import (
	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/route"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/motion/avoid"
	"github.com/fixnav/fixnav/internal/motion/kernel"
)

// mover is one worker. It moves one unit at a time: it gathers what the rules read, and applies what they decide.
type mover struct {
	scene *Scene
	timing
	turn

	guide       route.Guide
	program     avoid.Program
	neighbour   neighbour
	seen        kernel.View
	solo        group.Group
	found, near []int32
	walls       []nearWall
	contacts    kernel.Contacts
	headways    []indexedPlane
	obstacles   []obstacle
	pushes      []push
	oncoming    shortlist
	// woken, chasers and reports are what is left for the end of the step. chasers holds places.
	woken, chasers       []int32
	reports              []Report
	places, rows, groups kernel.Prefetcher
	cacheLine            [64]byte //nolint:unused // keeps two movers' hot fields apart
}

// turn is what a mover knows about the unit that it is moving.
type turn struct {
	unit           unit.Row
	body           *body
	at             geom.Point
	radius, stride int64
	place          int32
	// exact says that the unit takes its course without smoothing, walled that the walls have
	// been found, and done that its order has ended.
	exact, walled, done bool
	// heaped says that it is in a stack too deep to look at.
	heaped bool
	// surveyed says that it has met its neighbours, and so has listed those that are near.
	surveyed bool
	view
}

// view is what a unit finds when it looks. It is stale on the other ticks.
type view struct {
	// group is nil unless the unit has a target.
	group *group.Group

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
	// pushed says that it recedes from someone, drifts that its pack is being centred,
	// and watchful that it must stay awake for some other reason.
	pushed, shovedByMate, inStack, drifts, watchful bool

	// dawdles says that it waits for members who belong in front of it, and so makes way for them.
	dawdles bool

	// manoeuvres says that it brakes, or turns on the spot.
	manoeuvres bool

	traffic traffic
	touches touches
	// hands is the sum of the neighbours' skirts.
	hands int32
}

// move takes the unit at a place in the scene through one step.
func (m *mover) move(place int32) {
	m.takeUp(place)
	if m.unit.Mode() == unit.Knocked {
		m.moveKnocked()
		return
	}
	attention := m.attention()
	if attention == coasting {
		m.coast()
	} else {
		m.look(attention)
	}
	velocity := m.constrain(m.preferred())
	m.face(velocity)
	if m.unit.State == unit.Moving {
		m.noteHeadway(velocity)
	} else if m.inStack && m.isPenned(velocity) {
		velocity = geom.Point{}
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
	m.beginLook()
	m.desire, m.rank = u.Course.Point(), m.rankAs(urgent)
	if m.takeIn(looking) {
		u.Intent, u.Flags = u.Course, u.Flags&^(unit.Backing|unit.Skirting)
	}
	u.Rank, u.Bearing = uint64(m.rank), unit.Bearing{}
	m.advance(m.constrain(m.desire))
	if u.KnockTicks--; u.KnockTicks == 0 {
		if u.Course, u.Intent, u.Queued = (unit.Spot{}), (unit.Spot{}), 0; u.Order.Kind == unit.NoOrder {
			u.TakePost()
		}
	}
}

// constrain returns the velocity nearest to a preferred one that walls, contacts and the world's edge allow.
func (m *mover) constrain(preferred geom.Point) geom.Point {
	if preferred == (geom.Point{}) || m.body.isFixed() {
		return geom.Point{}
	}
	m.findWalls()
	if !m.heaped {
		m.keepApart()
	}
	if velocity := m.solve(preferred); m.at.Add(velocity).InWorld() { // only a flyer gets that far
		return velocity
	}
	return geom.Point{}
}

// takeUp starts the turn of a unit.
func (m *mover) takeUp(place int32) {
	disc := &m.scene.grid.Discs[place]
	m.scene.Units.Load(&m.unit, disc.ID)
	m.place, m.body = place, &m.scene.bodies[place]
	m.at, m.radius, m.stride = disc.Centre(), int64(disc.Radius), int64(m.body.Stride)
	m.exact, m.walled, m.done, m.heaped, m.walls = false, false, false, false, m.walls[:0]
	m.surveyed = false
	m.contacts.Clear()
	m.program.Reset()
}

// advance applies the step's velocity.
func (m *mover) advance(velocity geom.Point) {
	u := &m.unit
	if u.Flags.Has(unit.Jumping) {
		u.Flags = u.Flags&^unit.Jumping | unit.Jumped
	} else {
		u.Flags, u.Previous = u.Flags&^unit.Jumped, *u.Position
	}
	m.at = m.at.Add(velocity)
	*u.Position, u.Velocity = unit.SpotOf(m.at), unit.SpotOf(velocity)
}

// restIfStill puts a unit to sleep once it stands still, and nothing asks it to move.
func (m *mover) restIfStill() {
	u := &m.unit
	still := u.Velocity == unit.Spot{} && u.Intent == unit.Spot{} && !u.Flags.Has(unit.Jumped)
	if still && u.State != unit.Moving && !m.pushed && !m.inStack && !m.drifts && !m.watchful {
		u.Flags &^= unit.Awake
		u.Rank = uint64(lastRank)
		m.findWalls() // fills their cache, or an army's first order would pay for that too
	}
}

// every reports whether it is the unit's turn for something that is done once in a time. Turns
// are spread over the ticks. Each falls on a tick on which the unit looks.
func (m *mover) every(milliseconds int64) bool {
	look := uint32(m.lookTicks)
	return m.beat()%(max(uint32(m.clock.Ticks(milliseconds))/look, 1)*look) == 0
}

// beat is the tick by the unit's own count, which differs from its neighbours'.
func (m *mover) beat() uint32 { return uint32(m.scene.tick) + uint32(m.unit.Index) }
