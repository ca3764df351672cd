package crowd

import (
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/path/bridge"
	"github.com/fixnav/fixnav/navmesh"
)

// terrain is the world's own view of the ground with its buildings.
type terrain struct {
	query *navmesh.Query
	probe probe.Probe
	// mesh and hash are as of the last flushEdits.
	mesh *cdt.Mesh
	hash uint64
}

// flushEdits applies pending edits, after which movers may read the ground all at once.
func (w *World) flushEdits() *cdt.Mesh {
	t := &w.terrain
	t.mesh = bridge.View(t.query).Mesh
	if hash := w.layer.Hash(); hash != t.hash {
		t.hash = hash
		w.wallCache.outdate(w.layer)
	}
	return t.mesh
}

// sees reports whether a disc could go straight from a unit to a point, past walls and the holders that it minds.
func (w *World) sees(p *probe.Probe, u *unit.Row, to geom.Point, radius int64) bool {
	mesh := w.terrain.mesh
	if w.mindsHolders(u) {
		mesh = w.holders.mesh
	}
	return p.Passes(mesh, probe.NoHint, u.At(), to, radius)
}

// seesGoal reports whether a unit could go straight to within range of its goal.
func (w *World) seesGoal(p *probe.Probe, u *unit.Row, g *goal) bool {
	from, to := u.At(), g.nearest(u.At())
	reach := g.reach(u.Order, u.Size())
	if reach == 0 {
		return w.sees(p, u, to, u.Size())
	}
	heading, distance := geom.Polar(to.Sub(from))
	if distance <= reach {
		return true
	}
	if !p.Passes(w.terrain.mesh, probe.NoHint, from, from.Add(heading.Times(distance-reach)), u.Size()) {
		return false
	}
	// The goal may be a holder itself, whose outline bulges.
	short := distance - reach - u.Size()/2 - g.radius/8
	return short <= 0 || !w.mindsHolders(u) || w.sees(p, u, from.Add(heading.Times(short)), u.Size())
}
