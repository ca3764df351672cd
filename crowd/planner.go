package crowd

import (
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/navmesh"
)

// DefaultPlanningBudget is the work that a step may spend on planning, unless Config says otherwise.
const DefaultPlanningBudget = 30_000

// The prices of what has no Work of its own.
const (
	lookWork   = 16   // a look straight at the goal
	holderWork = 1200 // an octagon in the holders' layer
)

// account is the planner's state.
type account struct {
	// Debt is the work done beyond the budgets of earlier steps. A search is never left half done,
	// because no snapshot could hold one.
	Debt int64
	// Next is the row from which waiting units are served, so that none is forgotten.
	Next int64
}

type planner struct {
	budget int64
	// asking and planting list the units that wait for a plan, and the holders that wait
	// to become terrain, in the order of their rows.
	asking, planting []int32
	path             navmesh.Path
	waypoints        []unit.Spot
}

func (w *World) canPay() bool { return w.account.Debt < w.planner.budget }

func (w *World) pay(work int) { w.account.Debt += int64(work) }

// plan serves the waiting units in turn, for as long as the budget lasts.
func (w *World) plan() {
	unplanted := w.plantHolders() > 0
	asking := w.planner.asking
	if len(asking) > 0 || w.scene.travelling {
		w.flushEdits()
		w.flushHolders()
	}
	first, _ := slices.BinarySearch(asking, int32(w.account.Next))
	for _, part := range [...][]int32{asking[first:], asking[:first]} {
		for _, index := range part {
			w.serve(index)
			// A plan that was made before all holders were terrain is made again.
			if status := &w.units.Status[index]; unplanted && status.State == unit.Moving && !status.Flags.Has(unit.OnField) {
				status.Flags |= unit.NeedsPlan
			}
		}
	}
}

// plantHolders makes new holders terrain, with at most half of the budget, and returns how many must wait.
func (w *World) plantHolders() int {
	planted := 0
	for _, index := range w.planner.planting {
		if 2*w.account.Debt >= w.planner.budget {
			break
		}
		w.pay(holderWork)
		w.units.Progress[index].Marks |= unit.Planned
		w.holders.now = append(w.holders.now, w.units.Disc(index))
		planted++
	}
	if planted > 0 {
		slices.SortFunc(w.holders.now, byRow)
	}
	return len(w.planner.planting) - planted
}

// serve gives a unit the cheapest guide that will do: the straight line, a field or a path.
// A field that is paid for costs no more, and is handed out even when the budget is spent.
func (w *World) serve(index int32) {
	field := w.paidField(index)
	if field == nil && !w.canPay() {
		return
	}
	u, pack := w.units.Row(index), w.packs.of(index)
	detours := u.Marks.Has(unit.Detour) && len(w.holders.now) > 0
	if field != nil && !detours && u.State != unit.Blocked {
		w.joinField(u, field, pack)
		return
	}
	if !w.canPay() {
		return
	}

	w.account.Next = int64(index) + 1
	w.pay(lookWork)
	if len(pack.goal.points) <= 1 && w.seesGoal(&w.terrain.probe, &u, &pack.goal) {
		w.units.Route.Drop(int(index), routeWindow)
		w.adopt(u, unit.Direct)
		return
	}
	if field == nil {
		field = w.buyField(&u, pack)
	}
	if field == nil || detours {
		w.findRoute(u, pack, field)
	} else {
		w.joinField(u, field, pack)
	}
}

// adopt sets a unit going on a new plan.
func (w *World) adopt(u unit.Row, plan unit.Marks) {
	if u.State == unit.Blocked {
		u.Marks, u.Stall = 0, 0
	}
	if !u.Marks.Has(unit.Planned) || u.State != unit.Moving {
		u.Queued = 0
	}
	u.State, u.Flags = unit.Moving, u.Flags&^unit.Ordered|unit.Awake
	if u.Marks.Has(unit.Detour) && len(w.holders.now) > 0 {
		plan |= unit.Detoured
	}
	u.Marks = u.Marks&^(unit.Direct|unit.Whole|unit.Partial|unit.Detour|unit.Detoured) | unit.Planned | plan
}

// staysBlocked reports whether a new plan ends where a blocked unit waits already, as far as its
// length can tell. If every plan woke it, every building anywhere would stir a waiting crowd.
func (w *World) staysBlocked(u *unit.Row, pack *pack, complete bool, length int64) bool {
	change := length - u.WayBeyond()
	stays := u.State == unit.Blocked && !complete && max(change, -change) <= w.leash(u, pack)+u.Size()
	if stays {
		u.Flags &^= unit.NeedsPlan
	}
	return stays
}
