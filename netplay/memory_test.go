package netplay

import (
	"cmp"
	"context"
	"io"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/netplay/internal/protocol"
	"github.com/fixnav/fixnav/netplay/internal/transport"
)

// inMemory runs a test on a second transport and a simulated clock, so that it may assert on time.
func inMemory(t *testing.T, config RoomConfig, test func(*table)) {
	t.Helper()
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		server, relayConfig := make(memoryServer), RelayConfig{MaxSpectators: 2}
		require.NoError(t, relayConfig.fillDefaults())
		config.Header.TickRate = 30
		var seed uint64
		test(newTable(t, startRelay(relayConfig, Invitation{}, server), config, func(_ Invitation, impairment Impairment) (transport.Conn, error) {
			seed += 2
			ctx, cancel := context.WithCancelCause(context.Background())
			up, down := newLane(ctx, impairment, seed), newLane(ctx, impairment, seed+1)
			server <- &memoryConn{ctx, cancel, up, down}
			return &memoryConn{ctx, cancel, down, up}, nil
		}))
	})
}

type memoryServer chan transport.Conn

func (s memoryServer) Serve(ctx context.Context, serve func(transport.Conn, func())) {
	var calls sync.WaitGroup
	defer calls.Wait()
	for {
		select {
		case conn := <-s:
			context.AfterFunc(ctx, func() { conn.Close(protocol.Closed.Because("shut down")) })
			calls.Go(func() { serve(conn, func() {}) })
		case <-ctx.Done():
			return
		}
	}
}

func (memoryServer) Close() error { return nil }

// lane is one direction of a connection. Only its datagrams are impaired.
type lane struct {
	Impairment
	random    fixmath.Rand
	reader    *io.PipeReader
	writer    *io.PipeWriter
	datagrams chan []byte
}

func newLane(ctx context.Context, impairment Impairment, seed uint64) *lane {
	l := &lane{Impairment: impairment, random: fixmath.NewRand(seed), datagrams: make(chan []byte, 1024)}
	l.reader, l.writer = io.Pipe()
	context.AfterFunc(ctx, func() { _ = l.writer.CloseWithError(context.Cause(ctx)) })
	return l
}

func (l *lane) chance(share float64) bool { return float64(l.random.IntN(1000)) < 1000*share }

type memoryConn struct {
	ctx     context.Context
	cancel  context.CancelCauseFunc
	in, out *lane
}

func (c *memoryConn) Read(p []byte) (int, error)  { return c.in.reader.Read(p) }
func (c *memoryConn) Reliable() bool              { return false }
func (c *memoryConn) Loss() float64               { return c.out.Loss }
func (c *memoryConn) Context() context.Context    { return c.ctx }
func (c *memoryConn) Close(why *protocol.Refusal) { c.cancel(why) }

func (c *memoryConn) Write(p []byte) (int, error) {
	n, err := c.out.writer.Write(p)
	if err != nil {
		err = cmp.Or(context.Cause(c.ctx), err)
	}
	return n, err
}

func (c *memoryConn) RoundTrip() (mean, deviation time.Duration) { return 2 * c.out.Delay, 0 }

func (c *memoryConn) SendDatagram(datagram []byte) error {
	delay := c.out.Delay
	if c.out.chance(c.out.Reorder) {
		delay += 50 * time.Millisecond
	}
	arrive := func() {
		select {
		case c.out.datagrams <- datagram:
		default:
		}
	}
	switch {
	case c.out.chance(c.out.Loss):
	case delay == 0:
		// A timer that is due at once can crash the race detector in a bubble of Go 1.26.
		arrive()
	default:
		time.AfterFunc(delay, arrive)
	}
	return nil
}

func (c *memoryConn) ReceiveDatagram() ([]byte, error) {
	select {
	case datagram := <-c.in.datagrams:
		return datagram, nil
	case <-c.ctx.Done():
		return nil, context.Cause(c.ctx)
	}
}
