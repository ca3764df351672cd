package crowd

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
)

// DropCaches forgets everything that is not state.
func (w *World) DropCaches() {
	w.terrain.DropCaches()
	w.groups.DropCaches()
	w.planner.DropCaches()
	w.scene.Start(w.clock, 1)
	w.finder = unit.Finder{}
}

// Awake returns the number of units that the next step will move, look at or plan for.
func (w *World) Awake() (count int) {
	for _, status := range w.units.Status {
		if status.Flags.Has(unit.Present) && status.Flags.Has(unit.Awake|unit.Ordered) {
			count++
		}
	}
	return count
}

// IsAstir reports whether any unit is on its way, or has moved on the last step.
func (w *World) IsAstir() bool {
	for i, status := range w.units.Status {
		if status.Flags.Has(unit.Present) && (status.State == unit.Moving || w.units.Motion[i].Velocity != unit.Spot{}) {
			return true
		}
	}
	return false
}

// Work returns what the planner spent on the last step.
func (w *World) Work() int64 { return w.planner.Spent }

// FieldsBuilt returns how many flow fields the planner has built.
func (w *World) FieldsBuilt() int { return w.planner.Fields }

// Routes returns the number of routes that units are on.
func (w *World) Routes() int {
	used := map[int32]bool{0: true}
	for _, progress := range w.units.Progress {
		used[progress.Route] = true
	}
	return len(used) - 1
}

// Slot returns a unit's offset in its formation, forwards and to the left.
func (w *World) Slot(id UnitID) fixmath.Vec2 { return w.units.Detail(int32(id)).Slot.Point().Vec() }

// Restless describes the first few units that are on their way, or else awake.
func (w *World) Restless() string {
	var lines []string
	for _, moving := range []bool{true, false} {
		for i, status := range w.units.Status {
			if u := w.units.Row(int32(i)); status.Flags.Has(unit.Present) && status.Flags.Has(unit.Awake) && (status.State == unit.Moving) == moving && len(lines) < 6 {
				lines = append(lines, fmt.Sprintf("%d at %v: %+v %+v %+v", i, u.At().Vec(), status, *u.Order, *u.Progress))
			}
		}
	}
	return strings.Join(lines, "\n")
}

// IsReturning reports whether a unit has set out again without a new order.
func (w *World) IsReturning(id UnitID) bool {
	return w.units.Progress[id.Index()].Marks.Has(unit.Returning)
}

// HasGrid reports whether the next search for units can do without building the grid.
func (w *World) HasGrid() bool { return reflect.ValueOf(&w.finder).Elem().FieldByName("built").Bool() }

// PutToSleep does to a unit what no step would while it is on its way.
func (w *World) PutToSleep(id UnitID) { w.units.Status[id.Index()].Flags &^= unit.Awake }
