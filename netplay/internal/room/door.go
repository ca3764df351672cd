package room

import (
	"slices"
	"strings"
	"time"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
	"github.com/fixnav/fixnav/rollback"
)

// NoSuchRoom is the answer to every wrong secret, so that it tells nothing of which rooms exist.
func NoSuchRoom() *protocol.Refusal {
	return protocol.NotInvited.Because("the secret is wrong, or its room has closed")
}

// Enter admits a peer, and welcomes it.
func (r *Room) Enter(peer Peer, hello *protocol.Hello, now time.Time) (*Member, *protocol.Refusal) {
	ticket := slices.IndexFunc(r.seats, func(s seat) bool { return s.ticket.Is(hello.Secret) })
	arbiter := r.config.Arbiter && r.Secrets.Arbiter.Is(hello.Secret)
	if ticket < 0 && !arbiter && !r.Secrets.Guests.Is(hello.Secret) {
		return nil, NoSuchRoom()
	}
	if differences := hello.Header.Mismatches(r.config.Header); len(differences) > 0 {
		return nil, protocol.Incompatible.Because("%s (yours, then the room's)", strings.Join(differences, ", "))
	}
	m := newMember(peer, r.config.Header.TickRate, now)
	var refusal *protocol.Refusal
	switch {
	case r.void:
		refusal = protocol.Desynced.Because("the match ended in a tied vote")
	case hello.Spectator:
		refusal = r.placeSpectator(m, now)
	case arbiter:
		r.placeArbiter(m)
	case ticket >= 0:
		refusal = r.placePlayer(m, rollback.Player(ticket))
	default:
		refusal = r.placeGuest(m)
	}
	if refusal != nil {
		return nil, refusal
	}
	r.welcome(m, now)
	return m, nil
}

func (r *Room) placeSpectator(m *Member, now time.Time) *protocol.Refusal {
	if m.role = protocol.Spectator; r.count(protocol.Spectator) >= r.config.Spectators {
		return protocol.Full.Because("the room has %d spectators", r.config.Spectators)
	}
	// Each costs a player a checkpoint.
	if !r.entries.AllowN(now, 1) {
		return protocol.Flooding.Because("spectators are entering too often")
	}
	return nil
}

func (r *Room) placeArbiter(m *Member) {
	m.role = protocol.Arbiter
	for _, other := range r.members {
		if other.role == protocol.Arbiter {
			r.displace(other)
		}
	}
}

func (r *Room) placeGuest(m *Member) *protocol.Refusal {
	free := slices.IndexFunc(r.seats, func(s seat) bool { return s.holder == nil })
	if free < 0 || r.Began() {
		return protocol.Full.Because("all %d seats are taken; a player returns with its ticket", len(r.seats))
	}
	r.seats[free].ticket = protocol.NewSecret(r.config.Number)
	return r.placePlayer(m, rollback.Player(free))
}

func (r *Room) placePlayer(m *Member, player rollback.Player) *protocol.Refusal {
	seat := &r.seats[player]
	if seat.barred != nil {
		return seat.barred
	}
	if seat.holder != nil {
		r.displace(seat.holder)
	}
	m.seat, seat.holder = player, m
	return nil
}

// displace ends a connection that is most likely that of a process which died.
func (r *Room) displace(m *Member) {
	r.dismiss(m, protocol.Displaced)
}

func (r *Room) welcome(m *Member, now time.Time) {
	r.members = append(r.members, m)
	welcome := &protocol.Welcome{Role: m.role, Seat: m.seat, Players: uint8(len(r.seats))}
	if m.role == protocol.Player {
		welcome.Ticket = r.seats[m.seat].ticket
	}
	m.peer.Post(welcome)
	r.config.Log.Info("entered", "member", m)
	if r.Began() {
		m.need(r.log.complete, now)
	} else if r.isFull() {
		r.begin(now)
	}
	r.settle(now)
}
