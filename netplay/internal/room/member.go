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

	// inbox is the member's tape. It has the room's up to acked, and was sent it up to offered.
	inbox          protocol.Tape
	acked, offered int64
	heard, sent    time.Time

	packets, messages *rate.Limiter
	allowance         protocol.Allowance
	// overdue is how long it has held the match up, less what is forgiven.
	overdue time.Duration
	lead    int

	// hashes have been reported and not yet checked. The first is that of the tick unchecked.
	hashes    []uint64
	unchecked rollback.Tick
	record    record

	needySince time.Time
	rejections int
	// badTick is the latest that it got wrong. From a checkpoint before that, it would do so again.
	badTick rollback.Tick
	// owed says that it was asked for an offer, and has not made it.
	owed bool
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

func (m *Member) need(now time.Time) {
	m.standing, m.needySince, m.hashes = needy, now, nil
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
	// The relay keeps no timers for repeating: a client's packets are its clock.
	if !m.gone && now.Sub(m.sent) >= r.tickTime {
		r.send(m, now)
	}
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

// send gives a member what it lacks of the room's tape.
func (r *Room) send(m *Member, now time.Time) {
	tape := &r.log.tape
	if m.started && m.acked < tape.Start() {
		r.dismiss(m, protocol.Silent.Because("more than %d ticks behind", r.maxLag))
		return
	}
	// A long stretch is not repeated for every bit of news, which would crowd out the rest of it.
	if !m.listening || tape.End()-m.acked > protocol.MaxData && now.Sub(m.sent) < r.tickTime {
		return
	}
	m.sent, m.offered = now, max(m.offered, min(tape.End(), m.acked+protocol.MaxBurst*protocol.MaxData))
	packet := protocol.Packet{Ack: m.inbox.End(), Complete: r.log.complete, Unchecked: m.unchecked, Lead: int16(m.lead), Offset: m.acked}
	packet.Burst(tape, m.peer.Send)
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
		return r.reseat(m, rollback.Tick(message.Grace), now)
	}
	return protocol.Malformed.Because("an unexpected %T", message)
}
