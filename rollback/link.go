package rollback

import (
	"cmp"
	"encoding/binary"

	"github.com/fixnav/fixnav/internal/wire"
	"github.com/fixnav/fixnav/replay"
)

// A packet is little-endian, and its ticks and lengths are uvarints:
//
//	format, seats, the sender's local players     a byte each
//	pace                                          its tick, and an int16 for each seat
//	acknowledgements                              a tick for each seat, and the next hash that is wanted
//	hashes                                        the first one's tick, a count, and a uint64 each
//	turns, to the end                             a byte for the player and absence, the tick, the commands
const (
	packetFormat = 1
	absentBit    = 0x80

	// DefaultPacketSize fits a UDP datagram on any path that carries IPv6.
	DefaultPacketSize = 1200
	// maxHashes is the most in a packet. Hashes fall behind if more ticks than this pass in a round trip.
	maxHashes = 64
	// turnOverhead is the most that a turn takes in a packet besides its commands.
	turnOverhead = 1 + 2*binary.MaxVarintLen64
)

// Link is one session's end of a connection to another, over a transport that may lose, repeat and
// reorder packets, but neither forges nor alters them. Every packet carries whatever the other end
// has not acknowledged, so send one on each tick, stalled or not. It also exchanges paces and hashes.
type Link struct {
	// Forward is the remote players whose turns are passed on, besides the local players': all of them
	// for a host that stands between the others, or feeds a spectator.
	Forward Players
	// PacketSize is the size that packets keep to, by default DefaultPacketSize. A packet always has
	// room for one turn, though, so a larger turn makes a larger packet, for the transport to split.
	PacketSize int

	session *Session
	accept  Players

	heard        bool
	theirs       Players
	acknowledged [MaxPlayers]Tick
	// nextHash is the first tick that this end has yet to compare, and wantedHash the other end's.
	nextHash, wantedHash Tick
	agreed               Tick
	desync               *Desync
}

// Desync is a confirmed tick on which two sessions' hashes differ.
type Desync struct {
	Tick         Tick
	Ours, Theirs uint64
	// Exact says that the tick before agreed. If not, that was outside the history of one side.
	Exact bool
}

// NewLink returns a link that takes the turns of the given players, and ignores any others.
// The link to a spectator takes none.
func (s *Session) NewLink(accept Players) *Link {
	return &Link{session: s, accept: accept, agreed: -1}
}

// Desync returns the first tick on which the two ends were found to differ. It stays so;
// after Session.Resync, both ends need a new link.
func (l *Link) Desync() (Desync, bool) {
	if l.desync == nil {
		return Desync{}, false
	}
	return *l.desync, true
}

// Agreed returns the last tick whose hashes were compared and equal, or −1.
func (l *Link) Agreed() Tick { return l.agreed }

// Stranded reports whether the other end needs turns that are no longer kept, and so a Checkpoint.
// Only a spectator or a dropped player can fall that far behind.
func (l *Link) Stranded() bool {
	for p := range l.sending().All() {
		if _, held := l.session.Turn(p, l.acknowledged[p]+1); l.heard && !held && l.acknowledged[p] < l.session.Received(p) {
			return true
		}
	}
	return false
}

func (l *Link) sending() Players {
	return (l.session.local | l.Forward) & l.session.config.everyone() &^ l.theirs
}

// AppendPacket appends the next packet for the other end.
func (l *Link) AppendPacket(dst []byte) []byte {
	s, pace := l.session, l.session.Pace()
	limit := len(dst) + cmp.Or(l.PacketSize, DefaultPacketSize)
	dst = appendTick(append(dst, packetFormat, byte(s.config.Players), byte(s.local)), pace.Tick)
	for p := range s.config.Players {
		dst = binary.LittleEndian.AppendUint16(dst, uint16(pace.Leads[p]))
	}
	for p := range s.config.Players {
		dst = appendTick(dst, s.seats[p].received)
	}
	dst = appendTick(dst, max(l.nextHash, s.oldestKept()))
	return l.appendTurns(l.appendHashes(dst, (limit-len(dst))/2), limit)
}

func (l *Link) appendHashes(dst []byte, room int) []byte {
	s := l.session
	first := max(l.wantedHash, s.oldestKept())
	count := max(min(s.confirmed+1-first, maxHashes, Tick(max(room/8, 1))), 0)
	dst = appendTick(appendTick(dst, first), count)
	for i := range count {
		dst = binary.LittleEndian.AppendUint64(dst, s.ledger.page(first+i).hash)
	}
	return dst
}

// appendTurns goes by tick, since the earliest turns are those that the other end may be stalled on.
func (l *Link) appendTurns(dst []byte, limit int) []byte {
	s, sending, empty := l.session, l.sending(), len(dst)
	first, last := never, Tick(0)
	for p := range sending.All() {
		first, last = min(first, l.acknowledged[p]+1), max(last, s.seats[p].newest)
	}
	for tick := max(first, s.oldestHeld()); tick <= last; tick++ {
		for p := range sending.All() {
			turn, known := s.Turn(p, tick)
			if !known || tick <= l.acknowledged[p] {
				continue
			}
			if len(dst) > empty && len(dst)+turnOverhead+len(turn.Commands) > limit {
				return dst
			}
			dst = appendTurn(dst, turn)
		}
	}
	return dst
}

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
	acknowledged          [MaxPlayers]Tick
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

// Receive takes a packet from the other end, and keeps no part of it. A malformed one changes nothing.
// If a turn is in conflict, the rest of the packet still counts.
func (l *Link) Receive(data []byte) error {
	s := l.session
	p, err := readPacket(data, s.config.Players)
	if err != nil {
		return err
	}
	l.heard, l.theirs, l.wantedHash = true, l.theirs|p.local, max(l.wantedHash, p.wantedHash)
	for seat, tick := range p.acknowledged {
		l.acknowledged[seat] = max(l.acknowledged[seat], tick)
	}
	for player := range (p.local & l.accept).All() {
		s.ReceivePace(player, p.pace)
	}
	l.compareHashes(p.firstHash, p.hashes)
	for p.turns.Len() > 0 {
		if turn := readTurn(&p.turns); l.accept.Has(turn.Player) {
			_, conflict := s.Receive(turn)
			err = cmp.Or(err, conflict)
		}
	}
	return err
}

// compareHashes leaves those that are not confirmed here unacknowledged, so they come again.
func (l *Link) compareHashes(tick Tick, hashes wire.Reader) {
	for ; hashes.Len() > 0 && tick <= l.session.confirmed; tick++ {
		theirs := hashes.Uint64()
		ours, kept := l.session.Hash(tick)
		if tick < l.nextHash || !kept {
			continue
		}
		if l.nextHash = tick + 1; ours == theirs {
			l.agreed = tick
		} else if l.desync == nil {
			l.desync = &Desync{tick, ours, theirs, l.agreed == tick-1}
		}
	}
}
