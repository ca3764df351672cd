// Package wire reads little-endian and variable-length values from bytes that cannot be trusted.
package wire

import "encoding/binary"

// AppendBytes appends data's length, as a uvarint, and data.
func AppendBytes(dst, data []byte) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(data))), data...)
}

// Reader takes values from the front of some bytes. Once a value is missing or out of range,
// it has failed and gives only zeros, so one check at the end is enough.
type Reader struct {
	rest   []byte
	failed bool
}

// NewReader returns a reader of data.
func NewReader(data []byte) Reader { return Reader{rest: data} }

// Len returns the number of bytes left, which is 0 after a failure.
func (r *Reader) Len() int { return len(r.rest) }

// Done reports whether all the bytes were read, and nothing failed.
func (r *Reader) Done() bool { return !r.failed && len(r.rest) == 0 }

// Failed reports whether a value was missing or out of range.
func (r *Reader) Failed() bool { return r.failed }

// Fail makes the reader fail.
func (r *Reader) Fail() { *r = Reader{failed: true} }

// Take returns the next n bytes, without copying them.
func (r *Reader) Take(n int) []byte {
	if n > len(r.rest) {
		r.Fail()
		return nil
	}
	taken := r.rest[:n:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *Reader) fixed(width int) uint64 {
	var padded [8]byte
	copy(padded[:], r.Take(width))
	return binary.LittleEndian.Uint64(padded[:])
}

// Uint8 reads one byte.
func (r *Reader) Uint8() uint8 { return uint8(r.fixed(1)) }

// Uint16 reads two bytes.
func (r *Reader) Uint16() uint16 { return uint16(r.fixed(2)) }

// Uint32 reads four bytes.
func (r *Reader) Uint32() uint32 { return uint32(r.fixed(4)) }

// Uint64 reads eight bytes.
func (r *Reader) Uint64() uint64 { return r.fixed(8) }

// Uvarint reads a uvarint that must not be above most.
func (r *Reader) Uvarint(most uint64) uint64 {
	value, width := binary.Uvarint(r.rest)
	if width <= 0 || value > most {
		r.Fail()
		return 0
	}
	r.rest = r.rest[width:]
	return value
}

// Bytes reads what AppendBytes wrote, without copying it. It gives nil for no bytes.
func (r *Reader) Bytes() []byte {
	if length := r.Uvarint(uint64(len(r.rest))); length > 0 {
		return r.Take(int(length))
	}
	return nil
}
