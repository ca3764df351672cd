package navmesh

import (
	"cmp"

	"github.com/fixnav/fixnav/internal/mesh/paint"
	"github.com/fixnav/fixnav/internal/path/bridge"
)

// Fits reports whether an obstacle would lie wholly on walkable ground, and on no gate, even an open
// one. It may touch walls and other obstacles. The test is exact.
func (q *Query) Fits(obstacle ObstacleDef) (bool, error) { return q.FitsOn(Site{}, obstacle.Polygon) }

// Site says what ground a building needs. The zero value is any that is open to profile 0.
type Site struct {
	// Profile is the one to which all the ground must be open.
	Profile ProfileID
	// On, unless zero, are the kinds of which every part of the ground must have one, such as creep.
	On Kinds
	// Touches are the kinds that must each be under some part, such as water and plain ground for a dock.
	Touches Kinds
}

// FitsOn is [Query.Fits] for a site. Kinds are as in [Query.KindsAt], and slivers thinner than 1/4096 may go unnoticed.
func (q *Query) FitsOn(site Site, polygon Polygon) (bool, error) {
	if err := cmp.Or(q.checkProfile(site.Profile), CheckPolygon(polygon)); err != nil {
		return false, err
	}
	lens := bridge.Lens(q)
	q.ring = polygon.appendRaw(q.ring[:0])
	fits := q.probe.Fits(lens.Shut(uint8(site.Profile)).Mesh, q.ring)
	if !fits || site.On|site.Touches == 0 {
		return fits, nil
	}
	q.ruler.Under(lens.Paint(), q.ring, func(painted paint.Kinds) {
		kinds := kindsOrPlain(painted)
		fits, site.Touches = fits && (site.On == 0 || site.On&kinds != 0), site.Touches&^kinds
	})
	return fits && site.Touches == 0, nil
}
