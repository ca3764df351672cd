package crowd

import (
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/state"
)

// columns is the state of all units, a row each. No value has padding, so that a snapshot
// is a bulk copy. Lengths are raw Q16 units, and velocities are raw units a tick.
type columns struct {
	status   []status
	position []spot
	traits   []traits
	motion   []motion
	order    []order
	progress []progress
	// route holds the waypoints that follow progress.Aim.
	route state.Pool[spot]
	// later holds the queued orders; while a unit is suspended, all that it will resume.
	later state.Pool[order]
	// vacant lists the rows to reuse, last first.
	vacant []int32
}

// spot is a packed geom.Point.
type spot struct {
	X, Y int32 `state:"num"`
}

func spotOf(p geom.Point) spot { return spot{int32(p.X), int32(p.Y)} }

func (s spot) point() geom.Point { return geom.Point{X: int64(s.X), Y: int64(s.Y)} }

// status is all that a step reads of a unit that sleeps far from any other.
type status struct {
	Generation uint32
	Flags      flags
	State      State
	// Patience counts the times that the unit was shoved off its goal under this order,
	// and the seconds for which it has pressed on its pack.
	Patience uint8
}

type flags uint16

const (
	present   flags = 1 << iota // on the map: alive, and not in a garrison
	alive                       // the row is not vacant
	awake                       // the step must move it, or find that it may sleep
	jumping                     // was put somewhere since the last step
	jumped                      // was put somewhere before the last step
	suspended                   // its later orders wait for Resume
	buried                      // under a building, with no room anywhere else
	bursting                    // overlapped another when it last looked
	backing                     // steps back out of a jam
	needsPlan                   // waits for the planner
	onField                     // takes its waypoints from a shared field

	ordered = needsPlan | onField // the flags that belong to an order
)

func (f flags) has(some flags) bool { return f&some != 0 }

// traits is a checked UnitDef.
type traits struct {
	Tag uint64
	// Speed, Acceleration and TurnRate are a second's, as they were given.
	Radius, Speed, Acceleration, TurnRate int32 `state:"num"`
	Ignores, Resists                      Layers
	Layer, Priority                       uint8
	// Flying is 0 or 1, in two bytes so that the struct has no padding.
	Flying uint16
}

type motion struct {
	// Rank is the unit's own, or a better one that it inherited on the last step.
	Rank     rank
	Previous spot
	Velocity spot
	// Intent is the velocity it would take if nobody were in the way but those it yields to.
	Intent spot
	// Course is the velocity that it picked at its last look, or that of its knock.
	Course     spot
	KnockTicks uint16
	// Bearing is the heading of its way on the last step.
	Bearing bearing
	Facing  fixmath.Angle
}

// progress is how far a unit has got with its order.
type progress struct {
	// Aim is the next waypoint. For a settled unit it is where it came to rest.
	Aim spot
	// Beyond is the length of the way from Aim on, in coarse units.
	Beyond int32
	// Queued is the way left by the rule of queues, in coarse units. Zero makes the unit look on the next step.
	Queued int32
	// Setback is how far the unit has been pushed back, less what it has regained.
	Setback int32 `state:"num"`
	// Stall grows on each tick without headway, and shrinks on the others.
	Stall uint16
	Marks marks
}

// coarseShift turns raw lengths into those of 1/128 world unit, so that any way fits 32 bits.
const coarseShift = 9

func coarse(length int64) int32 { return int32(min(length>>coarseShift, 1<<31-1)) }

func (p *progress) beyond() int64 { return int64(p.Beyond) << coarseShift }

type marks uint16

const (
	planned    marks = 1 << iota // the way left is known and no longer a guess; or the holder is terrain
	direct                       // heads straight for the target, wherever it is now
	whole                        // the last stored waypoint ends the way
	partial                      // the way ends short of the target
	detour                       // a holder is in the way, so the next plan must see holders
	detoured                     // the plan was made because of a holder
	promoted                     // was pushed back too far
	returning                    // had settled, and was shoved away
	wasBlocked                   // and it had settled as blocked
	rivalled                     // has met a unit whose goal is too near to its own for both
	pressing                     // touches its pack, but is too far out to settle
	skirting                     // goes round units that it cannot shove
	circling                     // goes round its target, looking for a place
	clockwise                    // the way that it skirts, or backs off
	wedging                      // has been round, and now shoves its mates
	crowded                      // found no place at its target
)

func (m marks) has(some marks) bool { return m&some != 0 }

// row is one unit's values in each column.
type row struct {
	index    int32
	position *spot
	order    *order
	*status
	*traits
	*motion
	*progress
}

func (c *columns) row(i int32) (u row) {
	c.point(&u, i)
	return u
}

// point aims u at a row. Hot loops use it, because a struct that is returned is built aside and then
// copied, which stalls the processor.
func (c *columns) point(u *row, i int32) {
	u.index, u.position, u.order = i, &c.position[i], &c.order[i]
	u.status, u.traits, u.motion, u.progress = &c.status[i], &c.traits[i], &c.motion[i], &c.progress[i]
}

// grow adds a vacant row, and returns its index.
func (c *columns) grow() int32 {
	c.status = append(c.status, status{})
	c.position = append(c.position, spot{})
	c.traits = append(c.traits, traits{})
	c.motion = append(c.motion, motion{})
	c.order = append(c.order, order{})
	c.progress = append(c.progress, progress{})
	c.route.Resize(len(c.status))
	c.later.Resize(len(c.status))
	return int32(len(c.status) - 1)
}

func (s *status) idAt(index int32) UnitID { return UnitID(s.Generation)<<32 | UnitID(index) }

func (u *row) id() UnitID { return u.idAt(u.index) }

func (u *row) at() geom.Point { return u.position.point() }

func (u *row) radius() int64 { return int64(u.Radius) }

func (t *traits) flies() bool { return t.Flying != 0 }
