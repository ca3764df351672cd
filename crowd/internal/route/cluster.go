package route

import (
	"math"
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/slab"
	"github.com/fixnav/fixnav/internal/base/wide"
)

// linkRadii is how far apart two units may stand and still set out together, in their radii.
// A cluster reaches that much beyond twice the pack that it would make.
const linkRadii = 16

// clusterer splits a group's asking members into those that stand together and ask for the same.
type clusterer struct {
	// keys holds the X above the row of each member, sorted. taken runs beside it.
	keys   []int64
	taken  []bool
	seed   int
	places []int
	rows   []int32
}

func (k *clusterer) open(c *unit.Columns, members []int32) {
	k.keys, k.taken, k.seed = k.keys[:0], slab.Grown(k.taken[:0], len(members)), 0
	for _, index := range members {
		k.keys = append(k.keys, int64(c.Position[index].X)<<32|int64(index))
	}
	slices.Sort(k.keys)
}

// next returns the rows of another cluster, or none if there is no more.
func (k *clusterer) next(c *unit.Columns) []int32 {
	for k.seed < len(k.keys) && k.taken[k.seed] {
		k.seed++
	}
	if k.rows = k.rows[:0]; k.seed == len(k.keys) {
		return nil
	}
	seed := c.Row(int32(k.keys[k.seed]))
	k.places = append(k.places[:0], k.seed)
	if len(k.keys) > 1 && !seed.Marks.Has(unit.Placed) {
		k.grow(c, &seed)
	}
	for _, place := range k.places {
		k.taken[place], k.rows = true, append(k.rows, int32(k.keys[place]))
	}
	return k.rows
}

// grow moves a circle to the middle of those in it, and sizes it by them, until it gains no more.
func (k *clusterer) grow(c *unit.Columns, seed *unit.Row) {
	const mostRounds = 8
	link := max(linkRadii*seed.Size(), geom.One)
	centre, reach := seed.At(), link
	for range mostRounds {
		var sum geom.Point
		var area int64
		before := len(k.places)
		k.places = k.places[:0]
		place, _ := slices.BinarySearch(k.keys, max(centre.X-reach, -geom.Limit)<<32)
		for place = max(place, k.seed); place < len(k.keys) && k.keys[place]>>32 <= centre.X+reach; place++ {
			index := int32(k.keys[place])
			at := c.Position[index].Point()
			if !k.taken[place] && at.Sub(centre).LengthSq() <= reach*reach && asksAlike(c, seed, index) {
				k.places, sum, area = append(k.places, place), sum.Add(at), area+group.AreaOf(int64(c.Traits[index].Radius))
			}
		}
		if len(k.places) <= before {
			break
		}
		centre, reach = sum.Scale(1, int64(len(k.places))), min(2*group.PackRadius(area)+link, geom.Limit)
	}
	if len(k.places) == 0 {
		k.places = append(k.places, k.seed)
	}
}

func asksAlike(c *unit.Columns, u *unit.Row, index int32) bool {
	other := c.Status[index]
	return other.State == u.State && (other.Flags^u.Flags)&unit.HeldUp == 0 && c.Traits[index].Flying == u.Flying && c.Traits[index].Agent() == u.Agent() &&
		(c.Progress[index].Marks^u.Marks)&(unit.Placed|unit.Passing) == 0
}

// extent describes a cluster.
type extent struct {
	// middle is the row of the member nearest to the mean, and reach the distance from there to the farthest.
	middle      int32
	reach       int64
	least, most int32 // radius
	// width is what the cluster needs on the march.
	width int64
}

// packWidth is the width of a marching group, in 16ths of the side of the square that it would fill.
const packWidth = 19

func measure(c *unit.Columns, cluster []int32) extent {
	var sum geom.Point
	var area, frontage int64
	e := extent{middle: cluster[0], least: math.MaxInt32}
	for _, index := range cluster {
		radius := c.Traits[index].Radius
		sum, area = sum.Add(c.Position[index].Point()), area+group.AreaOf(int64(radius))
		e.least, e.most = min(e.least, radius), max(e.most, radius)
		if c.Order[index].Formation != 0 && !c.Progress[index].Marks.Has(unit.Placed) {
			frontage = max(frontage, 2*int64(wide.Abs(int64(c.Detail(index).Slot.Y))), geom.One/16)
		}
	}
	mean := sum.Scale(1, int64(len(cluster)))
	for _, index := range cluster {
		if c.Position[index].Point().Sub(mean).LengthSq() < c.Position[e.middle].Point().Sub(mean).LengthSq() {
			e.middle = index
		}
	}
	for _, index := range cluster {
		e.reach = max(e.reach, c.Position[index].Point().Sub(c.Position[e.middle].Point()).LengthSq())
	}
	e.reach = int64(wide.SqrtFloor(uint64(e.reach)))
	if e.width = frontage; frontage == 0 && len(cluster) > 1 {
		e.width = 2 * int64(wide.SqrtFloor(uint64(area))) << unit.CoarseShift * packWidth / 16
	}
	e.width = min(e.width, mostWidth)
	return e
}
