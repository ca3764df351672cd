package replay

import (
	"encoding/binary"
	"hash/crc32"
)

// A recording is the magic, a uint32 format version, and then records. Integers are little-endian.
//
//	kind      uint8
//	length    uint32, of the body
//	guard     uint16, the low half of the CRC-32C of kind and length
//	body
//	checksum  uint32, the CRC-32C of the body
//
// The guard tells a damaged length from a file that ends early. docs/rollback.md has the bodies.
const (
	magic         = "FXRP"
	formatVersion = 1

	preambleSize = 8
	guardAt      = 5
	headSize     = 7
	checksumSize = 4
	// maxBodySize keeps a record within an int on every platform.
	maxBodySize = 1 << 30
)

type recordKind uint8

const (
	headerRecord recordKind = 1 + iota
	startRecord
	tickRecord
	snapshotRecord
	endRecord
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(data []byte) uint32 { return crc32.Checksum(data, castagnoli) }

// openRecord leaves room for the head that sealRecord fills in.
func openRecord(dst []byte, kind recordKind) []byte {
	return append(dst, byte(kind), 0, 0, 0, 0, 0, 0)
}

// sealRecord finishes the record that begins at dst[start].
func sealRecord(dst []byte, start int) []byte {
	head, body := dst[start:][:headSize], dst[start+headSize:]
	binary.LittleEndian.PutUint32(head[1:], uint32(len(body)))
	binary.LittleEndian.PutUint16(head[guardAt:], uint16(checksum(head[:guardAt])))
	return binary.LittleEndian.AppendUint32(dst, checksum(body))
}
