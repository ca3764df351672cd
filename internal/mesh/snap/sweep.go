package snap

import (
	"cmp"
	"math"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/heap"
	"github.com/fixnav/fixnav/internal/base/radix"
	"github.com/fixnav/fixnav/internal/base/wide"
)

var down = geom.Point{Y: -1}

// A sweep moves a vertical line from left to right over segments that may cross.
//
// The line stops at whole X only. The crossings between two stops are swapped in any
// order, as in a bubble sort, so no two rational points are ever compared.
type sweep struct {
	column
	segments     []geom.Segment          // each runs from left to right, and none is vertical
	starts, ends []radix.Entry           // the segments yet to enter and to leave the column
	slots        []slot                  // where each segment is, or zero
	onCrossing   func(s, t geom.Segment) // may be nil
	halted       bool                    // no more crossings are swapped, and the order in the column means nothing
	// swaps are the crossings ahead of the line, void if the pair has been parted since. The key is
	// the first stop at or after the crossing, above the lower item; the value is the upper item.
	swaps heap.Heap[int32]
}

func newSweep(segments []geom.Segment, sorter *radix.Sorter) *sweep {
	s := &sweep{
		segments: segments,
		starts:   make([]radix.Entry, len(segments)),
		ends:     make([]radix.Entry, len(segments)),
		slots:    make([]slot, len(segments)),
	}
	for i, segment := range segments {
		s.starts[i] = radix.Entry{Key: uint64(segment.A.X + geom.Limit), Index: int32(i)}
		s.ends[i] = radix.Entry{Key: uint64(segment.B.X + geom.Limit), Index: int32(i)}
	}
	sorter.Sort(s.starts)
	sorter.Sort(s.ends)
	s.reset()
	return s
}

// advance moves the line to x. The column then holds the segments that start
// before x and do not end before it, in the order of their heights there.
func (s *sweep) advance(x int64) {
	goal := uint64(x + geom.Limit)
	for {
		stop := min(firstKey(s.starts), firstKey(s.ends), goal)
		s.swapUpTo(stop)
		if stop == goal {
			return
		}
		for ; firstKey(s.ends) == stop; s.ends = s.ends[1:] {
			s.leave(s.ends[0].Index)
		}
		s.swapUpTo(stop) // a segment that ended on a crossing kept the pair apart
		for ; firstKey(s.starts) == stop; s.starts = s.starts[1:] {
			s.enter(s.starts[0].Index)
		}
	}
}

func firstKey(entries []radix.Entry) uint64 {
	if len(entries) == 0 {
		return math.MaxUint64
	}
	return entries[0].Key
}

func (s *sweep) enter(item int32) {
	segment := s.segments[item]
	below := s.under(segment.A, segment.B.Sub(segment.A))
	s.slots[item] = s.insert(below, segment, item)
	s.watch(below)
	s.watch(s.slots[item])
}

func (s *sweep) leave(item int32) {
	below := s.nodes[s.slots[item]].below
	s.remove(s.slots[item])
	s.slots[item] = 0
	s.watch(below)
}

// watch queues a swap if the segment in a slot is going to cross the one above it.
func (s *sweep) watch(at slot) {
	lower := &s.nodes[at]
	if at == 0 || lower.above == 0 {
		return
	}
	upper := &s.nodes[lower.above]
	run := lower.segment.B.Sub(lower.segment.A)
	if run.Cross(upper.segment.B.Sub(upper.segment.A)) >= 0 {
		return
	}
	if part, whole, crosses := crossingRatio(lower.segment, upper.segment); crosses {
		roundedUp := lower.segment.A.X - wide.Mul(-run.X, part).DivFloor(whole)
		s.swaps.Push(uint64(roundedUp+geom.Limit)<<32|uint64(lower.item), upper.item, cmp.Less)
	}
}

func (s *sweep) swapUpTo(stop uint64) {
	for !s.halted && len(s.swaps) > 0 && s.swaps[0].Key>>32 <= stop {
		due := s.swaps.Pop(cmp.Less)
		from, to := s.slots[uint32(due.Key)], s.slots[due.Value]
		if from == 0 || to == 0 || s.nodes[from].above != to {
			continue
		}
		lower, upper := &s.nodes[from], &s.nodes[to]
		if s.onCrossing != nil {
			s.onCrossing(lower.segment, upper.segment)
		}
		s.slots[lower.item], s.slots[upper.item] = to, from
		lower.segment, upper.segment = upper.segment, lower.segment
		lower.item, upper.item = upper.item, lower.item
		s.watch(lower.below)
		s.watch(to)
	}
}

// between yields the nodes whose segments cut the line from low to high, both included.
func (s *sweep) between(low, high geom.Point) func(yield func(*columnNode) bool) {
	return func(yield func(*columnNode) bool) {
		for at := s.nodes[s.under(low, down)].above; at != 0; at = s.nodes[at].above {
			node := &s.nodes[at]
			if geom.Orient(node.segment.A, node.segment.B, high) < 0 || !yield(node) {
				return
			}
		}
	}
}
