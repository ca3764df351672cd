package netplay

import (
	"time"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
	"github.com/fixnav/fixnav/netplay/internal/room"
	"github.com/fixnav/fixnav/netplay/internal/transport"
)

// serve is the relay's side of one connection, and returns when that has ended.
func (r *Relay) serve(conn transport.Conn, admit func()) {
	greeting, err := protocol.Read(conn, func() bool { return false })
	if err != nil {
		conn.Close(protocol.AsRefusal(err))
		return
	}
	link := transport.NewLink(conn)
	var refusal *protocol.Refusal
	switch greeting := greeting.(type) {
	case *protocol.Open:
		refusal = r.serveHost(link, greeting)
	case *protocol.Hello:
		refusal = r.serveMember(link, greeting, admit)
	default:
		refusal = protocol.Malformed.Because("a %T in place of a greeting", greeting)
	}
	link.Dismiss(refusal)
	<-conn.Context().Done()
}

func (r *Relay) serveHost(link *transport.Link, request *protocol.Open) *protocol.Refusal {
	if !request.Secret.Is(r.key.secret) {
		return protocol.NotInvited.Because("that is not the relay's key")
	}
	config := RoomConfig{Header: request.Header, Players: int(request.Players), Arbiter: request.Arbiter}
	if err := config.check(); err != nil {
		return protocol.Malformed.Because("%v", err)
	}
	opened, err := r.Open(config)
	if err != nil {
		return protocol.AsRefusal(err)
	}
	link.Post(&protocol.Opened{Guests: opened.Invitation.secret, Arbiter: opened.Arbiter.secret})
	return protocol.Closed.Because("the room is open")
}

func (r *Relay) serveMember(link *transport.Link, hello *protocol.Hello, admit func()) *protocol.Refusal {
	r.mutex.Lock()
	held := r.rooms[hello.Secret.Room()]
	r.mutex.Unlock()
	var member *room.Member
	refusal := room.NoSuchRoom()
	if held != nil {
		held.with(func(now time.Time) {
			if !held.closed {
				member, refusal = held.Enter(link, hello, now)
			}
		})
	}
	if refusal != nil {
		return refusal
	}
	admit()
	r.countMember(+1)
	defer r.countMember(-1)

	datagramsEnded := make(chan struct{})
	go func() {
		defer close(datagramsEnded)
		for datagram, err := link.ReceiveDatagram(); err == nil; datagram, err = link.ReceiveDatagram() {
			held.with(func(now time.Time) { held.Receive(member, datagram, now) })
		}
	}()
	why := protocol.AsRefusal(readMessages(link, held, member))
	held.with(func(now time.Time) { held.Leave(member, why, now) })
	<-datagramsEnded
	return why
}

func readMessages(link *transport.Link, held *lockedRoom, member *room.Member) error {
	owesOffer := func() (owes bool) {
		held.with(func(time.Time) { owes = member.OwesOffer() })
		return owes
	}
	for {
		message, err := protocol.Read(link, owesOffer)
		if err != nil {
			return err
		}
		if _, leaving := message.(*protocol.Goodbye); leaving {
			why := protocol.Closed.Because("left the match")
			link.Close(why)
			return why
		}
		held.with(func(now time.Time) { held.Handle(member, message, now) })
	}
}

func (r *Relay) countMember(change int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.stats.Members += change
}
