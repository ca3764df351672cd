package kernel

import (
	"math/bits"
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/slab"
	"github.com/fixnav/fixnav/internal/base/wide"
)

// Closest returns how near two centres may come, given the sum of the radii.
func Closest(reach int64) int64 { return reach - reach*56>>10 }

// Deepest returns the distance within which two centres are no contact, since none could leave.
func Deepest(reach int64) int64 { return reach - reach>>3 }

// slack is how far a move may go beyond its stride by rounding.
const slack = 3

// Contact holds a disc to the velocities v for which Offset·v ≤ Most.
type Contact struct {
	Offset geom.Point
	// Distance is the length of Offset, or up to a part in 1024 less, and not zero. Most is not negative.
	Distance, Most int64
}

// Contacts holds one disc to its share of the room between it and each of some others. Its zero value has none.
type Contacts struct{ blocks []block }

// block is the contacts of Lanes discs. most has the even lanes before the odd.
type block struct {
	x, y, distance [Lanes]int32
	most           [2][Lanes / 2]int64
	// counts has the lanes that are contacts at all, open those not yet taken, and violated those that the last velocity was outside of.
	counts, open, violated uint8
}

// Clear drops the contacts.
func (c *Contacts) Clear() { c.blocks = c.blocks[:0] }

// Find works out the contacts of the disc in one place with those in others, which may include its own.
func (c *Contacts) Find(scene *Scene, self int32, places []int32) {
	if c.blocks = slab.Resized(c.blocks, (len(places)+Lanes-1)/Lanes); len(places) > 0 {
		contacts(c.blocks, scene, self, places)
	}
}

// Any reports whether there is a contact within the disc's stride.
func (c *Contacts) Any() bool {
	return slices.ContainsFunc(c.blocks, func(b block) bool { return b.counts != 0 })
}

// Reopen undoes TakeWorst.
func (c *Contacts) Reopen() {
	for i := range c.blocks {
		c.blocks[i].open = c.blocks[i].counts
	}
}

// TakeWorst returns the contact that a velocity violates most, by more than a raw unit, of those not yet taken.
// Of equals it takes the one with the least offset, so that the order of the discs does not matter.
func (c *Contacts) TakeWorst(velocity geom.Point) (worst Contact, found bool) {
	if len(c.blocks) == 0 || !violated(c.blocks, int32(velocity.X), int32(velocity.Y)) {
		return worst, false
	}
	var most int64
	var holder *block
	var bit uint8
	for i := range c.blocks {
		b := &c.blocks[i]
		for lane := range Set(b.violated).All() {
			next := b.contact(lane)
			if excess := next.excess(velocity); excess > most || excess == most && next.Offset.Less(worst.Offset) {
				worst, most, holder, bit = next, excess, b, 1<<(lane%Lanes)
			}
		}
	}
	holder.open &^= bit
	return worst, true
}

func (c Contact) excess(velocity geom.Point) int64 {
	return c.Offset.Dot(velocity) - c.Most - c.Distance
}

func (b *block) contact(lane int) Contact {
	i := uint(lane) % Lanes
	return Contact{geom.Point{X: int64(b.x[i]), Y: int64(b.y[i])}, int64(b.distance[i]), b.most[i%2][i/2]}
}

// coarseLength returns the length of an offset, rounded down to 11 or 12 bits.
func coarseLength(offset geom.Point) int64 {
	shift := uint(bits.Len64((wide.Abs(offset.X)|wide.Abs(offset.Y))>>11)) & 31
	square := uint64(offset.LengthSq()) >> (2 * shift)
	root := wide.SqrtBelow(square) + 1
	return int64(root-(square-root*root)>>63) << shift
}

func contactsGo(blocks []block, scene *Scene, self int32, places []int32) {
	own, ownSignal := scene.at(self)
	for i, place := range places {
		b, lane := &blocks[uint(i)/Lanes], uint(i)%Lanes
		if lane == 0 {
			b.counts, b.open = 0, 0
		}
		disc, signal := scene.at(place)
		offset, reach := geom.Point{X: int64(disc.X - own.X), Y: int64(disc.Y - own.Y)}, int64(own.Radius+disc.Radius)
		if place == self || reach == 0 || !ownSignal.Meets(signal) {
			continue
		}
		distance := coarseLength(offset)
		most := shareOf(max(distance-Closest(reach), 0), distance, offset.Dot(ownSignal.Intent().Add(signal.Intent())), int64(signal.Stride))
		b.x[lane], b.y[lane], b.distance[lane], b.most[lane%2][lane/2] = int32(offset.X), int32(offset.Y), int32(distance), most
		b.counts |= uint8(uint64((Deepest(reach)-1-distance)&(most-int64(ownSignal.Stride)*distance))>>63) << lane
		b.open = b.counts
	}
}

// shareOf returns how much of the room to another a disc may take, times their distance. The lead is the
// offset times the sum of their intents. Both work it out from the same signals, so their shares add up to the room.
func shareOf(room, distance, lead, theirStride int64) int64 {
	if theirStride == 0 {
		return room * distance
	}
	// One that is two strides away does not look, so it must be left a whole stride.
	spared := theirStride &^ ((room - 2*theirStride + slack) >> 63)
	// The one that is coming nearer gets more, so that a follower can keep close.
	return min(max(room*distance+lead, 0)>>1, max(room-spared, 0)*distance)
}

func violatedGo(blocks []block, x, y int32) bool {
	var all uint8
	for i := range blocks {
		b := &blocks[i]
		b.violated = 0
		for lane := range Set(b.open).All() {
			b.violated |= uint8(uint64(-b.contact(lane).excess(geom.Point{X: int64(x), Y: int64(y)}))>>63) << (lane % Lanes)
		}
		all |= b.violated
	}
	return all != 0
}
