package kernel

import (
	"math/bits"
	"unsafe"

	"github.com/fixnav/fixnav/internal/base/geom"
)

// Signal is what the kernels read of a disc beside its place and size.
type Signal struct {
	// IntentX and IntentY are a velocity within ±2^28, and Stride, from 0 to 2^28, bounds the disc's next move.
	IntentX, IntentY, Stride int32
	// Layers has the bit of its own layer in its lower half, and those that it minds in its upper.
	Layers             uint32
	BearingX, BearingY int8
	// Flags has the bit Aloft. The others mean what the caller likes.
	Flags uint8
}

// Aloft is the number of the flag that parts two worlds.
const Aloft = 0

// Intent unpacks the intent.
func (s *Signal) Intent() geom.Point { return geom.Point{X: int64(s.IntentX), Y: int64(s.IntentY)} }

// Bearing unpacks the bearing.
func (s *Signal) Bearing() geom.Point { return geom.Point{X: int64(s.BearingX), Y: int64(s.BearingY)} }

// Meets reports whether two discs are in each other's way: if both are aloft or neither is, and one minds the other.
func (s *Signal) Meets(other *Signal) bool {
	return bits.RotateLeft32(s.Layers, 16)&other.Layers&(uint32((s.Flags^other.Flags)&1)-1) != 0
}

// Scene is discs with their signals. Those that one kernel looks at are within 2^29 of each other, and their radii at most 2^26.
type Scene struct {
	discs []Disc
	// signals is the first, and the next lies size bytes on.
	signals *Signal
	size    uintptr
}

// SceneOf makes a scene of some discs, and as many records of 32 bytes or more that begin with their signals,
// the first of which is given. The caller's own facts about a disc thus share a cache line with what the kernels read.
func SceneOf[Record any](discs []Disc, records []Record, first *Signal) Scene {
	return Scene{discs[:len(records)], first, unsafe.Sizeof(records[0])}
}

func (s *Scene) at(place int32) (*Disc, *Signal) {
	return &s.discs[place], (*Signal)(unsafe.Add(unsafe.Pointer(s.signals), uintptr(place)*s.size))
}
