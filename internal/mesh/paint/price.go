package paint

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
)

// Profile is how some agents treat each kind. Of the kinds at a point, the highest that it cares about counts.
type Profile struct {
	// Cares always holds kind 0, and all of Closed.
	Cares, Closed Kinds
	// Speeds and Prices are factors with 16 fraction bits. A closed kind has the highest price of the others.
	Speeds, Prices [KindCount]int32
}

// Top returns the kind that counts.
func (p *Profile) Top(kinds Kinds) uint8 {
	return uint8(bits.Len32(uint32(kinds&p.Cares|1))-1) % KindCount
}

// Open returns the kinds whose borders can part two prices.
func (p *Profile) Open() Kinds { return p.Cares &^ p.Closed }

// PriceRange returns the least and the greatest price on open ground with any of some kinds, or with none.
func (p *Profile) PriceRange(kinds Kinds) (least, most int64) {
	for open := (kinds | 1) & p.Open(); open != 0; open &= open - 1 {
		price := int64(p.Prices[bits.TrailingZeros32(uint32(open))])
		least, most = min(cmp.Or(least, price), price), max(most, price)
	}
	return cmp.Or(least, geom.One), cmp.Or(most, geom.One)
}

// Times returns a length at a price.
func Times(length, price int64) int64 { return (length*price + geom.One/2) >> 16 }

// Price returns what a unit of length costs at p. On a border the cheaper side counts.
func (m *Map) Price(profile *Profile, p geom.Point) int64 {
	kinds, near := m.look(p)
	price := profile.Prices[profile.Top(kinds)]
	if near {
		for _, step := range [...]geom.Point{{X: hair, Y: hair}, {X: -hair, Y: hair}, {X: hair, Y: -hair}, {X: -hair, Y: -hair}} {
			if beside := p.Add(step); m.Holds(beside) {
				price = min(price, profile.Prices[profile.Top(m.At(beside))])
			}
		}
	}
	return int64(price)
}

// Cut is a place where a line meets a border.
type Cut struct {
	// Share is how far along the line it is, with geom.Fine fraction bits.
	Share  int64
	Border geom.Segment
}

const whole = 1 << geom.Fine

// PointAt returns the point at a share of s.
func PointAt(s geom.Segment, share int64) geom.Point {
	return s.A.Add(geom.Direction(s.B.Sub(s.A)).Times(share))
}

// Ruler measures lines over maps. It is the scratch of one goroutine, and its zero value works.
type Ruler struct {
	cuts    []Cut
	borders []geom.Segment
}

// Cuts lists in order where s, between its ends, crosses a border or grazes a corner of some kinds. The list is valid until the next call.
func (r *Ruler) Cuts(m *Map, kinds Kinds, s geom.Segment) []Cut {
	r.cuts = r.cuts[:0]
	if m == nil {
		return r.cuts
	}
	run := s.B.Sub(s.A)
	origin, graze := run.Cross(s.A), 2*hair*taxicab(run)
	for i := range m.Along(s) {
		if m.bordered[i]&kinds == 0 {
			continue
		}
		for _, b := range m.cells[i].borders {
			if kinds>>b.kind&1 == 0 {
				continue
			}
			border := b.segment()
			from, to := run.Cross(border.A)-origin, run.Cross(border.B)-origin
			if from^to < 0 {
				r.cut(s, border)
			}
			if -graze <= from && from <= graze {
				r.cutBeside(s, border)
			}
		}
	}
	if len(r.cuts) > 1 {
		r.sortCuts()
	}
	return r.cuts
}

// cutBeside cuts s where it grazes the start of a border, since it may run along that one and not the one before.
func (r *Ruler) cutBeside(s, border geom.Segment) {
	run := s.B.Sub(s.A)
	if along := run.Dot(border.A.Sub(s.A)); 0 < along && along < run.LengthSq() {
		r.cuts = append(r.cuts, Cut{wide.MulDiv(along, whole, run.LengthSq()), border})
	}
}

func (r *Ruler) cut(s, border geom.Segment) {
	if from, to := geom.Orient(s.A, s.B, border.A), geom.Orient(s.A, s.B, border.B); min(from, to) > 0 || max(from, to) < 0 {
		return
	}
	before, after := geom.Orient(border.A, border.B, s.A), geom.Orient(border.A, border.B, s.B)
	if before < 0 {
		before, after = -before, -after
	}
	if before > 0 && after < 0 {
		r.cuts = append(r.cuts, Cut{wide.MulDiv(before, whole, before-after), border})
	}
}

func (r *Ruler) sortCuts() {
	slices.SortFunc(r.cuts, func(a, b Cut) int {
		if a.Share != b.Share {
			return cmp.Compare(a.Share, b.Share)
		}
		return a.Border.Compare(b.Border)
	})
	r.cuts = slices.CompactFunc(r.cuts, func(a, b Cut) bool { return a.Share == b.Share })
}

// Cost returns the sum, over the pieces of s between borders, of length times price. It takes no notice of walls.
func (r *Ruler) Cost(m *Map, profile *Profile, s geom.Segment) int64 {
	return r.cost(m, profile, profile.Cares, s)
}

// CostInOpen is Cost for a line that does not touch closed ground, and is faster.
func (r *Ruler) CostInOpen(m *Map, profile *Profile, s geom.Segment) int64 {
	return r.cost(m, profile, profile.Open(), s)
}

func (r *Ruler) cost(m *Map, profile *Profile, cutting Kinds, s geom.Segment) int64 {
	if m == nil {
		return Times(s.B.Sub(s.A).Length(), int64(profile.Prices[0]))
	}
	if s.B.Less(s.A) { // so that both directions round alike
		s.A, s.B = s.B, s.A
	}
	var sum, done int64
	for _, cut := range r.Cuts(m, cutting, s) {
		sum, done = sum+(cut.Share-done)*m.Price(profile, PointAt(s, (done+cut.Share)/2)), cut.Share
	}
	sum += (whole - done) * m.Price(profile, PointAt(s, (done+whole)/2))
	// The mean price keeps 6 more bits than a price has: with 24 of its own and 32 of length, that makes 62.
	const spare = 6
	return (s.B.Sub(s.A).Length()*(sum>>(geom.Fine-spare)) + 1<<(15+spare)) >> (16 + spare)
}
