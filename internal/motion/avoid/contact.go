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
	for copied := false; ; copied = true {
		contact, found := contacts.TakeWorst(velocity)
		if !found {
			return velocity
		}
		if !copied {
			p.planes = append(p.planes[:0], planes...)
		}
		toward, distance := geom.QuickPolar(contact.Offset)
		plane := Plane{toward.Neg(), -contact.Most / distance}
		var edge chord
		if !edge.clip(plane, p.planes, speed) {
			return geom.Point{} // rounding lost the one velocity that was left
		}
		velocity, p.planes = edge.nearest(preferred), append(p.planes, plane)
	}
}
