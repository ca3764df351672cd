package rollback_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/rollback"
	"github.com/fixnav/fixnav/rollback/rollbacktest"
)

// wire joins two links, and delays packets by some exchanges.
type wire struct {
	t        testing.TB
	ends     [2]*rollback.Link
	latency  int
	inFlight [][2][]byte
}

func connect(a, b *peer, fromB, fromA rollback.Players) *wire {
	return &wire{t: a.t, ends: [2]*rollback.Link{a.NewLink(fromB), b.NewLink(fromA)}}
}

func (w *wire) exchange() {
	w.inFlight = append(w.inFlight, [2][]byte{w.ends[0].AppendPacket(nil), w.ends[1].AppendPacket(nil)})
	if len(w.inFlight) > w.latency {
		require.NoError(w.t, w.ends[1].Receive(w.inFlight[0][0]))
		require.NoError(w.t, w.ends[0].Receive(w.inFlight[0][1]))
		w.inFlight = w.inFlight[1:]
	}
}

func (w *wire) play(frames int, peers ...*peer) {
	for range frames {
		for _, p := range peers {
			p.advance(1)
		}
		w.exchange()
	}
}

func newPair(t testing.TB, window int) (a, b *peer, w *wire) {
	t.Helper()
	a = newPeer(t, rollback.Config{Players: 2, Local: first, Window: window})
	b = newPeer(t, rollback.Config{Players: 2, Local: second, Window: window})
	return a, b, connect(a, b, second, first)
}

func TestTurnsRepeatUntilAcknowledged(t *testing.T) {
	a, b, w := newPair(t, 8)
	a.submit(0, "needle")
	a.advance(3)
	for range 2 {
		assert.Contains(t, string(w.ends[0].AppendPacket(nil)), "needle")
	}
	w.exchange()
	w.exchange()
	assert.EqualValues(t, 3, b.Received(0))
	assert.NotContains(t, string(w.ends[0].AppendPacket(nil)), "needle")
}

func TestPacketsKeepToTheirSizeButForOneTurn(t *testing.T) {
	a, b, w := newPair(t, 100)
	for i := range 60 {
		a.submit(0, strings.Repeat("x", 100+5000*(i/59)))
		a.advance(1)
	}
	for b.Received(0) < 59 {
		if packet := w.ends[0].AppendPacket(nil); !strings.Contains(string(packet), strings.Repeat("x", 5000)) {
			assert.LessOrEqual(t, len(packet), rollback.DefaultPacketSize)
		}
		w.exchange()
	}
	w.play(3)
	assert.EqualValues(t, 60, b.Received(0))
}

func TestLargeTurnsDoNotWaitForEarlierOnesToBeAcknowledged(t *testing.T) {
	for _, c := range []struct{ size, every int }{{400, 1}, {800, 3}, {3000, 15}} {
		a, b, w := newPair(t, 8)
		w.latency = 4
		for frame := range 200 {
			if frame%c.every == 0 {
				a.submit(0, strings.Repeat("x", c.size))
			}
			w.play(1, a, b)
		}
		assert.Zero(t, a.Stats().Stalls+b.Stats().Stalls, c)
	}
}

func TestALostTurnIsRepeatedThoughNewOnesFillEveryPacket(t *testing.T) {
	a, b, w := newPair(t, 100)
	for frame := range 3 {
		a.submit(0, strings.Repeat("x", 1000))
		a.advance(1)
		if packet := w.ends[0].AppendPacket(nil); frame > 0 {
			require.NoError(t, w.ends[1].Receive(packet))
		}
	}
	assert.EqualValues(t, 2, b.Received(0))
}

func TestGoldenPacket(t *testing.T) {
	a, b, w := newPair(t, 8)
	w.latency = 1
	w.play(200, a, b)
	a.submit(0, "fire")
	a.advance(1)
	golden.Bytes(t, "rollback/link.packet", w.ends[0].AppendPacket(nil))
}

func TestALinkNamesTheFirstBadTick(t *testing.T) {
	a, b, w := newPair(t, 8)
	w.latency = 3
	b.plantFault(40)
	w.play(39, a, b)
	_, found := w.ends[0].Desync()
	assert.False(t, found)

	w.play(20, a, b)
	desync, _ := w.ends[0].Desync()
	assert.Equal(t, rollback.Desync{Tick: 40, OurHash: a.frames[40].Hash, TheirHash: b.frames[40].Hash, Exact: true}, desync)
	desync, _ = w.ends[1].Desync()
	assert.EqualValues(t, 40, desync.Tick)
	assert.EqualValues(t, 39, w.ends[1].Agreed())
}

