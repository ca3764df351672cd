package wire

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestReaderReadsInOrder(t *testing.T) {
	in := NewReader(AppendBytes([]byte{1, 2, 3, 4, 0, 0, 5, 6, 0, 0, 0, 0, 0, 0, 7, 0x80, 1}, []byte("hi")))
	assert.Equal(t, []uint64{1, 0x302, 0x5000004, 7<<56 | 6, 128},
		[]uint64{uint64(in.Uint8()), uint64(in.Uint16()), uint64(in.Uint32()), in.Uint64(), in.Uvarint(128)})
	assert.False(t, in.Done())
	assert.Equal(t, []byte("hi"), in.Bytes())
	assert.True(t, in.Done())
}

func TestAFailureLasts(t *testing.T) {
	for name, read := range map[string]func(*Reader){
		"too few bytes":  func(in *Reader) { in.Uint32() },
		"too large":      func(in *Reader) { in.Uvarint(2) },
		"too long":       func(in *Reader) { in.Bytes() },
		"unended varint": func(in *Reader) { in.Uint16(); in.Uvarint(1 << 60) },
	} {
		in := NewReader([]byte{3, 9, 0x80})
		read(&in)
		assert.Zero(t, in.Uint8(), name)
		assert.False(t, in.Done(), name)
	}
}
