//go:build !js

package transport

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
)

// Listener accepts connections on a UDP socket.
type Listener struct {
	Fingerprint Fingerprint

	carrier   *quic.Transport
	listener  *quic.Listener
	strangers *Strangers
}

type admitKey struct{}

// Listen takes over a socket. A connection on which nothing arrives for the idle time ends.
func Listen(socket net.PacketConn, seed [32]byte, idleTime time.Duration, strangers *Strangers) (*Listener, error) {
	tlsConfig, fingerprint, err := serverTLS(seed)
	if err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	l := &Listener{Fingerprint: fingerprint, strangers: strangers}
	// An address has to answer before it is counted, or a forged one could use up another's share.
	l.carrier = &quic.Transport{Conn: forgive(socket), ConnContext: l.countStranger, VerifySourceAddress: func(net.Addr) bool { return true }}
	if l.listener, err = l.carrier.Listen(tlsConfig, quicConfig(idleTime, 1)); err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	return l, nil
}

// Address returns the socket's address.
func (l *Listener) Address() string { return l.listener.Addr().String() }

func (l *Listener) countStranger(ctx context.Context, client *quic.ClientInfo) (context.Context, error) {
	release := l.strangers.count(client.RemoteAddr.(*net.UDPAddr).AddrPort().Addr())
	if release == nil {
		return nil, protocol.Full
	}
	context.AfterFunc(ctx, release)
	return context.WithValue(ctx, admitKey{}, release), nil
}

// Serve is that of a Server.
func (l *Listener) Serve(ctx context.Context, serve func(conn Conn, admit func())) {
	var calls sync.WaitGroup
	defer calls.Wait()
	for {
		conn, err := l.listener.Accept(ctx)
		if err != nil {
			return
		}
		calls.Go(func() {
			c := &quicConn{Conn: conn, writing: make(chan struct{}, 1)}
			attend(ctx, c, conn.Context().Value(admitKey{}).(func()), func(admit func()) {
				var err error
				if c.stream, err = conn.AcceptStream(conn.Context()); err == nil {
					serve(c, admit)
				}
			})
		})
	}
}

// Close ends every connection without a word, and frees the socket.
func (l *Listener) Close() error { return errors.Join(l.carrier.Close(), l.carrier.Conn.Close()) }
