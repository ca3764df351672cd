package nearby

import (
	"math"

	"github.com/fixnav/fixnav/internal/base/wide"
)

// Neighbour is a disc's distance, from a centre to its edge, above its ID. Neighbours sort as integers.
type Neighbour int64

// ID returns that of the disc.
func (n Neighbour) ID() int32 { return int32(n) }

// Distance may be short by less than rootError.
func (n Neighbour) Distance() int64 { return int64(n >> 32) }

// Nearest finds the nearest few discs to one disc after another. Its zero value works.
//
// In a crowd they are far nearer than the range. So it looks first only a little farther than was needed
// for the last disc, which saves most in the order of Grid.Discs. No answer depends on that guess.
type Nearest struct {
	guess int64
	found []int32
	best  []Neighbour
}

// Find returns, nearest first, at most count other discs whose edges are within sight of the edge of self.
// They are n's until its next call.
func (n *Nearest) Find(g *Grid, self *Disc, count int, sight int64) []Neighbour {
	most := int64(self.Radius) + sight
	for reach := min(n.guess, most); ; reach = min(reach+reach/2+sight/8+1, most) {
		if n.found = g.Find(n.found, self.Centre(), reach); len(n.found) <= count && reach < most {
			continue
		}
		n.keepNearest(g, self, count)
		if len(n.best) < count {
			n.guess = math.MaxInt64
			return n.best
		}
		// Roots are rounded down, so a disc just beyond the reach might be ranked just within it.
		if farthest := max(n.best[count-1].Distance(), 0); reach == most || farthest+rootError < reach {
			n.guess = farthest + farthest/8 + 2*rootError
			return n.best
		}
	}
}

// rootError is more than wide.SqrtBelow misses a distance of up to 2^28 by.
const rootError = 1<<8 + 2

// keepNearest sorts by insertion, without a branch on the order: one would be mispredicted for most discs.
func (n *Nearest) keepNearest(g *Grid, self *Disc, count int) {
	best := n.best[:0]
	for _, place := range n.found {
		other := &g.Discs[place]
		if other.ID == self.ID {
			continue
		}
		distance := int64(wide.SqrtBelow(uint64(other.Centre().Sub(self.Centre()).LengthSq())))
		carried := Neighbour((distance-int64(other.Radius))<<32 | int64(other.ID))
		for i, kept := range best {
			best[i], carried = min(kept, carried), max(kept, carried)
		}
		if len(best) < count {
			best = append(best, carried)
		}
	}
	n.best = best
}
