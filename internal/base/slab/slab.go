// Package slab manages slices whose memory is used again and again.
package slab

import "slices"

// Resized returns s with the given length. New values are whatever its memory held.
func Resized[T any](s []T, length int) []T {
	return slices.Grow(s, max(length-len(s), 0))[:length]
}

// Grown returns s with at least the given length. New values are zero.
func Grown[T any](s []T, length int) []T {
	if cap(s) == 0 && length > 0 {
		return make([]T, length) // which, unlike append, leaves fresh pages untouched
	}
	old := len(s)
	s = Resized(s, max(length, old))
	clear(s[old:])
	return s
}

// Take returns the index of an unused item: the one freed last, or else a zero one that it appends.
// To free an item, append its index to free.
func Take[I ~int32, T any](free *[]I, items *[]T) I {
	if last := len(*free) - 1; last >= 0 {
		index := (*free)[last]
		*free = (*free)[:last]
		return index
	}
	var zero T
	*items = append(*items, zero)
	return I(len(*items) - 1)
}

// Touched returns an empty slice with room for so many zero values, whose memory has been written,
// so that its first use does not wait for the operating system.
func Touched[T any](s []T, capacity int) []T {
	s = Resized(s[:0], capacity)
	clear(s[:cap(s)])
	return s[:0]
}
