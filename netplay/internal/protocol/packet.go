package protocol

import (
	"encoding/binary"

	"github.com/fixnav/fixnav/internal/base/wire"
	"github.com/fixnav/fixnav/rollback"
)

// Packet is a datagram: its fields in order, with Data running to the end.
type Packet struct {
	// Ack is the offset up to which the sender has the other end's tape.
	Ack int64
	// Complete is the last tick of which the relay has every turn, and Unchecked the first for which
	// it has not found this client's hash right. A client sends zeros, as it does for Lead.
	Complete, Unchecked rollback.Tick
	// Lead is how far this player's turns reach the relay ahead of the slowest other's. See LeadScale.
	Lead int16
	// Data is the sender's tape from Offset.
	Offset int64
	Data   []byte
}

const (
	maxOffset = 1 << 62
	// MaxData is the most of a tape that one packet carries.
	MaxData = MaxPacket - 4*binary.MaxVarintLen64 - 2
)

// Encode returns the packet's bytes.
func (p Packet) Encode() []byte {
	dst := binary.AppendUvarint(make([]byte, 0, MaxPacket-MaxData+len(p.Data)), uint64(p.Ack))
	dst = appendTick(appendTick(dst, p.Complete), p.Unchecked)
	dst = binary.LittleEndian.AppendUint16(dst, uint16(p.Lead))
	return append(binary.AppendUvarint(dst, uint64(p.Offset)), p.Data...)
}

// ParsePacket reads a packet, whose Data is part of the datagram.
func ParsePacket(datagram []byte) (Packet, error) {
	r := wire.NewReader(datagram)
	p := Packet{Ack: readOffset(&r), Complete: readTick(&r), Unchecked: readTick(&r), Lead: int16(r.Uint16()), Offset: readOffset(&r)}
	if p.Data = r.Take(r.Len()); !r.Done() || len(p.Data) > MaxData {
		return Packet{}, Malformed.Because("a datagram of %d bytes is not a packet", len(datagram))
	}
	return p, nil
}

// Burst sends a tape from the packet's Offset on, in one to MaxBurst copies of the packet.
// It stops at one that send refuses, and returns the offset that it reached.
func (p Packet) Burst(tape *Tape, send func(datagram []byte) bool) int64 {
	for range MaxBurst {
		rest := tape.From(p.Offset)
		if p.Data = rest[:min(len(rest), MaxData)]; !send(p.Encode()) {
			break
		}
		if p.Offset += int64(len(p.Data)); p.Offset == tape.End() {
			break
		}
	}
	return p.Offset
}

func readOffset(r *wire.Reader) int64 { return int64(r.Uvarint(maxOffset)) }
