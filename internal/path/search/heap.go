package search

import (
	"math"
	"math/bits"
)

// queue is a binary min-heap. Items are numbered in the order of their making, which breaks ties:
// the newer goes first, so that a search dives along a tie.
type queue []queued

// queued packs a key above an item, so that one comparison orders two, with no branch.
// The key loses its last bits, which leaves a lower bound a lower bound.
type queued uint64

const (
	itemBits = 28
	keyShift = 8
	itemMask = 1<<itemBits - 1
)

func (q queued) key() int64 { return int64(q>>itemBits) << keyShift }

func (q queued) item() int32 { return int32(^q & itemMask) }

func (q *queue) push(key int64, item int32) {
	added := queued(min(max(key, 0)>>keyShift, math.MaxUint64>>itemBits))<<itemBits | queued(^item&itemMask)
	*q = append(*q, added)
	q.raise(len(*q)-1, added)
}

func (q queue) raise(hole int, added queued) {
	for ; hole > 0 && added < q[(hole-1)/2]; hole = (hole - 1) / 2 {
		q[hole] = q[(hole-1)/2]
	}
	q[hole] = added
}

// pop sinks the hole to the bottom without asking where the last entry belongs, which is nearly always there.
func (q *queue) pop() queued {
	heap := *q
	first, end, hole := heap[0], len(heap)-1, 0
	for child := 1; child+1 < end; hole, child = child, 2*child+1 {
		_, second := bits.Sub64(uint64(heap[child+1]), uint64(heap[child]), 0)
		child += int(second)
		heap[hole] = heap[child]
	}
	if child := 2*hole + 1; child < end {
		heap[hole], hole = heap[child], child
	}
	heap.raise(hole, heap[end])
	*q = heap[:end]
	return first
}
