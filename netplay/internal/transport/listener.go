package transport

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
)

// A stranger is a connection that has not shown a secret yet. These bound them, in all and from one address.
const (
	MaxStrangers           = 1024
	MaxStrangersPerAddress = 32
	greetingTime           = 2 * handshakeTime
)

// Listener accepts connections on a UDP socket.
type Listener struct {
	Fingerprint Fingerprint

	carrier  *quic.Transport
	listener *quic.Listener

	mutex     sync.Mutex
	strangers map[netip.Prefix]int
	total     int
}

type admitKey struct{}

// Listen opens a socket. A connection on which nothing arrives for the idle time ends.
func Listen(address string, seed [32]byte, idleTime time.Duration) (*Listener, error) {
	tlsConfig, fingerprint, err := serverTLS(seed)
	if err != nil {
		return nil, err
	}
	socket, err := net.ListenPacket("udp", address)
	if err != nil {
		return nil, err
	}
	l := &Listener{Fingerprint: fingerprint, strangers: map[netip.Prefix]int{}}
	// An address has to answer before it is counted, or a forged one could use up another's share.
	l.carrier = &quic.Transport{Conn: socket, ConnContext: l.countStranger, VerifySourceAddress: func(net.Addr) bool { return true }}
	if l.listener, err = l.carrier.Listen(tlsConfig, quicConfig(idleTime, 1)); err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	return l, nil
}

// Address returns the socket's address.
func (l *Listener) Address() string { return l.listener.Addr().String() }

func (l *Listener) countStranger(ctx context.Context, client *quic.ClientInfo) (context.Context, error) {
	// One IPv6 host has a whole /64.
	ip := client.RemoteAddr.(*net.UDPAddr).AddrPort().Addr().Unmap()
	origin, _ := ip.Prefix(min(ip.BitLen(), 64))
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.total >= MaxStrangers || l.strangers[origin] >= MaxStrangersPerAddress {
		return nil, protocol.Full
	}
	l.total++
	l.strangers[origin]++
	release := sync.OnceFunc(func() {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		l.total--
		if l.strangers[origin]--; l.strangers[origin] == 0 {
			delete(l.strangers, origin)
		}
	})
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
			c := &quicConn{Conn: conn}
			deadline := time.AfterFunc(greetingTime, func() { c.Close(protocol.Silent.Because("no greeting in %v", greetingTime)) })
			defer deadline.Stop()
			defer context.AfterFunc(ctx, func() { c.Close(protocol.Closed.Because("the relay has shut down")) })()
			var err error
			if c.stream, err = conn.AcceptStream(conn.Context()); err == nil {
				serve(c, func() {
					deadline.Stop()
					conn.Context().Value(admitKey{}).(func())()
				})
			}
		})
	}
}

// Close ends every connection without a word, and frees the socket.
func (l *Listener) Close() error { return errors.Join(l.carrier.Close(), l.carrier.Conn.Close()) }
