//go:build !js

package transport

import (
	"context"
	"errors"
	"math"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
)

const (
	// packetSize is the least that QUIC allows. It fits a path whose MTU is 1,280, even over IPv6.
	packetSize = 1200
	// receiveWindow bounds what the other end can make this one hold unread.
	receiveWindow = 1 << 20
)

func quicConfig(idleTime time.Duration, incomingStreams int64) *quic.Config {
	return &quic.Config{
		EnableDatagrams: true, HandshakeIdleTimeout: handshakeTime, MaxIdleTimeout: idleTime, KeepAlivePeriod: keepAlive,
		MaxIncomingStreams: incomingStreams, MaxIncomingUniStreams: -1, InitialPacketSize: packetSize, DisablePathMTUDiscovery: true,
		MaxStreamReceiveWindow: receiveWindow, MaxConnectionReceiveWindow: receiveWindow,
	}
}

type quicConn struct {
	*quic.Conn
	stream *quic.Stream
	// release frees the socket of a connection that has its own.
	release func()

	// sent is when the last datagram was, and next is when the stream may go on.
	sent atomic.Pointer[time.Time]
	next time.Time
	pace pace
	// writing is full while anything writes to the stream, which allows only one at a time.
	writing chan struct{}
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
	return DialOn(ctx, impair(socket, impairment), remote, fingerprint)
}

// DialOn is Dial on a given socket, which it takes over.
func DialOn(ctx context.Context, socket net.PacketConn, remote net.Addr, fingerprint Fingerprint) (_ Conn, err error) {
	carrier := &quic.Transport{Conn: forgive(socket)}
	c := &quicConn{writing: make(chan struct{}, 1), release: sync.OnceFunc(func() {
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
	c.writing <- struct{}{}
	defer func() { <-c.writing }()
	c.giveWay(len(p))
	n, err := c.stream.Write(p)
	return n, translate(err)
}

// giveWay keeps the stream from filling the congestion window. QUIC packs datagrams first, but sends nothing at all
// while that is full, and on a lossy path it is two packets wide and stays full for whole timeouts.
func (c *quicConn) giveWay(size int) {
	// A window grows only if at most three packets of it are unused.
	const mostSpared = 5 * packetSize / 2
	now := time.Now()
	if sent := c.sent.Load(); sent == nil || now.Sub(*sent) > keepAlive {
		return
	}
	stats := c.ConnectionStats()
	window := int(stats.CongestionWindow)
	trip := stats.SmoothedRTT + stats.MeanDeviation
	c.pace.adapt(stats.SmoothedRTT, window-min(window*2/3, mostSpared), now)
	// Sleeps are coarse, so up to timerSlack of unused time is kept.
	const timerSlack = 2 * time.Millisecond
	wait := max(c.next.Sub(now), -timerSlack)
	c.next = now.Add(wait + trip*time.Duration(size)/time.Duration(c.pace.window))
	sleep(c.Context(), wait)
}

func (c *quicConn) SendDatagram(datagram []byte) error {
	c.sent.Store(new(time.Now()))
	err := c.Conn.SendDatagram(datagram)
	c.bundleAck()
	return err
}

// bundleAck makes the acknowledgement that is pending share a datagram's packet, which saves a quarter of all packets.
// quic-go bundles one only when a stream has asked to send, so the stream asks, with a limit that lets nothing out.
func (c *quicConn) bundleAck() {
	if offer(c.writing, struct{}{}) {
		defer func() { <-c.writing }()
		_, _ = c.stream.WriteWithLimit([]byte{0}, func(int) int { return 0 })
	}
}

func (c *quicConn) Reliable() bool { return false }

func (c *quicConn) Loss() float64 {
	stats := c.ConnectionStats()
	return float64(stats.PacketsLost) / float64(max(stats.PacketsSent, 1))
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

func translate(err error) error {
	closed, ok := errors.AsType[*quic.ApplicationError](err)
	if !ok {
		return err
	}
	return partingWords(protocol.Reason(min(closed.ErrorCode, math.MaxUint8)), closed.ErrorMessage)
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
