package state

import (
	"encoding/binary"
	"slices"
)

// store is the owner's memory behind one field.
type store interface {
	count() counts
	// flat returns the memory of all the items, unless it is in pieces.
	flat() (memory []byte, ok bool)
	appendPayload(dst []byte, p *packing) []byte
	load(from section, p *packing)
	reserve(room counts)
}

// counts is how much a field holds. The two differ only in a pool.
type counts struct{ rows, items int }

// sliceStore serves single values too, as a slice of one that never has to grow.
type sliceStore[T any] struct{ values *[]T }

func (s sliceStore[T]) count() counts { return counts{len(*s.values), len(*s.values)} }

func (s sliceStore[T]) flat() ([]byte, bool) { return memoryOf(*s.values), true }

func (s sliceStore[T]) appendPayload(dst []byte, p *packing) []byte {
	return p.pack(dst, memoryOf(*s.values))
}

func (s sliceStore[T]) load(from section, p *packing) {
	*s.values = resized(*s.values, from.items)
	p.unpack(memoryOf(*s.values), from.payload)
}

func (s sliceStore[T]) reserve(room counts) { *s.values = withRoom(*s.values, room.items) }

// poolStore writes the length of every list and then their items in the order of rows,
// so that where the pool happens to keep them is no part of the state.
type poolStore[T any] struct{ pool *Pool[T] }

func (s poolStore[T]) count() counts { return counts{s.pool.Len(), s.pool.Items()} }

func (poolStore[T]) flat() ([]byte, bool) { return nil, false }

func (s poolStore[T]) appendPayload(dst []byte, p *packing) []byte {
	lengths, spans, items := len(dst), s.pool.spans, s.pool.items
	dst = withRoom(dst, lengths+len(spans)*lengthSize)[:lengths+len(spans)*lengthSize]
	var start, end uint32 // lists that lie side by side are copied together
	for row, list := range spans {
		binary.LittleEndian.PutUint32(dst[lengths+row*lengthSize:], list.length)
		if list.length > 0 && list.start != end {
			dst = p.pack(dst, memoryOf(items[start:end]))
			start, end = list.start, list.start
		}
		end += list.length
	}
	return p.pack(dst, memoryOf(items[start:end]))
}

func (s poolStore[T]) load(from section, p *packing) {
	spans := resized(s.pool.spans, from.rows)
	var start uint32
	for row := range spans {
		length := from.listLength(row)
		spans[row] = span{start, length, length}
		start += length
	}
	s.pool.spans, s.pool.items = spans, resized(s.pool.items, from.items)
	p.unpack(memoryOf(s.pool.items), from.values())
}

func (s poolStore[T]) reserve(room counts) { s.pool.Reserve(room.rows, room.items) }

// resized returns a slice of the given length, in the memory of values if that is enough.
// Its contents are arbitrary.
func resized[T any](values []T, length int) []T { return slices.Grow(values[:0], length)[:length] }

// withRoom returns values with at least the given capacity.
func withRoom[T any](values []T, capacity int) []T {
	return slices.Grow(values, max(capacity-len(values), 0))
}
