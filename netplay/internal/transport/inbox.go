package transport

import (
	"iter"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
)

// waitingMessages is few, since each may hold a snapshot. The stream holds back the rest.
const waitingMessages = 4

// Inbox keeps what arrives on a Conn for a game loop, which cannot wait for it.
type Inbox struct {
	datagrams chan []byte
	messages  chan protocol.Message
	// failure is set before messages is closed.
	failure error
	stop    chan struct{}
}

// NewInbox starts two goroutines, which end with the connection and Close.
func NewInbox(conn Conn) *Inbox {
	in := &Inbox{datagrams: make(chan []byte, 4*queuedDatagrams), messages: make(chan protocol.Message, waitingMessages), stop: make(chan struct{})}
	go func() {
		for datagram, err := conn.ReceiveDatagram(); err == nil; datagram, err = conn.ReceiveDatagram() {
			// The oldest makes way if the newest repeats it.
			if len(in.datagrams) == cap(in.datagrams) && !conn.Reliable() {
				poll(in.datagrams)
			}
			select {
			case in.datagrams <- datagram:
			case <-in.stop:
			}
		}
	}()
	go func() {
		defer close(in.messages)
		for {
			var message protocol.Message
			if message, in.failure = protocol.Read(conn, func() bool { return true }); in.failure != nil {
				return
			}
			select {
			case in.messages <- message:
			case <-in.stop:
				in.failure = protocol.Closed
				return
			}
		}
	}()
	return in
}

func poll(datagrams <-chan []byte) ([]byte, bool) {
	select {
	case datagram := <-datagrams:
		return datagram, true
	default:
		return nil, false
	}
}

// IsEmpty reports whether nothing is waiting. Any goroutine may call it.
func (in *Inbox) IsEmpty() bool { return len(in.datagrams)+len(in.messages) == 0 }

// Datagrams yields those that are waiting now.
func (in *Inbox) Datagrams() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for range len(in.datagrams) {
			if datagram, ok := poll(in.datagrams); !ok || !yield(datagram) {
				return
			}
		}
	}
}

// Messages yields those that are waiting, and after the last of all the error that ended the stream.
func (in *Inbox) Messages() iter.Seq2[protocol.Message, error] {
	return func(yield func(protocol.Message, error) bool) {
		for range waitingMessages {
			select {
			case message, open := <-in.messages:
				if !open {
					yield(nil, in.failure)
				}
				if !open || !yield(message, nil) {
					return
				}
			default:
				return
			}
		}
	}
}

// Close gives up the messages that are unread. It may be called once.
func (in *Inbox) Close() { close(in.stop) }