func TestALinkNamesTheFirstBadTickOverABadNetwork(t *testing.T) {
	for seed := range uint64(20) {
		network, err := rollbacktest.NewNetwork(rollbacktest.Impairment{Seed: seed, Loss: 0.3, Reorder: 0.3, Duplicate: 0.1, Delay: 80 * time.Millisecond})
		require.NoError(t, err)
		a, b, w := newPair(t, 8)
		b.plantFault(100)
		for range 300 {
			network.Advance(time.Second / 30)
			for packet := range network.Arrivals() {
				require.NoError(t, w.ends[packet.To].Receive(packet.Data))
			}
			for i, p := range []*peer{a, b} {
				p.advance(1)
				network.Send(rollbacktest.Packet{From: i, To: 1 - i, Data: w.ends[i].AppendPacket(nil)})
			}
		}
		for _, end := range w.ends {
			desync, _ := end.Desync()
			require.EqualValues(t, 100, desync.Tick)
			require.True(t, desync.Exact)
		}
	}
}

func TestASpectatorIsFedByAHost(t *testing.T) {
	a, b, w := newPair(t, 8)
	w.play(500, a, b)

	late := newPeer(t, rollback.Config{Players: 2})
	feed := connect(a, late, 0, first|second)
	feed.ends[0].Forward = second
	feed.exchange()
	assert.True(t, feed.ends[0].Stranded())

	spectator := newPeer(t, rollback.Config{Players: 2, Start: new(a.Checkpoint())})
	feed = connect(a, spectator, 0, first|second)
	feed.ends[0].Forward = second
	for range 50 {
		b.submit(1, "forwarded")
		w.play(1, a, b)
		feed.play(1, spectator)
	}
	assert.False(t, feed.ends[0].Stranded())
	assert.Greater(t, feed.ends[0].Agreed(), rollback.Tick(540))
	assert.Equal(t, "530 1:forwarded", describe(spectator.frames[530-spectator.frames[0].Tick].Input))
}

func TestALinkTakesOnlyItsOwnPlayersTurns(t *testing.T) {
	a := newPeer(t, rollback.Config{Players: 3, Local: first})
	b := newPeer(t, rollback.Config{Players: 3, Local: rollback.PlayersOf(1, 2), Window: 4})
	connect(a, b, second, first).play(2, b)
	assert.Equal(t, []rollback.Tick{2, 0}, []rollback.Tick{a.Received(1), a.Received(2)})

	two, _, _ := newPair(t, 0)
	assert.ErrorContains(t, a.NewLink(second).Receive(two.NewLink(0).AppendPacket(nil)), "for 2 players, want format 1 for 3")
}

func TestThePeerAheadIsToldToSlowDown(t *testing.T) {
	for _, latency := range []int{0, 2, 7} {
		a, b, w := newPair(t, 30)
		w.latency = latency
		w.play(10, a)
		w.play(60, a, b)
		assert.InDelta(t, 10, a.Ahead(), 1, "whatever the latency, here %d", latency)
		assert.InDelta(t, -10, b.Ahead(), 1)

		resting := false
		for range 300 {
			resting = !resting && a.advance(1).SlowDown
			require.False(t, b.advance(1).SlowDown)
			w.exchange()
		}
		assert.InDelta(t, 0, int(a.Tick()-b.Tick()), 2)
	}
}

func FuzzLink(f *testing.F) {
	a, b, w := newPair(f, 8)
	for range 3 {
		b.submit(1, "seed")
		w.play(2, a, b)
		f.Add(w.ends[1].AppendPacket(nil))
	}
	f.Fuzz(func(t *testing.T, packet []byte) {
		a, b, w := newPair(t, 8)
		w.play(3, a, b)
		w.ends[0].AppendPacket(nil) // from here on, all turns are repeats
		before := w.ends[0].AppendPacket(nil)
		if err := w.ends[0].Receive(packet); err != nil && !errors.Is(err, rollback.ErrConflict) {
			require.ErrorIs(t, err, rollback.ErrInvalid)
			require.Equal(t, before, w.ends[0].AppendPacket(nil))
		}
		a.advance(8)
		require.NoError(t, w.ends[1].Receive(w.ends[0].AppendPacket(nil)))
	})
}
