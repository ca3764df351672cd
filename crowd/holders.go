package crowd

import (
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/motion/nearby"
	"github.com/fixnav/fixnav/internal/path/bridge"
	"github.com/fixnav/fixnav/navmesh"
)

// holders is the rule that holders are terrain to the planner: a second layer, with the
// buildings and an octagon for each holder. Without it, a cup of holders traps whoever walks in.
// Fields never see it, so that a battle does not keep them stale; a unit on a field that meets
// a holder takes a path of its own.
type holders struct {
	// now lists the holders that the planner has been paid for, in the order of their rows.
	now []nearby.Disc

	mirror
	mesh *cdt.Mesh
	// placed and spare are the octagons in the layer, and a buffer for their next list.
	placed, spare []octagon
	// copied says that no building has come or gone since the copies were made.
	copied bool
	ring   navmesh.Polygon
}

type octagon struct {
	disc     nearby.Disc
	obstacle navmesh.ObstacleID
}

// mindsHolders reports whether a unit plans among the holders. One that ignores some layer
// does so only once a holder has been in its way.
func (w *World) mindsHolders(u *unit.Row) bool {
	return len(w.holders.now) > 0 && (u.Ignores == 0 || u.Marks.Has(unit.Detour|unit.Detoured))
}

// flushHolders makes the layer match the buildings and the holders, if there are any holders.
func (w *World) flushHolders() {
	h := &w.holders
	if len(h.now) == 0 {
		return
	}
	if !h.copied {
		h.reflect(w)
		h.copied = true
	}
	h.placeOctagons()
	h.mesh = bridge.View(h.query).Mesh
}

// placeOctagons merges the holders of this step with those in the layer.
func (h *holders) placeOctagons() {
	old, next := h.placed, h.spare[:0]
	for _, disc := range h.now {
		for len(old) > 0 && old[0].disc.ID <= disc.ID && old[0].disc != disc {
			h.remove(old[0].obstacle)
			old = old[1:]
		}
		if len(old) > 0 && old[0].disc == disc {
			next, old = append(next, old[0]), old[1:]
		} else {
			next = append(next, octagon{disc, h.add(h.outline(disc))})
		}
	}
	for _, gone := range old {
		h.remove(gone.obstacle)
	}
	h.placed, h.spare = next, h.placed
}

// outline returns an octagon whose sides are at 0.954 of the radius: it leaves no gap open
// that the overlap allowed between units would not let a unit through.
func (h *holders) outline(disc nearby.Disc) navmesh.Polygon {
	long := max(int64(disc.Radius)*977/1024, 4)
	short := long * 424 / 1024
	h.ring = h.ring[:0]
	first, second := geom.Point{X: long, Y: -short}, geom.Point{X: long, Y: short}
	for range 4 {
		h.ring = append(h.ring, intoWorld(disc.Centre().Add(first)).Vec(), intoWorld(disc.Centre().Add(second)).Vec())
		first, second = first.Perp(), second.Perp()
	}
	return h.ring
}

// noteHolder marks a holder that the unit would walk into before it reaches its waypoint.
func (m *mover) noteHolder(offset geom.Point, reach int64) {
	ahead, aside := m.heading.Along(offset), m.heading.Left().Along(offset)
	if ahead > 0 && ahead < m.toAim+reach && 4*max(aside, -aside) < 3*reach {
		m.touches |= holderAhead
	}
}
