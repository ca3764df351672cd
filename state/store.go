package state

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"github.com/fixnav/fixnav/internal/base/slab"
)

// store is the owner's memory behind one field.
type store interface {
	count() counts
	// flat returns the memory of all the items, unless it is in pieces.
	flat() (memory []byte, ok bool)
	appendPayload(dst []byte, count counts, p *packing) []byte
	load(from section, p *packing)
	reserve(room counts)
}

// counts is how much a field holds. The two differ only in a pool.
type counts struct{ rows, items int }

// sliceStore serves single values too, as a slice of one that never has to grow.
type sliceStore[T any] struct{ values *[]T }

func (s sliceStore[T]) count() counts { return counts{len(*s.values), len(*s.values)} }

func (s sliceStore[T]) flat() ([]byte, bool) { return memoryOf(*s.values), true }

func (s sliceStore[T]) appendPayload(dst []byte, _ counts, p *packing) []byte {
	return p.pack(dst, memoryOf(*s.values))
}

func (s sliceStore[T]) load(from section, p *packing) {
	*s.values = slab.Resized((*s.values)[:0], from.items)
	p.unpack(memoryOf(*s.values), from.payload)
}

func (s sliceStore[T]) reserve(room counts) { *s.values = withRoom(*s.values, room.items) }

// poolStore writes the length of every list and then their items in the order of rows,
// so that where the pool happens to keep them is no part of the state.
type poolStore[T any] struct{ pool *Pool[T] }

func (s poolStore[T]) count() counts { return counts{s.pool.Len(), s.pool.Items()} }

func (poolStore[T]) flat() ([]byte, bool) { return nil, false }

func (s poolStore[T]) appendPayload(dst []byte, count counts, p *packing) []byte {
	start, listsStart := len(dst), len(dst)+count.rows*lengthSize
	dst = withRoom(dst, listsStart+count.items*p.size)[:listsStart+count.items*p.size]
	lengths := dst[start:listsStart]
	if p.verbatim() {
		gather(lengths, dst[listsStart:], s.pool.spans, memoryOf(s.pool.items), p.size)
		return dst
	}
	dst = dst[:listsStart]
	for row, list := range s.pool.spans {
		binary.LittleEndian.PutUint32(lengths[row*lengthSize:], list.length)
		dst = p.pack(dst, memoryOf(s.pool.At(row)))
	}
	return dst
}

// gather fills lengths and lists from a pool's block of memory. A short list is copied as a whole
// chunk, whose surplus the next list overwrites, because a branch on its length would be unpredictable.
// Where most lists are tiny, the chunk's head does for them.
func gather(lengths, lists []byte, spans []span, memory []byte, itemSize int) {
	const headSize, chunkSize = 32, 128
	if len(lists) == 0 {
		clear(lengths)
		return
	}
	tiny := headSize
	if len(lists)/len(spans) > headSize {
		tiny = -1
	}
	at := 0
	for row, list := range spans {
		binary.LittleEndian.PutUint32(lengths[row*lengthSize:], list.length)
		start, size := int(list.start)*itemSize, int(list.length)*itemSize
		if size <= chunkSize && at <= len(lists)-chunkSize && start <= len(memory)-chunkSize {
			to, from := (*[8][16]byte)(unsafe.Pointer(&lists[at])), (*[8][16]byte)(unsafe.Pointer(&memory[start]))
			// Assigning the whole array would be a call, in case the two overlap.
			to[0] = from[0]
			to[1] = from[1]
			if size > tiny {
				to[2] = from[2]
				to[3] = from[3]
				to[4] = from[4]
				to[5] = from[5]
				to[6] = from[6]
				to[7] = from[7]
			}
		} else if size > 0 {
			copy(lists[at:], memory[start:start+size])
		}
		at += size
	}
}

func (s poolStore[T]) load(from section, p *packing) {
	spans := slab.Resized(s.pool.spans[:0], from.rows)
	var start uint32
	for row := range spans {
		length := from.listLength(row)
		spans[row] = span{start, length, length}
		start += length
	}
	s.pool.spans, s.pool.items = spans, slab.Resized(s.pool.items[:0], from.items)
	p.unpack(memoryOf(s.pool.items), from.values())
}

func (s poolStore[T]) reserve(room counts) { s.pool.Reserve(room.rows, room.items) }

// withRoom returns values with at least the given capacity.
func withRoom[T any](values []T, capacity int) []T {
	return slices.Grow(values, max(capacity-len(values), 0))
}
