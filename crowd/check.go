package crowd

import (
	"errors"
	"fmt"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/navmesh"
)

// checkState tests all that a step relies on in order not to panic, hang or overflow.
// It does not ask whether units are clear of the walls, which would cost as much as a step.
func (w *World) checkState() error {
	if len(w.units.Status) > MaxUnits {
		return fmt.Errorf("%d units", len(w.units.Status))
	}
	vacancies := 0
	var u unit.Row
	for i := range w.units.Status {
		w.units.Load(&u, int32(i))
		if !u.Flags.Has(unit.Alive) {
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
func (w *World) faultOf(u *unit.Row) string {
	route, later := w.units.Route.At(int(u.Index)), w.units.Later.At(int(u.Index))
	switch {
	case !u.Flags.Has(unit.Alive) && (u.Flags != 0 || *u.Order != unit.Order{} || *u.Progress != unit.Progress{} || len(route)+len(later) > 0):
		return "vacancy"
	case !inWorld(*u.Position) || !inWorld(u.Previous):
		return "position"
	case !inLimits(u.Traits):
		return "traits"
	case !isVelocity(u.Velocity) || !isVelocity(u.Intent) || !isVelocity(u.Course):
		return "motion"
	case !valid(u.Order):
		return "order"
	case !hasValidStatus(u):
		return "status"
	case !inWorld(u.Aim) || u.Beyond < 0 || u.Queued < 0 || u.Setback < 0:
		return "progress"
	case len(route) > routeWindow:
		return "route"
	}
	for _, waypoint := range route {
		if !inWorld(waypoint) {
			return "route"
		}
	}
	for i := range later {
		if !valid(&later[i]) {
			return "later order"
		}
	}
	return ""
}

func inWorld(s unit.Spot) bool { return within(s, geom.Limit-1) }

// isVelocity allows for rounding beyond the top speed.
func isVelocity(s unit.Spot) bool { return within(s, (MaxSpeed+1)*geom.One) }

func within(s unit.Spot, limit int32) bool {
	return uint32(s.X+limit) <= uint32(2*limit) && uint32(s.Y+limit) <= uint32(2*limit)
}

func inLimits(t *unit.Traits) bool {
	return uint32(t.Radius) <= navmesh.MaxRadius*geom.One && uint32(t.Speed) <= MaxSpeed*geom.One &&
		uint32(t.Acceleration) <= MaxAcceleration*geom.One && uint32(t.TurnRate) <= MaxTurnRate*geom.One &&
		t.Layer <= MaxLayer && t.Flying <= 1
}

func valid(o *unit.Order) bool {
	return o.Kind <= unit.ToBuilding && uint32(o.Range) <= MaxRange*geom.One &&
		(o.Kind != unit.ToPoint || inWorld(o.Target)) && (o.Kind != unit.Steer || isVelocity(o.Target))
}

// hasValidStatus reports whether the state and the flags go with the order.
func hasValidStatus(u *unit.Row) bool {
	switch kind := u.Order.Kind; {
	case u.Flags.Has(unit.Alive) && u.Generation == 0, u.Flags.Has(unit.Ordered) && (!kind.Travels() || u.Flies()):
		return false
	case u.Flags.Has(unit.OnField) && (kind.Surrounds() || u.State != unit.Moving):
		return false
	case !kind.Travels():
		return u.State == kind.FirstState()
	}
	return u.State == unit.Moving || u.State.Settled()
}

// checkVacancies tests that the list has each vacant row once.
func (w *World) checkVacancies(vacancies int) error {
	if vacancies != len(w.units.Vacant) {
		return fmt.Errorf("%d vacant rows, of which %d are listed", vacancies, len(w.units.Vacant))
	}
	if vacancies == 0 {
		return nil
	}
	listed := resized(w.checking, len(w.units.Status))
	w.checking = listed
	clear(listed)
	for _, index := range w.units.Vacant {
		if uint32(index) >= uint32(len(listed)) || listed[index] || w.units.Status[index].Flags.Has(unit.Alive) {
			return errors.New("vacant: a row is listed twice, or is not vacant")
		}
		listed[index] = true
	}
	return nil
}
