package crowd

import (
	"cmp"
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/unit"
)

// Step advances the world by one tick.
func (w *World) Step() {
	w.events.dropPublished()
	if w.allAtRest() {
		w.scene.awake = w.scene.awake[:0]
	} else {
		w.countPacks()
		w.listWaiting()
		w.plan()
		w.moveUnits()
	}
	w.account.Debt = max(w.account.Debt-w.planner.budget, 0)
	w.events.publish()
	w.tick++
}

func (w *World) moveUnits() {
	if w.listAwake() {
		w.flushEdits()
		w.buildGrid()
		w.team.share(moving)
		w.applyReports()
		w.finder.stale = true
	}
}

// report is what a mover leaves for the end of the step, because it writes beyond the unit's own row.
type report struct {
	unit int32
	// event is what became of the unit's order. It may be none.
	event EventKind
	next  bool
}

// applyReports applies the movers' reports in the order of the units, whoever moved which.
func (w *World) applyReports() {
	first := w.team.movers[0]
	for _, m := range w.team.movers {
		for _, index := range m.woken {
			w.units.Status[index].Flags |= unit.Awake
		}
		m.woken = m.woken[:0]
		if m != first {
			first.reports, m.reports = append(first.reports, m.reports...), m.reports[:0]
		}
	}
	slices.SortFunc(first.reports, func(a, b report) int { return cmp.Compare(a.unit, b.unit) })
	for _, report := range first.reports {
		u := w.units.Row(report.unit)
		if report.event != 0 {
			w.events.raise(report.event, &u)
		}
		if report.next {
			w.beginNext(u)
		}
	}
	first.reports = first.reports[:0]
}

// isDue reports whether it is a unit's turn for something that is done once in a time. Turns
// are spread over the ticks. Each falls on a tick on which the unit looks.
func (w *World) isDue(index int32, milliseconds int64) bool {
	return w.beat(index)%uint32(max(w.clock.Ticks(milliseconds)/w.lookTicks, 1)*w.lookTicks) == 0
}

// beat is the tick by a unit's own count, which differs from its neighbours'.
func (w *World) beat(index int32) uint32 { return uint32(w.tick) + uint32(index) }
