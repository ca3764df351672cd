package protocol

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/binary"
)

// Secret admits whoever knows it: to open rooms, or to one room as a guest, its arbiter or one of its
// players. It is the room's number and 128 random bits.
type Secret [8 + 16]byte

// NewSecret returns a random secret for a room.
func NewSecret(room uint64) (secret Secret) {
	_, _ = rand.Read(secret[:]) // It never fails.
	binary.LittleEndian.PutUint64(secret[:], room)
	return secret
}

// Room returns the room's number.
func (s Secret) Room() uint64 { return binary.LittleEndian.Uint64(s[:]) }

// Is compares two secrets in a time that tells nothing of them.
func (s Secret) Is(other Secret) bool { return subtle.ConstantTimeCompare(s[:], other[:]) == 1 }
