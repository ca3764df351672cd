package kernel

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
)

// Set has a bit for each of the discs of a survey.
type Set uint64

// SetSize is the most discs that one survey takes.
const SetSize = 64

// All yields the members in rising order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for s != 0 && yield(bits.TrailingZeros64(uint64(s))&(SetSize-1)) {
			s &= s - 1
		}
	}
}

// Len returns the number of members.
func (s Set) Len() int { return bits.OnesCount64(uint64(s)) }

// Viewer is a disc that looks round.
type Viewer struct {
	Place int32
	// DesireX and DesireY are a velocity within ±2^28, and HeadingX and HeadingY a geom.Direction.
	DesireX, DesireY, HeadingX, HeadingY int32
	// Reach, from 0 to 2^29, is how far from its centre a disc is Near.
	Reach int32
	// Overlap is the part of the sum of two radii, in 1024ths and below 64, by which discs may overlap unnoticed.
	Overlap uint32
	// Patience is the log2 of twice the time within which a gap must close to count, from 0 to 31.
	Patience uint32
	// Parallel is what the part of a bearing along the heading must exceed, and Pace the least stride that is not Slower.
	Parallel, Pace int32
}

// View is what a Viewer sees. All but Met may hold anything for those that are not in Met.
type View struct {
	// Met meet the viewer, and are not points if it is one too.
	Met Set
	// Closing may touch it in time, by their intents and its desire: the gap
	// is at least (distance² − reach²)/(2·distance), which needs no root.
	Near, Overlapping, Closing Set
	// InFront have their centres in front of its own, and Parallel go its way.
	InFront, Parallel, Slower Set
	// InQueue are more than a third of the sum of the radii ahead, and less than twice that aside.
	// InLine are more than half of it ahead, and less than half of it aside.
	InQueue, InLine Set
	// Flagged holds those that have each bit of Flags, but for Aloft.
	Flagged [8]Set
	// Ahead and Aside are the offsets, along the heading and to its left.
	Ahead, Aside [SetSize]int32
}

// Survey looks at the discs in some places: from 1 to SetSize.
func (v *View) Survey(scene *Scene, self *Viewer, places []int32) { survey(v, scene, self, places) }

func surveyGo(v *View, scene *Scene, self *Viewer, places []int32) {
	var flags [SetSize / 8]uint64
	own, ownSignal := scene.at(self.Place)
	heading := geom.Direction{X: int64(self.HeadingX), Y: int64(self.HeadingY)}
	v.Met = 0
	for i, place := range slices.Backward(places) {
		disc, signal := scene.at(place)
		offset, reach := geom.Point{X: int64(disc.X - own.X), Y: int64(disc.Y - own.Y)}, int64(own.Radius+disc.Radius)
		if v.Met <<= 1; reach > 0 && ownSignal.Meets(signal) {
			v.Met++
		}
		flags[uint(i)%SetSize/8] = flags[uint(i)%SetSize/8]<<8 | uint64(signal.Flags)

		distanceSq, near, least := offset.LengthSq(), int64(self.Reach+disc.Radius), reach-reach*int64(self.Overlap)>>10
		prepend(&v.Near, distanceSq-near*near-1)
		prepend(&v.Overlapping, distanceSq-least*least)
		approach := geom.Point{X: int64(self.DesireX - signal.IntentX), Y: int64(self.DesireY - signal.IntentY)}
		prepend(&v.Closing, (distanceSq-reach*reach)>>(self.Patience&31)-approach.Dot(offset))

		prepend(&v.InFront, -heading.Dot(offset))
		ahead, aside := heading.Along(offset), heading.Left().Along(offset)
		v.Ahead[uint(i)%SetSize], v.Aside[uint(i)%SetSize], aside = int32(ahead), int32(aside), max(aside, -aside)
		prepend(&v.InQueue, (aside-2*reach)&(reach-3*ahead))
		prepend(&v.InLine, (2*aside-reach)&(reach-2*ahead))
		prepend(&v.Parallel, int64(self.Parallel)-heading.Along(signal.Bearing()))
		prepend(&v.Slower, int64(signal.Stride-self.Pace))
	}
	v.Flagged = [8]Set{}
	for i, eight := range flags[:(len(places)+7)/8] {
		for bit := Aloft + 1; bit < len(v.Flagged); bit++ {
			// The product gathers the lowest bit of each byte in its top byte.
			v.Flagged[bit] |= Set(eight>>bit&0x0101010101010101*0x0102040810204080>>56) << (8 * i & 63)
		}
	}
}

// prepend moves the members up, and puts in a first one if a value is negative.
func prepend(s *Set, value int64) { *s = *s<<1 | Set(uint64(value)>>63) }
