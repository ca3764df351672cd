// Package unit is the state of a crowd's units: their columns, their orders and their clock.
package unit

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/motion/nearby"
	"github.com/fixnav/fixnav/state"
)

// Columns is the state of all units, a row each. No value has padding, so that a snapshot
// is a bulk copy. Lengths are raw Q16 units, and velocities are raw units a tick.
type Columns struct {
	Status   []Status
	Position []Spot
	Traits   []Traits
	Motion   []Motion
	Order    []Order
	Progress []Progress
	// Route holds the waypoints that follow progress.Aim.
	Route state.Pool[Spot]
	// Later holds the queued orders; while a unit is suspended, all that it will resume.
	Later state.Pool[Order]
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

// Grow adds a vacant row, and returns its index.
func (c *Columns) Grow() int32 {
	c.Status = append(c.Status, Status{})
	c.Position = append(c.Position, Spot{})
	c.Traits = append(c.Traits, Traits{})
	c.Motion = append(c.Motion, Motion{})
	c.Order = append(c.Order, Order{})
	c.Progress = append(c.Progress, Progress{})
	c.Route.Resize(len(c.Status))
	c.Later.Resize(len(c.Status))
	return int32(len(c.Status) - 1)
}

// IDAt returns the handle of the unit in a row.
func (s *Status) IDAt(index int32) uint64 { return uint64(s.Generation)<<32 | uint64(index) }

// ID returns the unit's handle.
func (u *Row) ID() uint64 { return u.IDAt(u.Index) }

// At returns its position.
func (u *Row) At() geom.Point { return u.Position.Point() }

// Size returns its radius.
func (u *Row) Size() int64 { return int64(u.Radius) }

// Flies reports whether it flies.
func (t *Traits) Flies() bool { return t.Flying != 0 }

// TakeRow returns a vacant row, which is then no longer listed.
func (c *Columns) TakeRow() int32 {
	if len(c.Vacant) == 0 {
		return c.Grow()
	}
	index := c.Vacant[len(c.Vacant)-1]
	c.Vacant = c.Vacant[:len(c.Vacant)-1]
	return index
}

// Disc returns a unit as the grids hold it.
func (c *Columns) Disc(i int32) nearby.Disc {
	return nearby.Disc{X: c.Position[i].X, Y: c.Position[i].Y, Radius: c.Traits[i].Radius, ID: i}
}
