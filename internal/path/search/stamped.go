package search

import "github.com/fixnav/fixnav/internal/base/slab"

// stamped is an array that is cleared in constant time.
type stamped[T ~int32] struct {
	slots []slot[T]
	stamp uint32
}

type slot[T ~int32] struct {
	stamp uint32
	value T
}

// reset makes all of at least n values zero.
func (s *stamped[T]) reset(n int) {
	s.slots = slab.Grown(s.slots, n)
	if s.stamp++; s.stamp == 0 {
		clear(s.slots)
		s.stamp++
	}
}

func (s *stamped[T]) at(i int32) *T {
	found := &s.slots[i]
	if found.stamp != s.stamp {
		*found = slot[T]{stamp: s.stamp}
	}
	return &found.value
}
