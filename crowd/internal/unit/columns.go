// Package unit is the state of a crowd's units: their columns, their orders and their clock.
package unit

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/motion/nearby"
	"github.com/fixnav/fixnav/internal/path/land"
	"github.com/fixnav/fixnav/state"
)

// Columns is the state of all units, a row each. No value has padding, so that a snapshot
// is a bulk copy. Lengths are raw Q16 units, and velocities are raw units a tick.
type Columns struct {
	Status   []Status
	Position []Spot
	Traits   []Traits
	Tag      []uint64
	Motion   []Motion
	Order    []Order
	Progress []Progress
	// Details holds one Detail for each unit that is Detailed.
	Details state.Pool[Detail]
	// Later holds the queued orders; while a unit is suspended, all that it will resume.
	Later state.Pool[FullOrder]
	// Vacant lists the rows to reuse, last first.
	Vacant []int32
}

// Row is one unit's values in each column.
type Row struct {
	Index    int32
	Position *Spot
	Order    *Order
	*Status
	*Traits
	*Motion
	*Progress
}

// Row returns a row.
func (c *Columns) Row(i int32) (u Row) {
	c.Load(&u, i)
	return u
}

// Load aims u at a row. Hot loops use it, because a struct that is returned is built aside and then
// copied, which stalls the processor.
func (c *Columns) Load(u *Row, i int32) {
	u.Index, u.Position, u.Order = i, &c.Position[i], &c.Order[i]
	u.Status, u.Traits, u.Motion, u.Progress = &c.Status[i], &c.Traits[i], &c.Motion[i], &c.Progress[i]
}

// grow adds a vacant row, and returns its index.
func (c *Columns) grow() int32 {
	c.Status = append(c.Status, Status{})
	c.Position = append(c.Position, Spot{})
	c.Traits = append(c.Traits, Traits{})
	c.Tag = append(c.Tag, 0)
	c.Motion = append(c.Motion, Motion{})
	c.Order = append(c.Order, Order{})
	c.Progress = append(c.Progress, Progress{})
	c.Details.Resize(len(c.Status))
	c.Later.Resize(len(c.Status))
	return int32(len(c.Status) - 1)
}

// IDAt returns the handle of the unit in a row.
func (s *Status) IDAt(index int32) uint64 { return uint64(s.Generation)<<32 | uint64(index) }

// IndexOf returns the row of a living unit.
func (c *Columns) IndexOf(id uint64) (int32, bool) {
	if uint32(id) >= uint32(len(c.Status)) {
		return 0, false
	}
	status := c.Status[uint32(id)]
	return int32(id), status.Flags.Has(Alive) && status.Generation == uint32(id>>32)
}

// ID returns the unit's handle.
func (u *Row) ID() uint64 { return u.IDAt(u.Index) }

// At returns its position.
func (u *Row) At() geom.Point { return u.Position.Point() }

// Size returns its radius.
func (u *Row) Size() int64 { return int64(u.Radius) }

// WayLeft returns the length of its way, as far as it knows.
func (u *Row) WayLeft() int64 { return u.Aim.Point().Sub(u.At()).Length() + u.WayBeyond() }

// Flies reports whether it flies.
func (t *Traits) Flies() bool { return t.Flying != 0 }

// TakeRow returns a vacant row, which is then no longer listed.
func (c *Columns) TakeRow() int32 {
	if len(c.Vacant) == 0 {
		return c.grow()
	}
	index := c.Vacant[len(c.Vacant)-1]
	c.Vacant = c.Vacant[:len(c.Vacant)-1]
	return index
}

// Disc returns a unit as the grids hold it.
func (c *Columns) Disc(i int32) nearby.Disc {
	return nearby.Disc{X: c.Position[i].X, Y: c.Position[i].Y, Radius: c.Traits[i].Radius, ID: i}
}

// Agent returns what the ground needs to know of a unit, beside its radius.
func (t *Traits) Agent() land.Agent { return land.Agent{Profile: t.Profile, Keys: land.Keys(t.Keys)} }

// Meets reports whether two units are in each other's way at all.
func (t *Traits) Meets(other *Traits) bool {
	return t.Flying == other.Flying && t.Ignores>>other.Layer&(other.Ignores>>t.Layer)&1 == 0
}

// stuckSeconds is how long a unit makes no progress before others plan round it.
const stuckSeconds = 5

// Stands reports whether a unit is not about to leave its place.
func (c *Columns) Stands(i int32) bool {
	return c.Status[i].State != Moving || c.Traits[i].Speed == 0 || c.Progress[i].Vain >= stuckSeconds
}

// Bars reports whether a unit is terrain to another: it is not leaving, and that one cannot shove it.
func (c *Columns) Bars(i int32, u *Row) bool {
	t := &c.Traits[i]
	if i == u.Index || t.Radius == 0 || !c.Stands(i) || !t.Meets(u.Traits) {
		return false
	}
	if c.Status[i].State == Moving && t.Speed != 0 {
		return c.Order[i] != *u.Order
	}
	return c.Status[i].State == Holding || t.Speed == 0 || t.Resists>>u.Layer&1 != 0 || t.Priority > u.Priority
}
