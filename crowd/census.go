package crowd

import "slices"

// takeCensus is the one pass over all units in a step. It lists who is awake, who sleeps, who holds
// and who waits for a plan, counts the parties, and lets sleepers notice what became of their targets.
func (w *World) takeCensus() {
	r := &w.roster
	r.awake, r.asleep, r.watching = r.awake[:0], r.asleep[:0], r.watching[:0]
	w.holders.now, w.planner.asking, w.planner.planting = w.holders.now[:0], w.planner.asking[:0], w.planner.planting[:0]
	r.travelling = false
	w.parties.open(len(w.status))
	w.fields.inUse = 0
	if w.allAtRest() {
		return
	}
	for i := range w.status {
		index, status := int32(i), &w.status[i]
		if !status.Flags.has(present) {
			continue
		}
		if w.order[i].Kind.travels() {
			w.count(index)
		}
		if status.State == Holding && !w.traits[i].flies() && w.motion[i].KnockTicks == 0 {
			w.countHolder(index)
		}
		if status.State.settled() && w.order[i].Kind.surrounds() {
			r.watching = append(r.watching, index)
		} else {
			w.enlist(index)
		}
	}
	for _, index := range r.watching {
		w.watchTarget(w.row(index))
		w.enlist(index)
		r.travelling = r.travelling || w.status[index].State == Moving
	}
	if len(r.watching) > 0 {
		slices.Sort(w.planner.asking)
	}
}

func (w *World) countHolder(index int32) {
	if w.progress[index].Marks.has(planned) {
		w.holders.now = append(w.holders.now, w.disc(index))
	} else {
		w.planner.planting = append(w.planner.planting, index)
	}
}

// allAtRest reports whether the step has nothing to do: nobody is awake, waits for a plan,
// or has a target that could move or vanish.
func (w *World) allAtRest() bool {
	for i, status := range w.status {
		if status.Flags.has(present) && (status.Flags.has(awake|needsPlan) || w.order[i].Kind > toPoint) {
			return false
		}
	}
	return true
}

func (w *World) enlist(index int32) {
	flags := w.status[index].Flags
	if flags.has(awake) {
		w.roster.awake = append(w.roster.awake, index)
	} else {
		w.roster.asleep = append(w.roster.asleep, index)
	}
	if flags.has(needsPlan) {
		w.planner.asking = append(w.planner.asking, index)
	}
}

// count adds a unit to its party and its pack, after ending any order whose target is gone.
func (w *World) count(index int32) {
	member, pack := w.enrol(index)
	for pack.goal.lost {
		u := w.row(index)
		w.events.raise(TargetLost, &u)
		if w.beginNext(u); !u.order.Kind.travels() {
			return
		}
		member, pack = w.enrol(index)
	}

	status, radius := w.status[index], int64(coarse(int64(w.traits[index].Radius)))
	pack.members++
	pack.area += radius * radius
	switch status.State {
	case Moving:
		member.moving++
		w.roster.travelling = true
		pack.shape.pressed = pack.shape.pressed || w.progress[index].Marks.has(pressing)
	case Arrived:
		pack.shape.add(w.position[index].point().Sub(pack.goal.centre))
		pack.arrivedArea += radius * radius
		pack.settledArea += radius * radius
	default:
		member.moving++ // it will be, if the way opens
		pack.settledArea += radius * radius
	}
	if status.Flags.has(onField) && member.field == nil {
		member.field = w.fieldFor(member, pack)
	}
}

// enrol returns a unit's party and pack, with nothing counted yet if it is the first in this census.
func (w *World) enrol(index int32) (member, pack *party) {
	member, pack = w.parties.enrol(index, &w.order[index], &w.traits[index])
	census := w.parties.census
	if member.counted != census {
		member.counted, member.moving, member.field = census, 0, nil
	}
	if pack.counted != census {
		pack.counted, pack.members, pack.area, pack.settledArea, pack.arrivedArea = census, 0, 0, 0, 0
		pack.goal, pack.shape = w.goalOf(&pack.order), shape{}
	}
	return member, pack
}
