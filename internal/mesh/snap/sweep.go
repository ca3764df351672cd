package snap

import (
	"math"

	"github.com/fixnav/fixnav/internal/base/geom"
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
	segments     []geom.Segment // each runs from left to right, and none is vertical
	starts, ends []radix.Entry  // the segments yet to enter and to leave the column
	slots        []slot         // where each segment is, or zero
	swaps        swapQueue
	onCrossing   func(s, t geom.Segment) // may be nil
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
		s.swaps.push(swap{uint64(roundedUp+geom.Limit)<<32 | uint64(lower.item), upper.item})
	}
}

func (s *sweep) swapUpTo(stop uint64) {
	for len(s.swaps) > 0 && s.swaps[0].key>>32 <= stop {
		due := s.swaps.pop()
		from, to := s.slots[uint32(due.key)], s.slots[due.upper]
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

// A swap is a crossing ahead of the line. It is void if the pair has been parted since.
type swap struct {
	key   uint64 // the first stop at or after the crossing, above the lower item
	upper int32
}

func (s swap) before(t swap) bool { return s.key < t.key || s.key == t.key && s.upper < t.upper }

// swapQueue is a binary heap.
type swapQueue []swap

func (q *swapQueue) push(s swap) {
	*q = append(*q, s)
	heap, at := *q, len(*q)-1
	for ; at > 0 && s.before(heap[(at-1)/2]); at = (at - 1) / 2 {
		heap[at] = heap[(at-1)/2]
	}
	heap[at] = s
}

func (q *swapQueue) pop() swap {
	heap, size := *q, len(*q)-1
	first, last, at := heap[0], heap[size], 0
	for child := 1; child < size; child = 2*at + 1 {
		if child+1 < size && heap[child+1].before(heap[child]) {
			child++
		}
		if !heap[child].before(last) {
			break
		}
		heap[at], at = heap[child], child
	}
	heap[at], *q = last, heap[:size]
	return first
}
