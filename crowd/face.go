package crowd

import (
	"fmt"

	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
)

// Face makes units turn to a target, at their turn rates, whenever they are not on their way: a turret
// tracks its prey while it holds. It moves nobody, and lasts until the target is gone, or the unit
// sets out, is stopped or is garrisoned. The zero Target ends it.
func (w *World) Face(target Target, ids ...UnitID) error {
	if err := w.checkTarget(target); err != nil && target != (Target{}) {
		return fmt.Errorf("crowd: face: %w", err)
	}
	return w.forEach(ids, func(u unit.Row) { w.setGaze(u, target.stored()) })
}

func (w *World) setGaze(u unit.Row, gaze unit.Order) {
	detail := w.units.DetailOf(u.Index)
	detail.Gaze = gaze
	w.units.SetDetail(u, detail)
}

func (w *World) wantedFacing(u unit.Row) fixmath.Angle {
	detail := w.units.DetailOf(u.Index)
	switch {
	case detail.Gaze.Kind.IsGiven():
		var goal group.Goal
		if w.groups.Locate(&goal, &detail.Gaze); goal.Lost {
			w.setGaze(u, unit.Order{})
		} else if to := goal.Nearest(u.At()).Sub(u.At()); to != (geom.Point{}) {
			return to.Vec().Angle()
		}
	case u.State != unit.Arrived:
	case u.Marks.Has(unit.Placed):
		return detail.Heading
	case u.Order.Options.Has(unit.Faces):
		return detail.Extras.Facing
	}
	return u.Facing
}
