package crowd

import (
	"errors"
	"fmt"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/navmesh"
)

// checkState tests all that a step relies on in order not to panic, hang or overflow.
// It does not ask whether units are clear of the walls, which would cost as much as a step.
func (w *World) checkState() error {
	if len(w.status) > MaxUnits {
		return fmt.Errorf("%d units", len(w.status))
	}
	vacancies := 0
	var u row
	for i := range w.status {
		w.point(&u, int32(i))
		if !u.Flags.has(alive) {
			vacancies++
		}
		if fault := w.faultOf(&u); fault != "" {
			return fmt.Errorf("units[%d]: bad %s", i, fault)
		}
	}
	if err := w.checkVacancies(vacancies); err != nil {
		return err
	}
	for i := range w.goalSets.generation {
		if goals := w.goalSets.goals.At(i); len(goals) > 0 {
			if err := checkGoals(goals); err != nil {
				return fmt.Errorf("fields[%d]: %w", i, err)
			}
		}
	}
	if int64(w.events.published) > int64(len(w.events.list)) {
		return fmt.Errorf("%d of %d events published", w.events.published, len(w.events.list))
	}
	if a := w.account; a.Debt < 0 || a.Debt > 1<<60 || a.Next < 0 || a.Next > MaxUnits {
		return fmt.Errorf("planner %+v", a)
	}
	return nil
}

// faultOf names the first part of a row that cannot be, or returns "".
func (w *World) faultOf(u *row) string {
	route, later := w.route.At(int(u.index)), w.later.At(int(u.index))
	switch {
	case !u.Flags.has(alive) && (u.Flags != 0 || *u.order != order{} || *u.progress != progress{} || len(route)+len(later) > 0):
		return "vacancy"
	case !u.position.inWorld() || !u.Previous.inWorld():
		return "position"
	case !u.inLimits():
		return "traits"
	case !u.Velocity.isVelocity() || !u.Intent.isVelocity() || !u.Course.isVelocity():
		return "motion"
	case !u.order.valid():
		return "order"
	case !u.hasValidStatus():
		return "status"
	case !u.Aim.inWorld() || u.Beyond < 0 || u.Queued < 0 || u.Setback < 0:
		return "progress"
	case len(route) > routeWindow:
		return "route"
	}
	for _, waypoint := range route {
		if !waypoint.inWorld() {
			return "route"
		}
	}
	for i := range later {
		if !later[i].valid() {
			return "later order"
		}
	}
	return ""
}

func (s spot) inWorld() bool { return s.within(geom.Limit - 1) }

// isVelocity allows for rounding beyond the top speed.
func (s spot) isVelocity() bool { return s.within((MaxSpeed + 1) * geom.One) }

func (s spot) within(limit int32) bool {
	return uint32(s.X+limit) <= uint32(2*limit) && uint32(s.Y+limit) <= uint32(2*limit)
}

func (t *traits) inLimits() bool {
	return uint32(t.Radius) <= navmesh.MaxRadius*geom.One && uint32(t.Speed) <= MaxSpeed*geom.One &&
		uint32(t.Acceleration) <= MaxAcceleration*geom.One && uint32(t.TurnRate) <= MaxTurnRate*geom.One &&
		t.Layer <= MaxLayer && t.Flying <= 1
}

func (o *order) valid() bool {
	return o.Kind <= toBuilding && uint32(o.Range) <= MaxRange*geom.One &&
		(o.Kind != toPoint || o.Target.inWorld()) && (o.Kind != steering || o.Target.isVelocity())
}

// hasValidStatus reports whether the state and the flags go with the order.
func (u *row) hasValidStatus() bool {
	switch kind := u.order.Kind; {
	case u.Flags.has(alive) && u.Generation == 0, u.Flags.has(ordered) && (!kind.travels() || u.flies()):
		return false
	case u.Flags.has(onField) && (kind.surrounds() || u.State != Moving):
		return false
	case kind == noOrder:
		return u.State == Idle
	case kind == holding:
		return u.State == Holding
	case kind == steering:
		return u.State == Moving
	}
	return u.State == Moving || u.State.settled()
}

// checkVacancies tests that the list has each vacant row once.
func (w *World) checkVacancies(vacancies int) error {
	if vacancies != len(w.vacant) {
		return fmt.Errorf("%d vacant rows, of which %d are listed", vacancies, len(w.vacant))
	}
	if vacancies == 0 {
		return nil
	}
	listed := resized(w.checking, len(w.status))
	w.checking = listed
	clear(listed)
	for _, index := range w.vacant {
		if uint32(index) >= uint32(len(listed)) || listed[index] || w.status[index].Flags.has(alive) {
			return errors.New("vacant: a row is listed twice, or is not vacant")
		}
		listed[index] = true
	}
	return nil
}
