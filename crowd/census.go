package crowd

import "slices"

// takeCensus counts the packs and the holders, lets settled units notice what became of their
// targets, and lists who waits for a plan.
func (w *World) takeCensus() {
	r, p := &w.roster, &w.planner
	r.watching, r.resting, r.travelling = r.watching[:0], r.resting[:0], false
	w.holders.now, p.asking, p.planting = w.holders.now[:0], p.asking[:0], p.planting[:0]
	w.packs.open(len(w.status))
	w.fields.open(len(w.status))
	if w.allAtRest() {
		return
	}
	for i := range w.status {
		index, status := int32(i), &w.status[i]
		if !status.Flags.has(present) {
			continue
		}
		if kind := w.order[i].Kind; kind == toPoint && !status.Flags.has(awake|ordered) {
			r.resting = append(r.resting, index)
			continue
		} else if kind.travels() {
			w.count(index)
		}
		switch {
		case status.State == Holding && !w.traits[i].flies() && w.motion[i].KnockTicks == 0:
			w.countHolder(index)
		case status.State.settled() && w.order[i].Kind.surrounds():
			r.watching = append(r.watching, index)
		case status.Flags.has(needsPlan):
			p.asking = append(p.asking, index)
		}
	}
	for _, index := range r.resting {
		if w.packs.enrol(index, &w.order[index]).counted == w.packs.census { // or nobody will ask about its pack
			w.count(index)
		}
	}
	w.watchTargets()
}

func (w *World) watchTargets() {
	r, p := &w.roster, &w.planner
	asked := len(p.asking)
	for _, index := range r.watching {
		if w.watchTarget(w.row(index)); w.status[index].Flags.has(needsPlan) {
			p.asking = append(p.asking, index)
		}
		r.travelling = r.travelling || w.status[index].State == Moving
	}
	if len(p.asking) > asked {
		slices.Sort(p.asking)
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

// count adds a unit to its pack, after ending any order whose target is gone.
func (w *World) count(index int32) {
	pack := w.enrol(index)
	for pack.goal.lost {
		u := w.row(index)
		w.events.raise(TargetLost, &u)
		if w.beginNext(u); !u.order.Kind.travels() {
			return
		}
		pack = w.enrol(index)
	}

	status, berth := w.status[index], w.berth(&w.traits[index])>>coarseShift
	area := berth * berth
	pack.members++
	pack.area += area
	switch status.State {
	case Moving:
		w.roster.travelling = true
		if pack.goal.jumped && !w.traits[index].flies() { // it may be asleep again before the next review
			w.status[index].Flags |= needsPlan
		}
		pack.shape.pressed = pack.shape.pressed || w.progress[index].Marks.has(pressing)
	case Arrived:
		pack.shape.add(w.position[index].point().Sub(pack.goal.centre))
		pack.arrivedArea += area
		pack.settledArea += area
	default:
		pack.settledArea += area
	}
	if status.State != Moving {
		pack.farthest = max(pack.farthest, w.progress[index].Beyond)
	}
	if status.Flags.has(onField) {
		party := w.partyOf(index)
		if party.field == nil {
			w.equip(party)
		}
		w.fields.of[index] = party.field
	}
}

// enrol returns a unit's pack, with nothing counted yet if it is the first in this census.
func (w *World) enrol(index int32) *pack {
	key := w.packs.enrol(index, &w.order[index])
	pack := w.packs.of(index)
	if key.counted != w.packs.census {
		key.counted, pack.members, pack.area, pack.settledArea, pack.arrivedArea = w.packs.census, 0, 0, 0, 0
		pack.farthest, pack.shape = 0, shape{}
		w.locate(&pack.goal, &key.order)
	}
	return pack
}
