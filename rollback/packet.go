package rollback

import (
	"encoding/binary"

	"github.com/fixnav/fixnav/internal/base/wire"
	"github.com/fixnav/fixnav/replay"
)

// A packet is little-endian, and its ticks and lengths are uvarints:
//
//	format, seats, the sender's local players     a byte each
//	pace                                          its tick, and an int16 for each seat
//	acknowledgements                              a tick for each seat, and the next hash that is wanted
//	hashes                                        the first one's tick, a count, and a uint64 each
//	turns, to the end and in any order            a byte for the player and absence, the tick, the commands
const (
	packetFormat = 1
	absentBit    = 0x80

	// maxHashes is the most in a packet. Hashes fall behind if more ticks than this pass in a round trip.
	maxHashes = 64
	// turnOverhead is the most that a turn takes in a packet besides its commands.
	turnOverhead = 1 + 2*binary.MaxVarintLen64
)

func appendTick(dst []byte, tick Tick) []byte { return binary.AppendUvarint(dst, uint64(tick)) }

func readTick(in *wire.Reader) Tick { return Tick(in.Uvarint(uint64(replay.MaxTick))) }

func appendTurn(dst []byte, turn Turn) []byte {
	seat := byte(turn.Player)
	if turn.Absent {
		seat |= absentBit
	}
	return wire.AppendBytes(appendTick(append(dst, seat), turn.Tick), turn.Commands)
}

func readTurn(in *wire.Reader) Turn {
	seat := in.Uint8()
	return Turn{Player(seat &^ absentBit), readTick(in), seat&absentBit != 0, in.Bytes()}
}

// packet is a packet that has been checked.
type packet struct {
	local                 Players
	pace                  Pace
	acknowledged          marks
	wantedHash, firstHash Tick
	hashes, turns         wire.Reader
}

func readPacket(data []byte, seats int) (p packet, err error) {
	in := wire.NewReader(data)
	if format, count := in.Uint8(), int(in.Uint8()); format != packetFormat || count != seats {
		return p, refuse(ErrInvalid, "a packet of format %d for %d players, want format %d for %d", format, count, packetFormat, seats)
	}
	p.local, p.pace.Tick = Players(in.Uint8()), readTick(&in)
	for seat := range seats {
		p.pace.Leads[seat] = int16(in.Uint16())
	}
	for seat := range seats {
		p.acknowledged[seat] = readTick(&in)
	}
	p.wantedHash, p.firstHash = readTick(&in), readTick(&in)
	p.hashes = wire.NewReader(in.Take(8 * int(in.Uvarint(maxHashes))))
	for p.turns = in; in.Len() > 0; {
		if turn := readTurn(&in); int(turn.Player) >= seats || !turn.Valid() {
			in.Fail()
		}
	}
	if !in.Done() {
		return p, refuse(ErrInvalid, "a malformed packet of %d bytes", len(data))
	}
	return p, nil
}
