package state

import (
	"encoding/binary"

	"github.com/zeebo/xxh3"
)

// Description saves, restores and hashes the variables that [Describe] was shown.
// It has buffers of its own, so only one goroutine may use it at a time.
type Description struct {
	layout
	encodedLayout []byte
	bindings      []binding // one for each field
	histories     []history // one for each group
	checks        []func() error
	onRestore     []func()

	sections []section
	digests  []byte
	scratch  []byte // a packed field while hashing, and the old state while restoring
}

// binding ties a field to its owner's memory.
type binding struct {
	store
	packing *packing
	leader  int // the first field of the same table
}

// AppendSnapshot appends a snapshot of the state to dst, and returns the longer slice.
// Its last 8 bytes are the little-endian XXH3 of the rest.
func (d *Description) AppendSnapshot(dst []byte) []byte {
	return seal(d.appendBody(appendHeader(dst, d.encodedLayout)), len(dst))
}

func (d *Description) appendBody(dst []byte) []byte {
	for _, b := range d.bindings {
		count := b.count()
		dst = b.appendPayload(count.appendTo(dst), count, b.packing)
	}
	return dst
}

// Hash returns a hash of the state, for telling whether two machines agree.
// It depends on the values and their order, and not on names or versions.
func (d *Description) Hash() uint64 {
	digests := d.digests[:0]
	for _, b := range d.bindings {
		count := b.count()
		payload, flat := b.flat()
		if !flat || !b.packing.verbatim() {
			d.scratch = b.appendPayload(d.scratch[:0], count, b.packing)
			payload = d.scratch
		}
		digests = appendDigest(digests, count, payload)
	}
	return xxh3.Hash(digests)
}

const digestSize = countsSize + 8

// appendDigest sums up one field. Hashing fields apart lets most be hashed where they lie.
func appendDigest(dst []byte, count counts, payload []byte) []byte {
	return binary.LittleEndian.AppendUint64(count.appendTo(dst), xxh3.Hash(payload))
}
