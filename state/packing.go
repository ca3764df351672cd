package state

import (
	"encoding/binary"
	"slices"
	"unsafe"
)

var bigEndian = binary.NativeEndian.Uint16([]byte{0, 1}) == 1

// packing moves values of one type between memory and a snapshot.
type packing struct {
	stride int // a value's size in memory
	size   int // and in a snapshot
	runs   []run
	bools  []run
}

// run is a stretch of a value that has no padding. Its bytes are reversed in groups of word,
// which is 1 on a little-endian machine.
type run struct{ inMemory, inSnapshot, size, word int }

func newPacking(s *shape, stride int) *packing {
	p := &packing{stride: stride}
	s.eachScalar(0, func(scalar *shape, offset int) {
		next := run{offset, p.size, scalar.size, 1}
		if bigEndian {
			next.word = scalar.size
		}
		p.runs = extend(p.runs, next)
		if scalar.kind == kindBool {
			p.bools = extend(p.bools, next)
		}
		p.size += scalar.size
	})
	return p
}

// extend adds next to runs, as part of the last one if it can be.
func extend(runs []run, next run) []run {
	if len(runs) > 0 {
		if last := &runs[len(runs)-1]; last.inMemory+last.size == next.inMemory && last.word == next.word {
			last.size += next.size
			return runs
		}
	}
	return append(runs, next)
}

// verbatim reports whether values have the same bytes in memory as in a snapshot.
func (p *packing) verbatim() bool { return p.runs[0].size == p.stride && p.runs[0].word == 1 }

// pack appends the values in memory to dst.
func (p *packing) pack(dst, memory []byte) []byte {
	if p.verbatim() {
		return append(dst, memory...)
	}
	start, count := len(dst), len(memory)/p.stride
	dst = slices.Grow(dst, count*p.size)[:start+count*p.size]
	for first := 0; first < count; first += blockLength {
		for _, r := range p.runs {
			r.move(dst[start+first*p.size+r.inSnapshot:], p.size, memory[first*p.stride+r.inMemory:], p.stride, min(blockLength, count-first))
		}
	}
	return dst
}

// unpack fills memory from as many packed values.
func (p *packing) unpack(memory, packed []byte) {
	if p.verbatim() {
		copy(memory, packed)
		return
	}
	count := len(memory) / p.stride
	for first := 0; first < count; first += blockLength {
		for _, r := range p.runs {
			r.move(memory[first*p.stride+r.inMemory:], p.stride, packed[first*p.size+r.inSnapshot:], p.size, min(blockLength, count-first))
		}
	}
}

// blockLength is how many values are moved a run at a time: few enough to stay in the cache.
const blockLength = 128

// move copies the run of count values, which lie the given strides apart.
func (r run) move(dst []byte, dstStride int, src []byte, srcStride, count int) {
	dst, src = dst[:(count-1)*dstStride+r.size], src[:(count-1)*srcStride+r.size]
	if r.word > 1 || r.size > 64 {
		for i := range count {
			moved := dst[i*dstStride:][:r.size]
			copy(moved, src[i*srcStride:])
			for ; r.word > 1 && len(moved) > 0; moved = moved[r.word:] {
				slices.Reverse(moved[:r.word])
			}
		}
		return
	}
	// A call to copy would cost more than a short run itself, so it goes in pieces of fixed sizes.
	for done := 0; done < r.size; {
		to, from := unsafe.Pointer(&dst[done]), unsafe.Pointer(&src[done])
		switch left := r.size - done; {
		case left >= 16:
			done += movePieces[[16]byte](to, dstStride, from, srcStride, count)
		case left >= 8:
			done += movePieces[[8]byte](to, dstStride, from, srcStride, count)
		case left >= 4:
			done += movePieces[[4]byte](to, dstStride, from, srcStride, count)
		case left >= 2:
			done += movePieces[[2]byte](to, dstStride, from, srcStride, count)
		default:
			done += movePieces[byte](to, dstStride, from, srcStride, count)
		}
	}
}

// movePieces copies count pieces, whose bounds the caller has checked, and returns the size of one.
func movePieces[Piece any](dst unsafe.Pointer, dstStride int, src unsafe.Pointer, srcStride, count int) int {
	for i := range count {
		*(*Piece)(unsafe.Add(dst, i*dstStride)) = *(*Piece)(unsafe.Add(src, i*srcStride))
	}
	return int(unsafe.Sizeof(*(*Piece)(dst)))
}

// validBools reports whether every bool among packed values is 0 or 1. Go's behaviour
// with any other byte in a bool differs between machines.
func (p *packing) validBools(packed []byte) bool {
	var seen byte
	for _, r := range p.bools {
		for offset := r.inSnapshot; offset < r.inSnapshot+r.size; offset++ {
			for at := offset; at < len(packed); at += p.size {
				seen |= packed[at]
			}
		}
	}
	return seen <= 1
}

// memoryOf returns the bytes of values, whose type shapeOf has shown to hold no pointer.
func memoryOf[T any](values []T) []byte {
	first := unsafe.SliceData(values)
	return unsafe.Slice((*byte)(unsafe.Pointer(first)), len(values)*int(unsafe.Sizeof(*first)))
}
