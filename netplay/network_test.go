package netplay

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/netplay/internal/transport"
)

// line is the simulated path between one client and the relay, the same each way.
type line struct {
	delay time.Duration
	// rate is in bytes a second, behind a buffer that never overflows. With 0 there is no limit.
	rate int
	// The rest matter only to UDP. A reordered packet is 50 ms late.
	loss, reorder float64
	mtu           int
	down          *atomic.Bool
}

// network runs the real transports over lines, on a simulated clock.
type network struct {
	*table
	// next is the line of whoever dials next.
	next line
}

func (n *network) joinBy(l line, config Config) *guest {
	n.next = l
	return n.join(n.room.Invitation, config)
}

// onBoth runs a test over QUIC, and over the frames of a WebSocket.
func onBoth(t *testing.T, relay RelayConfig, players int, test func(*network)) {
	t.Helper()
	t.Parallel()
	t.Run("QUIC", func(t *testing.T) { simulate(t, startQUIC, relay, players, test) })
	t.Run("WebSocket", func(t *testing.T) { simulate(t, startFrames, relay, players, test) })
}

type dialler func(Invitation, Impairment) (transport.Conn, error)

func simulate(t *testing.T, start func(*testing.T, RelayConfig, *line) (*Relay, dialler), config RelayConfig, players int, test func(*network)) {
	t.Helper()
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		// The clock stops with the test, so the last timers get their time first.
		t.Cleanup(func() { time.Sleep(time.Minute) })
		require.NoError(t, config.fillDefaults())
		n, room := &network{}, RoomConfig{Players: players}
		relay, dial := start(t, config, &n.next)
		room.Header.TickRate = 30
		n.table = newTable(t, relay, room, dial)
		test(n)
	})
}

// wire is one direction of a line.
type wire struct {
	line
	queue chan parcel

	mutex  sync.Mutex
	free   time.Time
	random fixmath.Rand
}

type parcel struct {
	data []byte
	from net.Addr
	due  time.Time
}

func newWire(ctx context.Context, l line, seed uint64, to chan<- parcel) *wire {
	l.delay = cmp.Or(l.delay, time.Millisecond)
	w := &wire{line: l, queue: make(chan parcel, 1<<14), random: fixmath.NewRand(seed)}
	go func() {
		for ctx.Err() == nil {
			select {
			case p := <-w.queue:
				time.Sleep(time.Until(p.due))
				select {
				case to <- p:
				case <-ctx.Done():
				}
			case <-ctx.Done():
			}
		}
	}()
	return w
}

func (w *wire) carry(data []byte, from net.Addr) {
	w.mutex.Lock()
	w.free = time.Now().Add(max(time.Until(w.free), 0))
	if w.rate > 0 {
		w.free = w.free.Add(time.Duration(len(data)) * time.Second / time.Duration(w.rate))
	}
	due := w.free.Add(w.delay)
	w.mutex.Unlock()
	w.queue <- parcel{bytes.Clone(data), from, due}
}

func (w *wire) carryPacket(data []byte, from net.Addr) {
	const ipv6AndUDP = 48
	w.mutex.Lock()
	lost, late := float64(w.random.IntN(1000)) < 1000*w.loss, float64(w.random.IntN(1000)) < 1000*w.reorder
	w.mutex.Unlock()
	switch {
	case lost || w.mtu > 0 && len(data)+ipv6AndUDP > w.mtu || w.down != nil && w.down.Load():
	case late:
		data = bytes.Clone(data)
		time.AfterFunc(50*time.Millisecond, func() { w.carry(data, from) })
	default:
		w.carry(data, from)
	}
}

// port is a simulated UDP socket.
type port struct {
	net.PacketConn
	address *net.UDPAddr
	arrived chan parcel
	expired context.Context
	expire  func()
	// wires are by the port that they lead to.
	wires sync.Map
}

func newPort(number int) *port {
	p := &port{address: &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1), Port: number}, arrived: make(chan parcel, 1024)}
	p.expired, p.expire = context.WithCancel(context.Background())
	return p
}

func (p *port) LocalAddr() net.Addr      { return p.address }
func (p *port) Close() error             { return nil }
func (p *port) SetReadBuffer(int) error  { return nil }
func (p *port) SetWriteBuffer(int) error { return nil }

func (p *port) SetReadDeadline(deadline time.Time) error {
	if !deadline.IsZero() {
		p.expire()
	}
	return nil
}

func (p *port) ReadFrom(buffer []byte) (int, net.Addr, error) {
	select {
	case got := <-p.arrived:
		return copy(buffer, got.data), got.from, nil
	case <-p.expired.Done():
		return 0, nil, os.ErrDeadlineExceeded
	}
}

func (p *port) WriteTo(data []byte, to net.Addr) (int, error) {
	w, _ := p.wires.Load(to.(*net.UDPAddr).Port)
	w.(*wire).carryPacket(data, p.address)
	return len(data), nil
}

func startQUIC(t *testing.T, config RelayConfig, next *line) (*Relay, dialler) {
	t.Helper()
	hub, ports := newPort(1), 1
	relay, err := listenOn(hub, config)
	require.NoError(t, err)
	return relay, func(to Invitation, _ Impairment) (transport.Conn, error) {
		ports++
		p := newPort(ports)
		p.wires.Store(1, newWire(hub.expired, *next, uint64(2*ports), hub.arrived))
		hub.wires.Store(ports, newWire(p.expired, *next, uint64(2*ports+1), p.arrived))
		return transport.DialOn(t.Context(), p, hub.address, to.fingerprint)
	}
}

// pipe is one end of a simulated WebSocket.
type pipe struct {
	in    <-chan parcel
	out   *wire
	ended context.Context
	end   func()
}

func (p pipe) ReadFrame() ([]byte, error) {
	select {
	case got := <-p.in:
		return got.data, nil
	case <-p.ended.Done():
		return nil, io.EOF
	}
}

func (p pipe) WriteFrame(frame []byte) error {
	p.out.carry(frame, nil)
	return nil
}

func (p pipe) Close() error {
	time.AfterFunc(2*time.Second, p.end)
	return nil
}

func startFrames(t *testing.T, config RelayConfig, next *line) (*Relay, dialler) {
	t.Helper()
	server := make(memoryServer)
	return startRelay(config, Invitation{}, server), func(_ Invitation, impairment Impairment) (transport.Conn, error) {
		ctx, end := context.WithCancel(context.Background())
		up, down := make(chan parcel), make(chan parcel)
		server <- transport.Multiplex(pipe{up, newWire(ctx, *next, 0, down), ctx, end}, config.idleTime())
		near := pipe{down, newWire(ctx, *next, 0, up), ctx, end}
		return transport.Multiplex(transport.ImpairFrames(near, transport.Impairment(impairment)), time.Hour), nil
	}
}
