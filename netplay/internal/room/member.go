package room

import (
	"fmt"
	"log/slog"
	"time"

	"golang.org/x/time/rate"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
	"github.com/fixnav/fixnav/rollback"
)

// standing is what a member's state is worth. It is zero before the match begins.
type standing uint8

const (
	// needy is a member that has no state, or a wrong one.
	needy standing = iota + 1
	// restoring is one that was sent a checkpoint, and has not answered.
	restoring
	// inStep is one whose hashes count.
	inStep
)

// Member is one connection to a room.
type Member struct {
	peer Peer
	role protocol.Role
	seat rollback.Player

	standing standing
	// started says that the member has a place on the room's tape, and listening that it has asked for more.
	started, listening bool
	// playing says that its seat's turns come from it.
	playing bool
	gone    bool
	// ready is a returning player's request for its seat, until that is granted.
	ready *protocol.Ready

	// inbox is the member's tape. It has the room's up to acked, and was sent it up to offered.
	inbox          protocol.Tape
	acked, offered int64
	heard, sent    time.Time
	// told is the last complete tick that it was sent.
	told rollback.Tick

	packets, messages *rate.Limiter
	allowance         protocol.Allowance
	lead              int

	// hashes have been reported and not yet checked. The first is that of the tick unchecked.
	hashes    []uint64
	unchecked rollback.Tick
	record    record

	transfer
	rejections int
	// source gave the checkpoint that it was last sent.
	source *Member
	// badTick is the latest that it got wrong. From a checkpoint before that, it would do so again.
	badTick rollback.Tick
	// owed says that it was asked for an offer, and has not made it.
	// oversized says that its state was too large to offer.
	owed, oversized bool
	// letDowns counts the times that it was asked in vain.
	letDowns int
}

func newMember(peer Peer, tickRate uint32, now time.Time) *Member {
	packetRate := PacketsPerTick * int(tickRate)
	return &Member{
		peer: peer, heard: now,
		packets: rate.NewLimiter(rate.Limit(packetRate), packetRate), messages: rate.NewLimiter(messagesPerSecond, messageBurst),
	}
}

// LogValue names the member in a log.
func (m *Member) LogValue() slog.Value {
	return slog.StringValue([...]string{fmt.Sprint("player ", m.seat), "spectator", "arbiter"}[m.role])
}

// OwesOffer reports whether the member has been asked for a checkpoint, and so may send a large message.
func (m *Member) OwesOffer() bool { return m.owed }

func (m *Member) need(complete rollback.Tick, now time.Time) {
	m.standing, m.hashes = needy, nil
	m.needySince, m.progressed, m.needyFrom = now, now, complete-m.excused
}

func (m *Member) nextHash() rollback.Tick { return m.unchecked + rollback.Tick(len(m.hashes)) }

// Receive takes a datagram from a member, who is dismissed if it breaks the protocol.
func (r *Room) Receive(m *Member, datagram []byte, now time.Time) {
	if m.gone {
		return
	}
	if err := r.receive(m, datagram, now); err != nil {
		r.dismiss(m, protocol.AsRefusal(err))
	}
	r.settle(now)
}

func (r *Room) receive(m *Member, datagram []byte, now time.Time) error {
	if !m.packets.AllowN(now, 1) {
		return protocol.Flooding.Because("more than %d packets a tick", PacketsPerTick)
	}
	packet, err := protocol.ParsePacket(datagram)
	switch {
	case err != nil:
		return err
	case !m.started:
		return protocol.Malformed.Because("a packet before the match")
	case packet.Ack > m.offered:
		return protocol.Malformed.Because("an acknowledgement of what was never sent")
	}
	m.acked, m.heard, m.listening = max(m.acked, packet.Ack), now, true
	m.inbox.Merge(packet)
	for {
		entry, next, err := m.inbox.Peek()
		if err != nil || next == m.inbox.Start() {
			return err
		}
		if entry.Kind >= protocol.Hashed {
			err = r.takeHash(m, entry)
		} else {
			err = r.takeTurn(m, entry, now)
		}
		if err != nil {
			return err
		}
		m.inbox.Forget(next)
	}
}

// isDue gives a member one packet for each complete tick. The room keeps no timers: when ticks stop completing,
// anybody's packet or a sweep is its clock. Those packets also wake a hidden browser tab, whose own timers are slowed.
func (r *Room) isDue(m *Member, now time.Time) bool {
	waited := now.Sub(m.sent)
	// A long stretch is not repeated for every bit of news, which would crowd out the rest of it.
	if r.log.tape.End()-m.unsent() > protocol.MaxData {
		return waited >= r.tickTime
	}
	return r.log.complete > m.told || waited >= r.tickTime*3/2
}

// unsent returns the offset from which the member may lack the room's tape.
func (m *Member) unsent() int64 {
	if m.peer.Reliable() {
		return m.offered
	}
	return m.acked
}

func (r *Room) send(m *Member, now time.Time) {
	if m.started && m.acked < r.log.tape.Start() {
		r.dismiss(m, r.tooFarBehind())
	} else if m.listening {
		packet := protocol.Packet{Ack: m.inbox.End(), Complete: r.log.complete, Unchecked: m.unchecked, Lead: int16(m.lead), Offset: m.unsent()}
		m.sent, m.told, m.offered = now, r.log.complete, max(m.offered, packet.Burst(&r.log.tape, m.peer.Send))
	}
}

// Handle takes a message from a member, who is dismissed if it breaks the protocol.
func (r *Room) Handle(m *Member, message protocol.Message, now time.Time) {
	if m.gone {
		return
	}
	if err := r.handle(m, message, now); err != nil {
		r.dismiss(m, protocol.AsRefusal(err))
	}
	r.settle(now)
}

func (r *Room) handle(m *Member, message protocol.Message, now time.Time) error {
	if offer, ok := message.(*protocol.Offer); ok {
		return r.takeOffer(m, offer.Checkpoint, now)
	}
	if !m.messages.AllowN(now, 1) {
		return protocol.Flooding.Because("more than %d messages a second", messagesPerSecond)
	}
	switch message := message.(type) {
	case *protocol.Reject:
		return r.takeRejection(m)
	case *protocol.Ready:
		return r.takeReady(m, message)
	}
	return protocol.Malformed.Because("an unexpected %T", message)
}
