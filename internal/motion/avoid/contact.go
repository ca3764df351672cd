package avoid

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/motion/kernel"
)

// NearestAmong is Nearest with contacts beside the planes. It takes only those that the best
// velocity so far violates, the worst first, so that few of them ever need a normal.
func (p *Program) NearestAmong(planes []Plane, contacts *kernel.Contacts, preferred geom.Point, speed int64) geom.Point {
	velocity, satisfied := nearest(planes, preferred, speed)
	if satisfied < len(planes) {
		return geom.Point{}
	}
	for {
		contact, found := contacts.TakeWorst(velocity)
		if !found {
			return velocity
		}
		toward, distance := geom.QuickPolar(contact.Offset)
		plane := Plane{toward.Neg(), -contact.Most / distance}
		edge, ok := clip(plane, planes, speed)
		if !ok {
			return geom.Point{} // rounding lost the one velocity that was left
		}
		p.planes = append(append(p.planes[:0], planes...), plane)
		velocity, planes = edge.nearest(preferred), p.planes
	}
}
