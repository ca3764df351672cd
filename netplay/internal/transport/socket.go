//go:build !js

package transport

import (
	"errors"
	"net"
	"syscall"

	"github.com/quic-go/quic-go"
)

// udpSocket is all that QUIC makes use of in a *net.UDPConn.
type udpSocket interface {
	quic.OOBCapablePacketConn
	net.Conn
	SetWriteBuffer(int) error
}

// forgivingSocket takes a send that fails for a lost packet. A route may be gone for a moment, or a buffer
// full, and QUIC would end the connection for it.
type forgivingSocket struct{ udpSocket }

func forgive(socket net.PacketConn) net.PacketConn {
	if udp, ok := socket.(udpSocket); ok {
		return forgivingSocket{udp}
	}
	return socket
}

func (s forgivingSocket) WriteTo(data []byte, address net.Addr) (int, error) {
	_, _ = s.udpSocket.WriteTo(data, address)
	return len(data), nil
}

func (s forgivingSocket) WriteMsgUDP(data, control []byte, address *net.UDPAddr) (n, controlN int, err error) {
	// By this error QUIC learns that the network card cannot split packets, and does so itself.
	if _, _, err = s.udpSocket.WriteMsgUDP(data, control, address); errors.Is(err, syscall.EIO) {
		return 0, 0, err
	}
	return len(data), len(control), nil
}
