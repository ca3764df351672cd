package crowd

import (
	"fmt"

	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/motion/nearby"
)

// Cause is why a unit is not getting on with its orders.
type Cause uint8

// The causes of a Delay. Zero is none: the unit is on its way, has arrived, or has no order.
const (
	// NoWay is a target that walls cut off.
	NoWay Cause = iota + 1
	// AwaitsPlan is a unit that waits for its turn with the planner.
	AwaitsPlan
	// HeldUp is a unit that others are in the way of, or that finds no place at its target.
	HeldUp
	// Immobile is a unit that has an order, but has no speed, or is knocked, buried or in a garrison.
	Immobile
	// AwaitsGame is a unit that has arrived and waits for Proceed, or has no order until Resume.
	AwaitsGame
)

// String returns words for a tooltip, such as "held up".
func (c Cause) String() string {
	if c > AwaitsGame {
		return fmt.Sprintf("Cause(%d)", uint8(c))
	}
	return [...]string{"none", "no way", "waiting for a plan", "held up", "immobile", "waiting for the game"}[c]
}

// Delay says why a unit is not moving.
type Delay struct {
	Cause Cause
	// By is the nearest unit ahead of one that is HeldUp. It may be zero.
	By UnitID
}

// Delay returns why a unit is not getting on with its orders, for tools and tooltips. It is zero for a dead handle.
func (w *World) Delay(id UnitID) Delay {
	index, ok := w.indexOf(id)
	if !ok {
		return Delay{}
	}
	u := w.units.Row(index)
	switch given := u.Order.Kind.IsGiven(); {
	case !given && u.Flags.Has(unit.Suspended), u.State == unit.Arrived && u.Order.Options.Has(unit.Waits):
		return Delay{Cause: AwaitsGame}
	case !given || u.State == unit.Arrived || w.units.IsOnLink(index):
	case u.Speed == 0 || u.IsKnocked() || u.Flags.Has(unit.Buried) || !u.Flags.Has(unit.Present):
		return Delay{Cause: Immobile}
	case u.Flags.Has(unit.Ordered) && !u.Marks.Has(unit.Carried):
		return Delay{Cause: AwaitsPlan}
	case u.State == unit.Blocked && !u.Flags.Has(unit.Waiting):
		return Delay{Cause: NoWay}
	case u.Flags.Has(unit.Waiting) || int64(u.Stall) >= w.clock.Ticks(250):
		if by := w.obstacleOf(&u); by != 0 || u.Flags.Has(unit.Waiting) {
			return Delay{HeldUp, by}
		}
	}
	return Delay{}
}

// obstacleOf returns the nearest unit ahead of another.
func (w *World) obstacleOf(u *unit.Row) UnitID {
	ahead := u.Aim.Point().Sub(u.At())
	if u.State != unit.Moving {
		var goal group.Goal
		w.groups.Locate(&goal, u.Order)
		ahead = goal.Nearest(u.At()).Sub(u.At())
	}
	id, _ := w.least(w.borrowNear(u.At(), 3*u.Size()+w.clock.Stride(u.Speed)), nil, func(disc nearby.Disc) (int64, bool) {
		offset := disc.Centre().Sub(u.At())
		return offset.Length() - int64(disc.Radius), offset.Dot(ahead) > 0 && u.Meets(&w.units.Traits[disc.ID])
	})
	return id
}
