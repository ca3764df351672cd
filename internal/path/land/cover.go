package land

import "github.com/fixnav/fixnav/internal/base/geom"

// Cover blocks the ground under some more rings in the view itself, which needs no copy of it, as Suppose
// does. Nobody else may use the land until Uncover. The mesh has no history, so nothing can tell afterwards.
func (v *View) Cover(rings ...[]geom.Point) {
	for _, ring := range rings {
		v.layer.Add(firstSupposed+v.covers, ring)
		v.covers++
	}
	v.flush()
}

// Uncover lifts every ring of Cover.
func (v *View) Uncover() {
	for ; v.covers > 0; v.covers-- {
		v.layer.Remove(firstSupposed + v.covers - 1)
	}
	v.flush()
}
