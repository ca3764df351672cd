package crowd

import (
	"cmp"
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/steer"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/navmesh"
)

// Step advances the world by one tick.
func (w *World) Step() {
	w.events.dropPublished()
	if !w.allAtRest() {
		w.scene.Open()
		w.planner.Open(w.tick)
		w.countGroups()
		w.planner.Plan()
		w.moveUnits()
	}
	w.tendDetailed()
	w.planner.Close()
	w.events.publish()
	w.tick++
}

// allAtRest reports whether the step has nothing to do: nobody is awake, waits for a plan or for
// others, or has a target that could move or vanish, and the ground is as it was.
func (w *World) allAtRest() bool {
	for i, status := range w.units.Status {
		if o := &w.units.Order[i]; status.Flags.Has(unit.Present) &&
			(status.Flags.Has(unit.Awake|unit.Asking|unit.Waiting) || o.Kind.IsHandle() || o.Formation != 0) {
			return false
		}
	}
	return len(w.terrain.Edits) == 0 && len(w.planner.Table.Routes) == 0
}

// countGroups counts the members of each group, and ends the orders whose targets are gone.
// Sleepers at a point count only if a member of their group is awake, since nobody else will ask.
func (w *World) countGroups() {
	w.resting = w.resting[:0]
	w.groups.Open()
	for i, status := range w.units.Status {
		switch o := &w.units.Order[i]; {
		case !status.Flags.Has(unit.Present):
		case o.Kind == unit.ToPoint && o.Formation == 0 && !status.Flags.Has(unit.Awake|unit.Asking|unit.Waiting):
			w.resting = append(w.resting, int32(i))
		case o.Kind.Travels() && w.enrol(int32(i)):
			w.planner.Count(int32(i))
			w.groups.Count(int32(i))
		}
	}
	for _, index := range w.resting {
		if w.groups.IsEnrolled(index) {
			w.groups.Count(index)
		}
	}
}

// enrol puts a unit in its group, after ending any order whose target is gone, and reports whether it has one.
func (w *World) enrol(index int32) bool {
	for w.groups.Enrol(index).Goal.Lost {
		w.raise(TargetLost, index)
		if w.units.BeginNext(w.units.Row(index)); !w.units.Order[index].Kind.Travels() {
			return false
		}
	}
	return true
}

func (w *World) moveUnits() {
	moved, reports := w.scene.Move(w.tick)
	if moved {
		w.finder.Outdate()
	}
	for _, report := range reports {
		switch {
		case report.Link != 0:
			w.enterLink(w.units.Row(report.Unit), navmesh.LinkID(report.Link))
		case !report.News:
		case report.State == unit.Arrived:
			w.raise(UnitArrived, report.Unit)
		default:
			w.raise(UnitBlocked, report.Unit)
		}
	}
	w.beginNextOrders(reports)
}

// beginNextOrders moves on the units whose orders have ended. A group that keeps together or
// patrols passes a waypoint as one, when its first member does, but for those who have fallen far behind.
func (w *World) beginNextOrders(reports []steer.Report) {
	c, asOne := &w.units, false
	for _, report := range reports {
		if o := c.Order[report.Unit]; report.GoesOn && report.State == unit.Arrived && !o.HasReach() && (o.KeepsPace() || o.Options.Has(unit.Repeats)) {
			w.groups.Of(report.Unit).Passes, asOne = true, true
		}
	}
	for i := 0; asOne && i < len(c.Status); i++ {
		_, reported := slices.BinarySearchFunc(reports, int32(i), func(r steer.Report, i int32) int { return cmp.Compare(r.Unit, i) })
		if u := c.Row(int32(i)); !reported && u.Order.Kind.IsGiven() && u.Flags.Has(unit.Present) && u.Marks.Has(unit.Planned) && c.GoesOn(&u) {
			g := w.groups.Of(u.Index)
			if g.Passes && group.Lag(c, &u, u.WayLeft()) <= passingLag(c, &u, g) {
				if u.Marks.Has(unit.Partial) {
					w.raise(UnitBlocked, u.Index)
				} else {
					w.raise(UnitArrived, u.Index)
				}
				c.Complete(u)
			}
		}
	}
	for _, report := range reports {
		switch u := c.Row(report.Unit); {
		case !report.GoesOn:
		case report.State == unit.Arrived && !u.Order.HasReach():
			c.Pass(u)
		default:
			c.Complete(u)
		}
	}
}

// passingLag returns how far behind a member may be, and still pass a waypoint with its group. It is well
// short of the next leg, or two halves of a patrol would end each other's orders on every tick.
func passingLag(c *unit.Columns, u *unit.Row, g *group.Group) int64 {
	lag := 6*group.PackRadius(g.Area) + 8*u.Size()
	if next := c.Later.At(int(u.Index))[0].Order; next.Kind == unit.ToPoint {
		return min(lag, next.Target.Point().Sub(g.Goal.Nearest(u.At())).Length()*2/5)
	}
	return lag
}

// tendDetailed carries the units that are on links, and turns those that stand and have been told what to face.
func (w *World) tendDetailed() {
	for i, status := range w.units.Status {
		switch index := int32(i); {
		case !status.Flags.Has(unit.Detailed) && (status.State != unit.Arrived || !w.units.Order[i].Options.Has(unit.Faces)):
		case w.units.IsOnLink(index):
			w.carry(w.units.Row(index))
		case status.Flags.Has(unit.Present) && status.State != unit.Moving && !w.units.Motion[i].IsKnocked():
			u := w.units.Row(index)
			u.Facing = u.Facing.TurnTowards(w.wantedFacing(u), w.clock.Turn(u.TurnRate))
		}
	}
}
