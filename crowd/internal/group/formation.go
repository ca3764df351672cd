package group

import (
	"cmp"
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
)

// The values of a crowd.Formation. A game's own follow from FirstOwn.
const (
	Line = iota + 1
	Box
	Wedge
	Column
	FirstOwn = 16
)

// spacing is the distance between two slots, in halves of the largest radius. It leaves room to walk in step.
const spacing = 5

// former is the scratch for giving out slots. Offsets are forwards and to the left.
type former struct {
	slots   []geom.Point
	members []member
}

type member struct {
	at         geom.Point
	index      int32
	precedence uint16
}

// Form gives each member of a formation that faces a heading its slot.
func (t *Table) Form(members []int32, heading fixmath.Angle) {
	c, f := t.Units, &t.former
	forward, _ := geom.ExactPolar(geom.FromVec(heading.Vec()))
	origin, largest := c.Position[members[0]].Point(), int64(geom.One/16)
	f.members = f.members[:0]
	for _, index := range members {
		offset := c.Position[index].Point().Sub(origin)
		at := geom.Point{X: forward.Along(offset), Y: forward.Left().Along(offset)}
		f.members = append(f.members, member{at, index, c.Detail(index).Extras.Precedence})
		largest = max(largest, int64(c.Traits[index].Radius))
	}
	if shape, gap := int(c.Order[members[0]].Formation), largest*spacing/2; shape < FirstOwn {
		f.layOut(shape, int64(c.Detail(members[0]).Extras.Width), gap)
	} else {
		f.layOutOwn(t.Formations.At(shape-FirstOwn), gap)
	}
	f.flatten()
	slices.SortFunc(f.members, func(a, b member) int {
		return cmp.Or(cmp.Compare(a.precedence, b.precedence), cmp.Compare(a.index, b.index))
	})
	for first, next := 0, 1; first < len(members); next++ {
		if next == len(members) || f.members[next].precedence != f.members[first].precedence {
			match(f.members[first:next], f.slots[first:next])
			untangle(f.members[first:next], f.slots[first:next])
			first = next
		}
	}
	keeps := !f.improves(c)
	for i, m := range f.members {
		detail := c.Detail(m.index)
		if detail.Among, detail.Heading = int32(len(members)), heading; !keeps {
			detail.Slot = unit.SpotOf(unit.IntoWorld(f.slots[i]))
		}
	}
}

// improves reports whether the members need new slots, or would have shorter ways to these.
func (f *former) improves(c *unit.Columns) bool {
	var gain int64
	for i, m := range f.members {
		detail := c.Detail(m.index)
		if int(detail.Among) != len(f.members) {
			return true
		}
		gain += m.at.Scale(1, 1024).Dot(f.slots[i].Sub(detail.Slot.Point()).Scale(1, 1024))
	}
	return gain > 0
}

// flatten presses members that are strung out to the depth of their slots. Those who lag, as behind
// a door, then get the slots straight ahead of them, and not the whole of the last rank.
func (f *former) flatten() {
	var depth, length int64
	for i, m := range f.members {
		depth = max(depth, int64(wide.Abs(f.slots[i].X-f.slots[0].X)))
		length = max(length, int64(wide.Abs(m.at.X-f.members[0].at.X)))
	}
	for i := 0; i < len(f.members) && length > depth; i++ {
		f.members[i].at.X = wide.MulDiv(f.members[i].at.X, depth+geom.One/16, length+geom.One/16)
	}
}

// layOut makes the slots of a built-in shape, from the front, about their own middle.
func (f *former) layOut(shape int, width, gap int64) {
	count := int64(len(f.members))
	files := int64(wide.SqrtFloor(uint64(count-1))) + 1
	switch {
	case width > 0:
		files = width/gap + 1
	case shape == Line:
		files = max(int64(wide.SqrtFloor(uint64(7*count))), 12)
	case shape == Column:
		files = max(files/3, 2)
	case shape == Wedge:
		files = count
	}
	f.slots = f.slots[:0]
	for rank := int64(0); int64(len(f.slots)) < count; rank++ {
		if shape == Wedge {
			f.addRank(-rank*gap, min(2*rank+1, files), gap)
		} else {
			f.addRank(-rank*gap, files, gap)
		}
	}
	var sum int64
	for _, slot := range f.slots {
		sum += slot.X
	}
	for i := range f.slots {
		f.slots[i].X -= sum / count
	}
}

// layOutOwn takes a game's slots in their order. Members for which there is none stand in ranks behind them.
func (f *former) layOutOwn(own []unit.Spot, gap int64) {
	f.slots = f.slots[:0]
	rear, half := int64(own[0].X), int64(0)
	for _, slot := range own[:min(len(own), len(f.members))] {
		f.slots = append(f.slots, slot.Point())
		rear, half = min(rear, int64(slot.X)), max(half, int64(slot.Y), -int64(slot.Y))
	}
	files := max(2*half/gap+1, int64(wide.SqrtFloor(uint64(len(f.members)-len(f.slots)))))
	for len(f.slots) < len(f.members) {
		rear -= gap
		f.addRank(rear, files, gap)
	}
}

// addRank adds a centred rank of at most so many slots, from its middle outwards.
func (f *former) addRank(forward, files, gap int64) {
	files = min(files, int64(len(f.members)-len(f.slots)))
	for i := range files {
		halves := (i+files&1)&^1 + 1 - files&1
		f.slots = append(f.slots, geom.Point{X: forward, Y: halves * gap / 2 * (1 - i&1*2)})
	}
}

// match reorders members and slots so that they pair up by place: it halves both along the slots'
// longer side, again and again, so that no two change sides.
func match(members []member, slots []geom.Point) {
	if len(slots) < 2 {
		return
	}
	low, high := slots[0], slots[0]
	for _, slot := range slots {
		low, high = low.Min(slot), high.Max(slot)
	}
	compare := geom.Point.Compare
	if high.Y-low.Y > high.X-low.X {
		compare = compareAcross
	}
	slices.SortFunc(slots, compare)
	slices.SortFunc(members, func(a, b member) int { return cmp.Or(compare(a.at, b.at), cmp.Compare(a.index, b.index)) })
	half := len(slots) / 2
	match(members[:half], slots[:half])
	match(members[half:], slots[half:])
}

func compareAcross(a, b geom.Point) int { return a.Perp().Compare(b.Perp()) }

// untangle swaps the slots of two members wherever that lessens the sum of the squares of their ways.
// When no swap does, no two that walk straight at one pace ever meet (Turpin, Michael and Kumar, 2014).
func untangle(members []member, slots []geom.Point) {
	const rounds, window = 3, 32 // which keep the work linear
	for range rounds {
		for i := range members {
			for j := i + 1; j < min(len(members), i+window); j++ {
				if members[i].at.Sub(members[j].at).Scale(1, 16).Dot(slots[i].Sub(slots[j]).Scale(1, 16)) < 0 {
					slots[i], slots[j] = slots[j], slots[i]
				}
			}
		}
	}
}
