package crowd

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
	"github.com/fixnav/fixnav/internal/motion/nearby"
	"github.com/fixnav/fixnav/navmesh"
)

// borrowNear returns the rows of the units that touch a circle, in no order. The caller hands
// the slice back to w.found, so that a Match may search too.
func (w *World) borrowNear(centre geom.Point, reach int64) []int32 {
	found := w.finder.Near(w.found, &w.units, centre, reach)
	w.found = nil
	return found
}

func (w *World) idOf(index int32) UnitID { return UnitID(w.units.Status[index].IDAt(index)) }

func checkCircle(centre fixmath.Vec2, radius fixmath.Num) error {
	return cmp.Or(navmesh.CheckPoint(centre), checkAmount("reach", radius, MaxRange))
}

// AppendInCircle appends the units whose discs touch a circle, in the order of their indices.
// Like every search, it sees all changes made so far, and no unit in a garrison.
func (w *World) AppendInCircle(dst []UnitID, center fixmath.Vec2, radius fixmath.Num) ([]UnitID, error) {
	if err := checkCircle(center, radius); err != nil {
		return dst, fmt.Errorf("crowd: units in circle: %w", err)
	}
	found := w.borrowNear(geom.FromVec(center), radius.Raw())
	slices.Sort(found)
	for _, index := range found {
		dst = append(dst, w.idOf(index))
	}
	w.found = found
	return dst, nil
}

// AppendInPolygon appends the units whose discs touch a polygon, in the order of their indices.
// The polygon may be flat, as a selection box is when it starts.
func (w *World) AppendInPolygon(dst []UnitID, polygon navmesh.Polygon) ([]UnitID, error) {
	for _, point := range polygon {
		if err := navmesh.CheckPoint(point); err != nil {
			return dst, fmt.Errorf("crowd: units in polygon: %w", err)
		}
	}
	if len(polygon) == 0 {
		return dst, nil
	}
	found := w.borrowNear(geom.Ring(polygon).Circle())
	slices.Sort(found)
	for _, index := range found {
		if geom.Ring(polygon).Meets(w.units.Position[index].Point(), int64(w.units.Traits[index].Radius)) {
			dst = append(dst, w.idOf(index))
		}
	}
	w.found = found
	return dst, nil
}

// Match picks the units that a search is after. A nil Match takes all. It must not change the
// world, and is asked about units in no particular order, and not about all of them.
type Match func(Unit) bool

// Nearest returns the matching unit whose edge is nearest to a point, or zero if none is within
// reach. Of equals it takes the lower index. It looks through walls.
func (w *World) Nearest(from fixmath.Vec2, reach fixmath.Num, match Match) (UnitID, error) {
	if err := checkCircle(from, reach); err != nil {
		return 0, fmt.Errorf("crowd: nearest unit: %w", err)
	}
	// Each circle is searched only where the last was not. The first is small, for in a fight the answer is near.
	centre, inner := geom.FromVec(from), int64(-1)
	for circle := min(unit.SearchReach/3, reach.Raw()); ; inner, circle = circle, min(circle*3/2, reach.Raw()) {
		if best := w.nearestBeyond(w.borrowNear(centre, circle), centre, inner, match); best != 0 || circle == reach.Raw() {
			return best, nil
		}
	}
}

// nearestBeyond returns the nearest match among some borrowed rows, but for those within inner of the centre
// unless that is negative, and hands them back. It takes a root only for a match, or what is about as near as one.
func (w *World) nearestBeyond(found []int32, centre geom.Point, inner int64, match Match) (best UnitID) {
	var view Unit
	var least int64
	for _, index := range found {
		offset, radius := w.units.Position[index].Point().Sub(centre), int64(w.units.Traits[index].Radius)
		if inner >= 0 && offset.LengthSq() <= (inner+radius)*(inner+radius) {
			continue
		}
		if most := least + radius + 1; best != 0 {
			if offset.LengthSq() > most*most {
				continue
			}
			if gap := offset.Length() - radius; gap > least || gap == least && int(index) > best.Index() {
				continue
			}
		}
		if w.fillView(&view, index); match == nil || match(view) {
			best, least = view.ID, offset.Length()-radius
		}
	}
	w.found = found
	return best
}

// least returns the matching unit of the least measure among some borrowed rows, and hands them back.
func (w *World) least(found []int32, match Match, measure func(nearby.Disc) (int64, bool)) (best UnitID, least int64) {
	for _, index := range found {
		value, ok := measure(w.units.Disc(index))
		better := best == 0 || value < least || value == least && int(index) < best.Index()
		if ok && better && (match == nil || match(w.view(index))) {
			best, least = w.idOf(index), value
		}
	}
	w.found = found
	return best, least
}

// Hit is where a segment first meets a unit.
type Hit struct {
	// Unit is zero if it meets none.
	Unit  UnitID
	Point fixmath.Vec2
}

// FirstHit returns the matching unit that a segment meets first on its way from A to B. A unit
// that covers A is hit there. Of equals it takes the lower index. It looks through walls: cut the
// segment short with Query().Sweep first.
func (w *World) FirstHit(segment fixmath.Segment, match Match) (Hit, error) {
	if err := cmp.Or(navmesh.CheckPoint(segment.A), navmesh.CheckPoint(segment.B)); err != nil {
		return Hit{}, fmt.Errorf("crowd: first hit: %w", err)
	}
	line := geom.Segment{A: geom.FromVec(segment.A), B: geom.FromVec(segment.B)}
	heading, length := geom.ExactPolar(line.B.Sub(line.A))
	found := w.borrowNear(line.A.Add(line.B).Scale(1, 2), length/2+2)
	id, distance := w.least(found, match, func(disc nearby.Disc) (int64, bool) {
		offset, radius := disc.Centre().Sub(line.A), int64(disc.Radius)
		if !line.Within(disc.Centre(), radius*radius+1) {
			return 0, false
		}
		aside := heading.Left().Along(offset)
		return max(heading.Along(offset)-int64(wide.Sqrt(uint64(max(radius*radius-aside*aside, 0)))), 0), true
	})
	if id == 0 {
		return Hit{}, nil
	}
	return Hit{id, line.A.Add(heading.Times(distance)).Vec()}, nil
}

// AppendRoute appends the points that a moving unit means to pass, for drawing. On a long way they are only the next few.
func (w *World) AppendRoute(dst []fixmath.Vec2, id UnitID) []fixmath.Vec2 {
	index, ok := w.indexOf(id)
	if !ok || w.units.Status[index].State != unit.Moving || !w.units.Progress[index].Marks.Has(unit.Planned) || !w.units.Order[index].Kind.IsGiven() {
		return dst
	}
	u := w.units.Row(index)
	return w.planner.Table.AppendLane(append(dst, u.Aim.Point().Vec()), &u, u.Lane)
}
