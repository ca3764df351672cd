package rollback

import (
	"cmp"
	"encoding/binary"

	"github.com/fixnav/fixnav/internal/base/wire"
)

// DefaultPacketSize fits a UDP datagram on any path that carries IPv6.
const DefaultPacketSize = 1200

// Link is one session's end of a connection to another, over a transport that may lose, repeat and
// reorder packets, but neither forges nor alters them. Every packet carries the new turns and, as far
// as there is room, those that the other end has not acknowledged. So send one on each tick, stalled
// or not. It also exchanges paces and hashes.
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
	acknowledged marks
	// sent is the last turn that has gone out at all. starved says that the last packet had no room to repeat any.
	sent    marks
	starved bool
	// nextHash is the first tick that this end has yet to compare, and wantedHash the other end's.
	nextHash, wantedHash Tick
	agreed               Tick
	desync               *Desync
}

// marks is a tick for each seat.
type marks [MaxPlayers]Tick

// Desync is a confirmed tick on which two sessions' hashes differ.
type Desync struct {
	Tick               Tick
	OurHash, TheirHash uint64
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

// appendTurns puts new turns before repeated ones, or a link would carry only one packet's worth
// in a round trip. Where they leave no room at all, the two take it in turns to go first.
func (l *Link) appendTurns(dst []byte, limit int) []byte {
	var newest marks
	for p := range l.sending().All() {
		newest[p], l.sent[p] = l.session.seats[p].newest, max(l.sent[p], l.acknowledged[p])
	}
	out, sent := parcel{dst, len(dst), limit}, l.sent
	if l.starved {
		l.starved = false
		l.pack(&out, l.acknowledged, sent)
		l.pack(&out, sent, newest)
		return out.bytes
	}
	l.pack(&out, sent, newest)
	before := len(out.bytes)
	l.starved = !l.pack(&out, l.acknowledged, sent) && len(out.bytes) == before
	return out.bytes
}

// parcel is a packet whose turns begin at start.
type parcel struct {
	bytes        []byte
	start, limit int
}

// pack adds the known turns in a range, and reports whether all had room. It goes by tick,
// since the earliest turns are those that the other end may be stalled on.
func (l *Link) pack(out *parcel, after, upTo marks) bool {
	s, sending := l.session, l.sending()
	first, last := never, Tick(0)
	for p := range sending.All() {
		if end := min(upTo[p], s.seats[p].newest); after[p] < end {
			first, last = min(first, after[p]+1), max(last, end)
		}
	}
	for tick := max(first, s.oldestHeld()); tick <= last; tick++ {
		for p := range sending.All() {
			turn, known := s.Turn(p, tick)
			if !known || tick <= after[p] || tick > upTo[p] {
				continue
			}
			if len(out.bytes) > out.start && len(out.bytes)+turnOverhead+len(turn.Commands) > out.limit {
				return false
			}
			out.bytes, l.sent[p] = appendTurn(out.bytes, turn), max(l.sent[p], tick)
		}
	}
	return true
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
