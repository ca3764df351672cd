package transport

import (
	"bytes"
	"math/rand/v2"
	"net"
	"os"
	"sync"
	"time"
)

// Impairment makes a socket worse, in each direction. Package netplay documents it.
type Impairment struct {
	Loss, Reorder float64
	Delay         time.Duration
}

const (
	// holdBack is added to a reordered packet: at 30 ticks a second, one or two later ones overtake it.
	holdBack = 50 * time.Millisecond
	// queuedPackets is the most that are on their way in one direction. More are lost, as in a router.
	queuedPackets = 1024
	largestPacket = 1500
)

// impairedSocket sits below QUIC, so the handshake, the stream and the acknowledgements all suffer.
type impairedSocket struct {
	net.PacketConn
	impairment        Impairment
	inbound, outbound route
	arrived           chan packet
	closed            chan struct{}
	sending           sync.WaitGroup
	// expired is closed by a read deadline, which QUIC sets only to interrupt its last read.
	expired chan struct{}
	expire  sync.Once
}

type packet struct {
	data    []byte
	address net.Addr
	due     time.Time
}

// route has a queue for each of the two delays, so that packets keep their order within it.
type route struct{ prompt, held chan packet }

func impair(socket net.PacketConn, impairment Impairment) net.PacketConn {
	if impairment == (Impairment{}) {
		return socket
	}
	s := &impairedSocket{PacketConn: socket, impairment: impairment, arrived: make(chan packet, queuedPackets), closed: make(chan struct{}), expired: make(chan struct{})}
	s.outbound = s.newRoute(true, func(p packet) { _, _ = socket.WriteTo(p.data, p.address) })
	s.inbound = s.newRoute(false, func(p packet) { offer(s.arrived, p) })
	go func() {
		buffer := make([]byte, largestPacket)
		for {
			n, address, err := socket.ReadFrom(buffer)
			if err != nil {
				return
			}
			s.launch(s.inbound, buffer[:n], address)
		}
	}()
	return s
}

func (s *impairedSocket) newRoute(flush bool, deliver func(packet)) route {
	r := route{make(chan packet, queuedPackets), make(chan packet, queuedPackets)}
	for _, queue := range []chan packet{r.prompt, r.held} {
		s.sending.Go(func() {
			for {
				select {
				case p := <-queue:
					time.Sleep(time.Until(p.due))
					deliver(p)
				case <-s.closed:
					if len(queue) == 0 || !flush {
						return
					}
				}
			}
		})
	}
	return r
}

func (s *impairedSocket) launch(r route, data []byte, address net.Addr) {
	queue, delay := r.prompt, s.impairment.Delay
	if rand.Float64() < s.impairment.Reorder {
		queue, delay = r.held, delay+holdBack
	}
	if rand.Float64() >= s.impairment.Loss {
		offer(queue, packet{bytes.Clone(data), address, time.Now().Add(delay)})
	}
}

func (s *impairedSocket) WriteTo(data []byte, address net.Addr) (int, error) {
	s.launch(s.outbound, data, address)
	return len(data), nil
}

func (s *impairedSocket) ReadFrom(buffer []byte) (int, net.Addr, error) {
	select {
	case p := <-s.arrived:
		return copy(buffer, p.data), p.address, nil
	case <-s.expired:
		return 0, nil, os.ErrDeadlineExceeded
	}
}

func (s *impairedSocket) SetReadDeadline(deadline time.Time) error {
	if !deadline.IsZero() {
		s.expire.Do(func() { close(s.expired) })
	}
	return nil
}

func (s *impairedSocket) SetReadBuffer(size int) error {
	return s.PacketConn.(*net.UDPConn).SetReadBuffer(size)
}

func (s *impairedSocket) SetWriteBuffer(size int) error {
	return s.PacketConn.(*net.UDPConn).SetWriteBuffer(size)
}

// Close first lets out the packets that are on their way, the last of which says goodbye.
func (s *impairedSocket) Close() error {
	close(s.closed)
	s.sending.Wait()
	return s.PacketConn.Close()
}
