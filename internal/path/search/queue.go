package search

import (
	"math"

	"github.com/fixnav/fixnav/internal/base/heap"
)

// queue yields the least key first. Items are numbered in the order of their making, which breaks ties:
// the newer goes first, so that a search dives along a tie.
type queue struct{ heap.Heap[struct{}] }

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
	q.Push(uint64(added), struct{}{}, nil)
}

func (q *queue) first() queued { return queued(q.Heap[0].Key) }

func (q *queue) pop() queued { return queued(q.Pop(nil).Key) }
