// Package slab manages slices whose memory is used again and again.
package slab

import "slices"

// Resized returns s with the given length. New values are whatever its memory held.
func Resized[T any](s []T, length int) []T {
	return slices.Grow(s, max(length-len(s), 0))[:length]
}
