// Package heap is a priority queue with integer keys.
package heap

import (
	"math/bits"
	"unsafe"
)

// Heap is a binary min-heap: the first entry has the least key.
//
// Its methods take a function that orders the values of equal keys, which must be the same in
// every call. Where T has no size there is nothing to order, and the function may be nil.
type Heap[T any] []Entry[T]

// Entry is a value with its priority.
type Entry[T any] struct {
	Value T // first, since an empty last field would be padded
	Key   uint64
}

// ties is a constant false where T has no size, so that a heap of bare keys pays nothing for it.
func ties[T any](a, b *Entry[T]) bool { return unsafe.Sizeof(a.Value) != 0 && a.Key == b.Key }

// Push adds an entry.
func (h *Heap[T]) Push(key uint64, value T, before func(a, b T) bool) {
	added := Entry[T]{value, key}
	*h = append(*h, added)
	h.raise(len(*h)-1, added, before)
}

// Pop removes and returns the first entry.
func (h *Heap[T]) Pop(before func(a, b T) bool) Entry[T] {
	// The hole sinks to the bottom without asking where the last entry belongs, which is nearly always there.
	entries := *h
	first, end, hole := entries[0], len(entries)-1, 0
	for child := 1; child+1 < end; hole, child = child, 2*child+1 {
		left, right := &entries[child], &entries[child+1]
		_, rightIsLess := bits.Sub64(right.Key, left.Key, 0) // a branch would be mispredicted half the time
		if child += int(rightIsLess); ties(left, right) && before(right.Value, left.Value) {
			child++
		}
		entries[hole] = entries[child]
	}
	if child := 2*hole + 1; child < end {
		entries[hole], hole = entries[child], child
	}
	entries.raise(hole, entries[end], before)
	*h = entries[:end]
	return first
}

// raise puts an entry in the hole, or as far above it as it belongs.
func (h Heap[T]) raise(hole int, e Entry[T], before func(a, b T) bool) {
	for ; hole > 0; hole = (hole - 1) / 2 {
		parent := &h[(hole-1)/2]
		if e.Key >= parent.Key && (!ties(&e, parent) || !before(e.Value, parent.Value)) {
			break
		}
		h[hole] = *parent
	}
	h[hole] = e
}
