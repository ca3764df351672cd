package priced

import (
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/paint"
)

// slide moves the path's bends and crossings along their borders, and reports whether any moved.
func (s *straightener) slide() (moved bool) {
	for i := 1; i < len(s.path); i++ {
		neighbours := geom.Segment{A: s.path[i-1].at, B: s.path[min(i+1, len(s.path)-1)].at}
		if s.path[i].slidFor == neighbours {
			continue
		}
		if s.path[i].slidFor = neighbours; s.bendCrossing(i) {
			moved = true
		}
		if i+1 < len(s.path) && (s.path[i].refracts && s.slideBend(i) || s.hug(i)) {
			moved = true
		}
	}
	return moved
}

// bendCrossing puts a bend where the leg to point i crosses a border, if that pays.
func (s *straightener) bendCrossing(i int) bool {
	t := &s.Graph.terrain
	leg := geom.Segment{A: s.path[i-1].at, B: s.path[i].at}
	best := refraction{gain: s.worthwhile}
	for _, cut := range s.ruler.Cuts(t.Paint, t.Profile.Open(), leg) {
		if next := s.refract(leg.A, paint.PointAt(leg, cut.Share), leg.B, cut.Border); next.gain > best.gain {
			best = next
		}
	}
	if best.gain == s.worthwhile {
		return false
	}
	added, onward, ok := s.try(leg.A, best, leg.B, s.path[i].cost)
	if ok {
		s.path[i].cost = onward
		s.path = slices.Insert(s.path, i, added)
	}
	return ok
}

func (s *straightener) slideBend(i int) bool {
	t := &s.Graph.terrain
	from, at, to := s.path[i-1].at, s.path[i].at, s.path[i+1].at
	best := refraction{gain: s.worthwhile / 4}
	s.borders = t.Paint.AppendBorders(s.borders[:0], at, at, t.Profile.Open())
	for _, border := range s.borders {
		if !border.Within(at, beside*beside) {
			continue
		}
		if next := s.refract(from, at, to, border); next.gain > best.gain {
			best = next
		}
	}
	if best.gain == s.worthwhile/4 {
		return false
	}
	moved, onward, ok := s.try(from, best, to, s.path[i].cost+s.path[i+1].cost)
	if ok {
		s.path[i], s.path[i+1].cost = moved, onward
	}
	return ok
}

// hug moves a bend that stands in the open, or on the far side of a road, to the corner of the dear ground that it is there to avoid.
func (s *straightener) hug(i int) bool {
	t := &s.Graph.terrain
	from, at, to := s.path[i-1].at, s.path[i].at, s.path[i+1].at
	if !s.path[i].loose && (!s.path[i].refracts || !s.cutsCheaply(from, at, to)) {
		return false
	}
	if geom.Orient(from, at, to) < 0 {
		from, to = to, from
	}
	s.path[i].loose, s.work = false, s.work+lineWork
	best, depth := at, int64(0)
	for corner := range t.Paint.Corners(from.Min(at).Min(to), from.Max(at).Max(to), t.Profile.Open()) {
		next := geom.Orient(to, from, corner)
		if (next > depth || next == depth && next > 0 && corner.Compare(best) < 0) && geom.Orient(from, at, corner) >= 0 && geom.Orient(at, to, corner) >= 0 {
			best, depth = corner, next
		}
	}
	if best == at {
		return false
	}
	moved, onward, ok := s.try(s.path[i-1].at, refraction{move: geom.Segment{A: at, B: best}}, s.path[i+1].at, s.path[i].cost+s.path[i+1].cost)
	if ok {
		s.path[i], s.path[i+1].cost = moved, onward
	}
	return ok
}

// cutsCheaply reports whether a bend is worth cutting, and the ground just inside it is no dearer than that under its legs.
func (s *straightener) cutsCheaply(from, at, to geom.Point) bool {
	least := s.Graph.least
	return crowFlies(from, at, least)+crowFlies(at, to, least)-crowFlies(from, to, least) > s.worthwhile &&
		s.priceTowards(at, from.Add(to).Scale(1, 2)) <= min(s.priceTowards(at, from), s.priceTowards(at, to))
}

// refraction is a move along a border, and what it would gain if each leg had one price all along.
type refraction struct {
	move geom.Segment
	gain int64
}

// refract finds the point of a border at which the way through at obeys Snell's law, or else its better end.
func (s *straightener) refract(from, at, to geom.Point, border geom.Segment) refraction {
	in, out := s.priceTowards(at, from), s.priceTowards(at, to)
	if in == out {
		return refraction{}
	}
	cost := func(p geom.Point) int64 { return crowFlies(from, p, in) + crowFlies(p, to, out) }
	along, length := geom.Polar(border.B.Sub(border.A))
	slope := func(p geom.Point) int64 {
		arriving, _ := geom.Polar(p.Sub(from))
		leaving, _ := geom.Polar(to.Sub(p))
		return in*along.Cos(arriving) - out*along.Cos(leaving)
	}
	// The cost is convex along the border, so its slope here bounds the gain.
	pull, end := slope(at), border.A
	if pull < 0 {
		pull, end = -pull, border.B
	}
	if length = min(length, end.Sub(at).Length()); pull>>geom.Fine*length>>16 < s.worthwhile/4 {
		return refraction{}
	}
	s.work += lineWork
	low, high := int64(0), int64(1)<<geom.Fine
	for ; length > s.worthwhile/4; length /= 2 {
		if middle := (low + high) / 2; slope(paint.PointAt(border, middle)) < 0 {
			low = middle
		} else {
			high = middle
		}
	}
	if low == 0 {
		high = 0
	}
	best := paint.PointAt(border, high)
	return refraction{geom.Segment{A: at, B: best}, cost(at) - cost(best)}
}

func (s *straightener) priceTowards(at, to geom.Point) int64 {
	heading, length := geom.Polar(to.Sub(at))
	return s.Graph.terrain.Paint.Price(s.Graph.terrain.Profile, at.Add(heading.Times(min(length/2, geom.One/64))))
}

// try makes as much of a move as is clear and cheaper than a cost. It returns the bend, and the cost of the leg after it.
func (s *straightener) try(from geom.Point, r refraction, to geom.Point, cost int64) (_ bend, onward int64, ok bool) {
	for share := int64(1) << geom.Fine; share >= 1<<(geom.Fine-2); share /= 2 {
		at := paint.PointAt(r.move, share)
		if in, out := s.cost(from, at), s.cost(at, to); in+out < cost-rounding && s.passes(from, at) && s.passes(at, to) {
			return bend{at: at, cost: in, refracts: true}, out, true
		}
	}
	return bend{}, 0, false
}
