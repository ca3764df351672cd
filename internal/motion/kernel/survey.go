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

// Signal is what a survey reads of a disc beside its place and size.
type Signal struct {
	// IntentX and IntentY are a velocity within ±2^28.
	IntentX, IntentY int32
	// Layers are matched against those of the Viewer.
	Layers             uint32
	BearingX, BearingY int8
	// Flags mean what the caller likes.
	Flags uint8
	_     uint8
}

// Viewer is the disc that looks. It is within 2^30 of those that it surveys, and no two radii add up to more than 2^27.
type Viewer struct {
	X, Y, Radius int32
	// DesireX and DesireY are a velocity within ±2^28, and HeadingX and HeadingY a geom.Direction.
	DesireX, DesireY, HeadingX, HeadingY int32
	Layers                               uint32
	// Overlap is the part of the sum of two radii, in 1024ths and below 64, by which discs may overlap unnoticed.
	Overlap uint32
	// Patience is the log2 of twice the time within which a gap must close to count, from 0 to 31.
	Patience uint32
	// Parallel is the component along the heading that a bearing must exceed to go the same way.
	Parallel int32
}

// View is what a Viewer sees. Beyond the number of discs, its sets are empty and its arrays hold anything.
type View struct {
	// Met share a layer with the viewer, and are not points if it is one too.
	Met Set
	// Overlapping overlap it. Closing may touch it in time, by their intents and its desire: the gap
	// is at least (distance² − reach²)/(2·distance), which needs no root.
	Overlapping, Closing Set
	// InFront have their centres in front of its own, and Parallel go its way.
	InFront, Parallel Set
	// Flagged holds those that have each bit of Flags.
	Flagged [8]Set
	// Ahead and Aside are the offsets, along the heading and to its left.
	Ahead, Aside [SetSize]int32
}

// Survey looks at the discs in up to SetSize places. The signals run beside the discs.
func (v *View) Survey(self *Viewer, places []int32, discs []Disc, signals []Signal) {
	survey(v, self, places[:min(len(places), SetSize)], discs, signals[:len(discs)])
}

func surveyGo(v *View, self *Viewer, places []int32, discs []Disc, signals []Signal) {
	var met, overlapping, closing, inFront, parallel Set
	var flags [SetSize / 8]uint64
	heading := geom.Direction{X: int64(self.HeadingX), Y: int64(self.HeadingY)}
	for i, place := range slices.Backward(places) {
		disc, signal := &discs[place], &signals[place]
		offset, reach := geom.Point{X: int64(disc.X - self.X), Y: int64(disc.Y - self.Y)}, int64(self.Radius+disc.Radius)
		v.Ahead[i%SetSize], v.Aside[i%SetSize] = int32(heading.Along(offset)), int32(heading.Left().Along(offset))
		inFront = inFront.prepend(-heading.Dot(offset))
		distanceSq, least := offset.LengthSq(), reach-reach*int64(self.Overlap)>>10
		overlapping = overlapping.prepend(distanceSq - least*least)
		met = met.prepend(-int64(signal.Layers&self.Layers) & -reach)
		approach := geom.Point{X: int64(self.DesireX - signal.IntentX), Y: int64(self.DesireY - signal.IntentY)}
		closing = closing.prepend((distanceSq-reach*reach)>>(self.Patience&31) - approach.Dot(offset))
		parallel = parallel.prepend(int64(self.Parallel) - heading.Along(geom.Point{X: int64(signal.BearingX), Y: int64(signal.BearingY)}))
		flags[uint(i)%SetSize/8] = flags[uint(i)%SetSize/8]<<8 | uint64(signal.Flags)
	}
	v.Met, v.Overlapping, v.Closing, v.InFront, v.Parallel, v.Flagged = met, overlapping, closing, inFront, parallel, [8]Set{}
	for i, eight := range flags[:(len(places)+7)/8] {
		for bit := range v.Flagged {
			// The product gathers the lowest bit of each byte in its top byte.
			v.Flagged[bit] |= Set(eight>>bit&0x0101010101010101*0x0102040810204080>>56) << (8 * i & 63)
		}
	}
}

// prepend moves the members up, and puts in a first one if a value is negative.
func (s Set) prepend(value int64) Set { return s<<1 | Set(uint64(value)>>63) }
