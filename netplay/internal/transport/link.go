// Package transport carries the protocol. A Link needs only a Conn, so that QUIC is one carrier of
// several that there could be.
package transport

import (
	"context"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
)

// Conn is a private connection with one reliable stream, and datagrams beside it.
// Once the other end has closed it, its errors wrap that end's *protocol.Refusal.
type Conn interface {
	io.ReadWriter
	SendDatagram([]byte) error
	ReceiveDatagram() ([]byte, error)
	// RoundTrip returns the smoothed time there and back, and its mean deviation.
	RoundTrip() (mean, deviation time.Duration)
	// Context ends when the connection does.
	Context() context.Context
	Close(*protocol.Refusal)
}

// Server is where a relay's connections come from.
type Server interface {
	// Serve calls serve in a goroutine for each connection, and closes one that is not admitted in time.
	// When the context ends it closes them all, and returns once the calls have.
	Serve(ctx context.Context, serve func(conn Conn, admit func()))
	Close() error
}

const (
	// queuedDatagrams is short, because a fresher packet repeats whatever a stale one had.
	queuedDatagrams = 2 * protocol.MaxBurst
	queuedMessages  = 256
	// linger is how long the other end has to read a last message, which closing would discard.
	linger = 30 * time.Second
)

// Link sends on a Conn without ever blocking, so that one slow reader holds nobody else up.
type Link struct {
	Conn
	datagrams chan []byte
	messages  chan protocol.Message
	dismissed sync.Once
	// fateful says that a message was posted on which the other end hangs up.
	fateful atomic.Bool
}

// NewLink starts two goroutines, which end with the connection.
func NewLink(conn Conn) *Link {
	l := &Link{Conn: conn, datagrams: make(chan []byte, queuedDatagrams), messages: make(chan protocol.Message, queuedMessages)}
	go drain(conn.Context(), l.datagrams, conn.SendDatagram)
	go drain(conn.Context(), l.messages, func(m protocol.Message) error {
		_, err := conn.Write(protocol.Encode(m))
		return err
	})
	return l
}

// drain ignores errors: a datagram may be lost, and a reader hears of a connection that has ended.
func drain[T any](ctx context.Context, queue <-chan T, send func(T) error) {
	for {
		select {
		case item := <-queue:
			_ = send(item)
		case <-ctx.Done():
			return
		}
	}
}

// Send queues a datagram, or loses it.
func (l *Link) Send(datagram []byte) {
	select {
	case l.datagrams <- datagram:
	default:
	}
}

// Post queues a message. An end that lets too many pile up is dismissed.
func (l *Link) Post(m protocol.Message) {
	if protocol.IsLast(m) {
		l.fateful.Store(true)
	}
	select {
	case l.messages <- m:
	default:
		l.Dismiss(protocol.Silent.Because("%d messages unread", queuedMessages))
	}
}

// Dismiss closes the connection. If a message has announced that, it first lets the other end read it and hang up.
func (l *Link) Dismiss(why *protocol.Refusal) {
	l.dismissed.Do(func() {
		go func() {
			if l.fateful.Load() {
				l.AwaitHangUp(linger)
			}
			l.Close(why)
		}()
	})
}

// AwaitHangUp waits until the connection has ended, or for at most so long.
func (l *Link) AwaitHangUp(patience time.Duration) {
	select {
	case <-l.Context().Done():
	case <-time.After(patience):
	}
}
