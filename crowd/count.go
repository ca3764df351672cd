package crowd

import "github.com/fixnav/fixnav/crowd/internal/unit"

// countPacks counts the members of each pack, and ends the orders whose targets are gone.
// Sleepers at a point count only if a member of their pack is awake, since nobody else will ask.
func (w *World) countPacks() {
	r := &w.scene
	r.resting, r.travelling = r.resting[:0], false
	w.packs.open(len(w.units.Status))
	w.fields.open(len(w.units.Status))
	for i, status := range w.units.Status {
		switch kind := w.units.Order[i].Kind; {
		case !status.Flags.Has(unit.Present):
		case kind == unit.ToPoint && !status.Flags.Has(unit.Awake|unit.Ordered):
			r.resting = append(r.resting, int32(i))
		case kind.Travels():
			w.count(int32(i))
		}
	}
	for _, index := range r.resting {
		if w.packs.enrol(index, &w.units.Order[index]).counted == w.packs.round {
			w.count(index)
		}
	}
}

// listWaiting lists the holders and the units that wait for a plan, among them the
// settled ones that notice now what became of their targets.
func (w *World) listWaiting() {
	p := &w.planner
	w.holders.now, p.asking, p.planting = w.holders.now[:0], p.asking[:0], p.planting[:0]
	for i := range w.units.Status {
		index, status := int32(i), &w.units.Status[i]
		if status.State.Settled() && w.units.Order[i].Kind.Surrounds() && status.Flags.Has(unit.Present) {
			w.watchTarget(w.units.Row(index))
			w.scene.travelling = w.scene.travelling || status.State == unit.Moving
		}
		switch {
		case !status.Flags.Has(unit.Present):
		case status.Flags.Has(unit.NeedsPlan):
			p.asking = append(p.asking, index)
		case status.State != unit.Holding || w.units.Traits[i].Flies() || w.units.Motion[i].IsKnocked():
		case w.units.Progress[i].Marks.Has(unit.Planned):
			w.holders.now = append(w.holders.now, w.units.Disc(index))
		default:
			p.planting = append(p.planting, index)
		}
	}
}

// allAtRest reports whether the step has nothing to do: nobody is awake, waits for a plan,
// or has a target that could move or vanish.
func (w *World) allAtRest() bool {
	for i, status := range w.units.Status {
		if status.Flags.Has(unit.Present) && (status.Flags.Has(unit.Awake|unit.NeedsPlan) || w.units.Order[i].Kind.IsHandle()) {
			return false
		}
	}
	return true
}

// count adds a unit to its pack, after ending any order whose target is gone.
func (w *World) count(index int32) {
	pack := w.enrol(index)
	for pack.goal.lost {
		u := w.units.Row(index)
		w.events.raise(TargetLost, &u)
		if w.beginNext(u); !u.Order.Kind.Travels() {
			return
		}
		pack = w.enrol(index)
	}

	status, packedRadius := w.units.Status[index], w.packedRadius(&w.units.Traits[index])>>unit.CoarseShift
	area := packedRadius * packedRadius
	pack.members++
	pack.area += area
	switch status.State {
	case unit.Moving:
		w.scene.travelling = true
		if pack.goal.jumped && !w.units.Traits[index].Flies() { // it may be asleep again before the next review
			w.units.Status[index].Flags |= unit.NeedsPlan
		}
		pack.shape.pressed = pack.shape.pressed || w.units.Progress[index].Marks.Has(unit.Pressing)
	case unit.Arrived:
		pack.shape.add(w.units.Position[index].Point().Sub(pack.goal.centre))
		pack.arrivedArea += area
		pack.settledArea += area
	default:
		pack.settledArea += area
	}
	if status.State != unit.Moving {
		pack.farthest = max(pack.farthest, w.units.Progress[index].Beyond)
	}
	if status.Flags.Has(unit.OnField) {
		fieldGroup := w.fieldGroupOf(index)
		if fieldGroup.field == nil {
			w.equip(fieldGroup)
		}
		w.fields.of[index] = fieldGroup.field
	}
}

// enrol returns a unit's pack, with nothing counted yet if it is the first in this round.
func (w *World) enrol(index int32) *pack {
	key := w.packs.enrol(index, &w.units.Order[index])
	pack := w.packs.of(index)
	if key.counted != w.packs.round {
		key.counted, pack.members, pack.area, pack.settledArea, pack.arrivedArea = w.packs.round, 0, 0, 0, 0
		pack.farthest, pack.shape = 0, shape{}
		w.locate(&pack.goal, &key.order)
	}
	return pack
}
