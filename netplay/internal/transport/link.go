// Package transport carries the protocol. A Link needs only a Conn, of which there are two kinds:
// QUIC, and a WebSocket, which is all that a browser has.
package transport

import (
	"context"
	"crypto/sha256"
	"io"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
)

// Conn is a private connection with one reliable stream, and datagrams beside it.
// Once the other end has closed it, its errors wrap that end's *protocol.Refusal.
type Conn interface {
	// A long Write is slowed so that it does not delay the datagrams.
	io.ReadWriter
	SendDatagram([]byte) error
	ReceiveDatagram() ([]byte, error)
	// Reliable reports whether every datagram arrives, once and in order.
	Reliable() bool
	// Loss returns the share of packets that are known to have been lost.
	Loss() float64
	// RoundTrip returns the smoothed time there and back, and its mean deviation.
	RoundTrip() (mean, deviation time.Duration)
	// Context ends when the connection does.
	Context() context.Context
	Close(*protocol.Refusal)
}

// Fingerprint is the SHA-256 of a certificate's public key. Over QUIC it takes the place of names and authorities.
type Fingerprint [sha256.Size]byte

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
	// pieceSize is the most of a message that is written at once. It fits a packet, and so is the unit of pace and of progress.
	pieceSize = 1024

	// handshakeTime outlasts several losses in a row.
	handshakeTime = 15 * time.Second
	keepAlive     = time.Second
	// clientIdleTime is never less than the relay's, since a connection takes the shorter of the two.
	clientIdleTime = 2 * protocol.MaxSilence
)

// Link sends on a Conn without ever blocking, so that one slow reader holds nobody else up.
type Link struct {
	Conn
	datagrams chan []byte
	messages  chan protocol.Message
	dismissed sync.Once
	// fateful says that a message was posted on which the other end hangs up.
	fateful  atomic.Bool
	streamed atomic.Int64
}

// NewLink starts two goroutines, which end with the connection.
func NewLink(conn Conn) *Link {
	l := &Link{Conn: conn, datagrams: make(chan []byte, queuedDatagrams), messages: make(chan protocol.Message, queuedMessages)}
	go drain(conn.Context(), l.datagrams, conn.SendDatagram)
	go drain(conn.Context(), l.messages, l.write)
	return l
}

func (l *Link) write(m protocol.Message) error {
	for piece := range slices.Chunk(protocol.Encode(m), pieceSize) {
		if _, err := l.Write(piece); err != nil {
			return err
		}
		l.streamed.Add(int64(len(piece)))
	}
	return nil
}

func (l *Link) Read(p []byte) (int, error) {
	n, err := l.Conn.Read(p)
	l.streamed.Add(int64(n))
	return n, err
}

// Streamed returns the bytes that have been posted and written, or read.
func (l *Link) Streamed() int64 { return l.streamed.Load() }

// Slowness follows the rule that a connection's throughput falls with its round trip, and with the root of its loss.
func (l *Link) Slowness() time.Duration {
	// Below these floors, something else sets the pace.
	const leastTrip, leastLoss = 5 * time.Millisecond, 0.001
	mean, deviation := l.RoundTrip()
	return time.Duration(float64(max(mean+deviation, leastTrip)) * math.Sqrt(max(l.Loss(), leastLoss)))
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

// Send queues a datagram, if there is room.
func (l *Link) Send(datagram []byte) bool { return offer(l.datagrams, datagram) }

func offer[T any](queue chan<- T, item T) bool {
	select {
	case queue <- item:
		return true
	default:
		return false
	}
}

// Post queues a message. An end that lets too many pile up is dismissed.
func (l *Link) Post(m protocol.Message) {
	if protocol.IsLast(m) {
		l.fateful.Store(true)
	}
	if !offer(l.messages, m) {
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
func (l *Link) AwaitHangUp(patience time.Duration) { sleep(l.Context(), patience) }

// partingWords turns what the other end said on closing into a refusal that is safe to print.
func partingWords(reason protocol.Reason, detail string) *protocol.Refusal {
	return &protocol.Refusal{Reason: reason, Detail: strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return '?'
	}, detail)}
}
