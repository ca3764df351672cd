package crowd

import (
	"fmt"
	"iter"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/navmesh"
)

// AddLink adds a jump, a ladder or a teleporter. Units queue at its entry, cross it in its Duration,
// and come out on the free place nearest to its exit; if there is none, on top of others.
func (w *World) AddLink(def navmesh.LinkDef) (navmesh.LinkID, error) {
	link, err := w.terrain.AddLink(def)
	if err != nil {
		return 0, fmt.Errorf("crowd: add link: %w", err)
	}
	return link, nil
}

// RemoveLink takes a link away. Units that are on it still come out at its end.
func (w *World) RemoveLink(link navmesh.LinkID) error {
	if err := w.terrain.Layer.RemoveLink(link); err != nil {
		return fmt.Errorf("crowd: remove link: %w", err)
	}
	w.planner.Table.DropLink(uint64(link))
	return nil
}

// Link returns a link, and whether the handle names one.
func (w *World) Link(link navmesh.LinkID) (navmesh.LinkDef, bool) { return w.terrain.Layer.Link(link) }

// Links yields the links in the order of their handles' indices.
func (w *World) Links() iter.Seq2[navmesh.LinkID, navmesh.LinkDef] { return w.terrain.Layer.Links() }

// enterLink takes a unit off the map. It plans the rest of its way when it is back.
func (w *World) enterLink(u unit.Row, link navmesh.LinkID) {
	def, ok := w.Link(link)
	if !ok {
		u.SetOut()
		return
	}
	from, to := geom.FromVec(def.From), geom.FromVec(def.To)
	if entry := u.Aim.Point(); def.TwoWay && to.Sub(entry).LengthSq() < from.Sub(entry).LengthSq() {
		to = from
	}
	detail := w.units.DetailOf(u.Index)
	detail.Among = 0 // its formation closes up meanwhile
	detail.Transit = unit.Transit{Link: uint64(link), To: unit.SpotOf(to), Ticks: def.Duration.Raw()*w.clock.Rate/geom.One + 1}
	w.units.SetDetail(u, detail)
	u.SetOut()
	u.Flags, u.Intent = u.Flags&^unit.Present, unit.Spot{}
	w.raise(UnitEnteredLink, u.Index)
}

// carry moves a unit evenly along its link, and puts it back on the map at the end. That is a jump.
func (w *World) carry(u unit.Row) {
	transit := &w.units.Detail(u.Index).Transit
	u.Previous, u.Velocity, u.Flags = *u.Position, unit.Spot{}, u.Flags&^(unit.Jumping|unit.Jumped)
	if transit.Ticks > 1 {
		step := transit.To.Point().Sub(u.At()).Scale(1, transit.Ticks)
		*u.Position, transit.Ticks = unit.SpotOf(u.At().Add(step)), transit.Ticks-1
		if step != (geom.Point{}) {
			u.Facing = step.Vec().Angle()
		}
		return
	}
	s := w.newSpotSearch(w.agentOf(UnitID(u.ID())), transit.To.Point().Vec())
	if !s.tryRound() { // it comes out on top of others, who make room
		s.best, _ = w.terrain.Nearest(u.Traits, s.towards)
	}
	w.leaveLink(u)
	u.Flags |= unit.Present
	w.jump(u, s.best)
}

// leaveLink ends a unit's passage over a link, if it is on one.
func (w *World) leaveLink(u unit.Row) {
	if w.units.IsOnLink(u.Index) {
		w.raise(UnitLeftLink, u.Index)
		detail := w.units.DetailOf(u.Index)
		detail.Transit = unit.Transit{}
		w.units.SetDetail(u, detail)
	}
}
