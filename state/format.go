package state

import (
	"encoding/binary"

	"github.com/zeebo/xxh3"
)

// A snapshot is little-endian throughout:
//
//	magic     4 bytes
//	format    uint32
//	size      uint64, of the whole snapshot
//	layout    uint32 length, then what layout.encode writes
//	sections  for each field: uint32 rows, uint32 items, a uint32 length for each row
//	          if it is a pool, and then the items
//	checksum  uint64, the XXH3 of everything before it
const (
	magic         = "FXST"
	formatVersion = 1

	formatAt     = 4
	sizeAt       = 8
	layoutSizeAt = 16
	headerSize   = 20
	countsSize   = 8
	lengthSize   = 4
	checksumSize = 8
)

// section is one field's share of a snapshot.
type section struct {
	counts
	payload []byte
	start   int // of the items in the payload, after a pool's lengths
}

func (s section) values() []byte { return s.payload[s.start:] }

func (s section) listLength(row int) uint32 {
	return binary.LittleEndian.Uint32(s.payload[row*lengthSize:])
}

func (c counts) appendTo(dst []byte) []byte {
	return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(dst, uint32(c.rows)), uint32(c.items))
}

// appendHeader leaves the size for seal to fill in.
func appendHeader(dst, encodedLayout []byte) []byte {
	dst = binary.LittleEndian.AppendUint32(append(dst, magic...), formatVersion)
	dst = binary.LittleEndian.AppendUint64(dst, 0)
	dst = binary.LittleEndian.AppendUint32(dst, uint32(len(encodedLayout)))
	return append(dst, encodedLayout...)
}

// seal finishes the snapshot that begins at dst[start].
func seal(dst []byte, start int) []byte {
	binary.LittleEndian.PutUint64(dst[start+sizeAt:], uint64(len(dst)-start+checksumSize))
	return binary.LittleEndian.AppendUint64(dst, xxh3.Hash(dst[start:]))
}

// unseal checks that a snapshot is whole, and returns its two parts.
func unseal(snapshot []byte) (encodedLayout, body []byte, err error) {
	if known := min(len(snapshot), len(magic)); string(snapshot[:known]) != magic[:known] {
		return nil, nil, refuse(ErrDamaged, "it starts with %q, not %q", snapshot[:known], magic)
	}
	if len(snapshot) < headerSize+checksumSize {
		return nil, nil, refuse(ErrTruncated, "it has only %d bytes", len(snapshot))
	}
	sealed := snapshot[:len(snapshot)-checksumSize]
	format := binary.LittleEndian.Uint32(sealed[formatAt:])
	size := binary.LittleEndian.Uint64(sealed[sizeAt:])
	layoutSize := binary.LittleEndian.Uint32(sealed[layoutSizeAt:])
	switch {
	case size > uint64(len(snapshot)):
		err = refuse(ErrTruncated, "it has %d of its %d bytes", len(snapshot), size)
	case size < uint64(len(snapshot)):
		err = refuse(ErrDamaged, "it has %d bytes, not %d", len(snapshot), size)
	case xxh3.Hash(sealed) != binary.LittleEndian.Uint64(snapshot[len(sealed):]):
		err = refuse(ErrDamaged, "its checksum is wrong")
	case format > formatVersion:
		err = refuse(ErrNewer, "it has format %d, and the latest known is %d", format, formatVersion)
	case format == 0 || uint64(layoutSize) > uint64(len(sealed)-headerSize):
		err = refuse(ErrDamaged, "its header is unreadable")
	default:
		return sealed[headerSize:][:layoutSize], sealed[headerSize:][layoutSize:], nil
	}
	return nil, nil, err
}

// split appends the section of each field in body to sections.
func (l *layout) split(sections []section, body []byte) ([]section, error) {
	for i := range l.fields {
		next, ok := l.fields[i].cut(body)
		if !ok {
			return nil, refuse(ErrDamaged, "the size of %q is wrong", l.fields[i].name())
		}
		sections, body = append(sections, next), body[countsSize+len(next.payload):]
	}
	if len(body) > 0 {
		return nil, refuse(ErrDamaged, "%d bytes follow its last field", len(body))
	}
	return sections, nil
}

// cut returns the field's section at the start of body, if its counts agree and fit.
func (f *field) cut(body []byte) (section, bool) {
	if len(body) < countsSize {
		return section{}, false
	}
	rows, items := uint64(binary.LittleEndian.Uint32(body)), uint64(binary.LittleEndian.Uint32(body[4:]))
	size := f.payloadSize(rows, items)
	if size > uint64(len(body)-countsSize) {
		return section{}, false
	}
	s := section{counts: counts{int(rows), int(items)}, payload: body[countsSize:][:size]}
	if f.form != formPool {
		return s, rows == items && (f.hasRows() || rows == 1)
	}
	s.start = s.rows * lengthSize
	var listed uint64
	for row := range s.rows {
		listed += uint64(s.listLength(row))
	}
	return s, listed == items
}

// contents is a snapshot that has been read without a description.
type contents struct {
	layout
	sections []section
}

func read(snapshot []byte) (contents, error) {
	encodedLayout, body, err := unseal(snapshot)
	if err != nil {
		return contents{}, err
	}
	return readParts(encodedLayout, body)
}

func readParts(encodedLayout, body []byte) (c contents, err error) {
	if c.layout, err = decodeLayout(encodedLayout); err == nil {
		c.sections, err = c.split(nil, body)
	}
	return c, err
}
