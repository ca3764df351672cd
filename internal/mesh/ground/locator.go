package ground

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/snap"
)

// shortWalk is the taxicab distance up to which the last triangle is a better start than the mesh's own hints.
const shortWalk = 4 * geom.One

// A locator finds the triangles at points of which most lie near the one before.
type locator struct {
	last geom.Point
	tri  cdt.Tri
}

func (l *locator) locate(m *cdt.Mesh, p geom.Point) cdt.Tri {
	if snap.Taxicab(p.Sub(l.last)) <= shortWalk {
		l.tri = m.LocateFrom(l.tri, p)
	} else {
		l.tri = m.Locate(p)
	}
	l.last = p
	return l.tri
}
