package crowd

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/slab"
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
	for i := range w.groups.Sets.Generation {
		if goals := w.groups.Sets.Goals.At(i); len(goals) > 0 {
			if err := checkGoals(goals); err != nil {
				return fmt.Errorf("fields[%d]: %w", i, err)
			}
		}
	}
	if int64(w.events.published) > int64(len(w.events.list)) {
		return fmt.Errorf("%d of %d events published", w.events.published, len(w.events.list))
	}
	if a := w.planner.Account; a.Debt < 0 || a.Debt > 1<<60 || a.Next < 0 || a.Next > MaxUnits {
		return fmt.Errorf("planner %+v", a)
	}
	for _, edit := range w.terrain.Edits {
		if !edit.Box.Low.InWorld() || !edit.Box.High.InWorld() {
			return fmt.Errorf("edit %+v", edit)
		}
	}
	for i := range w.groups.Formations.Len() {
		if slices.ContainsFunc(w.groups.Formations.At(i), func(s unit.Spot) bool { return !s.Within(MaxSlotOffset * geom.One) }) {
			return fmt.Errorf("formations[%d]: bad slots", i)
		}
	}
	return w.planner.Table.Check()
}

// faultOf names the first part of a row that cannot be, or returns "".
func (w *World) faultOf(u *unit.Row) string {
	details, later := w.units.Details.At(int(u.Index)), w.units.Later.At(int(u.Index))
	switch {
	case !u.Flags.Has(unit.Alive) && (u.Flags != 0 || *u.Order != unit.Order{} || *u.Progress != unit.Progress{} || len(later) > 0):
		return "vacancy"
	case !u.Position.InWorld() || !u.Previous.InWorld():
		return "position"
	case !inLimits(u.Traits) || !w.hasProfile(u.Profile):
		return "traits"
	case !isVelocity(u.Velocity) || !isVelocity(u.Intent) || !isVelocity(u.Course):
		return "motion"
	case !w.isValid(u.Order):
		return "order"
	case !hasValidStatus(u):
		return "status"
	case !u.Aim.InWorld() || u.Beyond < 0 || u.Queued < 0 || u.Best < 0 || u.Lane < -unit.MaxLane || u.Lane > unit.MaxLane ||
		u.Marks.Has(unit.Placed) && u.Order.Formation == 0:
		return "progress"
	case !w.planner.Table.Holds(u.Route) || u.Route != 0 && (u.State != unit.Moving || !u.Order.Kind.Travels()):
		return "route"
	case len(details) > 1 || (len(details) == 1) != u.Flags.Has(unit.Detailed) || len(details) == 0 && u.Order.Formation != 0,
		len(details) == 1 && !w.isValidDetail(&details[0]):
		return "detail"
	}
	for i := range later {
		if !w.isValid(&later[i].Order) || later[i].Order.Kind == unit.ToPost || !w.isValidExtras(&later[i].Extras) {
			return "later order"
		}
	}
	return ""
}

func (w *World) isValidDetail(d *unit.Detail) bool {
	return d.Slot.InWorld() && d.Place.InWorld() && d.Transit.To.InWorld() && w.isValidExtras(&d.Extras) && w.isValid(&d.Gaze)
}

func (w *World) isValidExtras(e *unit.Extras) bool {
	return uint32(e.Width) <= MaxSlotOffset*geom.One && w.hasProfile(e.Sight)
}

func (w *World) hasProfile(profile uint8) bool {
	return profile == 0 || w.query.CheckAgent(navmesh.Agent{Profile: navmesh.ProfileID(profile)}) == nil
}

// isVelocity allows for rounding beyond the top speed.
func isVelocity(s unit.Spot) bool { return s.Within((MaxSpeed + 1) * geom.One) }

func inLimits(t *unit.Traits) bool {
	return uint32(t.Radius) <= navmesh.MaxRadius*geom.One && uint32(t.Speed) <= MaxSpeed*geom.One &&
		uint32(t.Acceleration) <= MaxAcceleration*geom.One && uint32(t.TurnRate) <= MaxTurnRate*geom.One &&
		t.Layer <= MaxLayer && t.Flying <= 1
}

func (w *World) isValid(o *unit.Order) bool {
	return o.Kind <= unit.ToPost && uint32(o.Range) <= MaxRange*geom.One &&
		(o.Kind.IsHandle() || o.Target.InWorld()) && (o.Kind != unit.Steer || isVelocity(o.Target)) &&
		(o.Kind.IsGiven() || o.Options == 0 && o.Range == 0) &&
		(o.Formation == 0 || o.Kind == unit.ToPoint && o.Range == 0 && w.hasFormation(Formation(o.Formation)))
}

// hasValidStatus reports whether the state and the flags go with the order.
func hasValidStatus(u *unit.Row) bool {
	switch kind := u.Order.Kind; {
	case u.Flags.Has(unit.Alive) && u.Generation == 0, u.Flags.Has(unit.Asking|unit.Waiting) && !kind.Travels(),
		u.Flags&(unit.Present|unit.Awake) != unit.Present|unit.Awake && u.Route != 0,
		u.Flags.Has(unit.Waiting) && u.State != unit.Blocked, u.Flags.Has(unit.Asking) && u.State == unit.Arrived,
		u.Flags.Has(unit.Ordered|unit.HeldUp) && u.State != unit.Moving, kind == unit.ToPost && u.State != unit.Moving:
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
	listed := slab.Resized(w.checking, len(w.units.Status))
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
