package crowd

import (
	"cmp"
	"fmt"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/navmesh"
)

// Stop discards the units' orders, suspended ones too, and leaves them idle.
// Here and in every call for many units, dead handles are reported by a *DeadError.
func (w *World) Stop(ids ...UnitID) error {
	return w.forEach(ids, func(u unit.Row) {
		w.forgetLater(u)
		w.switchTo(u, unit.FullOrder{})
		w.setGaze(u, unit.Order{})
	})
}

// Hold stops units dead, and makes them terrain: nobody shoves them, and paths lead round them.
// It discards their orders unless those are suspended. Any order, or Stop, ends it.
func (w *World) Hold(ids ...UnitID) error { return w.command(unit.Order{Kind: unit.Hold}, ids) }

// Steer drives units at a velocity, in world units a second, until they are told otherwise.
// They keep to their top speed, slide along walls and avoid others, but plan nothing.
// It discards their orders unless those are suspended.
func (w *World) Steer(velocity fixmath.Vec2, ids ...UnitID) error {
	if err := checkVelocity(velocity); err != nil {
		return fmt.Errorf("crowd: steer: %w", err)
	}
	return w.command(unit.Order{Kind: unit.Steer, Target: w.clock.PerTick(velocity)}, ids)
}

func (w *World) command(o unit.Order, ids []UnitID) error {
	return w.forEach(ids, func(u unit.Row) {
		if !u.Flags.Has(unit.Suspended) {
			w.forgetLater(u)
		}
		w.switchTo(u, unit.FullOrder{Order: o})
	})
}

func checkVelocity(velocity fixmath.Vec2) error {
	if !geom.FromVec(velocity).InWorld() || velocity.Length().Greater(fixmath.Int(MaxSpeed)) {
		return fmt.Errorf("velocity %v is %w: want a speed of at most %d", velocity, navmesh.ErrOutOfRange, MaxSpeed)
	}
	return nil
}

// MaxKnockTicks bounds the length of a Knock.
const MaxKnockTicks = 1<<16 - 1

// Knock throws a unit. The zero value ends one that is under way.
type Knock struct {
	// Velocity is in world units a second, and may exceed the unit's top speed. With none, it is a stun.
	Velocity fixmath.Vec2
	// Ticks is the number of steps that it lasts.
	Ticks int
}

// Knock throws units back, holders too. They slide along walls, shove or are stopped by other
// units, keep their facing, and then go on with their orders. It does not reach into a garrison.
func (w *World) Knock(knock Knock, ids ...UnitID) error {
	if err := cmp.Or(checkVelocity(knock.Velocity), checkCount("ticks", knock.Ticks, MaxKnockTicks)); err != nil {
		return fmt.Errorf("crowd: knock: %w", err)
	}
	return w.forEach(ids, func(u unit.Row) {
		if u.Flags.Has(unit.Present) {
			u.Course, u.KnockTicks, u.Queued = w.clock.PerTick(knock.Velocity), uint16(knock.Ticks), 0
			u.Flags |= unit.Awake
		}
	})
}

func checkCount(name string, count, limit int) error {
	if count < 0 || count > limit {
		return fmt.Errorf("%d %s is %w: want 0 to %d", count, name, navmesh.ErrOutOfRange, limit)
	}
	return nil
}

// Teleport puts a unit at a point, or at the nearest where it fits. It keeps its orders.
// This is also how a unit leaves a garrison.
func (w *World) Teleport(id UnitID, to fixmath.Vec2) error {
	u, err := w.living(id)
	if err != nil {
		return err
	}
	if err := navmesh.CheckPoint(to); err != nil {
		return fmt.Errorf("crowd: teleport unit %v: %w", id, err)
	}
	at, err := w.placeFor(u.Traits, geom.FromVec(to))
	if err != nil {
		return fmt.Errorf("crowd: teleport unit %v: %w", id, err)
	}
	w.leaveLink(u)
	u.Flags |= unit.Present
	w.jump(u, at)
	return nil
}

// jump puts a unit at a clear point, at a standstill.
func (w *World) jump(u unit.Row, to geom.Point) {
	if !u.Flags.Has(unit.Jumping) {
		u.Previous = *u.Position
	}
	*u.Position, u.Velocity, u.Intent, u.Queued = unit.SpotOf(to), unit.Spot{}, unit.Spot{}, 0
	u.Flags = u.Flags&^unit.Buried | unit.Jumping | unit.Awake
	w.finder.Note(&w.units, u.Index)
	u.Reconsider()
}

// Garrison takes units off the map and discards their orders. They keep their handles and
// settings, and Teleport brings them back. Those sent to them get a TargetLost event.
func (w *World) Garrison(ids ...UnitID) error {
	return w.forEach(ids, func(u unit.Row) {
		w.leaveLink(u)
		w.forgetLater(u)
		w.units.Begin(u, unit.FullOrder{})
		w.setGaze(u, unit.Order{})
		*u.Motion = unit.Motion{Rank: unit.LastRank, Previous: *u.Position, Facing: u.Facing}
		u.Flags = unit.Alive
		w.finder.Note(&w.units, u.Index)
	})
}
