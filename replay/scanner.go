package replay

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"slices"

	"github.com/fixnav/fixnav/internal/base/wire"
)

// scanner cuts a source into records.
type scanner struct {
	in           *bufio.Reader
	offset, size int64
	buffer       []byte
}

// cutOff is the kind that a scanner gives where no whole record is left.
const cutOff recordKind = 0

// take reads n bytes, which last until the next call. It gives nil if fewer are left.
func (s *scanner) take(n int64) ([]byte, error) {
	if n > s.size-s.offset {
		return nil, nil
	}
	s.buffer = slices.Grow(s.buffer[:0], int(n))[:n]
	if _, err := io.ReadFull(s.in, s.buffer); err != nil {
		return nil, fmt.Errorf("replay: at byte %d: %w", s.offset, err)
	}
	s.offset += n
	return s.buffer, nil
}

func (s *scanner) header() (Header, error) {
	preamble, err := s.take(preambleSize)
	switch {
	case err != nil:
		return Header{}, err
	case preamble == nil:
		return Header{}, refuse(ErrDamaged, "it has only %d bytes, too few for a header", s.size)
	case string(preamble[:len(magic)]) != magic:
		return Header{}, refuse(ErrDamaged, "it starts with %q, not %q, so it may be another kind of file", preamble[:len(magic)], magic)
	}
	if format := binary.LittleEndian.Uint32(preamble[len(magic):]); format > formatVersion {
		return Header{}, refuse(ErrNewer, "it has format %d, and the latest known is %d", format, formatVersion)
	} else if format == 0 {
		return Header{}, refuse(ErrDamaged, "it has format 0")
	}
	kind, body, err := s.next()
	if err != nil {
		return Header{}, err
	} else if kind == cutOff {
		return Header{}, refuse(ErrDamaged, "it is cut off within its header")
	}
	in := wire.NewReader(bytes.Clone(body))
	if header := readHeader(&in); kind == headerRecord && in.Done() {
		return header, nil
	}
	return Header{}, refuse(ErrDamaged, "its header is malformed")
}

// next returns a record whose body lasts until the next call.
func (s *scanner) next() (recordKind, []byte, error) {
	at := s.offset
	head, err := s.take(headSize)
	if head == nil {
		return cutOff, nil, err
	}
	kind, length := recordKind(head[0]), binary.LittleEndian.Uint32(head[1:])
	if binary.LittleEndian.Uint16(head[guardAt:]) != uint16(checksum(head[:guardAt])) || length > maxBodySize || kind == cutOff {
		return cutOff, nil, s.damage(at, head)
	}
	sealed, err := s.take(int64(length) + checksumSize)
	if sealed == nil {
		return cutOff, nil, err
	}
	if binary.LittleEndian.Uint32(sealed[length:]) != checksum(sealed[:length]) {
		return cutOff, nil, s.damage(at, sealed)
	}
	return kind, sealed[:length], nil
}

// damage judges a record that fails its check. If it runs into zeros that go on to the end, it is
// no damage but a cut: after a power failure, a file can be longer than what was written to it.
func (s *scanner) damage(at int64, failed []byte) error {
	for last := failed[len(failed)-1]; last == 0; {
		var err error
		if last, err = s.in.ReadByte(); err == io.EOF {
			return nil
		} else if err != nil {
			return fmt.Errorf("replay: after byte %d: %w", at, err)
		}
	}
	return refuse(ErrDamaged, "the record at byte %d fails its checksum", at)
}
