package transport

import (
	"context"
	"errors"
	"math"
	"net"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/quic-go/quic-go"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
)

const (
	// handshakeTime outlasts several losses in a row.
	handshakeTime = 15 * time.Second
	keepAlive     = time.Second
	// clientIdleTime only caps the relay's, since QUIC takes the shorter of the two.
	clientIdleTime = 5 * time.Minute
	// receiveWindow bounds what the other end can make this one hold unread.
	receiveWindow = 1 << 20
)

func quicConfig(idleTime time.Duration, incomingStreams int64) *quic.Config {
	return &quic.Config{
		EnableDatagrams: true, HandshakeIdleTimeout: handshakeTime, MaxIdleTimeout: idleTime, KeepAlivePeriod: keepAlive,
		MaxIncomingStreams: incomingStreams, MaxIncomingUniStreams: -1, DisablePathMTUDiscovery: true,
		MaxStreamReceiveWindow: receiveWindow, MaxConnectionReceiveWindow: receiveWindow,
	}
}

type quicConn struct {
	*quic.Conn
	stream *quic.Stream
	// release frees the socket of a connection that has its own.
	release func()
}

// Dial connects to the relay that has a fingerprint.
func Dial(ctx context.Context, address string, fingerprint Fingerprint, impairment Impairment) (Conn, error) {
	remote, err := net.ResolveUDPAddr("udp", address)
	if err != nil {
		return nil, err
	}
	local := &net.UDPAddr{}
	if remote.IP.IsLoopback() {
		local.IP = remote.IP
	}
	socket, err := net.ListenUDP("udp", local)
	if err != nil {
		return nil, err
	}
	carrier := &quic.Transport{Conn: impair(socket, impairment)}
	c := &quicConn{release: sync.OnceFunc(func() {
		_ = carrier.Close()
		_ = carrier.Conn.Close()
	})}
	if c.Conn, err = carrier.Dial(ctx, remote, clientTLS(fingerprint), quicConfig(clientIdleTime, -1)); err == nil {
		c.stream, err = c.OpenStream()
	}
	if err != nil {
		c.release()
		return nil, translateHandshake(err)
	}
	return c, nil
}

func (c *quicConn) Read(p []byte) (int, error) {
	n, err := c.stream.Read(p)
	return n, translate(err)
}

func (c *quicConn) Write(p []byte) (int, error) {
	n, err := c.stream.Write(p)
	return n, translate(err)
}

func (c *quicConn) ReceiveDatagram() ([]byte, error) {
	datagram, err := c.Conn.ReceiveDatagram(context.Background())
	return datagram, translate(err)
}

func (c *quicConn) RoundTrip() (mean, deviation time.Duration) {
	stats := c.ConnectionStats()
	return stats.SmoothedRTT, stats.MeanDeviation
}

func (c *quicConn) Close(why *protocol.Refusal) {
	_ = c.CloseWithError(quic.ApplicationErrorCode(why.Reason), why.Detail)
	if c.release != nil {
		c.release()
	}
}

// translate turns the other end's parting words into a refusal that is safe to print.
func translate(err error) error {
	closed, ok := errors.AsType[*quic.ApplicationError](err)
	if !ok {
		return err
	}
	detail := strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return '?'
	}, closed.ErrorMessage)
	return &protocol.Refusal{Reason: protocol.Reason(min(closed.ErrorCode, math.MaxUint8)), Detail: detail}
}

func translateHandshake(err error) error {
	// QUIC carries a TLS alert as 0x100 plus its number.
	const noSharedProtocol = 0x100 + 120
	failure, ok := errors.AsType[*quic.TransportError](err)
	switch {
	case errors.Is(err, errImpostor):
		return protocol.NotInvited.Because("%v", errImpostor)
	case errors.As(err, new(*quic.IdleTimeoutError)) || errors.As(err, new(*quic.HandshakeTimeoutError)):
		return protocol.Closed.Because("no relay answers; is it running, and does UDP reach it?")
	case ok && failure.ErrorCode == quic.ConnectionRefused:
		return protocol.Full.Because("the relay is busy")
	case ok && failure.ErrorCode == noSharedProtocol:
		return protocol.Incompatible.Because("the relay does not speak %s", protocol.Name)
	}
	return translate(err)
}
